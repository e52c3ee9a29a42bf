//! What a set of handovers changes, and whom it concerns.

use std::collections::HashMap;

use super::handover::{Handover, InstructorConflict};
use crate::{
    kernel::group_by_lesson,
    prelude::*,
    schedule::{ClassBrief, ScheduleNames},
};

#[derive(Clone, Debug, Serialize, Object)]
pub struct SubstitutionImpact {
    /// By start time. A weekly class that is not generated yet is not listed.
    pub lessons: Vec<LessonHandover>,
    /// The members who get one SMS each, by name.
    pub recipients: Vec<NotifiedMember>,
    /// Whether the change needs `accept_conflicts`.
    pub has_conflicts: bool,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct LessonHandover {
    pub class: ClassBrief,
    pub previous_instructor: Option<String>,
    pub instructor: Option<String>,
    /// Its bookings that are confirmed or await approval.
    pub booking_count: i32,
    /// If set, the lesson stays with `previous_instructor`.
    pub conflict: Option<InstructorConflict>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct NotifiedMember {
    pub member_id: PersonId,
    pub name: String,
    /// False if the member has no number, and must be told in person.
    pub has_phone: bool,
}

/// The active bookings of the upcoming lessons that change instructor, by lesson.
pub(super) type AffectedBookings = HashMap<ClassId, Vec<booking::Model>>;

pub(super) async fn load_affected_bookings(tx: &mut StudioTx, handovers: &[Handover]) -> Result<AffectedBookings> {
    let now = tx.now();
    let is_announced = |handover: &&Handover| {
        handover.conflict.is_none() && handover.changes_instructor() && now < handover.after.starts_at
    };
    let lesson_ids = handovers.iter().filter(is_announced).map(|handover| handover.after.id).collect();
    let active_bookings = booking::Entity::find().filter(booking::Column::EndedAt.is_null());
    let bookings = tx.fetch_by_ids(active_bookings, booking::Column::LessonId, lesson_ids).await?;
    Ok(group_by_lesson(bookings, |booking| booking.lesson_id))
}

/// Returns the members with an active booking in a lesson whose handover has a conflict.
pub(super) async fn load_conflict_member_ids(tx: &mut StudioTx, handovers: &[Handover]) -> Result<Vec<PersonId>> {
    let lesson_ids =
        handovers.iter().filter(|handover| handover.conflict.is_some()).map(|handover| handover.before.id).collect();
    let active_bookings = booking::Entity::find().filter(booking::Column::EndedAt.is_null());
    let bookings = tx.fetch_by_ids(active_bookings, booking::Column::LessonId, lesson_ids).await?;
    Ok(bookings.iter().map(|booking| booking.member_id).collect())
}

impl SubstitutionImpact {
    pub(super) async fn preview(tx: &mut StudioTx, handovers: &[Handover]) -> Result<Self> {
        let bookings = load_affected_bookings(tx, handovers).await?;
        Self::load(tx, handovers, &bookings).await
    }

    pub(super) async fn load(tx: &mut StudioTx, handovers: &[Handover], bookings: &AffectedBookings) -> Result<Self> {
        let instructor_ids =
            handovers.iter().flat_map(|handover| [handover.before.instructor_id, handover.after.instructor_id]);
        let member_ids = bookings.values().flatten().map(|booking| booking.member_id).collect();
        let members = person::Entity::find().order_by_asc(person::Column::Name).order_by_asc(person::Column::Id);
        let (names, members) = tx
            .fetch((
                ScheduleNames::select_by_ids(tx, instructor_ids),
                tx.select_by_ids(members, person::Column::Id, member_ids),
            ))
            .await?;
        let names = ScheduleNames::from(names);

        let describe_handover = |Handover { before, after, conflict }: &Handover| LessonHandover {
            class: after.into(),
            previous_instructor: names.get(before.instructor_id),
            instructor: names.get(after.instructor_id),
            booking_count: after.confirmed + after.awaiting_approval,
            conflict: *conflict,
        };
        let describe_member = |member: person::Model| NotifiedMember {
            member_id: member.id,
            has_phone: member.phone.is_some(),
            name: member.name,
        };
        Ok(Self {
            lessons: handovers.iter().filter(|handover| handover.changes_instructor()).map(describe_handover).collect(),
            recipients: members.into_iter().map(describe_member).collect(),
            has_conflicts: handovers.iter().any(|handover| handover.conflict.is_some()),
        })
    }
}
