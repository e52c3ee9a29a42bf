//! How much of a pass's price a refund returns.

use std::borrow::Borrow;

use poem_openapi::Enum;

use super::{
    issue::{MAX_USES, validate_price},
    purchase::Purchase,
    validity::count_valid_days,
};
use crate::prelude::*;

/// The penalty if the member ends the contract, and the compensation if the studio is the cause.
const TERMINATION_PERCENT: i64 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
pub enum RefundCause {
    #[default]
    Member,
    Studio,
}

/// In won. Every share is rounded in the member's favour.
#[derive(Clone, Debug, Serialize, Object)]
pub struct RefundQuote {
    pub cause: RefundCause,
    pub paid: Money,
    /// Lessons charged or, for an unlimited pass, days up to today not on hold. Upcoming bookings do not count.
    pub used: i64,
    /// The number of uses or days purchased.
    pub of: i64,
    pub used_share: Money,
    /// 0 if the studio is the cause.
    pub penalty: Money,
    /// 0 if the member ends the pass.
    pub compensation: Money,
    pub refund: Money,
    /// The number of upcoming bookings, which a refund cancels without charge.
    pub bookings_cancelled: i32,
    /// Undecided late cancellations and owed uses. A refund is rejected until there are none.
    pub open_charge_count: i32,
}

/// The calculation inputs that are not stored on the pass. `paid` and `total` override its terms.
#[derive(Clone, Copy, Debug, Default)]
pub struct RefundBasis {
    pub cause: Option<RefundCause>,
    pub paid: Option<Money>,
    pub total: Option<i32>,
}

/// The booking counts that a refund depends on.
pub(crate) struct PassUsage {
    pub today: NaiveDate,
    pub upcoming_count: i32,
    pub open_charge_count: i32,
}

/// Returns `None` if neither the pass nor `basis` gives a term that the calculation needs.
pub(crate) fn calculate_refund(
    purchase: &Purchase<impl Borrow<pass::Model>>,
    usage: &PassUsage,
    basis: RefundBasis,
) -> Option<RefundQuote> {
    let (pass, cause) = (purchase.pass(), basis.cause.unwrap_or_default());
    let paid = basis.paid.or(pass.price)?;
    let (used, purchased) = if pass.total.is_some() {
        let (total, granted) = (purchase.get_terms().total.or(basis.total)?, purchase.count_granted_uses());
        // Every credited use that is neither remaining nor booked was charged, including before an import or a merge.
        let charged = total + granted - pass.balance - usage.upcoming_count;
        (charged, basis.total.unwrap_or(total - purchase.count_removed_uses()))
    } else if pass.is_renewable {
        (count_valid_days(DateRange { from: pass.starts_on, through: usage.today }, &pass.holds.0), pass.days)
    } else {
        // The import defaulted `starts_on` to the import date, so the real start date is unknown.
        return None;
    };
    let purchased_count = i64::from(purchased.max(1));
    let used = i64::from(used).clamp(0, purchased_count);
    let used_share = paid.prorate_down(used, purchased_count);
    let (penalty, compensation) = match cause {
        RefundCause::Member => (paid.prorate_down(TERMINATION_PERCENT, 100), Money::ZERO),
        RefundCause::Studio => (Money::ZERO, calculate_compensation(paid)),
    };
    Some(RefundQuote {
        cause,
        paid,
        used,
        of: purchased_count,
        used_share,
        penalty,
        compensation,
        refund: (paid - used_share - penalty + compensation).max(Money::ZERO),
        bookings_cancelled: usage.upcoming_count,
        open_charge_count: usage.open_charge_count,
    })
}

pub(crate) fn calculate_compensation(paid: Money) -> Money {
    paid.prorate_up(TERMINATION_PERCENT, 100)
}

impl RefundBasis {
    pub(crate) fn validate(self) -> Result<Self> {
        let total = self.total.map(|total| validation::check_range("total", total, 1..=MAX_USES)).transpose()?;
        Ok(Self { paid: validate_price("paid", self.paid)?, total, ..self })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_adjustment, build_pass, parse_date, parse_date_range};

    /// Returns 10 uses or 30 days, purchased for `price`.
    fn build_purchase(price: i64, balance: i32) -> Purchase {
        let pass = pass::Model { price: Some(Money(price)), balance, ..build_pass("2027-09-01", "2027-09-30") };
        Purchase { pass, adjustments: Vec::new() }
    }

    fn build_usage(upcoming_count: i32) -> PassUsage {
        PassUsage { today: parse_date("2027-09-15"), upcoming_count, open_charge_count: 0 }
    }

    fn quote_refund(purchase: &Purchase, cause: RefundCause) -> RefundQuote {
        calculate_refund(purchase, &build_usage(0), RefundBasis { cause: Some(cause), ..RefundBasis::default() })
            .unwrap()
    }

    #[test]
    fn member_pays_penalty_and_studio_pays_compensation() {
        let purchase = build_purchase(1_000_000, 5);
        let quote = quote_refund(&purchase, RefundCause::Member);
        assert_eq!(
            [quote.used_share, quote.penalty, quote.compensation, quote.refund],
            [500_000, 100_000, 0, 400_000].map(Money)
        );
        let quote = quote_refund(&purchase, RefundCause::Studio);
        assert_eq!(
            [quote.used_share, quote.penalty, quote.compensation, quote.refund],
            [500_000, 0, 100_000, 600_000].map(Money)
        );
    }

    #[test]
    fn deductions_round_down_and_compensation_rounds_up() {
        let purchase = build_purchase(99_999, 7);
        let quote = quote_refund(&purchase, RefundCause::Member);
        assert_eq!([quote.used_share, quote.penalty, quote.refund], [29_999, 9_999, 60_001].map(Money));
        assert_eq!(quote_refund(&purchase, RefundCause::Studio).compensation, Money(10_000));
    }

    #[test]
    fn refund_is_never_negative() {
        assert_eq!(quote_refund(&build_purchase(100_000, 0), RefundCause::Member).refund, Money::ZERO);
    }

    #[test]
    fn upcoming_bookings_do_not_count_as_used() {
        let quote = calculate_refund(&build_purchase(100_000, 5), &build_usage(2), RefundBasis::default()).unwrap();
        assert_eq!((quote.used, quote.bookings_cancelled, quote.refund), (3, 2, Money(60_000)));
    }

    #[test]
    fn purchased_uses_are_spent_before_bonus_uses() {
        let count_used = |balance| {
            let bonus = pass_adjustment::Model { uses: 3, ..build_adjustment(AdjustmentKind::Bonus) };
            let purchase = Purchase { adjustments: vec![bonus], ..build_purchase(100_000, balance) };
            quote_refund(&purchase, RefundCause::Member).used
        };
        assert_eq!([13, 9, 3, 1].map(count_used), [0, 4, 10, 10]);
    }

    #[test]
    fn unlimited_pass_counts_days_through_today_without_holds() {
        let mut purchase = build_purchase(300_000, 0);
        purchase.pass.total = None;
        purchase.pass.holds = pass::Holds(vec![parse_date_range("2027-09-11", "2027-09-20")]);
        let quote = quote_refund(&purchase, RefundCause::Member);
        assert_eq!((quote.used, quote.of, quote.refund), (10, 30, Money(170_000)));
    }

    #[test]
    fn basis_supplies_unknown_terms() {
        let mut purchase = build_purchase(0, 8);
        (purchase.pass.price, purchase.pass.is_total_known) = (None, false);
        let calculate = |paid, total| {
            calculate_refund(&purchase, &build_usage(0), RefundBasis { cause: None, paid, total })
                .map(|quote| quote.refund)
        };
        assert_eq!(calculate(None, Some(20)), None);
        assert_eq!(calculate(Some(Money(200_000)), None), None);
        assert_eq!(calculate(Some(Money(200_000)), Some(20)), Some(Money(60_000)));
    }
}
