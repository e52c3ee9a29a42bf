//! The weekly classes, and who works at the studio.

use binjari_domain::kernel::StudioTx;
use binjari_entity::Instant;
use chrono::{Datelike, NaiveDate, NaiveTime, TimeDelta};

pub(super) const DESK_PERSON_INDEX: usize = 1;
pub(super) const FIRST_INSTRUCTOR_PERSON_INDEX: usize = 2;
pub(super) const INSTRUCTOR_COUNT: usize = 4;

/// Before the first lesson.
pub(super) const OPENING_HOUR: i64 = 8;
pub(super) const LESSON_MINUTES: i32 = 50;
pub(super) const CLASS_CAPACITY: i32 = 6;
pub(super) const CLASS_ROOM: &str = "리포머룸";

pub(super) struct WeeklyClass {
    pub name: &'static str,
    pub hour: i64,
    pub instructor_index: usize,
    /// It runs on this many days of the week, from Monday.
    pub day_count: usize,
}

pub(super) const CLASSES: [WeeklyClass; 6] = [
    WeeklyClass { name: "모닝 리포머", hour: 9, instructor_index: 0, day_count: 7 },
    WeeklyClass { name: "체어 & 바렐", hour: 10, instructor_index: 0, day_count: 7 },
    WeeklyClass { name: "리포머 기초", hour: 11, instructor_index: 1, day_count: 7 },
    WeeklyClass { name: "코어 리포머", hour: 18, instructor_index: 2, day_count: 5 },
    WeeklyClass { name: "리포머 중급", hour: 19, instructor_index: 2, day_count: 5 },
    WeeklyClass { name: "스트레칭 리포머", hour: 20, instructor_index: 3, day_count: 5 },
];

/// A time that recurs every week.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct WeeklyTime {
    /// 0 is Monday.
    pub weekday: usize,
    pub hour: i64,
}

impl WeeklyTime {
    pub fn on(day: NaiveDate, hour: i64) -> Self {
        Self { weekday: day.weekday().num_days_from_monday() as usize, hour }
    }
}

pub(super) fn to_time(hour: i64) -> NaiveTime {
    NaiveTime::MIN + TimeDelta::hours(hour)
}

pub(super) fn to_instant(tx: &StudioTx, day: NaiveDate, hour: i64) -> Instant {
    tx.studio().settings.calendar().to_instant(day, to_time(hour))
}
