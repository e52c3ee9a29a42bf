//! Schedules the check of a class's minimum head count. `booking::timetable` cancels a class that fails it.
//!
//! The check is stored on the lesson, so that it applies only if it was scheduled in advance, and only once.

use lesson::{Column, Entity, HeadCountCheck};

use crate::{kernel::Job, prelude::*};

/// A new or changed check is scheduled only if it is at least this far ahead. Otherwise the class takes place.
const MIN_NOTICE: TimeDelta = TimeDelta::hours(1);

/// Updates the check of `lesson` after it was created, edited or restored.
pub(crate) fn schedule_head_count_check(tx: &mut StudioTx, lesson: &mut Locked<lesson::Model>) {
    let check = plan_check(tx.settings(), lesson, tx.now());
    store_check(tx, lesson, check);
}

fn store_check(tx: &mut StudioTx, lesson: &mut Locked<lesson::Model>, check: Option<HeadCountCheck>) {
    tx.update(lesson, |lesson| lesson.set_head_count_check(check));
    // An earlier `due_at` has a job already, whose reconciliation schedules the next deadline.
    if let Some(check) = check.filter(|check| lesson.due_at.is_none_or(|due_at| check.at < due_at)) {
        tx.update(lesson, |lesson| lesson.due_at = Some(check.at));
        tx.enqueue_job(Job::ReconcileLesson(lesson.id).schedule_at(check.at));
    }
}

/// Applies `settings`, which replace those of `tx`, to the check of every upcoming class.
pub(crate) async fn reschedule_head_count_checks(tx: &mut StudioTx, settings: &Settings) -> Result<()> {
    let upcoming = Entity::find().filter(Column::StartsAt.gt(tx.now())).filter(Column::ServiceId.is_null());
    let affected =
        if settings.min_head_count.is_some() { upcoming } else { upcoming.filter(Column::HeadCountAt.is_not_null()) };
    for mut lesson in lock::lessons(tx, affected).await? {
        let check = plan_check(settings, &lesson, tx.now());
        store_check(tx, &mut lesson, check);
    }
    Ok(())
}

/// Validates a class's own `min_head_count`.
pub(crate) fn validate_min_head_count(head_count: Option<i32>, capacity: i32) -> Result<Option<i32>> {
    head_count.map(|head_count| validation::check_range("min_head_count", head_count, 0..=capacity)).transpose()
}

fn plan_check(settings: &Settings, lesson: &lesson::Model, now: Instant) -> Option<HeadCountCheck> {
    let studio_minimum = settings.min_head_count?;
    let check = HeadCountCheck {
        // A full class is never cancelled, so a class with one seat needs one member.
        required_count: lesson.min_head_count.unwrap_or(studio_minimum).min(lesson.capacity),
        at: lesson.starts_at - TimeDelta::hours(settings.head_count_hours.into()),
    };
    let is_applicable = lesson.service_id.is_none() && lesson.cancelled_at.is_none() && check.required_count > 0;
    let is_open_in_time = settings.get_future_opening(lesson, check.at - MIN_NOTICE).is_none();
    let has_notice = lesson.get_head_count_check() == Some(check) || now + MIN_NOTICE <= check.at;
    (is_applicable && is_open_in_time && has_notice).then_some(check)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_lesson, parse_seoul_time};

    const DAY_BEFORE: &str = "2027-09-14 09:00";

    /// The check is at 07:00, and the class has 4 seats.
    fn build_class() -> lesson::Model {
        build_lesson("2027-09-15 19:00")
    }

    fn build_settings() -> Settings {
        Settings { min_head_count: Some(3), ..Settings::default() }
    }

    fn plan_count(settings: &Settings, lesson: &lesson::Model, now: &str) -> Option<i32> {
        plan_check(settings, lesson, parse_seoul_time(now)).map(|check| check.required_count)
    }

    #[test]
    fn class_minimum_overrides_the_setting_and_capacity_caps_both() {
        for (min_head_count, capacity, expected) in
            [(None, 4, Some(3)), (Some(2), 4, Some(2)), (Some(0), 4, None), (None, 1, Some(1))]
        {
            let lesson = lesson::Model { min_head_count, capacity, ..build_class() };
            assert_eq!(plan_count(&build_settings(), &lesson, DAY_BEFORE), expected);
            assert_eq!(plan_count(&Settings::default(), &lesson, DAY_BEFORE), None);
        }
    }

    #[test]
    fn new_check_needs_notice_and_unchanged_check_does_not() {
        let (settings, mut lesson) = (build_settings(), build_class());
        assert_eq!(plan_count(&settings, &lesson, "2027-09-15 06:00"), Some(3));
        assert_eq!(plan_count(&settings, &lesson, "2027-09-15 06:01"), None);

        lesson.set_head_count_check(plan_check(&settings, &lesson, parse_seoul_time(DAY_BEFORE)));
        assert_eq!(plan_count(&settings, &lesson, "2027-09-15 06:59"), Some(3));
        assert_eq!(plan_count(&Settings { min_head_count: Some(4), ..settings }, &lesson, "2027-09-15 06:59"), None);
    }

    #[test]
    fn class_that_opens_after_its_check_has_none() {
        let settings = Settings { opens_days_ahead: Some(0), ..build_settings() };
        assert_eq!(plan_count(&settings, &build_class(), DAY_BEFORE), None);
    }

    #[test]
    fn cancellation_is_due_from_a_failed_check_until_the_start() {
        let mut lesson = lesson::Model { confirmed: 1, awaiting_approval: 1, ..build_class() };
        lesson.set_head_count_check(plan_check(&build_settings(), &lesson, parse_seoul_time(DAY_BEFORE)));
        let times = ["06:59", "07:00", "18:59", "19:00"].map(|time| parse_seoul_time(&format!("2027-09-15 {time}")));
        assert_eq!(times.map(|now| lesson.is_cancellation_due(now)), [false, true, true, false]);
        assert!(!lesson::Model { waiting: 1, ..lesson }.is_below_minimum());
    }
}
