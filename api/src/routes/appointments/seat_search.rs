//! Finding the members that the booking form names, one for each seat.

use binjari_domain as domain;
use binjari_domain::{
    identity::members::{self, MemberView},
    kernel::{StudioTx, ValidationErrorKind},
};

use super::appointment_form::AppointmentForm;
use crate::routes::page_prelude::*;

const MAX_MATCHES: usize = 10;

/// The inputs for one seat, with the members that they match.
#[derive(Serialize)]
pub(super) struct SeatSearch {
    query_field: &'static str,
    id_field: &'static str,
    query: Option<String>,
    /// The choice among several `matches`.
    chosen_id: Option<PersonId>,
    /// Active members and earlier walk-ins.
    matches: Vec<MemberView>,
}

impl SeatSearch {
    /// Returns the search for the first seat, and then those for the partners.
    pub async fn load_all(tx: &mut StudioTx, staff: Staff, inputs: &AppointmentForm) -> domain::Result<[Self; 3]> {
        let build_search = |query_field, id_field, query: &Option<String>, chosen_id| Self {
            query_field,
            id_field,
            query: query.clone(),
            chosen_id,
            matches: Vec::new(),
        };
        let mut searches = [
            build_search("q", "member_id", &inputs.q, inputs.member_id),
            build_search("partner_q", "partner_id", &inputs.partner_q, inputs.partner_id),
            build_search("third_q", "third_id", &inputs.third_q, inputs.third_id),
        ];
        for search in searches.iter_mut().filter(|search| search.query.is_some()) {
            let (staff, query) = (staff.authorize_scoped()?, search.query.as_deref());
            let matches = members::list_bookable_members(tx, staff, query, PageRequest::default()).await?.items;
            search.matches =
                matches.into_iter().filter(|member| member.is_active || member.is_guest).take(MAX_MATCHES).collect();
        }
        Ok(searches)
    }

    /// Returns the member that `query` names, or `None` if it is blank. `chosen_id` counts only if it still matches.
    pub fn resolve_member(&self) -> domain::Result<Option<&MemberView>> {
        match self.matches.as_slice() {
            _ if self.query.is_none() => Ok(None),
            [] => Err(ValidationErrorKind::NoSuchMember.at(self.query_field)),
            [member] => Ok(Some(member)),
            matches => {
                let chosen = matches.iter().find(|member| Some(member.id) == self.chosen_id);
                chosen.map(Some).ok_or(ValidationErrorKind::Required.at(self.id_field))
            }
        }
    }
}
