//! The fields that an occurrence inherits from its rule.

use chrono::NaiveTime;
use poem_openapi::Enum;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::{
    kernel::{Calendar, minutes},
    prelude::*,
};

pub(crate) type Rule = binjari_entity::weekly_slot::Model;

/// A field of a weekly rule, which an occurrence can override.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Enum, EnumIter, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[oai(rename = "RuleField", rename_all = "snake_case")]
pub enum Field {
    Name,
    Date,
    Time,
    Minutes,
    Capacity,
    Instructor,
    Room,
    BookingOpen,
    WaitlistOpen,
    Category,
    MinHeadCount,
}

impl Field {
    /// Returns true if `overrides`, the stored list of an occurrence, has this field.
    pub fn is_in(self, overrides: &[String]) -> bool {
        overrides.iter().any(|name| name == <&str>::from(self))
    }

    /// Returns true if the field decides when, or which, instructor and room are occupied.
    pub(crate) fn affects_occupancy(self) -> bool {
        matches!(self, Self::Date | Self::Time | Self::Minutes | Self::Instructor | Self::Room)
    }
}

/// Returns the stored list of the fields for which `is_overridden` returns true.
pub(crate) fn collect_overrides(is_overridden: impl Fn(Field) -> bool) -> Vec<String> {
    Field::iter().filter(|field| is_overridden(*field)).map(|field| <&str>::from(field).into()).collect()
}

/// A value for each [`Field`], independent of the week.
#[derive(Clone, PartialEq)]
pub(crate) struct Pattern {
    name: String,
    /// The offset from the original date to the actual date.
    date_offset: TimeDelta,
    time: NaiveTime,
    length: TimeDelta,
    capacity: i32,
    instructor_id: Option<ResourceId>,
    room_id: Option<ResourceId>,
    booking_open: bool,
    waitlist_open: bool,
    category_id: Option<CategoryId>,
    min_head_count: Option<i32>,
}

impl Pattern {
    pub fn from_rule(rule: &Rule) -> Self {
        Self {
            name: rule.name.clone(),
            date_offset: TimeDelta::days(rule.day_offset.into()),
            time: rule.time,
            length: minutes(rule.minutes),
            capacity: rule.capacity,
            instructor_id: rule.instructor_id,
            room_id: rule.room_id,
            booking_open: rule.booking_open,
            waitlist_open: rule.waitlist_open,
            category_id: rule.category_id,
            min_head_count: rule.min_head_count,
        }
    }

    /// A lesson without an original date is measured from the epoch, so that two of its patterns still compare.
    pub fn from_lesson(lesson: &lesson::Model, calendar: Calendar) -> Self {
        let start = calendar.to_local(lesson.starts_at);
        Self {
            name: lesson.name.clone(),
            date_offset: start.date() - lesson.original_on.unwrap_or_default(),
            time: start.time(),
            length: lesson.ends_at - lesson.starts_at,
            capacity: lesson.capacity,
            instructor_id: lesson.instructor_id,
            room_id: lesson.room_id,
            booking_open: lesson.booking_open,
            waitlist_open: lesson.waitlist_open,
            category_id: lesson.category_id,
            min_head_count: lesson.min_head_count,
        }
    }

    /// Returns this pattern with the values that `source` has for `fields`.
    pub fn merge(mut self, source: &Self, fields: impl IntoIterator<Item = Field>) -> Self {
        for field in fields {
            match field {
                Field::Name => self.name.clone_from(&source.name),
                Field::Date => self.date_offset = source.date_offset,
                Field::Time => self.time = source.time,
                Field::Minutes => self.length = source.length,
                Field::Capacity => self.capacity = source.capacity,
                Field::Instructor => self.instructor_id = source.instructor_id,
                Field::Room => self.room_id = source.room_id,
                Field::BookingOpen => self.booking_open = source.booking_open,
                Field::WaitlistOpen => self.waitlist_open = source.waitlist_open,
                Field::Category => self.category_id = source.category_id,
                Field::MinHeadCount => self.min_head_count = source.min_head_count,
            }
        }
        self
    }

    /// Returns the fields in which `other` differs.
    pub fn diff(&self, other: &Self) -> Vec<Field> {
        Field::iter().filter(|field| self.clone().merge(other, [*field]) != *self).collect()
    }

    pub fn apply_to_lesson(self, lesson: lesson::Model, calendar: Calendar) -> lesson::Model {
        let start = (lesson.original_on.unwrap_or_default() + self.date_offset).and_time(self.time);
        // An unchanged wall-clock time keeps its instant, which matters in the hour that daylight saving repeats.
        let is_unchanged = start == calendar.to_local(lesson.starts_at);
        let starts_at = if is_unchanged { lesson.starts_at } else { calendar.to_instant(start.date(), start.time()) };
        let Self { name, length, capacity, instructor_id, room_id, booking_open, waitlist_open, .. } = self;
        let ends_at = starts_at + length;
        lesson::Model {
            name,
            starts_at,
            ends_at,
            capacity,
            instructor_id,
            room_id,
            booking_open,
            waitlist_open,
            category_id: self.category_id,
            min_head_count: self.min_head_count,
            ..lesson
        }
    }

    pub fn apply_to_rule(self, rule: Rule) -> Rule {
        let next_on = rule.next_on - TimeDelta::days(rule.day_offset.into()) + self.date_offset;
        // Input validation bounds dates to a few centuries, and lengths to a day.
        let (day_offset, minutes) = (self.date_offset.num_days() as i32, self.length.num_minutes().max(1) as i32);
        let Self { name, time, capacity, instructor_id, room_id, booking_open, waitlist_open, .. } = self;
        Rule {
            name,
            day_offset,
            next_on,
            time,
            minutes,
            capacity,
            instructor_id,
            room_id,
            booking_open,
            waitlist_open,
            category_id: self.category_id,
            min_head_count: self.min_head_count,
            ..rule
        }
    }
}
