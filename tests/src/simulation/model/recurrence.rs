//! Weekly rules, holidays, closed dates and instructor schedule conflicts (docs/concepts/timetable.md).

use super::{Charge, Class, ClassState, DAY, DateRange, Interval, Model, Outcome, check_rules};

/// How far ahead a rule's occurrences occupy its instructor.
const PROJECTED_WEEK_COUNT: i64 = 52;
const WEEK: i64 = 7 * DAY;

#[derive(Clone, Copy, Debug)]
pub struct NewClass {
    pub interval: Interval,
    pub capacity: usize,
    pub instructor: Option<usize>,
    pub category: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Series {
    /// The first occurrence that is not generated yet. It holds the rule's fields.
    pub next_occurrence: Class,
    pub skips_holidays: bool,
    pub stopped_from: Option<i64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Closure {
    pub dates: DateRange,
    pub is_reopened: bool,
}

/// A lesson that takes up time: a scheduled one, or an occurrence that is not generated yet.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Occupant {
    /// `None` if it is not generated yet.
    pub class: Option<usize>,
    pub series: Option<usize>,
    pub instructor: Option<usize>,
    pub interval: Interval,
    pub is_private: bool,
}

impl Occupant {
    fn new(class: Option<usize>, lesson: &Class) -> Self {
        let Class { series, instructor, service, .. } = *lesson;
        Self { class, series, instructor, interval: lesson.get_interval(), is_private: service.is_some() }
    }
}

impl Class {
    pub fn new(
        NewClass { interval: Interval { starts_at, ends_at }, capacity, instructor, category }: NewClass,
    ) -> Self {
        Self { starts_at, ends_at, capacity, instructor, category, ..Self::default() }
    }
}

impl Model {
    pub(super) fn add_class(&mut self, class: NewClass) -> Outcome {
        self.classes.push(Class::new(class));
        self.schedule_head_count_check(self.classes.len() - 1);
        self.check_schedule(|occupant| occupant.class == Some(self.classes.len() - 1))
    }

    /// `first` is the rule's first occurrence, today or later.
    pub(super) fn add_series(&mut self, first: NewClass, skips_holidays: bool) -> Outcome {
        let (series, original_on) = (self.series.len(), self.to_local_day(first.interval.starts_at));
        let next_occurrence = Class { series: Some(series), original_on, ..Class::new(first) };
        self.series.push(Series { next_occurrence, skips_holidays, stopped_from: None });
        self.check_schedule(|occupant| occupant.series == Some(series))?;
        self.generate_occurrences(series);
        Ok(())
    }

    pub(super) fn stop_series(&mut self, series: usize, from: i64) -> Outcome {
        self.series[series].stopped_from = Some(from);
        self.unlist_empty_occurrences(|model, class| {
            class.series == Some(series) && from <= model.to_local_day(class.starts_at)
        });
        Ok(())
    }

    pub(super) fn is_generation_due(&self, series: usize) -> bool {
        let day = self.to_local_day(self.series[series].next_occurrence.starts_at);
        day <= self.get_today() + 7 * self.rules.weeks_ahead
            && self.series[series].stopped_from.is_none_or(|from| day < from)
    }

    pub(super) fn generate_occurrences(&mut self, series: usize) {
        while self.is_generation_due(series) {
            let next_occurrence = &mut self.series[series].next_occurrence;
            let occurrence = next_occurrence.clone();
            next_occurrence.shift(WEEK);
            next_occurrence.original_on += 7;
            if self.now < occurrence.starts_at {
                self.classes.push(occurrence);
                self.schedule_occurrence(self.classes.len() - 1);
            }
        }
    }

    /// Returns the state of an empty `occurrence`, based only on its date.
    pub(super) fn get_calendar_state(&self, occurrence: &Class) -> ClassState {
        let (series, day) = (&self.series[occurrence.series.unwrap()], self.to_local_day(occurrence.starts_at));
        if series.stopped_from.is_some_and(|from| from <= day) || series.skips_holidays && self.holidays.contains(&day)
        {
            ClassState::Unlisted
        } else if self.is_closed_on(day) {
            ClassState::Closed
        } else {
            ClassState::Scheduled
        }
    }

    /// Puts an empty occurrence on the timetable if its rule runs on its date and its time is free.
    pub(super) fn schedule_occurrence(&mut self, class: usize) {
        self.classes[class].state = self.get_calendar_state(&self.classes[class]);
        if self.check_schedule(|occupant| occupant.class == Some(class)).is_err() {
            self.classes[class].state = ClassState::Displaced;
        }
        self.restart_head_count_check(class);
    }

    pub fn list_displaced_classes(&self) -> Vec<usize> {
        self.list_upcoming_occurrences(|class| {
            class.state == ClassState::Displaced && !self.is_closed_on(self.to_local_day(class.starts_at))
        })
    }

    pub(super) fn decide_displaced(&mut self, class: usize, is_held: bool) -> Outcome {
        check_rules([(!self.list_displaced_classes().contains(&class), "not_found")])?;
        self.classes[class].state = if is_held { ClassState::Scheduled } else { ClassState::Cancelled };
        self.restart_head_count_check(class);
        self.check_schedule(|occupant| occupant.class == Some(class))
    }

    pub(super) fn add_holiday(&mut self, day: i64) -> Outcome {
        check_rules([(!self.holidays.insert(day), "holiday_exists")])?;
        self.unlist_empty_occurrences(|model, class| {
            model.to_local_day(class.starts_at) == day
                && !class.is_kept_on_holiday
                && model.series[class.series.unwrap()].skips_holidays
        });
        Ok(())
    }

    pub(super) fn remove_holiday(&mut self, day: i64) -> Outcome {
        self.holidays.remove(&day);
        self.restore_occurrences(ClassState::Unlisted, DateRange { from: day, through: day });
        Ok(())
    }

    pub(super) fn is_skipped_holiday(&self, class: usize) -> bool {
        self.classes[class].series.is_some_and(|series| self.series[series].skips_holidays)
            && self.holidays.contains(&self.get_class_day(class))
    }

    pub fn list_holiday_classes(&self) -> Vec<usize> {
        let mut classes = self.list_upcoming_occurrences(|class| !class.is_unscheduled() && !class.is_kept_on_holiday);
        classes.retain(|class| self.is_skipped_holiday(*class));
        classes
    }

    pub(super) fn keep_holiday_class(&mut self, class: usize) -> Outcome {
        check_rules([(!self.list_holiday_classes().contains(&class), "not_found")])?;
        self.classes[class].is_kept_on_holiday = true;
        Ok(())
    }

    pub(super) fn is_closed_on(&self, day: i64) -> bool {
        self.closures.iter().any(|closure| !closure.is_reopened && closure.dates.contains(day))
    }

    pub(super) fn close_dates(&mut self, dates: DateRange) -> Outcome {
        check_rules([(dates.from < self.get_today(), "invalid_input")])?;
        self.closures.push(Closure { dates, is_reopened: false });
        self.recount_guarantees(dates);
        for class in 0..self.classes.len() {
            if self.classes[class].is_unscheduled()
                || self.has_started(class)
                || !dates.contains(self.get_class_day(class))
            {
                continue;
            }
            self.reconcile(class);
            if self.classes[class].series.is_some() && self.is_empty(class) {
                self.classes[class].state = ClassState::Closed;
            } else {
                self.cancel_class(class);
            }
        }
        Ok(())
    }

    pub(super) fn reopen_dates(&mut self, closure: usize) -> Outcome {
        self.closures[closure].is_reopened = true;
        self.restore_occurrences(ClassState::Displaced, self.closures[closure].dates);
        self.restore_occurrences(ClassState::Closed, self.closures[closure].dates);
        Ok(())
    }

    fn restore_occurrences(&mut self, state: ClassState, dates: DateRange) {
        let should_restore = |class: &Class| class.state == state && dates.contains(self.to_local_day(class.starts_at));
        for class in self.list_upcoming_occurrences(should_restore) {
            self.schedule_occurrence(class);
        }
    }

    fn unlist_empty_occurrences(&mut self, is_affected: impl Fn(&Self, &Class) -> bool) {
        let is_unlisted = |class: &Class| class.state != ClassState::Cancelled && is_affected(self, class);
        for class in self.list_upcoming_occurrences(is_unlisted) {
            if self.is_empty(class) {
                self.classes[class].state = ClassState::Unlisted;
            }
        }
    }

    /// The occurrences that have not started and match `predicate`, in any state, the soonest first.
    pub fn list_upcoming_occurrences(&self, predicate: impl Fn(&Class) -> bool) -> Vec<usize> {
        let is_listed = |class: &Class| class.series.is_some() && self.now < class.starts_at && predicate(class);
        let mut classes: Vec<_> = (0..self.classes.len()).filter(|class| is_listed(&self.classes[*class])).collect();
        classes.sort_by_key(|class| self.classes[*class].starts_at);
        classes
    }

    pub(super) fn is_empty(&self, class: usize) -> bool {
        let mut bookings = self.bookings.iter().filter(|booking| booking.class == class);
        self.classes[class].waitlist.is_empty() && bookings.all(|it| !it.is_active() && it.charge == Charge::None)
    }

    pub(super) fn list_occupants(&self) -> Vec<Occupant> {
        let mut occupants = Vec::new();
        for (index, class) in self.classes.iter().enumerate() {
            if !class.is_unscheduled() && (class.service.is_none() || self.count_taken_seats(index) > 0) {
                occupants.push(Occupant::new(Some(index), class));
            }
        }
        for series in &self.series {
            let mut occurrence = series.next_occurrence.clone();
            for _ in 0..PROJECTED_WEEK_COUNT {
                if self.now < occurrence.starts_at && self.get_calendar_state(&occurrence) == ClassState::Scheduled {
                    occupants.push(Occupant::new(None, &occurrence));
                }
                occurrence.shift(WEEK);
            }
        }
        occupants
    }

    /// Fails if an occupant that `is_checked` selects overlaps another of its instructor or of its series.
    pub(super) fn check_schedule(&self, is_checked: impl Fn(&Occupant) -> bool) -> Outcome {
        let occupants = self.list_occupants();
        let has_overlap = |get_key: fn(&Occupant) -> Option<usize>| {
            occupants.iter().filter(|occupant| get_key(occupant).is_some() && is_checked(occupant)).any(|occupant| {
                let mut others = occupants.iter().filter(|other| *other != occupant);
                others.any(|other| get_key(other) == get_key(occupant) && other.interval.overlaps(occupant.interval))
            })
        };
        check_rules([
            (has_overlap(|occupant| occupant.instructor), "instructor_taken"),
            (has_overlap(|occupant| occupant.series), "series_overlap"),
        ])
    }
}
