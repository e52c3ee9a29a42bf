//! Editing a member. A new number or a deactivation also affects offers, standing bookings and sessions.

use poem_openapi::types::MaybeUndefined;

use super::violations::HAS_UPCOMING_PLACES;
use crate::{
    booking::{LockedLessonState, list_upcoming_bookings, waitlist::list_waitlist_entries},
    identity::{
        members::{MemberView, assign_instructor, extract_initials, load_instructor},
        sign_in::revoke_sessions,
        staff_protection::{authorize_account_change, check_phone_change},
    },
    kernel::PageRequest,
    prelude::*,
    recurrence::standing::end_member_standing_bookings,
    rentals::has_active_rental,
};

/// Omitted fields are unchanged.
#[derive(Clone, Debug, Default, Deserialize, Object)]
#[serde(default)]
pub struct MemberChanges {
    pub name: Option<String>,
    /// A new number revokes the member's sessions. Null removes the number.
    pub phone: MaybeUndefined<String>,
    /// Up to 2,000 characters. Null removes it.
    pub memo: MaybeUndefined<String>,
    /// False revokes the member's sessions and keeps the records. Rejected while the member has an upcoming booking,
    /// a waitlist entry or a rental.
    pub is_active: Option<bool>,
    /// The instructor who is assigned to the member. Null removes the assignment.
    pub instructor_id: MaybeUndefined<ResourceId>,
}

pub async fn update_member(
    tx: &mut StudioTx,
    staff: Authorized<ManageMembers>,
    id: PersonId,
    changes: &MemberChanges,
) -> Result<MemberView> {
    let offered_lessons =
        if changes.phone.is_value() { LockedLessonState::lock_offered_lessons(tx, id).await? } else { Vec::new() };
    let mut member = lock::present_member(tx, id).await?;
    let audit = staff.actor().at(tx.now());
    let edited = changes.apply_to(person::Model::clone(&member))?;

    let is_phone_changed = edited.phone != member.phone;
    check_phone_change(&member, edited.phone.as_ref(), audit.actor)?;
    // The audit log shows staff by their current names.
    if edited.name != member.name || edited.is_active != member.is_active {
        authorize_account_change(&member, audit.actor)?;
    }
    if member.is_active && !edited.is_active && has_upcoming_reservations(tx, staff.on_behalf_of(id)).await? {
        return Err(HAS_UPCOMING_PLACES.into());
    }

    for event in list_events(&member, &edited) {
        audit_log::record_event(tx, event, id, audit);
    }
    tx.update(&mut member, |member| *member = edited);
    if let Some(instructor_id) = changes.instructor_id.as_opt_ref() {
        let instructor = load_instructor(tx, instructor_id.copied()).await?;
        assign_instructor(tx, &mut member, instructor.as_ref(), audit);
    }
    if is_phone_changed && member.phone.is_some() {
        for lesson in offered_lessons {
            LockedLessonState::load_and_reconcile(tx, lesson, audit.at).await?.resend_offer(tx, id);
        }
    }
    if !member.is_active {
        end_member_standing_bookings(tx, id, audit).await?;
    }
    if is_phone_changed || !member.can_sign_in() {
        revoke_sessions(tx, id).await?;
    }
    Ok(member.into_inner().into())
}

pub(crate) async fn has_upcoming_reservations(tx: &mut StudioTx, principal: MemberScope) -> Result<bool> {
    let is_booked = list_upcoming_bookings(tx, principal, PageRequest::MAX_SIZE)
        .await?
        .items
        .iter()
        .any(|booking| booking.ended_at.is_none());
    Ok(is_booked
        || !list_waitlist_entries(tx, principal, PageRequest::MAX_SIZE).await?.items.is_empty()
        || has_active_rental(tx, principal.member_id).await?)
}

fn list_events(before: &person::Model, after: &person::Model) -> Vec<Event> {
    [
        (before.name != after.name || before.memo != after.memo, Event::MemberEdited),
        (before.phone != after.phone, Event::NumberChanged),
        (before.is_active && !after.is_active, Event::Deactivated),
        (!before.is_active && after.is_active, Event::Reactivated),
    ]
    .into_iter()
    .filter_map(|(has_occurred, event)| has_occurred.then_some(event))
    .collect()
}

impl MemberChanges {
    fn apply_to(&self, mut member: person::Model) -> Result<person::Model> {
        if let Some(name) = &self.name {
            member.name = validation::parse_name("name", name)?;
            member.initials = extract_initials(&member.name);
        }
        if let Some(phone) = self.phone.as_opt_deref() {
            member.phone = validation::parse_optional_phone(phone)?;
        }
        if let Some(memo) = self.memo.as_opt_deref() {
            member.memo = validation::parse_memo(memo)?;
        }
        member.is_active = self.is_active.unwrap_or(member.is_active);
        member.is_guest &= !member.is_active;
        Ok(member)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::build_member;

    #[test]
    fn each_kind_of_change_has_one_event() {
        let before = person::Model { phone: Phone::parse("010-2345-0001"), ..build_member("Kim") };
        let list_change_events =
            |changes: MemberChanges| list_events(&before, &changes.apply_to(before.clone()).unwrap());
        assert!(list_change_events(MemberChanges::default()).is_empty());
        let changes = MemberChanges {
            name: Some("Lee".into()),
            phone: MaybeUndefined::Null,
            memo: MaybeUndefined::Value("Knee injury".into()),
            is_active: Some(false),
            ..MemberChanges::default()
        };
        assert_eq!(list_change_events(changes), [Event::MemberEdited, Event::NumberChanged, Event::Deactivated]);
    }
}
