//! Locking the lessons of a substitution, and writing their handovers.

use std::collections::{BTreeSet, HashMap};

use sea_orm::Select;

use super::{
    handover::Handover,
    impact::{SubstitutionImpact, load_affected_bookings},
};
use crate::{
    kernel::outbox::{self, SendTiming},
    prelude::*,
    workflows::violations::INSTRUCTOR_UNAVAILABLE,
};

pub(super) struct HandoverWriter {
    lessons: HashMap<ClassId, Locked<lesson::Model>>,
    /// The members who must not be notified.
    pub excluded_member_ids: BTreeSet<PersonId>,
}

impl HandoverWriter {
    /// Locks every instructor, so that none gets a new lesson until the commit, and then `lessons`.
    pub async fn lock(tx: &mut StudioTx, lessons: Select<lesson::Entity>) -> Result<Self> {
        let instructors = resource::Entity::find().filter(resource::Column::Kind.eq(ResourceKind::Instructor));
        lock::rows(tx, instructors.order_by_asc(resource::Column::Id)).await?;
        let lessons = lock::lessons(tx, lessons).await?.into_iter().map(|lesson| (lesson.id, lesson)).collect();
        Ok(Self { lessons, excluded_member_ids: BTreeSet::new() })
    }

    pub fn copy_lessons(&self) -> Vec<lesson::Model> {
        self.lessons.values().map(|lesson| lesson::Model::clone(lesson)).collect()
    }

    /// Applies the `handovers` without a conflict, which are sorted by start time, and notifies each member once.
    pub async fn write_handovers(
        mut self,
        tx: &mut StudioTx,
        id: SubstitutionId,
        handovers: &[Handover],
        audit: AuditContext,
    ) -> Result<SubstitutionImpact> {
        let bookings = load_affected_bookings(tx, handovers).await?;
        for handover @ Handover { after, .. } in handovers.iter().filter(|handover| handover.conflict.is_none()) {
            let lesson = (self.lessons.get_mut(&after.id))
                .ok_or_else(|| Error::internal(format!("lesson {} has a handover, but is not locked", after.id)))?;
            tx.update(lesson, |lesson| lesson.clone_from(after));
            if handover.changes_instructor() {
                audit_log::record_event(tx, Event::ClassEdited, after.id, audit);
            }
            for booking in bookings.get(&after.id).into_iter().flatten() {
                // The SMS finds its lessons through these entries.
                let subject = audit_log::EventSubject { subject_id: Some(id.0), ..booking.into() };
                audit_log::record_event(tx, Event::InstructorChanged, subject, audit);
                if self.excluded_member_ids.insert(booking.member_id) {
                    outbox::enqueue_notice_sms(
                        tx,
                        TextKind::InstructorChanged,
                        booking.member_id,
                        id,
                        SendTiming::BeforeLesson(after),
                    );
                }
            }
        }
        SubstitutionImpact::load(tx, handovers, &bookings).await
    }
}

/// A conflict in a substitution of one lesson cannot be accepted, since nothing would be left to change.
pub(super) fn check_conflicts(
    substitution: &substitution::Model,
    handovers: &[Handover],
    accept_conflicts: bool,
) -> Result<(), RuleViolation> {
    let has_conflicts = handovers.iter().any(|handover| handover.conflict.is_some());
    let is_accepted = accept_conflicts && substitution.lesson_id.is_none();
    if has_conflicts && !is_accepted { Err(INSTRUCTOR_UNAVAILABLE) } else { Ok(()) }
}
