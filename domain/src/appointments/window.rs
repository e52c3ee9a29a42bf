//! The minimum notice and the horizon for a member's appointment. Neither applies to the owner.

use super::violations::{BEYOND_HORIZON, NOTICE_TOO_SHORT};
use crate::{
    kernel::{Calendar, minutes},
    prelude::*,
};

#[derive(Clone, Copy, Debug)]
pub struct BookingWindow {
    earliest_start: Option<Instant>,
    /// The last date on which a lesson may start.
    pub last_day: Option<NaiveDate>,
    calendar: Calendar,
}

impl BookingWindow {
    pub fn new(settings: &Settings, now: Instant) -> Self {
        let calendar = settings.calendar();
        Self {
            earliest_start: settings.lesson_notice_minutes.map(|notice| now + minutes(notice)),
            last_day: settings
                .lesson_horizon_days
                .map(|days| calendar.to_local_date(now) + TimeDelta::days(days.into())),
            calendar,
        }
    }

    pub(super) fn check_start(&self, starts_at: Instant) -> Result<(), RuleViolation> {
        if self.earliest_start.is_some_and(|earliest| starts_at < earliest) {
            Err(NOTICE_TOO_SHORT)
        } else if self.last_day.is_some_and(|last_day| last_day < self.calendar.to_local_date(starts_at)) {
            Err(BEYOND_HORIZON)
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::parse_seoul_time;

    fn check_start(settings: &Settings, now: &str, starts_at: &str) -> Result<(), RuleViolation> {
        BookingWindow::new(settings, parse_seoul_time(now)).check_start(parse_seoul_time(starts_at))
    }

    #[test]
    fn default_window_is_unbounded() {
        let settings = Settings::default();
        assert_eq!(check_start(&settings, "2027-08-31 09:00", "2027-08-31 09:01"), Ok(()));
        assert_eq!(check_start(&settings, "2027-08-31 09:00", "2037-08-31 09:00"), Ok(()));
    }

    #[test]
    fn minimum_notice_is_inclusive() {
        let settings = Settings { lesson_notice_minutes: Some(120), ..Settings::default() };
        assert_eq!(check_start(&settings, "2027-08-31 09:00", "2027-08-31 10:59"), Err(NOTICE_TOO_SHORT));
        assert_eq!(check_start(&settings, "2027-08-31 09:00", "2027-08-31 11:00"), Ok(()));
    }

    #[test]
    fn horizon_includes_its_whole_last_local_date() {
        let settings = Settings { lesson_horizon_days: Some(7), ..Settings::default() };
        // 00:30 in Seoul is still 30 August in UTC.
        assert_eq!(check_start(&settings, "2027-08-31 00:30", "2027-09-07 23:59"), Ok(()));
        assert_eq!(check_start(&settings, "2027-08-31 00:30", "2027-09-08 00:00"), Err(BEYOND_HORIZON));
    }

    #[test]
    fn horizon_of_zero_days_allows_only_today() {
        let settings = Settings { lesson_horizon_days: Some(0), ..Settings::default() };
        assert_eq!(check_start(&settings, "2027-08-31 09:00", "2027-08-31 23:55"), Ok(()));
        assert_eq!(check_start(&settings, "2027-08-31 09:00", "2027-09-01 00:00"), Err(BEYOND_HORIZON));
    }
}
