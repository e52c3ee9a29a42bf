//! One SMS each evening to the members whose free cancellation deadline is too early for the next evening's reminder.

use binjari_entity::booking::Model as Booking;
use chrono::NaiveTime;

use crate::{
    kernel::{
        Calendar, Job,
        jobs::{complete_dated_work, schedule_dated_work},
        outbox,
    },
    prelude::*,
    schedule::LessonLookup,
};

const SEND_TIME_OF_DAY: TimeDelta = TimeDelta::hours(18);
/// The minimum time between a reminder and the deadline that it announces.
const MIN_NOTICE: TimeDelta = TimeDelta::hours(1);
/// A reminder that is still unsent at 21:00 is dropped.
const MAX_SEND_DELAY: TimeDelta = TimeDelta::hours(3);

/// Schedules today's reminders, if they are enabled and their send time has not passed.
pub(crate) async fn schedule_daily_reminders(tx: &mut StudioTx, settings: &Settings) -> Result<()> {
    let today = settings.calendar().to_local_date(tx.now());
    let send_at = calculate_send_time(settings.calendar(), today);
    if settings.sends_reminders && tx.now() <= send_at {
        schedule_dated_work(tx, Job::SendReminders, today, send_at).await?;
    }
    Ok(())
}

/// Sends each member a reminder of the booking with the earliest deadline.
pub async fn send_daily_reminders(tx: &mut StudioTx, day: NaiveDate) -> Result<()> {
    lock::studio(tx).await?;
    complete_dated_work(tx, Job::SendReminders, day).await?;
    if !tx.settings().sends_reminders {
        return Ok(());
    }
    let [send_at, next_send_at] = [day, day + TimeDelta::days(1)].map(|day| calculate_send_time(tx.calendar(), day));
    let query = sql!(
        "select distinct on (b.member_id) {columns} from lesson l join booking b on b.studio_id = $1 and b.lesson_id = l.id
        where l.studio_id = $1 and l.starts_at >= $2 and l.starts_at < $3::timestamptz + interval '8 days' and b.status = 'confirmed'
          and b.free_cancel_until >= $2 and b.free_cancel_until < $3
          and exists (select from person m where m.studio_id = $1 and m.id = b.member_id and m.phone is not null)
          and not exists (select from text_message t where t.studio_id = $1 and t.person_id = b.member_id
            and t.kind = 'reminder' and t.due_at >= $4)
        order by b.member_id, b.free_cancel_until",
        booking::Entity as "b"
    );
    let values = [
        tx.studio_id().into(),
        (send_at + MIN_NOTICE).into(),
        (next_send_at + MIN_NOTICE).into(),
        tx.calendar().start_of_day(day).into(),
    ];
    let bookings: Vec<Booking> = tx.query(query.bind(values)).await?;
    let lessons = LessonLookup::load(tx, bookings.iter().map(|booking| booking.lesson_id).collect()).await?;
    for booking in bookings {
        outbox::enqueue_lesson_sms(
            tx,
            TextKind::Reminder,
            booking.member_id,
            lessons.get(booking.lesson_id),
            booking.id,
            send_at,
        );
    }
    Ok(())
}

pub(crate) fn is_reminder_sendable(tx: &StudioTx, due_at: Instant, now: Instant) -> bool {
    now < calculate_send_time(tx.calendar(), tx.calendar().to_local_date(due_at)) + MAX_SEND_DELAY
}

fn calculate_send_time(calendar: Calendar, day: NaiveDate) -> Instant {
    calendar.to_instant(day, NaiveTime::MIN + SEND_TIME_OF_DAY)
}
