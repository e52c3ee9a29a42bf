//! Standing bookings (docs/concepts/timetable.md).

use super::{Class, Exception, MINUTE, Model, Outcome, Violations, check_rules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub series: usize,
    pub member: usize,
}

/// One standing booking's only attempt at one class.
#[derive(Clone, Debug)]
pub struct StandingAttempt {
    pub class: usize,
    pub member: usize,
    /// Empty if it succeeded.
    pub violations: Violations,
}

impl Model {
    pub(super) fn add_standing(&mut self, standing: Standing) -> Outcome {
        let share = self.get_standing_share(&self.series[standing.series].next_occurrence);
        check_rules([
            (!self.is_active[standing.member], "member_inactive"),
            (self.standings.contains(&standing), "already_standing"),
            (self.list_standing_members(standing.series).len() >= share, "standing_full"),
        ])?;
        self.standings.push(standing);
        self.generate_occurrences(standing.series);
        self.book_series_standings(standing.series);
        Ok(())
    }

    pub(super) fn retry_unpaid_standings(&mut self, member: usize) {
        self.standing_attempts.retain(|attempt| attempt.member != member || attempt.violations != ["no_usable_pass"]);
    }

    pub(super) fn book_series_standings(&mut self, series: usize) {
        for class in self.list_due_standing_classes() {
            if self.classes[class].series == Some(series) {
                self.book_standings(class);
            }
        }
    }

    /// Lists the classes that are open or open within a minute, and have an unattempted standing booking, soonest first.
    pub fn list_due_standing_classes(&self) -> Vec<usize> {
        let mut classes = self.list_upcoming_occurrences(|class| !class.is_unscheduled());
        classes.retain(|&class| {
            let members = self.list_standing_members(self.classes[class].series.unwrap());
            self.get_opening(class) - MINUTE <= self.now && members.iter().any(|it| !self.has_attempted(class, *it))
        });
        classes
    }

    pub(super) fn book_standings(&mut self, class: usize) {
        self.reconcile(class);
        for member in self.list_standing_members(self.classes[class].series.unwrap()) {
            if !self.has_attempted(class, member) {
                let violations = self.book_standing(class, member).err().unwrap_or_default();
                self.standing_attempts.push(StandingAttempt { class, member, violations });
            }
        }
    }

    fn book_standing(&mut self, class: usize, member: usize) -> Outcome {
        let successes = self.standing_attempts.iter().filter(|it| it.class == class && it.violations.is_empty());
        check_rules([
            (successes.count() >= self.get_standing_share(&self.classes[class]), "standing_full"),
            (self.has_active_booking(member, class), "already_booked"),
            (self.was_rejected(member, class), "rejected_from_class"),
            (self.is_booking_closed(class), "booking_closed"),
            (self.count_free_seats(class) == 0, "class_full"),
            (self.has_overlapping_booking(member, class, None), "overlapping_booking"),
        ])?;
        self.create_booking(member, class, Exception::default())
    }

    /// The failed attempts that the owner is shown.
    pub fn list_standing_failures(&self) -> Vec<&StandingAttempt> {
        let is_shown = |attempt: &&StandingAttempt| {
            let StandingAttempt { class, member, .. } = **attempt;
            !attempt.violations.is_empty()
                && !self.classes[class].is_unscheduled()
                && !self.has_started(class)
                && !self.bookings.iter().any(|it| (it.class, it.member) == (class, member) && it.was_confirmed)
                && self.standings.contains(&Standing { series: self.classes[class].series.unwrap(), member })
        };
        self.standing_attempts.iter().filter(is_shown).collect()
    }

    pub(super) fn has_attempted(&self, class: usize, member: usize) -> bool {
        self.standing_attempts.iter().any(|attempt| (attempt.class, attempt.member) == (class, member))
    }

    /// The oldest first.
    fn list_standing_members(&self, series: usize) -> Vec<usize> {
        self.standings.iter().filter(|standing| standing.series == series).map(|standing| standing.member).collect()
    }

    fn get_standing_share(&self, class: &Class) -> usize {
        class.capacity * self.rules.standing_percent / 100
    }
}
