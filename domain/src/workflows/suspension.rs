//! While a studio is suspended nobody can respond, approve or cancel, so all deadlines are paused.

use entity::booking::{Column, Entity, Model as Booking};
use sea_orm::Select;

use crate::{
    booking::{LockedLessonState, Reversal, approval::resume_approval_deadlines, reverse_charge},
    kernel::outbox,
    passes::{extend_for_cancelled_lesson, load_member_passes},
    prelude::*,
    recurrence::schedule_series_extensions,
    rentals::set_rental_deadlines_running,
};

pub(crate) async fn pause_deadlines(tx: &mut StudioTx) -> Result<()> {
    for mut class in lock_classes_with_deadlines(tx).await? {
        class.pause_deadlines(tx).await?;
    }
    set_rental_deadlines_running(tx, false).await
}

pub(crate) async fn resume_deadlines(tx: &mut StudioTx, suspended_at: Instant) -> Result<()> {
    let now = tx.now();
    waive_lessons_between(tx, suspended_at, now).await?;
    extend_free_cancellation(tx, suspended_at, now).await?;
    for mut class in lock_classes_with_deadlines(tx).await? {
        resume_approval_deadlines(tx, &mut class);
    }
    set_rental_deadlines_running(tx, true).await?;
    schedule_series_extensions(tx).await?;
    outbox::retry_unsent_sms(tx).await
}

/// During the suspension nobody could cancel or record attendance. The owner can charge attendees again.
async fn waive_lessons_between(tx: &mut StudioTx, suspended_at: Instant, now: Instant) -> Result<()> {
    let started = lesson::Entity::find().filter(lesson::Column::StartsAt.gt(suspended_at));
    let lessons = lock::lessons(tx, started.filter(lesson::Column::StartsAt.lte(now))).await?;
    let charged =
        Entity::find().filter(Column::Status.eq(BookingStatus::Confirmed)).filter(Column::Charge.ne(Charge::None));
    let bookings = load_covered_bookings(tx, &lessons, charged).await?;
    let member_ids: Vec<_> = bookings.iter().map(|booking| booking.member_id).collect();
    let members = lock::members(tx, member_ids.clone()).await?;

    let mut passes = Locked::cover_all(&members, load_member_passes(tx, member_ids).await?)?;
    let audit = Actor::System.at(now);
    let mut credited_pass_ids = Vec::new();
    for mut booking in bookings {
        audit_log::record_event(tx, Event::Waived, &booking, audit);
        credited_pass_ids.extend(reverse_charge(
            tx,
            &mut passes,
            &mut booking,
            Reversal::new(LedgerKind::Suspension),
            audit,
        ));
        tx.update(&mut booking, |booking| booking.ruling = Some(Ruling::Waived));
    }
    extend_for_cancelled_lesson(tx, &members, credited_pass_ids, now, audit).await
}

/// A booking whose free cancellation deadline passed during the suspension can be cancelled for free until it starts.
async fn extend_free_cancellation(tx: &mut StudioTx, suspended_at: Instant, now: Instant) -> Result<()> {
    let lessons = lock::lessons(tx, lesson::Entity::find().filter(lesson::Column::StartsAt.gt(now))).await?;
    let past_deadline = Entity::find()
        .filter(Column::Status.eq(BookingStatus::Confirmed))
        .filter(Column::FreeCancelUntil.gt(suspended_at))
        .filter(Column::FreeCancelUntil.lte(now));
    for mut booking in load_covered_bookings(tx, &lessons, past_deadline).await? {
        tx.update(&mut booking, |booking| booking.free_cancel_until = booking.starts_at);
    }
    Ok(())
}

async fn load_covered_bookings(
    tx: &mut StudioTx,
    lessons: &[Locked<lesson::Model>],
    query: Select<Entity>,
) -> Result<Vec<Locked<Booking>>> {
    let bookings = tx.fetch_by_ids(query, Column::LessonId, lessons.iter().map(|lesson| lesson.id).collect()).await?;
    Ok(Locked::cover_all(lessons, bookings)?)
}

/// Locks and reconciles the upcoming classes that have a waitlist or a pending approval.
async fn lock_classes_with_deadlines(tx: &mut StudioTx) -> Result<Vec<LockedLessonState>> {
    let upcoming = lesson::Entity::find().filter(lesson::Column::StartsAt.gt(tx.now()));
    let lessons = lock::lessons(tx, upcoming.filter(lesson::Column::DueAt.is_not_null())).await?;
    let (now, mut classes) = (tx.now(), Vec::new());
    for lesson in lessons {
        classes.push(LockedLessonState::load_and_reconcile(tx, lesson, now).await?);
    }
    Ok(classes)
}
