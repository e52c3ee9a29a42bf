//! A pass's terms and adjustments, and the last day that follows from them (docs/concepts/passes.md).

use std::collections::{BTreeMap, BTreeSet};

use super::{Booking, Charge, DateRange, Model, Outcome, PassCoverage, ReturnCause, Status, check_rules};

/// The purchased terms.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PassTerms {
    pub member: usize,
    /// `None` for an unlimited pass.
    pub total: Option<i64>,
    pub starts_on: i64,
    pub day_count: i64,
    pub price: Option<i64>,
    pub coverage: PassCoverage,
    pub per_day: Option<usize>,
    pub per_week: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Pass {
    pub terms: PassTerms,
    /// The balance. `None` for an unlimited pass.
    pub uses: Option<i64>,
    /// The net sum of bonuses and count corrections.
    pub granted_uses: i64,
    /// The net bonuses since the first count correction that took uses away. `None` until there is one.
    pub later_bonus_uses: Option<i64>,
    pub adjustments: Vec<Adjustment>,
    /// The holds when each guarantee was recorded, by its index in `adjustments`.
    pub holds_at_guarantee: BTreeMap<usize, Vec<DateRange>>,
    pub state: PassState,
    pub is_make_up: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PassState {
    Open,
    Refunded { amount: i64 },
    Voided,
    Merged { successor: usize },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Adjustment {
    pub kind: AdjustmentKind,
    pub is_reversed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum AdjustmentKind {
    Hold(DateRange),
    Extension {
        day_count: i64,
    },
    Bonus {
        use_count: i64,
    },
    /// From the day on which counting starts through the guaranteed day.
    ReturnedUse(DateRange),
}

/// The terms to correct. `None` keeps the current value.
#[derive(Clone, Copy, Debug)]
pub struct TermsCorrection {
    pub price: Option<i64>,
    pub total: Option<i64>,
    pub starts_on: Option<i64>,
    pub day_count: Option<i64>,
    pub coverage: Option<PassCoverage>,
}

impl Pass {
    pub fn new(terms: PassTerms) -> Self {
        Self {
            terms,
            uses: terms.total,
            granted_uses: 0,
            later_bonus_uses: None,
            adjustments: Vec::new(),
            holds_at_guarantee: BTreeMap::new(),
            state: PassState::Open,
            is_make_up: false,
        }
    }

    pub fn is_closed(&self) -> bool {
        self.state != PassState::Open
    }

    pub(super) fn close(&mut self, state: PassState) {
        (self.uses, self.state) = (self.uses.and(Some(0)), state);
    }

    pub(super) fn adjust(&mut self, kind: AdjustmentKind) {
        self.adjustments.push(Adjustment { kind, is_reversed: false });
    }

    fn add_guarantee(&mut self, dates: DateRange) {
        let kind = AdjustmentKind::ReturnedUse(dates);
        if !self.adjustments.contains(&Adjustment { kind, is_reversed: false }) {
            let holds = self.list_holds().collect();
            self.holds_at_guarantee.insert(self.adjustments.len(), holds);
            self.adjust(kind);
        }
    }

    pub fn list_holds(&self) -> impl Iterator<Item = DateRange> {
        self.adjustments.iter().filter_map(|adjustment| match adjustment.kind {
            AdjustmentKind::Hold(dates) if !adjustment.is_reversed => Some(dates),
            _ => None,
        })
    }

    pub(super) fn is_held(&self, day: i64) -> bool {
        self.list_holds().any(|hold| hold.contains(day))
    }

    pub fn get_last_day(&self) -> i64 {
        let mut valid_day_count = self.terms.day_count;
        for (index, adjustment) in self.adjustments.iter().enumerate().filter(|(_, it)| !it.is_reversed) {
            match adjustment.kind {
                AdjustmentKind::Extension { day_count } => valid_day_count += day_count,
                AdjustmentKind::ReturnedUse(guarantee) => {
                    let is_counted = |day: &i64| self.holds_at_guarantee[&index].iter().all(|it| !it.contains(*day));
                    let guaranteed_days = (self.terms.starts_on..=guarantee.through).filter(is_counted);
                    valid_day_count = valid_day_count.max(guaranteed_days.count() as i64);
                }
                AdjustmentKind::Hold(_) | AdjustmentKind::Bonus { .. } => {}
            }
        }
        (self.terms.starts_on..).filter(|day| !self.is_held(*day)).nth(valid_day_count as usize - 1).unwrap()
    }

    pub(super) fn covers(&self, day: i64) -> bool {
        self.terms.starts_on <= day && day <= self.get_last_day() && !self.is_held(day)
    }

    /// The uses bought, less those that count corrections took away beyond all that were granted, later bonuses aside.
    pub(super) fn get_bought_use_count(&self) -> Option<i64> {
        let later_bonus_uses = self.later_bonus_uses.unwrap_or(0).max(0);
        self.terms.total.map(|total| total + (self.granted_uses - later_bonus_uses).min(0))
    }

    pub(super) fn correct_balance(&mut self, change: i64) {
        self.grant_uses(change);
        if change < 0 {
            self.later_bonus_uses = self.later_bonus_uses.or(Some(0));
        }
    }

    /// A negative `use_count` reverses a bonus.
    fn add_bonus_uses(&mut self, use_count: i64) {
        self.grant_uses(use_count);
        self.later_bonus_uses = self.later_bonus_uses.map(|uses| uses + use_count);
    }

    fn grant_uses(&mut self, use_count: i64) {
        self.uses = self.uses.map(|uses| uses + use_count);
        self.granted_uses += use_count;
    }
}

impl Model {
    pub(super) fn get_open_pass(&mut self, pass: usize) -> Outcome<&mut Pass> {
        Some(&mut self.passes[pass]).filter(|pass| !pass.is_closed()).ok_or(vec!["pass_closed"])
    }

    /// Follows merges to the pass that holds the balance of `pass` now.
    pub fn resolve_pass(&self, pass: usize) -> usize {
        match self.passes[pass].state {
            PassState::Merged { successor } => self.resolve_pass(successor),
            _ => pass,
        }
    }

    pub(super) fn issue_pass(&mut self, terms: PassTerms) -> Outcome {
        let coverage = terms.coverage.normalize().ok_or(vec!["invalid_input"])?;
        self.passes.push(Pass::new(PassTerms { coverage, ..terms }));
        self.retry_unpaid_standings(terms.member);
        Ok(())
    }

    pub(super) fn renew_pass(&mut self, pass: usize) -> Outcome {
        let (pass, today) = (self.get_open_pass(pass)?.clone(), self.get_today());
        let starts_on = if pass.uses == Some(0) { today } else { today.max(pass.get_last_day() + 1) };
        self.issue_pass(PassTerms { starts_on, ..pass.terms })
    }

    pub(super) fn extend_passes(&mut self, passes: &[usize], day_count: i64) -> Outcome {
        let (before, mut moved) = (self.clone(), BTreeSet::new());
        for &pass in passes {
            self.get_open_pass(pass)?.adjust(AdjustmentKind::Extension { day_count });
            self.move_renewals(&before, pass, false, &mut moved);
        }
        Ok(())
    }

    pub(super) fn list_running_passes(&self) -> Vec<usize> {
        let today = self.get_today();
        let is_running =
            |pass: &Pass| !pass.is_closed() && pass.terms.starts_on <= today && today <= pass.get_last_day();
        (0..self.passes.len()).filter(|pass| is_running(&self.passes[*pass])).collect()
    }

    pub(super) fn grant_bonus(&mut self, pass: usize, use_count: i64) -> Outcome {
        let Pass { uses, state, .. } = self.passes[pass];
        check_rules([(state != PassState::Open, "pass_closed"), (uses.is_none(), "invalid_input")])?;
        self.passes[pass].adjust(AdjustmentKind::Bonus { use_count });
        self.passes[pass].add_bonus_uses(use_count);
        Ok(())
    }

    pub(super) fn hold_pass(&mut self, index: usize, dates: DateRange, may_cancel: bool) -> Outcome {
        let before = self.clone();
        let pass = self.get_open_pass(index)?;
        let is_outside_pass = dates.from < pass.terms.starts_on || pass.get_last_day() < dates.from;
        check_rules([(is_outside_pass || pass.list_holds().any(|hold| hold.overlaps(dates)), "invalid_input")])?;
        pass.adjust(AdjustmentKind::Hold(dates));
        self.move_renewals(&before, index, true, &mut BTreeSet::new());
        let cancelled_count = self.cancel_upcoming_bookings(index, |_, day| dates.contains(day));
        check_rules([(cancelled_count > 0 && !may_cancel, "has_bookings_inside")])
    }

    pub(super) fn end_hold(&mut self, pass: usize, from: i64, may_cancel: bool) -> Outcome {
        let today = self.get_today();
        self.revise_pass(pass, may_cancel, |pass| {
            for Adjustment { kind, is_reversed } in pass.adjustments.iter_mut().filter(|it| !it.is_reversed) {
                if let AdjustmentKind::Hold(dates) = kind
                    && dates.from == from
                    && today <= dates.through
                {
                    (*is_reversed, dates.through) = (today <= from, today - 1);
                    return Ok(());
                }
            }
            Err(vec!["not_found"])
        })
    }

    pub(super) fn reverse_adjustment(&mut self, pass: usize, adjustment: usize, may_cancel: bool) -> Outcome {
        self.revise_pass(pass, may_cancel, |pass| {
            let Adjustment { kind, is_reversed } = pass.adjustments[adjustment];
            check_rules([(is_reversed, "already_reversed")])?;
            pass.adjustments[adjustment].is_reversed = true;
            if let AdjustmentKind::Bonus { use_count } = kind {
                pass.add_bonus_uses(-use_count);
            }
            check_rules([(pass.uses.is_some_and(|uses| uses < 0), "pass_used_up")])
        })
    }

    pub(super) fn correct_terms(&mut self, pass: usize, correction: TermsCorrection, may_cancel: bool) -> Outcome {
        self.revise_pass(pass, may_cancel, |pass| {
            let previous_terms = pass.terms;
            if let (Some(total), Some(bought)) = (correction.total, pass.get_bought_use_count())
                && correction.total != previous_terms.total
            {
                pass.uses = pass.uses.map(|uses| uses + total - bought);
                pass.granted_uses += previous_terms.total.unwrap() - bought;
                pass.terms.total = Some(total);
            }
            if let Some(coverage) = correction.coverage {
                pass.terms.coverage = coverage.normalize().ok_or(vec!["invalid_input"])?;
            }
            pass.terms.price = correction.price.or(pass.terms.price);
            pass.terms.starts_on = correction.starts_on.unwrap_or(pass.terms.starts_on);
            pass.terms.day_count = correction.day_count.unwrap_or(pass.terms.day_count);
            check_rules([(pass.terms == previous_terms || pass.uses.is_some_and(|uses| uses < 0), "invalid_input")])
        })
    }

    /// Applies a `revision` that can invalidate upcoming bookings.
    fn revise_pass(&mut self, index: usize, may_cancel: bool, revision: impl FnOnce(&mut Pass) -> Outcome) -> Outcome {
        let before = self.clone();
        revision(self.get_open_pass(index)?)?;
        let after = self.passes[index].clone();
        self.move_renewals(&before, index, false, &mut BTreeSet::new());
        let cancelled_count = self.cancel_upcoming_bookings(index, |booking, day| {
            !booking.by_exception && before.passes[index].covers(day) && !after.covers(day)
                || before.pays_for(index, booking.class)
                    && !after.terms.coverage.includes(&before.classes[booking.class])
        });
        check_rules([(cancelled_count > 0 && !may_cancel, "has_bookings_beyond")])
    }

    pub fn list_following_renewals(&self, index: usize) -> Vec<usize> {
        let PassTerms { member, starts_on, day_count, coverage, .. } = self.passes[index].terms;
        let first_days = starts_on + day_count..=self.passes[index].get_last_day() + 1;
        let follows = |other: &Pass| {
            other.terms.member == member
                && !other.is_closed()
                && self.get_today() < other.terms.starts_on
                && coverage.overlaps(other.terms.coverage)
                && first_days.contains(&other.terms.starts_on)
        };
        (0..self.passes.len()).filter(|other| *other != index && follows(&self.passes[*other])).collect()
    }

    /// Moves the renewals that followed `pass` in `before`. They move later only for a hold, or after an unlimited pass.
    fn move_renewals(&mut self, before: &Self, pass: usize, is_hold: bool, moved: &mut BTreeSet<usize>) {
        let (last_day, today) = (self.passes[pass].get_last_day(), self.get_today());
        let shift = last_day - before.passes[pass].get_last_day();
        if shift == 0 || shift > 0 && !is_hold && self.passes[pass].uses.is_some() {
            return;
        }
        let mut renewals = before.list_following_renewals(pass);
        renewals.retain(|renewal| moved.insert(*renewal));
        for &renewal in &renewals {
            let starts_on = &mut self.passes[renewal].terms.starts_on;
            *starts_on = if shift > 0 { *starts_on + shift } else { (*starts_on).min(today.max(last_day + 1)) };
        }
        for renewal in renewals {
            self.move_renewals(before, renewal, is_hold, moved);
        }
    }

    /// The guarantee of a use of `pass` whose open days are counted from `from`.
    fn count_open_days(&self, pass: usize, from: i64) -> DateRange {
        let pass = &self.passes[pass];
        let is_open = |day: &i64| pass.terms.starts_on <= *day && !pass.is_held(*day) && !self.is_closed_on(*day);
        DateRange { from, through: (from..).filter(is_open).nth(self.rules.returned_use_days - 1).unwrap() }
    }

    pub(super) fn guarantee_returned_use(&mut self, pass: usize, lesson_day: i64) {
        let guarantee = self.count_open_days(pass, lesson_day.max(self.get_today()) + 1);
        self.passes[pass].add_guarantee(guarantee);
    }

    pub(super) fn recount_guarantees(&mut self, closed_dates: DateRange) {
        for pass in 0..self.passes.len() {
            for Adjustment { kind, is_reversed } in self.passes[pass].adjustments.clone() {
                if let AdjustmentKind::ReturnedUse(guarantee) = kind
                    && !is_reversed
                    && guarantee.overlaps(closed_dates)
                    && self.passes[pass].has_uses()
                {
                    let recounted = self.count_open_days(pass, guarantee.from);
                    self.passes[pass].add_guarantee(recounted);
                }
            }
        }
    }

    /// Cancels without charge the upcoming bookings of `pass` that match `should_cancel(booking, day)`.
    /// Returns their count.
    pub(super) fn cancel_upcoming_bookings(
        &mut self,
        pass: usize,
        should_cancel: impl Fn(&Booking, i64) -> bool,
    ) -> usize {
        let cancelled = self.filter_bookings(|booking| {
            (booking.status, booking.charge) == (Status::Confirmed, Charge::Paid(pass))
                && !self.has_started(booking.class)
                && should_cancel(booking, self.get_class_day(booking.class))
        });
        for booking in &cancelled {
            self.reverse_charge(*booking, ReturnCause::FreeCancellation);
            self.end_booking(*booking, Status::Cancelled);
        }
        cancelled.len()
    }
}
