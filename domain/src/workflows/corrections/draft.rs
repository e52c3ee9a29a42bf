//! The record that every correction stores.

use binjari_entity::booking::Model as Booking;
use uuid::Uuid;

use crate::{kernel::violations::CHANGED_SINCE, prelude::*};

pub(super) struct CorrectionDraft {
    pub kind: CorrectionKind,
    pub member_id: PersonId,
    pub lesson_id: Option<ClassId>,
    pub target_id: Uuid,
    pub before: Option<String>,
    pub after: String,
}

impl CorrectionDraft {
    pub fn from_booking(booking: &Booking, kind: CorrectionKind, before: String, after: String) -> Self {
        let (member_id, lesson_id) = (booking.member_id, Some(booking.lesson_id));
        Self { kind, member_id, lesson_id, target_id: booking.id.0, before: Some(before), after }
    }

    pub fn record(
        self,
        tx: &mut StudioTx,
        staff: Authorized<CorrectRecords>,
        reason: &str,
        at: Instant,
    ) -> Result<correction::Model> {
        let Self { kind, member_id, lesson_id, target_id, before, after } = self;
        if before.as_ref() == Some(&after) {
            let field = if kind == CorrectionKind::MissedPlace { "requested_at" } else { "after" };
            return Err(ValidationErrorKind::Unchanged.at(field));
        }
        let subject = audit_log::EventSubject { member_id: Some(member_id), lesson_id, subject_id: Some(target_id) };
        let (reason, audit) = (validation::parse_reason(reason)?, staff.actor().at(at));
        let note_id = audit_log::record_event_with_reason(tx, Event::Corrected, subject, reason, audit);
        let correction = correction::Model {
            studio_id: tx.studio_id(),
            id: CorrectionId::generate(),
            kind,
            member_id,
            lesson_id,
            target_id,
            before,
            after,
            note_id,
            actor_role: audit.actor.role(),
            actor_id: staff.id(),
            at,
        };
        Ok(tx.insert(correction).into_inner())
    }
}

pub(super) fn ensure_unchanged(is_unchanged: bool) -> Result<(), RuleViolation> {
    is_unchanged.then_some(()).ok_or(CHANGED_SINCE)
}
