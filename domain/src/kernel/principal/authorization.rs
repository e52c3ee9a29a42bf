//! The proofs of permission that staff operations take.

use std::marker::PhantomData;

use binjari_entity::{PersonId, ResourceId, lesson};

use super::{
    actor::{Actor, MemberScope},
    staff::Staff,
};
use crate::kernel::{
    error::{Error, Result},
    permission::{ManageBookings, Permission},
};

/// Proof that a staff member has the permission `P` in the whole studio.
#[derive(Clone, Copy, Debug)]
pub struct Authorized<P: Permission> {
    staff: Staff,
    permission: PhantomData<P>,
}

/// Proof that a staff member has `P`, in the whole studio or for one instructor's lessons. The operation that takes it
/// must apply [`Self::instructor_id`] or [`Self::ensure_lesson`].
#[derive(Clone, Copy, Debug)]
pub struct Scoped<P: Permission> {
    staff: Staff,
    instructor_id: Option<ResourceId>,
    permission: PhantomData<P>,
}

impl Staff {
    /// `P` is usually inferred from the operation that takes the result.
    pub fn authorize<P: Permission>(self) -> Result<Authorized<P>> {
        self.can::<P>().then_some(Authorized { staff: self, permission: PhantomData }).ok_or(Error::Forbidden)
    }

    /// Returns the widest scope in which this person has `P`.
    pub fn authorize_scoped<P: Permission>(self) -> Result<Scoped<P>> {
        let instructor_id = if self.can::<P>() { None } else { Some(self.find_scope::<P>().ok_or(Error::Forbidden)?) };
        Ok(Scoped { staff: self, instructor_id, permission: PhantomData })
    }

    /// Requires [`ManageBookings`].
    pub fn on_behalf_of(self, member_id: PersonId) -> Result<MemberScope> {
        Ok(self.authorize::<ManageBookings>()?.on_behalf_of(member_id))
    }
}

impl<P: Permission> Authorized<P> {
    pub(crate) fn id(self) -> PersonId {
        self.staff.id()
    }

    /// For an operation that calls another with a different permission.
    pub(crate) fn authorize<Other: Permission>(self) -> Result<Authorized<Other>> {
        self.staff.authorize()
    }

    pub fn can<Other: Permission>(self) -> bool {
        self.staff.can::<Other>()
    }

    pub(crate) fn on_behalf_of(self, member_id: PersonId) -> MemberScope {
        MemberScope { member_id, actor: self.actor() }
    }

    pub(crate) fn actor(self) -> Actor {
        Actor::Staff(self.staff)
    }
}

impl<P: Permission> Scoped<P> {
    pub fn id(self) -> PersonId {
        self.staff.id()
    }

    pub(crate) fn staff(self) -> Staff {
        self.staff
    }

    /// The instructor to whose lessons `P` is confined. `None` for the whole studio.
    pub fn instructor_id(self) -> Option<ResourceId> {
        self.instructor_id
    }

    /// Returns `NotFound` if `lesson` is outside the scope, so that its existence stays hidden.
    pub fn ensure_lesson(self, lesson: &lesson::Model) -> Result<()> {
        let is_in_scope = self.instructor_id.is_none_or(|id| lesson.instructor_id == Some(id));
        if is_in_scope { Ok(()) } else { Err(Error::NotFound) }
    }

    /// Returns true if `Other` applies to all of this scope.
    pub fn can<Other: Permission>(self) -> bool {
        self.authorize_scoped::<Other>()
            .is_ok_and(|other| other.instructor_id.is_none() || other.instructor_id == self.instructor_id)
    }

    /// For an operation that calls another with a different permission, whose scope may be narrower.
    pub fn authorize_scoped<Other: Permission>(self) -> Result<Scoped<Other>> {
        self.staff.authorize_scoped()
    }

    pub(crate) fn on_behalf_of(self, member_id: PersonId) -> MemberScope {
        MemberScope { member_id, actor: self.actor() }
    }

    pub(crate) fn actor(self) -> Actor {
        Actor::Staff(self.staff)
    }
}

impl<P: Permission> From<Authorized<P>> for Scoped<P> {
    fn from(Authorized { staff, permission }: Authorized<P>) -> Self {
        Self { staff, instructor_id: None, permission }
    }
}

#[cfg(test)]
mod tests {
    use binjari_entity::{Grant, Role};

    use super::*;
    use crate::{
        kernel::permission::{BookBeforeOpening, MarkAttendance, RefundPass, ViewCautions, ViewSchedule},
        test_rows::build_lesson,
    };

    fn build_staff(role: Role, grants: &[Grant]) -> Staff {
        Staff::new(PersonId::generate(), role, Some(ResourceId::generate()), grants)
    }

    #[test]
    fn permission_is_denied_unless_it_lists_the_role() {
        let (owner, front_desk) = (build_staff(Role::Owner, &[]), build_staff(Role::FrontDesk, &[]));
        assert!(owner.authorize::<RefundPass>().is_ok());
        assert!(matches!(front_desk.authorize::<RefundPass>(), Err(Error::Forbidden)));
        assert!(matches!(front_desk.authorize_scoped::<RefundPass>(), Err(Error::Forbidden)));
        assert!(matches!(owner.authorize::<BookBeforeOpening>(), Err(Error::Forbidden)));
        assert!(Actor::System.can::<BookBeforeOpening>() && !Actor::System.can::<RefundPass>());
    }

    #[test]
    fn instructor_is_confined_to_own_lessons_and_an_owner_who_teaches_is_not() {
        let (instructor, owner) = (build_staff(Role::Instructor, &[]), build_staff(Role::Owner, &[]));
        let other_lesson = build_lesson("2027-08-31 19:00");
        let own_lesson = lesson::Model { instructor_id: instructor.resource_id(), ..other_lesson.clone() };
        let scoped = instructor.authorize_scoped::<MarkAttendance>().unwrap();

        assert!(matches!(instructor.authorize::<MarkAttendance>(), Err(Error::Forbidden)));
        assert!(scoped.ensure_lesson(&own_lesson).is_ok());
        assert!(matches!(scoped.ensure_lesson(&other_lesson), Err(Error::NotFound)));
        assert!(owner.authorize_scoped::<MarkAttendance>().unwrap().ensure_lesson(&own_lesson).is_ok());
    }

    #[test]
    fn grant_does_not_widen_another_permission() {
        let can_view_cautions = |grants: &[Grant]| {
            build_staff(Role::Instructor, grants).authorize_scoped::<ViewSchedule>().unwrap().can::<ViewCautions>()
        };
        assert!(can_view_cautions(&[]));
        assert!(!can_view_cautions(&[Grant::ViewSchedule]));
    }
}
