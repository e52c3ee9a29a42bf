use binjari_entity::{Authentication, PersonId, ResourceId, Role, TokenScope, person};
use poem_openapi::Object;
use serde::Serialize;

use super::{
    actor::{Actor, MemberScope},
    authorization::{Authorized, Scoped},
    staff::Staff,
};
use crate::kernel::{
    error::{Error, Result},
    permission::{Permission, ViewMembers},
};

/// A signed-in person.
#[derive(Clone, Debug, Serialize, Object)]
pub struct Caller {
    pub id: PersonId,
    pub name: String,
    /// False for an API token with scopes.
    pub is_member: bool,
    /// True if `role` is `owner`.
    pub is_owner: bool,
    /// `owner`, `front_desk` or `instructor`. Null for a member, and in any session from a code that staff issued.
    pub role: Option<Role>,
    /// The instructor resource whose lessons the caller teaches.
    pub resource_id: Option<ResourceId>,
    /// Null unless the caller is an API token with scopes.
    pub scopes: Option<Vec<TokenScope>>,
    pub has_read_privacy: bool,
    #[serde(skip)]
    #[oai(skip)]
    staff: Option<Staff>,
    #[serde(skip)]
    #[oai(skip)]
    is_staff_issued: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    id: PersonId,
    is_staff_issued: bool,
}

impl Caller {
    /// Returns a caller without a staff role.
    pub(crate) fn new(id: PersonId, name: String, is_member: bool, has_read_privacy: bool) -> Self {
        let (role, resource_id, scopes, staff) = (None, None, None, None);
        Self {
            id,
            name,
            is_member,
            is_owner: false,
            role,
            resource_id,
            scopes,
            has_read_privacy,
            staff,
            is_staff_issued: false,
        }
    }

    pub(crate) fn from_model(person: &person::Model) -> Self {
        let staff = person.get_role().map(|role| Staff::new(person.id, role, person.resource_id, &person.grants));
        Self::new(person.id, person.name.clone(), person.is_active_member(), person.has_read_privacy).with_staff(staff)
    }

    pub(crate) fn with_staff(self, staff: Option<Staff>) -> Self {
        let (role, resource_id) = (staff.map(Staff::role), staff.and_then(Staff::resource_id));
        Self { is_owner: role == Some(Role::Owner), role, resource_id, staff, ..self }
    }

    pub(crate) fn with_authentication(self, authentication: Authentication) -> Self {
        Self { is_staff_issued: authentication == Authentication::StaffCode, ..self }
    }

    /// A token with scopes has the staff permissions in them, and cannot act as a member.
    pub(crate) fn limit_to_scopes(self, scopes: Vec<TokenScope>) -> Self {
        let staff = self.staff.map(|staff| staff.limit_to_scopes(&scopes));
        Self { is_member: false, scopes: Some(scopes), ..self }.with_staff(staff)
    }

    pub fn as_member(&self) -> Option<Member> {
        self.is_member.then_some(Member { id: self.id, is_staff_issued: self.is_staff_issued })
    }

    pub fn as_staff(&self) -> Option<Staff> {
        self.staff
    }

    pub fn authorize<P: Permission>(&self) -> Result<Authorized<P>> {
        self.staff.ok_or(Error::Forbidden)?.authorize()
    }

    pub fn authorize_scoped<P: Permission>(&self) -> Result<Scoped<P>> {
        self.staff.ok_or(Error::Forbidden)?.authorize_scoped()
    }

    /// Returns true if `P` applies to the whole studio.
    pub fn can<P: Permission>(&self) -> bool {
        self.actor().can::<P>()
    }

    /// A caller who is both staff and a member acts as staff.
    pub(crate) fn actor(&self) -> Actor {
        self.staff.map_or(Actor::Member(self.id), Actor::Staff)
    }

    /// Returns true if the caller may act as the member `member_id`. Equal ids are not enough for a token with scopes.
    pub(crate) fn is_member_with_id(&self, member_id: PersonId) -> bool {
        self.is_member && self.id == member_id
    }

    /// Returns `NotFound` if the record of `member_id` is another member's, so that its existence stays hidden.
    pub(crate) fn authorize_read(&self, member_id: PersonId) -> Result<()> {
        if self.is_member_with_id(member_id) || self.can::<ViewMembers>() { Ok(()) } else { Err(Error::NotFound) }
    }
}

impl Member {
    pub fn id(self) -> PersonId {
        self.id
    }

    /// True in a session from a code that staff issued, which staff may therefore hold.
    pub fn is_staff_issued(self) -> bool {
        self.is_staff_issued
    }

    pub fn as_self(self) -> MemberScope {
        MemberScope { member_id: self.id, actor: Actor::Member(self.id) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::build_member;

    fn build_caller(is_owner: bool) -> Caller {
        Caller::from_model(&person::Model { is_owner, ..build_member("Sample") })
    }

    #[test]
    fn record_of_another_member_is_not_found_without_view_members() {
        let (member, owner) = (build_caller(false), build_caller(true));
        assert!(member.authorize_read(member.id).is_ok() && owner.authorize_read(member.id).is_ok());
        assert!(matches!(member.authorize_read(owner.id), Err(Error::NotFound)));
    }

    #[test]
    fn token_with_scopes_does_not_act_as_the_member_who_issued_it() {
        let token = build_caller(true).limit_to_scopes(vec![TokenScope::Schedule]);
        assert!(token.as_member().is_none());
        assert!(matches!(token.authorize_read(token.id), Err(Error::NotFound)));
    }
}
