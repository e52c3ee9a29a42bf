use binjari_entity::Instant;
use chrono::{Datelike, DurationRound, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, TimeZone};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};

use super::openapi_string::impl_openapi_string_type;

pub(crate) fn minutes(count: impl Into<i64>) -> TimeDelta {
    TimeDelta::minutes(count.into())
}

/// Rounds up, so that the minute shown to a member is the deadline that applies.
pub(crate) fn round_up_to_minute(instant: Instant) -> Instant {
    instant.duration_round_up(minutes(1)).unwrap_or(instant)
}

pub(crate) fn get_month_start(day: NaiveDate) -> NaiveDate {
    day - TimeDelta::days(day.day0().into())
}

pub(crate) fn serialize_hours_and_minutes<S: serde::Serializer>(
    time: &NaiveTime,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&time.format("%H:%M"))
}

/// Converts between instants and local dates and times in one studio's time zone.
#[derive(Clone, Copy, Debug)]
pub struct Calendar(pub Tz);

impl Calendar {
    pub fn to_local(self, instant: Instant) -> NaiveDateTime {
        instant.with_timezone(&self.0).naive_local()
    }

    pub fn to_local_date(self, instant: Instant) -> NaiveDate {
        self.to_local(instant).date()
    }

    /// Returns the earliest instant with this local time, or `None` if it falls in a daylight saving gap.
    pub fn to_exact_instant(self, day: NaiveDate, time: NaiveTime) -> Option<Instant> {
        self.0.from_local_datetime(&day.and_time(time)).earliest().map(|local| local.to_utc())
    }

    /// Returns the earliest instant with this local time, or the end of the daylight saving gap that contains it.
    pub fn to_instant(self, day: NaiveDate, time: NaiveTime) -> Instant {
        let local_time = day.and_time(time);
        self.to_exact_instant(day, time)
            .or_else(|| Some(chrono_tz::GapInfo::new(&local_time, &self.0)?.end?.to_utc()))
            .unwrap_or(local_time.and_utc())
    }

    pub fn start_of_day(self, day: NaiveDate) -> Instant {
        self.to_instant(day, NaiveTime::MIN)
    }

    /// Returns the exclusive end of `day`.
    pub fn end_of_day(self, day: NaiveDate) -> Instant {
        self.start_of_day(day + TimeDelta::days(1))
    }
}

/// An IANA time zone, which the API describes as a string.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zone(pub Tz);

impl_openapi_string_type!(Zone);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deadline_rounds_up_to_whole_minute() {
        let on_the_minute: Instant = "2026-08-31T09:00:00Z".parse().unwrap();
        assert_eq!(round_up_to_minute(on_the_minute), on_the_minute);
        assert_eq!(round_up_to_minute(on_the_minute + TimeDelta::microseconds(1)), on_the_minute + minutes(1));
    }

    #[test]
    fn day_starts_at_end_of_dst_gap_when_midnight_is_skipped() {
        let santiago = Calendar(chrono_tz::America::Santiago);
        let day = "2026-09-06".parse().unwrap();
        assert_eq!(santiago.to_exact_instant(day, NaiveTime::MIN), None);
        assert_eq!(santiago.start_of_day(day), "2026-09-06T04:00:00Z".parse::<Instant>().unwrap());
    }
}
