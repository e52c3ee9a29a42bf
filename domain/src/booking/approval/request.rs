use binjari_entity::booking::Model as Booking;

use super::decide::auto_approve_booking;
use crate::{
    booking::{
        lesson_state::state::LockedLessonState,
        view::{BookingView, load_booking_view},
    },
    kernel::{Job, minutes, outbox, round_up_to_minute},
    prelude::*,
};

const FIRST_REMINDER_DELAY: TimeDelta = TimeDelta::minutes(30);
const LAST_REMINDER_LEAD_TIME: TimeDelta = TimeDelta::hours(2);

/// Inserts `pending_booking` and sends the owners an approval request.
pub(crate) async fn request_approval(
    tx: &mut StudioTx,
    mut class: LockedLessonState,
    mut pending_booking: Booking,
) -> Result<BookingView> {
    let now = class.now;
    pending_booking.held_until = Some(calculate_held_until(tx.settings(), &class.lesson, now));
    pending_booking.auto_approve_at =
        tx.settings().auto_approve_minutes.map(|delay_minutes| now + minutes(delay_minutes));
    class.pending_approvals.push(tx.insert(pending_booking.clone()));
    class.reconcile(tx);

    match pending_booking.auto_approve_at {
        Some(at) if at <= now => {
            auto_approve_booking(tx, pending_booking.id).await?;
            pending_booking = tx.get(booking::Entity, pending_booking.id).await?;
        }
        Some(at) => tx.enqueue_job(Job::AutoApprove(pending_booking.id).schedule_at(at)),
        None => {}
    }
    if pending_booking.status == BookingStatus::AwaitingApproval {
        outbox::enqueue_owner_sms(tx, TextKind::ApprovalRequest, &class.lesson, pending_booking.id, &[now]).await?;
        schedule_approval_reminders(tx, &class, &pending_booking).await?;
    }
    load_booking_view(tx, &pending_booking).await
}

/// Suspends the release deadline while the approval request SMS is unsent, and restarts it once the SMS is sent.
pub(crate) async fn set_approval_delivery(tx: &mut StudioTx, id: BookingId, delivery: Delivery) -> Result<()> {
    if tx.settings().release_hold_minutes.is_none() {
        return Ok(());
    }
    let (lesson_id, now) = (tx.get(booking::Entity, id).await?.lesson_id, tx.now());
    let lesson = lock::lesson(tx, lesson_id).await?;
    let mut class = LockedLessonState::load_and_reconcile(tx, lesson, now).await?;
    let (starts_at, restarted_deadline) =
        (class.lesson.starts_at, calculate_held_until(tx.settings(), &class.lesson, now));
    if let Some(pending_booking) = class.pending_approvals.iter_mut().find(|booking| booking.id == id) {
        match delivery {
            Delivery::Unsent => tx.update(pending_booking, |booking| booking.held_until = Some(starts_at)),
            _ if pending_booking.held_until == Some(starts_at) => {
                tx.update(pending_booking, |booking| booking.held_until = Some(restarted_deadline))
            }
            _ => {}
        }
    }
    class.reconcile(tx);
    Ok(())
}

/// Restarts the deadlines of each pending approval in `class`, after a suspension.
pub(crate) fn resume_approval_deadlines(tx: &mut StudioTx, class: &mut LockedLessonState) {
    let deadline_at = calculate_held_until(tx.settings(), &class.lesson, class.now);
    let approve_at = tx.settings().auto_approve_minutes.map(|delay_minutes| class.now + minutes(delay_minutes));
    class.set_approval_deadlines(tx, deadline_at, approve_at);
    for (booking_id, at) in class.pending_approvals.iter().filter_map(|booking| Some(booking.id).zip(approve_at)) {
        tx.enqueue_job(Job::AutoApprove(booking_id).schedule_at(at));
    }
}

pub(crate) fn calculate_held_until(settings: &Settings, lesson: &lesson::Model, accepted_at: Instant) -> Instant {
    let Some(delay_minutes) = settings.release_hold_minutes else { return lesson.starts_at };
    // No SMS is sent to the owner during the night pause, so the pause does not count toward the deadline.
    let (release_at, _) =
        settings.add_excluding_nights(accepted_at, minutes(delay_minutes), |night| lesson.starts_at <= night.starts_at);
    round_up_to_minute(release_at).min(lesson.starts_at)
}

pub(crate) async fn schedule_approval_reminders(
    tx: &mut StudioTx,
    class: &LockedLessonState,
    pending_booking: &Booking,
) -> Result<()> {
    let lesson = &class.lesson;
    // The night pause can defer a reminder to the same instant as the preceding SMS.
    let notified_at =
        outbox::calculate_due_at(tx.settings(), TextKind::ApprovalRequest, lesson, pending_booking.created_at)
            .max(class.now);
    let mut reminder_times: Vec<_> =
        [pending_booking.created_at + FIRST_REMINDER_DELAY, lesson.starts_at - LAST_REMINDER_LEAD_TIME]
            .into_iter()
            .map(|requested_at| {
                outbox::calculate_due_at(tx.settings(), TextKind::ApprovalReminder, lesson, requested_at)
            })
            .filter(|at| notified_at < *at && Some(*at) < pending_booking.held_until)
            .collect();
    reminder_times.dedup();
    outbox::enqueue_owner_sms(tx, TextKind::ApprovalReminder, lesson, pending_booking.id, &reminder_times).await
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        kernel::NightPause,
        test_rows::{build_lesson, parse_seoul_time},
    };

    fn build_settings() -> Settings {
        Settings { release_hold_minutes: Some(120), ..Settings::default() }
    }

    #[track_caller]
    fn assert_held_until(settings: &Settings, starts_at: &str, accepted_at: &str, expected: &str) {
        let held_until = calculate_held_until(settings, &build_lesson(starts_at), parse_seoul_time(accepted_at));
        assert_eq!(held_until, parse_seoul_time(expected));
    }

    #[test]
    fn seat_is_held_until_lesson_start_by_default() {
        assert_held_until(&Settings::default(), "2027-09-15 19:00", "2027-09-15 09:00", "2027-09-15 19:00");
    }

    #[test]
    fn release_delay_is_capped_at_lesson_start() {
        assert_held_until(&build_settings(), "2027-09-15 19:00", "2027-09-15 09:00", "2027-09-15 11:00");
        assert_held_until(&build_settings(), "2027-09-15 19:00", "2027-09-15 17:01", "2027-09-15 19:00");
    }

    #[test]
    fn deadline_rounds_up_to_minute() {
        let accepted_at = parse_seoul_time("2027-09-15 09:00") + TimeDelta::seconds(1);
        let held_until = calculate_held_until(&build_settings(), &build_lesson("2027-09-15 19:00"), accepted_at);
        assert_eq!(held_until, parse_seoul_time("2027-09-15 11:01"));
    }

    #[test]
    fn release_delay_excludes_night_pause() {
        let night_pause = Some(NightPause { from: "22:00".parse().unwrap(), to: "07:00".parse().unwrap() });
        let settings = Settings { night_pause, ..build_settings() };
        assert_held_until(&settings, "2027-09-15 19:00", "2027-09-14 20:00", "2027-09-14 22:00");
        assert_held_until(&settings, "2027-09-15 19:00", "2027-09-14 21:30", "2027-09-15 08:30");
        assert_held_until(&settings, "2027-09-15 07:30", "2027-09-14 21:30", "2027-09-15 07:30");
    }
}
