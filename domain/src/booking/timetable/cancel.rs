use std::collections::BTreeSet;

use super::{
    affected::{is_affected, lock_booked_members},
    lesson_bookings::{load_booked_passes, load_lesson_bookings},
    view::{OwnerClass, load_owner_view},
};
use crate::{
    booking::{
        charge::{Reversal, reverse_charge},
        lesson_state::{reconcile::BookingEnd, state::LockedLessonState},
        violations::CLASS_CANCELLED,
    },
    kernel::outbox,
    passes::{extend_for_cancelled_lesson, forward_returned_uses},
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct ClassCancellation {
    /// Sent by SMS to each affected member.
    pub reason: String,
}

/// Cancels a class (휴강): clears every charge, including those of late cancellations, ends the offers, pending
/// approvals and waitlist, and notifies the affected members.
pub async fn cancel_class(
    tx: &mut StudioTx,
    staff: Authorized<ManageSchedule>,
    id: ClassId,
    request: &ClassCancellation,
) -> Result<OwnerClass> {
    let reason = validation::parse_reason(&request.reason)?;
    let lesson = lock::lesson(tx, id).await?;
    let members = lock_booked_members(tx, vec![id]).await?;
    let audit = staff.actor().at(tx.now());
    let mut class = LockedLessonState::load_and_reconcile(tx, lesson, audit.at).await?;
    if class.lesson.cancelled_at.is_some() {
        return Err(CLASS_CANCELLED.into());
    }

    let CancelledLesson { note_id, recipient_ids } =
        cancel_lesson(tx, &mut class, &members, Some(&reason), audit).await?;
    let note_id = note_id.ok_or_else(|| Error::internal(format!("the cancellation of class {id} has no note")))?;
    for member_id in recipient_ids {
        // The SMS reads the reason from the note.
        outbox::enqueue_lesson_sms(tx, TextKind::ClassCancelled, member_id, &class.lesson, note_id, audit.at);
    }
    load_owner_view(tx, staff.authorize()?, class).await
}

pub(crate) struct CancelledLesson {
    /// The note that stores `reason`.
    pub note_id: Option<NoteId>,
    /// The members to notify.
    pub recipient_ids: BTreeSet<PersonId>,
}

/// `members` includes everyone with a booking in `class`.
pub(crate) async fn cancel_lesson(
    tx: &mut StudioTx,
    class: &mut LockedLessonState,
    members: &[Locked<person::Model>],
    reason: Option<&str>,
    audit: AuditContext,
) -> Result<CancelledLesson> {
    let bookings = load_lesson_bookings(tx, &class.lesson).await?;
    let mut passes = load_booked_passes(tx, members, &bookings).await?;
    let event = Event::ClassCancelled;
    let note_id = audit_log::record_event_with_note(tx, event, class.lesson.id, reason.map(Into::into), audit);
    let reversal = Reversal { kind: LedgerKind::ClassCancellation, note_id };
    let mut recipient_ids: BTreeSet<_> = class.waitlist.iter().map(|entry| entry.member_id).collect();
    let paid_bookings: Vec<_> =
        bookings.iter().filter(|booking| booking.pass_id.is_some()).cloned().map(Locked::into_inner).collect();
    let mut credited_pass_ids = Vec::new();
    for mut booking in bookings {
        if is_affected(&booking) {
            recipient_ids.insert(booking.member_id);
        }
        credited_pass_ids.extend(reverse_charge(tx, &mut passes, &mut booking, reversal, audit));
        if booking.ended_at.is_none() {
            let end = BookingEnd { status: BookingStatus::Cancelled, event, note: reason.map(Into::into) };
            class.end_booking(tx, &mut booking, end, audit);
        }
    }
    extend_for_cancelled_lesson(tx, members, credited_pass_ids, class.lesson.starts_at, audit).await?;
    forward_returned_uses(tx, &paid_bookings, &mut recipient_ids, audit).await?;
    for member_id in &recipient_ids {
        class.end_waitlist_entry(tx, *member_id, EntryStatus::Closed, audit);
    }
    tx.update(&mut class.lesson, |lesson| lesson.cancelled_at = Some(audit.at));
    class.reconcile(tx);
    Ok(CancelledLesson { note_id, recipient_ids })
}
