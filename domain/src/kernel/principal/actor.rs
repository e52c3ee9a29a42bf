use binjari_entity::{Instant, PersonId, Role};

use super::staff::Staff;
use crate::kernel::{
    error::{Error, Result},
    permission::Permission,
};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Actor {
    Member(PersonId),
    Staff(Staff),
    Operator,
    System,
}

/// The actor and the time that every record of a change stores.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AuditContext {
    pub actor: Actor,
    pub at: Instant,
}

/// Proof that `actor` may act on the bookings of `member_id`.
#[derive(Clone, Copy, Debug)]
pub struct MemberScope {
    pub(crate) member_id: PersonId,
    pub(crate) actor: Actor,
}

impl Actor {
    /// Returns true if `P` applies to the whole studio.
    pub fn can<P: Permission>(self) -> bool {
        match self {
            Self::Staff(staff) => staff.can::<P>(),
            _ => P::ID.get_rule().roles.contains(&self.role()),
        }
    }

    /// For choosing whom to notify. Use [`Self::can`] for what the actor may do.
    pub fn is_staff(self) -> bool {
        matches!(self, Self::Staff(_))
    }

    /// Like [`Self::is_staff`].
    pub fn is_member(self) -> bool {
        matches!(self, Self::Member(_))
    }

    /// The role that the audit log and the ledger store.
    pub fn role(self) -> Role {
        match self {
            Self::Member(_) => Role::Member,
            Self::Staff(staff) => staff.role(),
            Self::Operator => Role::Operator,
            Self::System => Role::System,
        }
    }

    pub fn id(self) -> Option<PersonId> {
        match self {
            Self::Member(id) => Some(id),
            Self::Staff(staff) => Some(staff.id()),
            Self::Operator | Self::System => None,
        }
    }

    pub fn at(self, at: Instant) -> AuditContext {
        AuditContext { actor: self, at }
    }
}

impl MemberScope {
    /// For a job that acts for `member_id`, such as a standing booking.
    pub(crate) fn by_system(member_id: PersonId) -> Self {
        Self { member_id, actor: Actor::System }
    }

    /// Returns true if `actor` is not the member `member_id`.
    pub(crate) fn is_delegated(self) -> bool {
        self.actor.id() != Some(self.member_id)
    }

    /// Returns `NotFound` if `row` is another member's.
    pub(crate) fn ensure_owned<T>(self, row: T, get_member_id: impl Fn(&T) -> PersonId) -> Result<T> {
        if get_member_id(&row) == self.member_id { Ok(row) } else { Err(Error::NotFound) }
    }
}
