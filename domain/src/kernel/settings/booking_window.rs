//! The booking window of a class. An appointment follows its resource's hours instead.

use binjari_entity::*;
use chrono::{TimeDelta, Weekday};

use super::values::Settings;
use crate::kernel::calendar::minutes;

impl Settings {
    /// Returns when `lesson` opens for booking, if that is after `now`.
    pub(crate) fn get_future_opening(&self, lesson: &lesson::Model, now: Instant) -> Option<Instant> {
        if self.opens_days_ahead.or(self.opens_weekly_on).is_none() || lesson.service_id.is_some() {
            return None;
        }
        let day = self.calendar().to_local_date(lesson.starts_at);
        let opens_on = match self.opens_weekly_on {
            Some(weekday) => day.week(Weekday::Mon).first_day() - TimeDelta::days((8 - weekday).into()),
            None => day - TimeDelta::days(self.opens_days_ahead?.into()),
        };
        Some(self.opens_at.to_instant(opens_on, self.calendar()).min(lesson.starts_at))
            .filter(|opens_at| now < *opens_at)
    }

    pub(crate) fn is_booking_closed(&self, lesson: &lesson::Model, now: Instant) -> bool {
        self.closes_minutes.is_some_and(|before| lesson.starts_at - minutes(before) <= now)
    }

    /// Returns true if a member can book `lesson` without the owner, once it has opened.
    pub(crate) fn is_self_bookable(&self, lesson: &lesson::Model, now: Instant) -> bool {
        lesson.booking_open && !self.is_booking_closed(lesson, now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_lesson, parse_seoul_time};

    const TUESDAY_EVENING: &str = "2027-08-31 19:00";

    #[test]
    fn class_opens_days_ahead_or_on_a_weekday_of_the_previous_week() {
        let lesson = build_lesson(TUESDAY_EVENING);
        for (settings, expected) in [
            (Settings { opens_days_ahead: Some(7), ..Settings::default() }, "2027-08-24 12:00"),
            (Settings { opens_weekly_on: Some(5), ..Settings::default() }, "2027-08-27 12:00"),
        ] {
            let opens_at = parse_seoul_time(expected);
            assert_eq!(settings.get_future_opening(&lesson, opens_at - minutes(1)), Some(opens_at));
            assert_eq!(settings.get_future_opening(&lesson, opens_at), None);
        }
    }

    #[test]
    fn booking_closes_at_closes_minutes_before_the_start() {
        let (settings, lesson) =
            (Settings { closes_minutes: Some(30), ..Settings::default() }, build_lesson(TUESDAY_EVENING));
        assert!(settings.is_self_bookable(&lesson, parse_seoul_time("2027-08-31 18:29")));
        assert!(!settings.is_self_bookable(&lesson, parse_seoul_time("2027-08-31 18:30")));
    }
}
