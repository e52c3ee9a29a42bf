//! Moves the duplicate's upcoming bookings to the kept record.

use binjari_entity::booking::{Column, Entity, Model as Booking};

use super::context::{CancellationCause, MergeContext};
use crate::{
    booking::{BookingEnd, Deduction, Reversal, build_booking, charge_booking, confirm_booking, reverse_charge},
    kernel::{Span, outbox},
    passes::move_passes,
    prelude::*,
    schedule::MAX_CLASS_DURATION,
};

/// Returns the bookings that a merge moves, in order of start.
pub(super) async fn load_movable_bookings(tx: &mut StudioTx, member_id: PersonId) -> Result<Vec<Booking>> {
    let now = tx.now();
    let recent =
        Entity::find().filter(Column::MemberId.eq(member_id)).filter(Column::StartsAt.gt(now - MAX_CLASS_DURATION));
    let mut bookings = tx.fetch_all(recent.order_by_asc(Column::StartsAt).order_by_asc(Column::Id)).await?;
    bookings.retain(|booking| is_movable(booking, now));
    Ok(bookings)
}

/// Returns the bookings that await approval, in order of start.
pub(super) async fn load_acceptances(tx: &mut StudioTx, member_id: PersonId) -> Result<Vec<Booking>> {
    let bookings = Entity::find().filter(Column::MemberId.eq(member_id)).order_by_asc(Column::StartsAt);
    tx.fetch_all(bookings.filter(Column::Status.eq(BookingStatus::AwaitingApproval))).await
}

/// Each use is first returned to its pass, moves with that pass, and is then deducted again.
pub(super) async fn move_bookings_and_passes(tx: &mut StudioTx, context: &mut MergeContext) -> Result<()> {
    let audit = context.audit;
    let mut old_passes = context.load_passes(tx, context.duplicate_id).await?;
    let mut originals = Vec::new();
    for original in load_movable_bookings(tx, context.duplicate_id).await? {
        let class = context.get_class(original.lesson_id)?;
        let mut booking = class.lesson.cover(original.clone())?;
        let credited_pass_id =
            reverse_charge(tx, &mut old_passes, &mut booking, Reversal::new(LedgerKind::Merge), audit);
        if original.status == BookingStatus::Confirmed {
            class.end_booking(
                tx,
                &mut booking,
                BookingEnd { status: BookingStatus::Cancelled, event: Event::Cancelled, note: None },
                audit,
            );
        }
        originals.push((original, credited_pass_id));
    }

    // Reload, because a use returned to a refunded pass has created a make-up pass.
    let old_passes = context.load_passes(tx, context.duplicate_id).await?;
    let new_pass_ids = move_passes(tx, old_passes, context.kept_id, audit);
    for (original, credited_pass_id) in originals {
        let pass_id = credited_pass_id.and_then(|id| new_pass_ids.get(&id).copied());
        let deduction = Deduction { pass_id, kind: LedgerKind::Merge, note_id: None };
        match original.status {
            BookingStatus::Confirmed => move_seat(tx, context, &original, deduction).await?,
            _ => move_late_cancellation(tx, context, &original, deduction).await?,
        }
    }
    Ok(())
}

/// A late cancellation moves while its class can still be booked again, which would return its use.
fn is_movable(booking: &Booking, now: Instant) -> bool {
    match booking.status {
        BookingStatus::Confirmed => now < booking.starts_at,
        BookingStatus::LateCancelled => now < booking.ends_at && booking.charge != Charge::None,
        _ => false,
    }
}

/// Books the seat of `original` for the kept record, unless that has a confirmed booking at the same time.
async fn move_seat(
    tx: &mut StudioTx,
    context: &mut MergeContext,
    original: &Booking,
    deduction: Deduction,
) -> Result<()> {
    let (kept_id, audit) = (context.kept_id, context.audit);
    let lesson = context.get_class(original.lesson_id)?.lesson.clone();
    let member_context = context.load_kept_context(tx, &lesson).await?;
    let has_seat =
        member_context.list_lesson_bookings(&lesson).any(|booking| booking.status == BookingStatus::Confirmed);
    if has_seat || member_context.find_confirmed_overlap(&lesson, None).is_some() {
        if !has_seat {
            outbox::enqueue_lesson_sms(tx, TextKind::CancelledByOwner, kept_id, &lesson, original.id, audit.at);
        }
        return context.record_cancellation(lesson.id, CancellationCause::Conflict);
    }

    withdraw_overlapping_acceptances(tx, context, &lesson).await?;
    let mut member_context = context.load_kept_context(tx, &lesson).await?;
    let class = context.get_class(lesson.id)?;
    let mut moved = tx.insert(Booking {
        free_cancel_until: original.free_cancel_until,
        series_id: original.series_id,
        ..build_booking(tx, class, &member_context, kept_id)
    });
    audit_log::record_event(tx, Event::Booked, &moved, audit);
    confirm_booking(tx, class, &mut member_context, &mut moved, deduction, audit)?;
    // `confirm_booking` starts `cancel_grace_minutes` again, but a moved booking keeps its deadline.
    tx.update(&mut moved, |moved| moved.free_cancel_until = original.free_cancel_until);
    if original.charge == Charge::None {
        tx.update(&mut moved, |moved| (moved.charge, moved.ruling) = (Charge::None, original.ruling));
    }
    context.outcome.moved_bookings.push((&*lesson).into());
    Ok(())
}

/// An acceptance may still be rejected, so a confirmed seat in `lesson` takes precedence over it.
async fn withdraw_overlapping_acceptances(
    tx: &mut StudioTx,
    context: &mut MergeContext,
    lesson: &lesson::Model,
) -> Result<()> {
    let (kept_id, audit) = (context.kept_id, context.audit);
    let mut acceptances = load_acceptances(tx, kept_id).await?;
    acceptances.retain(|acceptance| Span::from(acceptance).overlaps(lesson.into()));
    for acceptance in acceptances {
        let class = context.get_class(acceptance.lesson_id)?;
        let mut acceptance = class.lesson.cover(acceptance)?;
        class.end_booking(
            tx,
            &mut acceptance,
            BookingEnd { status: BookingStatus::Cancelled, event: Event::AcceptanceWithdrawn, note: None },
            audit,
        );
        if class.lesson.id != lesson.id {
            outbox::enqueue_lesson_sms(tx, TextKind::CancelledByOwner, kept_id, &class.lesson, acceptance.id, audit.at);
        }
        context.record_cancellation(acceptance.lesson_id, CancellationCause::AcceptanceReplaced)?;
    }
    Ok(())
}

/// Copies the late cancellation `original` to the kept record, so that booking that class again returns its use. If the
/// kept record already pays for the class, the use stays returned.
async fn move_late_cancellation(
    tx: &mut StudioTx,
    context: &mut MergeContext,
    original: &Booking,
    deduction: Deduction,
) -> Result<()> {
    let (kept_id, audit) = (context.kept_id, context.audit);
    let lesson = context.get_class(original.lesson_id)?.lesson.clone();
    let mut member_context = context.load_kept_context(tx, &lesson).await?;
    let has_paid = member_context
        .list_lesson_bookings(&lesson)
        .any(|booking| booking.status == BookingStatus::Confirmed || booking.charge != Charge::None);
    if has_paid {
        return context.record_cancellation(original.lesson_id, CancellationCause::ChargedTwice);
    }
    // An unlimited pass that was refunded has no use to move.
    if deduction.pass_id.is_none() {
        return Ok(());
    }
    let mut moved = tx.insert(Booking {
        status: original.status,
        free_cancel_until: original.free_cancel_until,
        ruling: original.ruling,
        ruling_note_id: original.ruling_note_id,
        cancel_reason: original.cancel_reason,
        ended_at: original.ended_at,
        ..build_booking(tx, context.get_class(lesson.id)?, &member_context, kept_id)
    });
    charge_booking(tx, &mut member_context.passes, &mut moved, deduction, audit);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{Booking, BookingStatus, Charge, is_movable};
    use crate::test_rows::{build_booking, build_lesson, parse_seoul_time};

    #[test]
    fn seat_moves_until_the_start_and_charged_late_cancellation_until_the_end() {
        let confirmed = build_booking(&build_lesson("2027-08-31 19:00"));
        let waived = Booking { status: BookingStatus::LateCancelled, ..confirmed.clone() };
        let charged = Booking { charge: Charge::Deducted, ..waived.clone() };
        for (booking, now, expected) in [
            (&confirmed, "2027-08-31 18:59", true),
            (&confirmed, "2027-08-31 19:00", false),
            (&charged, "2027-08-31 19:49", true),
            (&charged, "2027-08-31 19:50", false),
            (&waived, "2027-08-31 18:59", false),
        ] {
            assert_eq!(is_movable(booking, parse_seoul_time(now)), expected, "{:?} at {now}", booking.status);
        }
    }
}
