use std::fmt;

use binjari_entity::*;
use chrono::{NaiveDate, NaiveTime, Timelike};
use serde::{Deserialize, Serialize};

use super::{
    calendar::{Calendar, minutes},
    error::Result,
    openapi_string::impl_openapi_string_type,
};

const MINUTES_PER_DAY: i32 = 24 * 60;

/// `HH:MM` in the studio's time zone. Unlike a plain time it can be `24:00`, the end of the day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TimeOfDay(i32);

impl_openapi_string_type!(TimeOfDay);

impl TimeOfDay {
    pub const START: Self = Self(0);
    pub const NOON: Self = Self(MINUTES_PER_DAY / 2);
    pub const END: Self = Self(MINUTES_PER_DAY);

    /// Returns the local time of `instant`, clamped to the start or end of `day`.
    pub fn from_instant(instant: Instant, day: NaiveDate, calendar: Calendar) -> Self {
        let since_midnight = calendar.to_local(instant) - day.and_time(NaiveTime::MIN);
        Self(since_midnight.num_minutes().clamp(0, MINUTES_PER_DAY.into()) as i32)
    }

    pub fn minutes(self) -> i32 {
        self.0
    }

    pub(crate) fn to_instant(self, day: NaiveDate, calendar: Calendar) -> Instant {
        let local = day.and_time(NaiveTime::MIN) + minutes(self.0);
        calendar.to_instant(local.date(), local.time())
    }
}

impl TryFrom<String> for TimeOfDay {
    type Error = &'static str;

    fn try_from(raw_input: String) -> Result<Self, Self::Error> {
        if matches!(raw_input.trim(), "24:00" | "24:00:00") {
            return Ok(Self::END);
        }
        let time =
            raw_input.trim().parse::<NaiveTime>().ok().filter(|time| time.second() == 0 && time.nanosecond() == 0);
        time.map(|time| Self((time.num_seconds_from_midnight() / 60).cast_signed())).ok_or("expected a time as HH:MM")
    }
}

impl From<TimeOfDay> for String {
    fn from(time: TimeOfDay) -> Self {
        time.to_string()
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}
