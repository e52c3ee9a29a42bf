//! Instants and dates. An instant is in seconds since 1970, and a day in days since 1970 in the studio's time zone.

use super::{DAY, MINUTE, Model};

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DateRange {
    pub from: i64,
    pub through: i64,
}

/// `ends_at` is exclusive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub starts_at: i64,
    pub ends_at: i64,
}

impl DateRange {
    pub fn contains(self, day: i64) -> bool {
        (self.from..=self.through).contains(&day)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.from <= other.through && other.from <= self.through
    }
}

impl Interval {
    pub fn new(starts_at: i64, minutes: i64) -> Self {
        Self { starts_at, ends_at: starts_at + minutes * MINUTE }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.starts_at < other.ends_at && other.starts_at < self.ends_at
    }
}

/// Weeks start on Monday, and day 0 was a Thursday.
pub(super) fn get_week(day: i64) -> i64 {
    (day + 3) / 7
}

impl Model {
    pub fn to_local_day(&self, time: i64) -> i64 {
        (time + self.rules.zone.1) / DAY
    }

    pub fn get_today(&self) -> i64 {
        self.to_local_day(self.now)
    }

    pub fn get_midnight(&self, day: i64) -> i64 {
        day * DAY - self.rules.zone.1
    }

    pub fn get_class_day(&self, class: usize) -> i64 {
        self.to_local_day(self.classes[class].starts_at)
    }
}
