//! The minimum head count of a class (docs/concepts/timetable.md).

use super::{HOUR, Model};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeadCountCheck {
    pub required_count: usize,
    pub at: i64,
}

impl Model {
    /// A restored class needs the same notice as a new one.
    pub(super) fn restart_head_count_check(&mut self, index: usize) {
        self.classes[index].head_count_check = None;
        self.schedule_head_count_check(index);
    }

    /// Runs after the class is created or edited.
    pub(super) fn schedule_head_count_check(&mut self, index: usize) {
        let class = &self.classes[index];
        let check = self.rules.min_head_count.map(|studio_minimum| HeadCountCheck {
            required_count: class.min_head_count.unwrap_or(studio_minimum).min(class.capacity),
            at: class.starts_at - self.rules.head_count_hours * HOUR,
        });
        let is_scheduled = |check: &HeadCountCheck| {
            class.service.is_none()
                && !class.is_unscheduled()
                && check.required_count > 0
                && self.get_opening(index) + HOUR <= check.at
                && (class.head_count_check == Some(*check) || self.now + HOUR <= check.at)
        };
        self.classes[index].head_count_check = check.filter(is_scheduled);
    }

    /// Returns true if `class` has failed its check, and the worker has yet to cancel it.
    pub(super) fn is_cancellation_due(&self, index: usize) -> bool {
        let class = &self.classes[index];
        let has_failed = |check: HeadCountCheck| {
            let bookings = self.filter_bookings(|booking| booking.class == index && booking.is_active());
            check.at <= self.now && bookings.len() + class.waitlist.len() < check.required_count
        };
        !class.is_unscheduled() && !self.has_started(index) && class.head_count_check.is_some_and(has_failed)
    }

    pub(super) fn end_passed_head_count_check(&mut self, index: usize) {
        if !self.is_cancellation_due(index) {
            self.classes[index].head_count_check.take_if(|check| check.at <= self.now);
        }
    }
}
