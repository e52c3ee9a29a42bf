//! Refunding and voiding a pass (docs/concepts/passes.md).

use super::{Charge, Model, Outcome, PassState, Status, check_rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum RefundCause {
    #[default]
    Member,
    Studio,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RefundRequest {
    pub cause: RefundCause,
    pub amount: Option<i64>,
    pub expected_amount: Option<i64>,
}

/// `used` and `bought` count lessons, or days for an unlimited pass.
#[derive(Clone, Copy, Debug)]
pub struct RefundQuote {
    pub used: i64,
    pub bought: i64,
    pub amount: i64,
    pub open_charge_count: usize,
}

fn calculate_compensation(price: i64) -> i64 {
    (price + 9) / 10
}

impl Model {
    pub(super) fn void_pass(&mut self, pass: usize, may_cancel: bool) -> Outcome {
        self.get_open_pass(pass)?;
        check_rules([(!self.list_spent_bookings(pass).is_empty(), "pass_in_use")])?;
        let cancelled_count = self.cancel_upcoming_bookings(pass, |_, _| true);
        self.passes[pass].close(PassState::Voided);
        check_rules([(cancelled_count > 0 && !may_cancel, "has_bookings_inside")])
    }

    pub fn quote_refund(&self, index: usize, cause: RefundCause) -> Outcome<RefundQuote> {
        let pass = &self.passes[index];
        check_rules([(pass.is_closed(), "pass_closed"), (pass.terms.price.is_none(), "terms_unknown")])?;
        let (used, bought) = match pass.get_bought_use_count() {
            Some(bought) => (self.list_spent_bookings(index).len(), bought.max(1)),
            None => {
                let elapsed_days = (pass.terms.starts_on..=self.get_today()).filter(|day| !pass.is_held(*day));
                (elapsed_days.count(), pass.terms.day_count)
            }
        };
        let (price, used) = (pass.terms.price.unwrap(), bought.min(used as i64));
        let surcharge = match cause {
            RefundCause::Member => -(price / 10),
            RefundCause::Studio => calculate_compensation(price),
        };
        let amount = (price - price * used / bought + surcharge).max(0);
        Ok(RefundQuote { used, bought, amount, open_charge_count: self.count_open_charges(index) })
    }

    pub(super) fn refund_pass(&mut self, pass: usize, request: RefundRequest) -> Outcome {
        let quoted_amount = self.quote_refund(pass, request.cause).ok().map(|quote| quote.amount);
        let max_amount = self.passes[pass].terms.price.map(|price| price + calculate_compensation(price));
        let amount = request.amount.or(quoted_amount);
        check_rules([
            (self.passes[pass].is_closed(), "pass_closed"),
            (self.count_open_charges(pass) > 0, "has_open_charges"),
            (amount.is_none() || max_amount.is_some() && amount > max_amount, "invalid_input"),
            (request.expected_amount.is_some() && request.expected_amount != quoted_amount, "changed_since"),
        ])?;
        self.cancel_upcoming_bookings(pass, |_, _| true);
        self.passes[pass].close(PassState::Refunded { amount: amount.unwrap() });
        Ok(())
    }

    fn count_open_charges(&self, pass: usize) -> usize {
        let member = self.passes[pass].terms.member;
        let owed = self.filter_bookings(|booking| booking.member == member && booking.charge == Charge::Owed);
        let is_undecided = |booking: &&usize| self.bookings[**booking].late_decision == Some("pending");
        owed.len() + self.list_spent_bookings(pass).iter().filter(is_undecided).count()
    }

    /// The started lessons and late cancellations that are charged to `pass`, or to a pass merged into it.
    fn list_spent_bookings(&self, pass: usize) -> Vec<usize> {
        self.filter_bookings(|booking| {
            matches!(booking.charge, Charge::Paid(charged_pass) if self.resolve_pass(charged_pass) == pass)
                && (booking.status == Status::LateCancelled || self.has_started(booking.class))
        })
    }
}
