//! Rescheduling a class. Bookings and charges are kept, deadlines are recalculated, and members are notified. A
//! change of only `ends_at` sends no notification, and is only checked for overlaps.

use std::collections::BTreeSet;

use binjari_entity::booking::Model as Booking;

use super::{
    affected::is_affected,
    lesson_bookings::{load_booked_passes, load_lesson_bookings},
};
use crate::{
    booking::{
        approval::{calculate_held_until, schedule_approval_reminders},
        charge::{Reversal, reverse_charge},
        lesson_state::state::LockedLessonState,
        violations::CLASS_STARTED,
    },
    kernel::outbox,
    passes::extend_for_returned_use,
    prelude::*,
};

/// Updates `class` to the times and fields of `moved`. `members` includes everyone with a booking in it.
pub(super) async fn reschedule_lesson(
    tx: &mut StudioTx,
    class: &mut LockedLessonState,
    moved: lesson::Model,
    members: &[Locked<person::Model>],
    audit: AuditContext,
) -> Result<()> {
    let has_new_start = moved.starts_at != class.lesson.starts_at;
    if has_new_start && class.has_started() {
        return Err(CLASS_STARTED.into());
    }
    if has_new_start && moved.starts_at <= audit.at {
        return Err(ValidationErrorKind::InThePast.at("starts_at"));
    }
    let mut bookings = load_lesson_bookings(tx, &class.lesson).await?;

    let before = lesson::Model::clone(&class.lesson);
    tx.update(&mut class.lesson, |lesson| *lesson = lesson::Model { rescheduled_at: Some(audit.at), ..moved });
    audit_log::record_event(tx, if has_new_start { Event::ClassMoved } else { Event::ClassEdited }, before.id, audit);
    if !has_new_start {
        bookings.iter_mut().for_each(|booking| tx.update(booking, |booking| booking.ends_at = class.lesson.ends_at));
        return Ok(());
    }

    let mut passes = load_booked_passes(tx, members, &bookings).await?;
    let mut recipient_ids: BTreeSet<_> = class.waitlist.iter().map(|entry| entry.member_id).collect();
    let mut credited_pass_ids = Vec::new();
    for booking in &mut bookings {
        if is_affected(booking) {
            recipient_ids.insert(booking.member_id);
        }
        if booking.status == BookingStatus::LateCancelled {
            credited_pass_ids.extend(reverse_charge(
                tx,
                &mut passes,
                booking,
                Reversal::new(LedgerKind::ClassMove),
                audit,
            ));
        }
        reschedule_booking(tx, booking, &class.lesson);
    }
    for pass_id in credited_pass_ids {
        extend_for_returned_use(tx, members, pass_id, before.starts_at, audit).await?;
    }
    class.pending_approvals =
        bookings.into_iter().filter(|booking| booking.status == BookingStatus::AwaitingApproval).collect();

    // While the SMS of an earlier move is unsent, members only know the start from before that move.
    if !has_unsent_move_text(tx, before.id).await? {
        tx.update(&mut class.lesson, |lesson| lesson.previous_starts_at = Some(before.starts_at));
    }
    outbox::drop_unsent_sms(tx, &[TextKind::ClassMoved], before.id).await?;
    // Use the earlier of the two starts, so that the night pause cannot delay the SMS past either.
    let earlier_lesson = if class.lesson.starts_at < before.starts_at { &*class.lesson } else { &before };
    for member_id in recipient_ids {
        outbox::enqueue_lesson_sms(tx, TextKind::ClassMoved, member_id, earlier_lesson, before.id, audit.at);
    }
    reschedule_texts(tx, class).await
}

/// Replaces the unsent offers and approval reminders of `class`, whose times depend on its start.
pub(crate) async fn reschedule_texts(tx: &mut StudioTx, class: &mut LockedLessonState) -> Result<()> {
    outbox::drop_unsent_sms(tx, &[TextKind::Offer, TextKind::ApprovalReminder], class.lesson.id).await?;
    class.resend_unsent_offers(tx);
    for pending_booking in &class.pending_approvals {
        schedule_approval_reminders(tx, class, pending_booking).await?;
    }
    Ok(())
}

async fn has_unsent_move_text(tx: &mut StudioTx, id: ClassId) -> Result<bool> {
    use text_message::{Column, Entity};
    let unsent = Entity::find().filter(Column::TryAt.is_not_null()).filter(Column::Kind.eq(TextKind::ClassMoved));
    Ok(tx.fetch_optional(unsent.filter(Column::LessonId.eq(id)).limit(1)).await?.is_some())
}

fn reschedule_booking(tx: &mut StudioTx, booking: &mut Locked<Booking>, lesson: &lesson::Model) {
    let held_until = calculate_held_until(tx.settings(), lesson, booking.created_at);
    tx.update(booking, |booking| {
        (booking.starts_at, booking.ends_at) = (lesson.starts_at, lesson.ends_at);
        if booking.ended_at.is_none() {
            // The member did not choose the new time, so cancellation is free until the start.
            booking.free_cancel_until = lesson.starts_at;
            booking.held_until = booking.held_until.and(Some(held_until));
        }
    });
}
