//! Which row's lock covers which other rows. Every writer of a covered row locks its parent first.

use uuid::Uuid;

use crate::{
    booking, caution, hours, ids::PersonId, lesson, lesson_note, offer, pass, person, rental_day, rental_type,
    resource, waitlist_entry,
};

pub trait CoveredBy<Parent> {
    fn get_parent_id(&self) -> Uuid;

    fn get_id_of(parent: &Parent) -> Uuid;
}

/// The columns of a member's row that booking a class reads. Its lock is the lock of that row.
#[derive(Clone, Copy, Debug)]
pub struct MemberStatus {
    pub id: PersonId,
    pub is_active: bool,
}

/// A row whose lock is a member's lock, which covers the member's passes.
pub trait MemberRow {
    fn get_member_id(&self) -> PersonId;
}

impl MemberRow for person::Model {
    fn get_member_id(&self) -> PersonId {
        self.id
    }
}

impl MemberRow for MemberStatus {
    fn get_member_id(&self) -> PersonId {
        self.id
    }
}

impl<M: MemberRow> CoveredBy<M> for pass::Model {
    fn get_parent_id(&self) -> Uuid {
        self.member_id.into()
    }

    fn get_id_of(parent: &M) -> Uuid {
        parent.get_member_id().into()
    }
}

macro_rules! covered_by {
    ($($row:ident . $column:ident => $parent:ident),* $(,)?) => {$(
        impl CoveredBy<$parent::Model> for $row::Model {
            fn get_parent_id(&self) -> Uuid {
                self.$column.into()
            }

            fn get_id_of(parent: &$parent::Model) -> Uuid {
                parent.id.into()
            }
        }
    )*};
}

covered_by! {
    booking.lesson_id => lesson,
    offer.lesson_id => lesson,
    waitlist_entry.lesson_id => lesson,
    caution.member_id => person,
    lesson_note.member_id => person,
    hours.resource_id => resource,
    rental_day.type_id => rental_type,
}
