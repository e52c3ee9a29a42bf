use std::collections::HashMap;

use super::scope::load_member_in_scope;
use crate::prelude::*;

/// The owner's view of a member.
#[derive(Clone, Debug, Serialize, Object)]
pub struct MemberView {
    pub id: PersonId,
    pub name: String,
    /// Masked: `010-****-1234`.
    pub phone: Option<String>,
    /// The owner's private notes. Neither the member nor an instructor sees them.
    pub memo: Option<String>,
    pub is_active: bool,
    /// True for a walk-in. Activating a walk-in adds them to the roster.
    pub is_guest: bool,
    /// True if the member also works at the studio. Only an owner can then change the name, number or status.
    pub is_staff: bool,
    pub erasure_asked_at: Option<Instant>,
    pub is_erased: bool,
    pub merged_into: Option<PersonId>,
    /// The instructor who is assigned to the member.
    pub instructor_id: Option<ResourceId>,
}

pub async fn get_member(tx: &mut StudioTx, staff: impl Into<Scoped<ViewMembers>>, id: PersonId) -> Result<MemberView> {
    let staff = staff.into();
    Ok(MemberView::for_viewer(load_member_in_scope(tx, staff, id).await?, staff))
}

pub(crate) async fn load_member(tx: &mut StudioTx, id: PersonId) -> Result<person::Model> {
    Some(tx.get(person::Entity, id).await?).filter(|person| person.is_member).ok_or(Error::NotFound)
}

/// Fails with `NotFound` for an unknown member, whose lists would otherwise be empty. Skipped if acting as self.
pub(crate) async fn ensure_member_exists(tx: &mut StudioTx, principal: MemberScope) -> Result<()> {
    if principal.is_delegated() { load_member(tx, principal.member_id).await.map(drop) } else { Ok(()) }
}

/// People's names, loaded in one query for a whole view.
pub(crate) struct NameLookup(HashMap<PersonId, person::Model>);

impl NameLookup {
    pub async fn load(tx: &mut StudioTx, ids: Vec<PersonId>) -> Result<Self> {
        let people = tx.fetch_by_ids(person::Entity::find(), person::Column::Id, ids).await?;
        Ok(Self(people.into_iter().map(|person| (person.id, person)).collect()))
    }

    pub fn get(&self, id: PersonId) -> String {
        self.0.get(&id).map(|person| person.name.clone()).unwrap_or_default()
    }

    pub fn has_memo(&self, id: PersonId) -> bool {
        self.0.get(&id).is_some_and(|person| person.memo.is_some())
    }
}

impl MemberView {
    /// An instructor gets nothing that is private to the owner and the front desk.
    pub(super) fn for_viewer<P: Permission>(person: person::Model, viewer: Scoped<P>) -> Self {
        match viewer.instructor_id() {
            Some(_) => Self { memo: None, erasure_asked_at: None, ..person.into() },
            None => person.into(),
        }
    }
}

impl From<person::Model> for MemberView {
    fn from(person: person::Model) -> Self {
        let (is_staff, phone) = (person.is_staff(), person.phone.map(|phone| phone.to_masked()));
        Self {
            id: person.id,
            is_staff,
            name: person.name,
            phone,
            memo: person.memo,
            is_active: person.is_active,
            is_guest: person.is_guest,
            erasure_asked_at: person.erasure_asked_at,
            is_erased: person.is_erased,
            merged_into: person.merged_into,
            instructor_id: person.instructor_id,
        }
    }
}
