//! Converts the class form, which has a day, a time and a duration in the studio's time zone, into requests.

use binjari_domain as domain;
use binjari_domain::{
    booking::timetable::{self, ClassChanges, NewClass, OwnerClass},
    kernel::{Calendar, validation},
    schedule::Field,
};
use binjari_entity::{CategoryId, Instant};
use chrono::{NaiveDate, NaiveTime, TimeDelta, Timelike};
use poem_openapi::types::MaybeUndefined;
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct ClassForm {
    name: String,
    pub day: NaiveDate,
    starts_at: NaiveTime,
    minutes: i32,
    capacity: i32,
    instructor: Option<String>,
    room: Option<String>,
    category_id: Option<CategoryId>,
    min_head_count: Option<i32>,
    #[serde(default)]
    booking_open: bool,
    #[serde(default)]
    waitlist_open: bool,
    #[serde(default)]
    pub and_later: bool,
}

impl ClassForm {
    pub fn build_new_class(&self, calendar: Calendar) -> domain::Result<NewClass> {
        let (starts_at, ends_at) = self.parse_time_range(calendar)?;
        Ok(NewClass {
            name: self.name.clone(),
            starts_at,
            ends_at,
            capacity: self.capacity,
            instructor: self.instructor.clone(),
            room: self.room.clone(),
            category_id: self.category_id,
            min_head_count: self.min_head_count,
            booking_open: Some(self.booking_open),
            waitlist_open: Some(self.waitlist_open),
        })
    }

    /// The form posts every field, so the request includes only those that differ from `class`. If none does, it
    /// includes those that `class` overrides, which a series edit then applies to later weeks.
    pub fn build_changes(&self, calendar: Calendar, class: &OwnerClass) -> domain::Result<ClassChanges> {
        let changed = self.list_changed_fields(calendar, class);
        let is_included =
            |field: Field| changed.contains(&field) || (changed.is_empty() && field.is_in(&class.overrides));

        // The form shows whole minutes. Posting them back unchanged must not move a class that has seconds.
        let (posted_starts_at, posted_ends_at) = self.parse_time_range(calendar)?;
        let has_new_start = changed.contains(&Field::Date) || changed.contains(&Field::Time);
        let starts_at = if has_new_start { posted_starts_at } else { class.facts.starts_at };
        Ok(ClassChanges {
            name: is_included(Field::Name).then(|| self.name.clone()),
            starts_at: (is_included(Field::Date) || is_included(Field::Time)).then_some(starts_at),
            ends_at: (has_new_start || is_included(Field::Minutes))
                .then_some(starts_at + (posted_ends_at - posted_starts_at)),
            capacity: is_included(Field::Capacity).then_some(self.capacity),
            instructor: build_nullable_change(is_included(Field::Instructor), self.instructor.clone()),
            room: build_nullable_change(is_included(Field::Room), self.room.clone()),
            category_id: build_nullable_change(is_included(Field::Category), self.category_id),
            min_head_count: build_nullable_change(is_included(Field::MinHeadCount), self.min_head_count),
            booking_open: is_included(Field::BookingOpen).then_some(self.booking_open),
            waitlist_open: is_included(Field::WaitlistOpen).then_some(self.waitlist_open),
            // The preview lists the conflicts, and confirming it accepts them.
            accept_conflicts: true,
            and_later: self.and_later,
        })
    }

    fn parse_time_range(&self, calendar: Calendar) -> domain::Result<(Instant, Instant)> {
        let starts_at = validation::parse_local_time("starts_at", calendar, self.day, self.starts_at)?;
        let minutes = timetable::validate_class_duration("minutes", self.minutes)?;
        Ok((starts_at, starts_at + TimeDelta::minutes(minutes.into())))
    }

    fn list_changed_fields(&self, calendar: Calendar, class: &OwnerClass) -> Vec<Field> {
        let min_head_count = class.min_head_count;
        let (class, start) = (&class.facts, calendar.to_local(class.facts.starts_at));
        let comparisons = [
            (Field::Name, self.name != class.name),
            (Field::Date, self.day != start.date()),
            (Field::Time, (self.starts_at.hour(), self.starts_at.minute()) != (start.hour(), start.minute())),
            (Field::Minutes, i64::from(self.minutes) != (class.ends_at - class.starts_at).num_minutes()),
            (Field::Capacity, self.capacity != class.capacity),
            (
                Field::Instructor,
                self.instructor.as_ref() != class.regular_instructor.as_ref().or(class.instructor.as_ref()),
            ),
            (Field::Room, self.room != class.room),
            (Field::Category, self.category_id != class.category_id),
            (Field::MinHeadCount, self.min_head_count != min_head_count),
            (Field::BookingOpen, self.booking_open != class.booking_open),
            (Field::WaitlistOpen, self.waitlist_open != class.waitlist_open),
        ];
        comparisons.into_iter().filter_map(|(field, is_changed)| is_changed.then_some(field)).collect()
    }
}

fn build_nullable_change<T>(is_included: bool, value: Option<T>) -> MaybeUndefined<T> {
    if is_included { MaybeUndefined::from_opt_null(value) } else { MaybeUndefined::Undefined }
}
