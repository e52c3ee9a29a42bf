//! A change of the studio's time zone, which keeps the wall-clock times of upcoming lessons.

use std::sync::Arc;

use binjari_entity::booking::Model as Booking;

use super::{
    locked_change::{LockedChange, attach_locks, copy_rows},
    violations::TIMEZONE_SKIPS_LESSON,
};
use crate::{
    booking::{
        LockedLessonState,
        timetable::{LessonChange, list_affected_members, lock_booked_members, reschedule_texts},
    },
    kernel::{Calendar, Studio, Zone, group_by_lesson},
    prelude::*,
    schedule::MAX_CLASS_DURATION,
};

const MAX_PREVIEWED_LESSONS: usize = 200;

#[derive(Clone, Debug, Serialize, Object)]
pub struct TimezonePreview {
    pub before: Zone,
    pub after: Zone,
    /// The number of upcoming classes and private lessons that take place.
    pub lesson_count: usize,
    /// Their bookings that are confirmed or await approval.
    pub booking_count: i32,
    /// The first 200 of those lessons.
    pub lessons: Vec<ShiftedLesson>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct ShiftedLesson {
    pub id: ClassId,
    pub name: String,
    /// The start in the old zone.
    pub before: Instant,
    /// The start at the same wall-clock time in the new zone.
    pub after: Instant,
    pub member_names: Vec<String>,
}

/// Maps an instant to the one at which the new zone shows the same wall-clock time.
#[derive(Clone, Copy)]
struct ZoneShift {
    from: Calendar,
    to: Calendar,
}

pub async fn preview_timezone_change(
    tx: &mut StudioTx,
    _: Authorized<ManageSettings>,
    zone: Zone,
) -> Result<TimezonePreview> {
    let shift = ZoneShift { from: tx.calendar(), to: Calendar(zone.0) };
    let lessons = tx.fetch_all(select_unfinished(tx.now())).await?;
    let mut changes = shift.plan(lessons, tx.now())?;
    changes.retain(|change| change.before.is_active());
    let lesson_count = changes.len();
    let booking_count = changes.iter().map(|change| change.before.confirmed + change.before.awaiting_approval).sum();

    changes.truncate(MAX_PREVIEWED_LESSONS);
    let members = list_affected_members(tx, &changes).await?;
    let lessons = changes.into_iter().zip(members).map(|(LessonChange { before, after }, members)| ShiftedLesson {
        id: before.id,
        name: before.name,
        before: before.starts_at,
        after: after.starts_at,
        member_names: members.into_iter().map(|member| member.member_name).collect(),
    });
    let (before, lessons) = (tx.settings().timezone, lessons.collect());
    Ok(TimezonePreview { before, after: zone, lesson_count, booking_count, lessons })
}

/// Shifts every upcoming lesson from `old_zone` to the zone of `settings`. The caller holds the studio's lock.
pub(crate) async fn keep_wall_clock_times(
    tx: &mut StudioTx,
    old_zone: Zone,
    settings: &Settings,
    audit: AuditContext,
) -> Result<()> {
    let shift = ZoneShift { from: Calendar(old_zone.0), to: settings.calendar() };
    lock::slots(tx).await?;
    let resource_ids = tx.fetch_all(resource::Entity::find()).await?.iter().map(|resource| resource.id).collect();
    lock::resources(tx, resource_ids).await?;
    let lessons = lock::lessons(tx, select_unfinished(audit.at)).await?;
    let mut changes = shift.plan(copy_rows(&lessons), audit.at)?;
    changes.retain(|change| change.before != change.after);
    let changes = attach_locks(changes, lessons)?;

    // Text messages are rescheduled around the night pause of the new zone.
    let studio = Arc::new(Studio { settings: settings.clone(), ..tx.studio().clone() });
    tx.with_tenant(&studio, async move |tx| write_shifted_lessons(tx, shift, changes, audit).await).await
}

async fn write_shifted_lessons(
    tx: &mut StudioTx,
    shift: ZoneShift,
    changes: Vec<LockedChange>,
    audit: AuditContext,
) -> Result<()> {
    let lesson_ids: Vec<_> = changes.iter().map(|change| change.lesson.id).collect();
    lock_booked_members(tx, lesson_ids.clone()).await?;
    let bookings =
        tx.fetch_by_ids(entity::booking::Entity::find(), entity::booking::Column::LessonId, lesson_ids).await?;
    let mut bookings = group_by_lesson(bookings, |booking| booking.lesson_id);
    for LockedChange { mut lesson, after } in changes {
        for booking in bookings.remove(&lesson.id).unwrap_or_default() {
            tx.update(&mut lesson.cover(booking)?, |booking| shift.apply_to_booking(booking, &after, audit.at));
        }
        tx.update(&mut lesson, |lesson| *lesson = after);
        audit_log::record_event(tx, Event::ClassEdited, lesson.id, audit);
        // Only a lesson with an offer, a pending approval or a waitlist has a deadline.
        if lesson.due_at.is_some() {
            let mut class = LockedLessonState::load_and_reconcile(tx, lesson, audit.at).await?;
            reschedule_texts(tx, &mut class).await?;
            class.reconcile(tx);
        }
    }
    Ok(())
}

fn select_unfinished(now: Instant) -> sea_orm::Select<lesson::Entity> {
    lesson::Entity::find()
        .filter(lesson::Column::StartsAt.gt(now - MAX_CLASS_DURATION))
        .filter(lesson::Column::EndsAt.gt(now))
}

impl ZoneShift {
    fn apply(self, instant: Instant) -> Instant {
        let local = self.from.to_local(instant);
        self.to.to_instant(local.date(), local.time())
    }

    /// Returns the change of each of the `unfinished` lessons that has not started, in order of time.
    fn plan(self, unfinished: Vec<lesson::Model>, now: Instant) -> Result<Vec<LessonChange>> {
        let (running, mut upcoming): (Vec<_>, Vec<_>) =
            unfinished.into_iter().partition(|lesson| lesson.starts_at <= now);
        // A running lesson keeps its instants, so a lesson that is shifted before its end could overlap it.
        let busy_until = running.iter().filter(|lesson| lesson.is_active()).map(|lesson| lesson.ends_at).max();
        upcoming.sort_by_key(|lesson| (lesson.starts_at, lesson.id));

        let plan_change = |before: lesson::Model| -> Result<LessonChange> {
            let starts_at = self.apply(before.starts_at);
            let is_too_early = starts_at <= now || busy_until.is_some_and(|ends_at| starts_at < ends_at);
            if before.is_active() && starts_at < before.starts_at && is_too_early {
                return Err(TIMEZONE_SKIPS_LESSON.into());
            }
            // Mapping the end too keeps consecutive lessons apart across daylight saving. If that leaves no valid
            // length, as inside a skipped hour, the lesson keeps its own.
            let ends_at = Some(self.apply(before.ends_at))
                .filter(|ends_at| starts_at < *ends_at && *ends_at <= starts_at + MAX_CLASS_DURATION)
                .unwrap_or(starts_at + (before.ends_at - before.starts_at));
            let previous_starts_at = before.previous_starts_at.map(|instant| self.apply(instant));
            Ok(LessonChange {
                after: lesson::Model { starts_at, ends_at, previous_starts_at, ..before.clone() },
                before,
            })
        };
        upcoming.into_iter().map(plan_change).collect()
    }

    fn apply_to_booking(self, booking: &mut Booking, lesson: &lesson::Model, now: Instant) {
        if booking.ended_at.is_none() {
            let deadline = self.apply(booking.free_cancel_until).min(lesson.starts_at);
            let is_skipped = deadline <= now && now < booking.free_cancel_until;
            booking.free_cancel_until = if is_skipped { lesson.starts_at } else { deadline };
            let old_start = booking.starts_at;
            booking.held_until = (booking.held_until)
                .map(|until| if until == old_start { lesson.starts_at } else { until.min(lesson.starts_at) });
        }
        (booking.starts_at, booking.ends_at) = (lesson.starts_at, lesson.ends_at);
    }
}
