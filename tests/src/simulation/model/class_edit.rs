//! Editing one class or a weekly series, and the conflicts of a move (docs/concepts/timetable.md).

use std::mem::discriminant;

use super::{
    Booking, Charge, Class, ClassState, DAY, Interval, Model, Outcome, ReturnCause, Status, Violations, check_rules,
    get_week,
};

/// The fields that a request sets.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClassEdit {
    pub interval: Option<Interval>,
    pub capacity: Option<usize>,
    /// `Some(None)` removes the instructor.
    pub instructor: Option<Option<usize>>,
    pub category: Option<Option<usize>>,
    pub min_head_count: Option<Option<usize>>,
    pub booking_open: Option<bool>,
    pub waitlist_open: Option<bool>,
    pub accept_conflicts: bool,
}

/// A field that an occurrence can override, with its value. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    /// Days from `original_on`.
    DayOffset(i64),
    TimeOfDay(i64),
    Duration(i64),
    Capacity(usize),
    Instructor(Option<usize>),
    Category(Option<usize>),
    MinHeadCount(Option<usize>),
    BookingOpen(bool),
    WaitlistOpen(bool),
}

impl Class {
    fn list_fields(&self, utc_offset: i64) -> [Field; 9] {
        [
            Field::DayOffset((self.starts_at + utc_offset) / DAY - self.original_on),
            Field::TimeOfDay((self.starts_at + utc_offset) % DAY),
            Field::Duration(self.ends_at - self.starts_at),
            Field::Capacity(self.capacity),
            Field::Instructor(self.instructor),
            Field::Category(self.category),
            Field::MinHeadCount(self.min_head_count),
            Field::BookingOpen(!self.booking_closed),
            Field::WaitlistOpen(!self.waitlist_closed),
        ]
    }

    fn set_field(&mut self, field: Field, utc_offset: i64) {
        let (day, time_of_day) = ((self.starts_at + utc_offset) / DAY, (self.starts_at + utc_offset) % DAY);
        match field {
            Field::DayOffset(offset) => self.shift((self.original_on + offset - day) * DAY),
            Field::TimeOfDay(time) => self.shift(time - time_of_day),
            Field::Duration(duration) => self.ends_at = self.starts_at + duration,
            Field::Capacity(capacity) => self.capacity = capacity,
            Field::Instructor(instructor) => self.instructor = instructor,
            Field::Category(category) => self.category = category,
            Field::MinHeadCount(head_count) => self.min_head_count = head_count,
            Field::BookingOpen(is_open) => self.booking_closed = !is_open,
            Field::WaitlistOpen(is_open) => self.waitlist_closed = !is_open,
        }
    }

    fn set_override(&mut self, field: Field, is_overridden: bool) {
        self.overrides.retain(|other| *other != discriminant(&field));
        self.overrides.extend(is_overridden.then(|| discriminant(&field)));
    }
}

impl Model {
    pub(super) fn edit_class(&mut self, class: usize, edit: ClassEdit, and_later: bool) -> Outcome {
        self.reconcile(class);
        let Class { series, state, .. } = self.classes[class];
        check_rules([
            (and_later && series.is_none(), "not_weekly"),
            (state == ClassState::Cancelled || state == ClassState::Closed && !and_later, "class_cancelled"),
        ])?;
        let (before, fields) = (self.classes.clone(), self.list_edited_fields(class, edit));
        let edited_series = series.filter(|_| and_later);
        let edited_classes = match edited_series {
            Some(series) => self.set_series_fields(series, class, &fields),
            None => self.set_class_fields(class, &fields),
        };

        let (mut violations, mut moved_onto_closure) = (Violations::new(), Vec::new());
        for &class in &edited_classes {
            let is_moved = self.classes[class].starts_at != before[class].starts_at;
            let checks = [
                (self.classes[class].capacity < self.count_taken_seats(class), "capacity_below_taken"),
                (is_moved && before[class].starts_at <= self.now, "class_started"),
                (is_moved && self.classes[class].starts_at <= self.now, "invalid_input"),
            ];
            violations.extend(check_rules(checks).err().into_iter().flatten());
            let day = self.get_class_day(class);
            if !and_later || before[class].is_unscheduled() || day == self.to_local_day(before[class].starts_at) {
                continue;
            }
            if self.is_empty(class) {
                self.classes[class].state = self.get_calendar_state(&self.classes[class]);
            } else if self.is_closed_on(day) {
                self.classes[class] = Class { state: ClassState::Cancelled, ..before[class].clone() };
                moved_onto_closure.push(class);
            }
        }

        let scheduled: Vec<_> =
            edited_classes.iter().copied().filter(|class| !self.classes[*class].is_unscheduled()).collect();
        let is_rescheduled = |class: usize| {
            (self.classes[class].get_interval(), self.classes[class].instructor)
                != (before[class].get_interval(), before[class].instructor)
        };
        let sets_schedule = edit.interval.is_some() || edit.instructor.is_some();
        let schedule_check = self.check_schedule(|occupant| match occupant.class {
            Some(class) => scheduled.contains(&class) && is_rescheduled(class),
            None => sets_schedule && occupant.series == edited_series,
        });
        violations.extend(schedule_check.err().into_iter().flatten());
        let has_conflict = !moved_onto_closure.is_empty()
            || scheduled.iter().any(|class| self.has_move_conflict(*class, &before[*class]))
            || scheduled.iter().any(|class| self.has_category_conflict(*class, &before[*class]));
        violations.extend((has_conflict && !edit.accept_conflicts).then_some("move_has_conflicts"));
        if !violations.is_empty() {
            return Err(violations);
        }

        moved_onto_closure.into_iter().for_each(|class| self.cancel_class(class));
        for class in edited_classes {
            if before[class].is_unscheduled() {
                self.schedule_occurrence(class);
            }
            self.finish_move(class, before[class].starts_at);
        }
        if let Some(series) = series {
            self.generate_occurrences(series);
            self.book_series_standings(series);
        }
        Ok(())
    }

    /// Lists the fields that `edit` sets, according to the table in "Editing a series".
    fn list_edited_fields(&self, class: usize, edit: ClassEdit) -> Vec<Field> {
        let (class, mut fields) = (&self.classes[class], Vec::new());
        if let Some(Interval { starts_at, ends_at }) = edit.interval {
            let [day_offset, time_of_day, duration, ..] =
                Class { starts_at, ends_at, ..class.clone() }.list_fields(self.rules.zone.1);
            let changes = |field| !class.list_fields(self.rules.zone.1).contains(&field);
            fields.extend(
                [day_offset, time_of_day].into_iter().filter(|it| changes(*it) || starts_at == class.starts_at),
            );
            fields.extend((changes(duration) || starts_at == class.starts_at).then_some(duration));
        }
        fields.extend(edit.capacity.map(Field::Capacity));
        fields.extend(edit.instructor.map(Field::Instructor));
        fields.extend(edit.category.map(Field::Category));
        fields.extend(edit.min_head_count.map(Field::MinHeadCount));
        fields.extend(edit.booking_open.map(Field::BookingOpen));
        fields.extend(edit.waitlist_open.map(Field::WaitlistOpen));
        fields
    }

    /// Returns `[class]`.
    fn set_class_fields(&mut self, class: usize, fields: &[Field]) -> Vec<usize> {
        let (edited, utc_offset) = (&mut self.classes[class], self.rules.zone.1);
        let rule_fields = edited.series.map(|series| self.series[series].next_occurrence.list_fields(utc_offset));
        let current_fields = edited.list_fields(utc_offset);
        for &field in fields.iter().filter(|field| !current_fields.contains(field)) {
            edited.set_field(field, utc_offset);
            edited.set_override(field, rule_fields.is_some_and(|rule_fields| !rule_fields.contains(&field)));
        }
        vec![class]
    }

    /// Edits the rule from the occurrence `first`. Returns the affected occurrences.
    fn set_series_fields(&mut self, series: usize, first: usize, fields: &[Field]) -> Vec<usize> {
        let first_on = self.classes[first].original_on;
        let mut affected = self.list_upcoming_occurrences(|class| {
            class.series == Some(series) && first_on < class.original_on && class.state != ClassState::Cancelled
        });
        affected.insert(0, first);
        affected.iter().for_each(|class| self.reconcile(*class));
        for &field in fields {
            self.series[series].next_occurrence.set_field(field, self.rules.zone.1);
            self.classes[first].set_override(field, false);
            for &class in &affected {
                if !self.classes[class].overrides.contains(&discriminant(&field)) {
                    self.classes[class].set_field(field, self.rules.zone.1);
                }
            }
        }
        affected
    }

    fn has_category_conflict(&self, class: usize, before: &Class) -> bool {
        let is_uncovered = |booking: &Booking| {
            (booking.class, booking.status) == (class, Status::Confirmed)
                && matches!(booking.charge, Charge::Paid(pass) if !self.pays_for(pass, class))
        };
        self.classes[class].category != before.category && self.bookings.iter().any(is_uncovered)
    }

    fn has_move_conflict(&self, class: usize, before: &Class) -> bool {
        if self.classes[class].get_interval() == before.get_interval() {
            return false;
        }
        let day = self.get_class_day(class);
        day != self.to_local_day(before.starts_at) && self.is_closed_on(day) || self.has_member_conflict(class, before)
    }

    /// Returns true if moving `class` from the time of `before` is a conflict for one of its confirmed bookings.
    pub(super) fn has_member_conflict(&self, class: usize, before: &Class) -> bool {
        let (day, previous_day) = (self.get_class_day(class), self.to_local_day(before.starts_at));
        let has_conflict = |index: usize| {
            let Booking { charge, .. } = self.bookings[index];
            let limits = self.check_limits(charge, class, Some(index)).err().unwrap_or_default();
            self.has_booking_conflict(index, before.starts_at)
                || day != previous_day && (limits.contains(&"daily_limit") || self.is_skipped_holiday(class))
                || get_week(day) != get_week(previous_day) && limits.contains(&"weekly_limit")
        };
        let confirmed = self.filter_bookings(|booking| (booking.class, booking.status) == (class, Status::Confirmed));
        confirmed.into_iter().any(has_conflict)
    }

    /// Returns true if the booking's lesson, moved from `previous_start`, overlaps another or is outside its pass.
    fn has_booking_conflict(&self, booking: usize, previous_start: i64) -> bool {
        let Booking { class, member, charge, by_exception, .. } = self.bookings[booking];
        let is_outside_pass =
            matches!(charge, Charge::Paid(pass) if !self.passes[pass].covers(self.get_class_day(class)));
        self.has_overlapping_booking(member, class, None)
            || is_outside_pass && !by_exception && self.classes[class].starts_at != previous_start
    }

    /// Updates the bookings of `class` if its start differs from `previous_start`.
    pub(super) fn finish_move(&mut self, class: usize, previous_start: i64) {
        let (starts_at, previous_day) = (self.classes[class].starts_at, self.to_local_day(previous_start));
        for booking in self.filter_bookings(|booking| booking.class == class && starts_at != previous_start) {
            match self.bookings[booking].status {
                Status::LateCancelled => self.reverse_charge(booking, ReturnCause::ClassMove { previous_day }),
                Status::Confirmed | Status::AwaitingApproval => self.bookings[booking].free_until = starts_at,
                _ => {}
            }
        }
        if self.get_class_day(class) != previous_day {
            self.classes[class].is_kept_on_holiday = false;
        }
        self.schedule_head_count_check(class);
        self.reconcile(class);
    }
}
