//! Generates classes, weekly rules and their edits, holidays, closures and standing bookings.

use std::ops::RangeInclusive;

use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{Generator, choose_one};
use crate::simulation::{
    DAY, MINUTE, Operation,
    model::{Class, ClassEdit, ClassState, DateRange, INSTRUCTOR_COUNT, Interval, NewClass, Standing},
};

const MAX_RUNNING_SERIES: usize = 2;
const CLASS_MINUTES: [i64; 4] = [50, 50, 30, 80];

impl Generator<'_> {
    pub(super) fn choose_new_class(&mut self, capacities: RangeInclusive<usize>) -> NewClass {
        NewClass {
            interval: Interval::new(self.choose_start_time(), choose_one(self.rng, &CLASS_MINUTES)),
            capacity: self.rng.random_range(capacities),
            instructor: self.choose_instructor().filter(|_| self.one_in(2)),
            category: self.choose_category(),
        }
    }

    pub(super) fn choose_class_edit(&mut self, class: usize) -> Operation {
        Operation::EditClass { class, edit: self.choose_edited_fields(class) }
    }

    pub(super) fn choose_timetable_operation(&mut self, member: usize) -> Option<Operation> {
        let (model, today) = (self.model, self.model.get_today());
        let running: Vec<_> = (0..model.series.len()).filter(|it| model.series[*it].stopped_from.is_none()).collect();
        if running.len() < MAX_RUNNING_SERIES {
            let first = NewClass { instructor: self.choose_instructor(), ..self.choose_new_class(2..=4) };
            return Some(Operation::AddSeries { first, skips_holidays: !self.one_in(4) });
        }
        let series = choose_one(self.rng, &running);
        let occurrence = self.choose_occurrence(Class::is_listed)?;
        let day = if self.one_in(5) { today + self.rng.random_range(0..9) } else { model.get_class_day(occurrence) };
        Some(match self.rng.random_range(0..44) {
            0..9 => Operation::EditSeries { class: occurrence, edit: self.choose_edited_fields(occurrence) },
            9..13 => self.choose_class_edit(occurrence),
            13..14 => {
                let class = (0..model.classes.len()).rfind(|class| model.classes[*class].service.is_none())?;
                let class = if model.classes[class].is_listed() && self.one_in(2) { class } else { occurrence };
                Operation::PreviewEdit { class, edit: self.choose_edited_fields(class), and_later: !self.one_in(4) }
            }
            14..15 if self.one_in(2) => Operation::StopSeries { series, from: day },
            14..15 => Operation::CancelClass { class: occurrence },
            15..18 => Operation::AddHoliday { day },
            18..21 => Operation::RemoveHoliday { day: *model.holidays.range(today..).choose(self.rng)? },
            21..23 => Operation::Close(DateRange { from: day, through: day + choose_one(self.rng, &[0, 0, 1, 3]) }),
            23..27 => {
                let closures = model.closures.iter().enumerate();
                let current = closures.filter(|(_, closure)| !closure.is_reopened && today <= closure.dates.through);
                Operation::Reopen { closure: current.choose(self.rng)?.0 }
            }
            27..30 => {
                // Takes the time of an unscheduled occurrence, so that it is displaced when it is restored.
                let is_unscheduled = |class: &Class| matches!(class.state, ClassState::Unlisted | ClassState::Closed);
                let class = &model.classes[self.choose_occurrence(is_unscheduled)?];
                Operation::AddClass(NewClass {
                    interval: class.get_interval(),
                    capacity: 2,
                    instructor: class.instructor,
                    category: None,
                })
            }
            30..33 => {
                let class = *model.list_displaced_classes().choose(self.rng)?;
                Operation::DecideDisplaced { class, is_held: self.one_in(2) }
            }
            33..35 => Operation::KeepHolidayClass { class: *model.list_holiday_classes().choose(self.rng)? },
            35..39 => Operation::AddStanding(Standing { series, member }),
            39..40 => Operation::EndStanding(*model.standings.choose(self.rng)?),
            40..42 => Operation::ListStandingFailures,
            42..43 => Operation::ListHolidayClasses,
            _ => Operation::ListDisplacedClasses,
        })
    }

    fn choose_occurrence(&mut self, predicate: impl Fn(&Class) -> bool) -> Option<usize> {
        self.model.list_upcoming_occurrences(predicate).into_iter().take(6).choose(self.rng)
    }

    fn choose_category(&mut self) -> Option<usize> {
        choose_one(self.rng, &[None, Some(0), Some(0), Some(1)])
    }

    fn choose_instructor(&mut self) -> Option<usize> {
        (0..INSTRUCTOR_COUNT).choose(self.rng).filter(|_| !self.one_in(5))
    }

    fn choose_edited_fields(&mut self, class: usize) -> ClassEdit {
        let mut edit = ClassEdit { accept_conflicts: !self.one_in(3), ..ClassEdit::default() };
        for _ in 0..choose_one(self.rng, &[1, 1, 2]) {
            match self.rng.random_range(0..13) {
                0..5 => edit.interval = Some(self.choose_edited_interval(&self.model.classes[class])),
                5..8 => edit.capacity = Some(self.rng.random_range(1..=4)),
                8 => edit.instructor = Some(self.choose_instructor()),
                9..11 => edit.category = Some(self.choose_category()),
                11 => edit.min_head_count = Some(choose_one(self.rng, &[None, Some(0), Some(1)])),
                _ => (edit.booking_open, edit.waitlist_open) = (Some(!self.one_in(3)), Some(!self.one_in(3))),
            }
        }
        edit
    }

    /// A shift of 7 days lands on a neighbouring occurrence.
    fn choose_edited_interval(&mut self, class: &Class) -> Interval {
        let shift = choose_one(self.rng, &[0, 0, 0, -1, 1, 1, 2, -7, 7]) * DAY
            + choose_one(self.rng, &[0, 0, -30, 30, 90]) * MINUTE;
        let starts_at =
            if class.series.is_none() && self.one_in(2) { self.choose_start_time() } else { class.starts_at + shift };
        let minutes = if self.one_in(4) {
            choose_one(self.rng, &CLASS_MINUTES)
        } else {
            (class.ends_at - class.starts_at) / MINUTE
        };
        Interval::new(starts_at, minutes)
    }
}
