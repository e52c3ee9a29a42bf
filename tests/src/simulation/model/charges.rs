//! Charges to a pass, and their reversal.

use super::{Booking, Charge, Exception, Model, Outcome, Pass, PassState, PassTerms, Status, check_rules, get_week};

/// Why a use is returned, which decides whether it gets a guarantee.
#[derive(Clone, Copy)]
pub(super) enum ReturnCause {
    /// Also a rebooking. It gives no guarantee.
    FreeCancellation,
    /// Also a waiver.
    Correction,
    ClassMove {
        previous_day: i64,
    },
    /// Also a closure. Only this cause gives an unlimited pass a guarantee.
    ClassCancellation,
}

/// A booking that an approval cancels.
#[derive(Clone, Copy)]
pub(super) struct Cancellation {
    pub booking: usize,
    pub is_free: bool,
}

impl Pass {
    pub(super) fn has_uses(&self) -> bool {
        !self.is_closed() && self.uses != Some(0)
    }
}

impl Model {
    /// Returns the charge that would pay for a seat, and whether it is an exception.
    pub(super) fn select_charge(
        &self,
        member: usize,
        class: usize,
        cancellation: Option<Cancellation>,
        Exception { has_reason, pass: requested_pass }: Exception,
    ) -> Outcome<(Charge, bool)> {
        let (mut projected, day) = (self.clone(), self.get_class_day(class));
        let free_replaced = cancellation.filter(|it| it.is_free).map(|it| it.booking);
        for booking in free_replaced.into_iter().chain(self.find_late_cancellation(member, class)) {
            projected.reverse_charge(booking, ReturnCause::FreeCancellation);
        }

        let is_usable = |index: &usize| {
            let pass = &projected.passes[*index];
            pass.terms.member == member && pass.has_uses() && projected.pays_for(*index, class) && pass.covers(day)
        };
        let replaced = cancellation.map(|it| it.booking);
        let exceeds_limit = |pass| projected.check_limits(Charge::Paid(pass), class, replaced).is_err();
        let best = (0..projected.passes.len())
            .filter(is_usable)
            .min_by_key(|pass| (exceeds_limit(*pass), projected.passes[*pass].get_last_day()));
        let (pass, is_exception) = (requested_pass.or(best), !requested_pass.or(best).iter().any(is_usable));
        check_rules([
            (requested_pass.is_some_and(|pass| !projected.passes[pass].has_uses()), "pass_used_up"),
            (requested_pass.is_some_and(|pass| !projected.pays_for(pass, class)), "wrong_pass_kind"),
            (is_exception && !has_reason, "no_usable_pass"),
        ])?;
        Ok((pass.map_or(Charge::Owed, Charge::Paid), is_exception))
    }

    pub(super) fn pays_for(&self, pass: usize, class: usize) -> bool {
        self.passes[pass].terms.coverage.includes(&self.classes[class])
    }

    pub(super) fn check_limits(&self, charge: Charge, class: usize, replaced_booking: Option<usize>) -> Outcome {
        let Charge::Paid(pass) = charge else { return Ok(()) };
        // A make-up pass that the booking itself will create has paid for nothing yet.
        let Some(PassTerms { per_day, per_week, .. }) = self.passes.get(pass).map(|pass| pass.terms) else {
            return Ok(());
        };
        let paid = self.filter_bookings(|booking| (booking.status, booking.charge) == (Status::Confirmed, charge));
        let is_reached = |limit: Option<usize>, period: fn(i64) -> i64| {
            let period_of = |class: usize| period(self.get_class_day(class));
            let others = paid.iter().filter(|other| Some(**other) != replaced_booking);
            limit.is_some_and(|limit| {
                others.filter(|other| period_of(self.bookings[**other].class) == period_of(class)).count() >= limit
            })
        };
        check_rules([(is_reached(per_day, |day| day), "daily_limit"), (is_reached(per_week, get_week), "weekly_limit")])
    }

    /// Private lessons of one service and start are the same seat, whoever teaches them.
    pub(super) fn is_same_seat(&self, class: usize, other_class: usize) -> bool {
        let (one, other) = (&self.classes[class], &self.classes[other_class]);
        class == other_class
            || one.service.is_some() && (one.service, one.starts_at) == (other.service, other.starts_at)
    }

    pub(super) fn find_late_cancellation(&self, member: usize, class: usize) -> Option<usize> {
        let is_match = |booking: &Booking| {
            (booking.member, booking.status) == (member, Status::LateCancelled) && booking.charge != Charge::None
        };
        self.filter_bookings(|booking| is_match(booking) && self.is_same_seat(booking.class, class)).pop()
    }

    pub(super) fn apply_charge(&mut self, index: usize, charge: Charge) {
        self.bookings[index].charge = charge;
        self.adjust_balance(charge, -1);
    }

    /// Clears the booking's charge, and returns its use to the pass.
    pub(super) fn reverse_charge(&mut self, index: usize, cause: ReturnCause) {
        let Booking { class, charge, .. } = self.bookings[index];
        (self.bookings[index].charge, self.bookings[index].late_decision) = (Charge::None, None);
        let Charge::Paid(pass) = charge else { return };
        let pass = self.resolve_pass(pass);
        let is_counted = self.passes[pass].uses.is_some();
        let (lesson_day, is_guaranteed) = match cause {
            ReturnCause::FreeCancellation => (self.get_class_day(class), false),
            ReturnCause::Correction => (self.get_class_day(class), is_counted),
            ReturnCause::ClassMove { previous_day } => (previous_day, is_counted),
            ReturnCause::ClassCancellation => (self.get_class_day(class), true),
        };
        let recipient = match self.passes[pass].state {
            PassState::Open => {
                self.adjust_balance(Charge::Paid(pass), 1);
                pass
            }
            _ if is_counted => self.issue_make_up_pass(pass, lesson_day),
            _ => return,
        };
        if is_guaranteed {
            self.guarantee_returned_use(recipient, lesson_day);
        }
    }

    fn issue_make_up_pass(&mut self, refunded: usize, lesson_day: i64) -> usize {
        let (refunded, today) = (&self.passes[refunded], self.get_today());
        let last_day = refunded.get_last_day().max(lesson_day.max(today) + self.rules.returned_use_days as i64);
        let terms = PassTerms {
            member: self.resolve_member(refunded.terms.member),
            total: Some(1),
            starts_on: today,
            day_count: last_day - today + 1,
            price: None,
            ..refunded.terms
        };
        self.passes.push(Pass { is_make_up: true, ..Pass::new(terms) });
        self.passes.len() - 1
    }

    fn adjust_balance(&mut self, charge: Charge, change: i64) {
        if let Charge::Paid(pass) = charge {
            self.passes[pass].uses = self.passes[pass].uses.map(|uses| uses + change);
        }
    }

    /// Charges if `charging` is `Some`, and otherwise waives.
    pub(super) fn decide_charge(&mut self, index: usize, charging: Option<Exception>) -> Outcome {
        self.reconcile(self.bookings[index].class);
        let Booking { class, member, charge, late_decision, mark, .. } = self.bookings[index];
        let (is_paid, decision) =
            (matches!(charge, Charge::Paid(_)), if charging.is_some() { "charged" } else { "waived" });
        check_rules([
            (self.classes[class].is_unscheduled(), "class_cancelled"),
            (
                late_decision.is_none() && charge != Charge::Owed && !matches!(mark, Some("no_show" | "on_hold")),
                "nothing_to_decide",
            ),
            (late_decision == Some(decision) && (is_paid || charging.is_none()), "already_decided"),
        ])?;
        match charging {
            None => self.reverse_charge(index, ReturnCause::Correction),
            Some(_) if is_paid => {}
            Some(exception) => {
                let charged = self.filter_bookings(|booking| {
                    booking.member == member
                        && self.is_same_seat(booking.class, class)
                        && booking.charge != Charge::None
                });
                check_rules([(charged.iter().any(|other| *other != index), "seat_already_charged")])?;
                let (new_charge, _) = self.select_charge(member, class, None, exception)?;
                check_rules([(new_charge == charge && late_decision != Some("pending"), "no_usable_pass")])?;
                self.apply_charge(index, new_charge);
            }
        }
        self.bookings[index].late_decision = Some(decision);
        Ok(())
    }

    pub(super) fn remove_duplicate_booking(&mut self, index: usize, was_late: bool) -> Outcome {
        self.reconcile(self.bookings[index].class);
        let before = if was_late { Status::LateCancelled } else { Status::Confirmed };
        check_rules([(self.bookings[index].status != before, "changed_since")])?;
        self.reverse_charge(index, ReturnCause::Correction);
        self.end_booking(index, Status::Cancelled);
        Ok(())
    }

    pub(super) fn correct_pass(&mut self, index: usize, before: usize, after: usize) -> Outcome {
        self.reconcile(self.bookings[index].class);
        check_rules([
            (self.bookings[index].charge != Charge::Paid(before), "changed_since"),
            (!self.passes[after].has_uses(), "pass_used_up"),
            (self.passes[after].is_closed(), "pass_closed"),
            (!self.pays_for(after, self.bookings[index].class), "wrong_pass_kind"),
            (before == after, "invalid_input"),
        ])?;
        let late_decision = self.bookings[index].late_decision;
        self.reverse_charge(index, ReturnCause::Correction);
        self.apply_charge(index, Charge::Paid(after));
        self.bookings[index].late_decision = late_decision;
        Ok(())
    }

    pub(super) fn correct_count(&mut self, pass: usize, before: i64, after: i64) -> Outcome {
        let Pass { uses, state, .. } = self.passes[pass];
        check_rules([
            (uses.is_none() || before == after, "invalid_input"),
            (uses != Some(before), "changed_since"),
            (state != PassState::Open, "pass_closed"),
        ])?;
        self.passes[pass].correct_balance(after - before);
        Ok(())
    }
}
