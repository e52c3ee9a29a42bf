//! Calculates and records the refund for a pass that ends early, per 소비자분쟁해결기준. Payments are not processed here.

use binjari_entity::booking::Model as Booking;

use super::context::{load_charged_bookings, load_upcoming_bookings, lock_pass};
use crate::{
    kernel::{count_rows, violations::CHANGED_SINCE},
    passes::{
        PassUsage, PassView, Purchase, RefundBasis, RefundCause, RefundQuote, calculate_compensation, calculate_refund,
        close_pass, validate_price,
        violations::{HAS_OPEN_CHARGES, PASS_CLOSED, TERMS_UNKNOWN},
    },
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewRefund {
    /// Defaults to `member`.
    pub cause: Option<RefundCause>,
    /// Overrides the pass's price in the calculation.
    pub paid: Option<Money>,
    /// Overrides the number of uses purchased in the calculation.
    pub total: Option<i32>,
    /// The amount to record, up to the price plus 10%. Defaults to the calculated refund; required if there is none.
    pub amount: Option<Money>,
    /// If the calculated refund differs from this amount, the request fails with `changed_since`.
    pub expected_amount: Option<Money>,
    pub reason: String,
}

/// The values that the owner confirms when recording a refund.
#[derive(Clone, Debug, Serialize)]
pub struct RefundOutcome {
    /// `None` if the pass's terms are not known.
    pub quote: Option<RefundQuote>,
    pub amount: Money,
}

pub struct Refund {
    pub pass: PassView,
    pub outcome: RefundOutcome,
}

/// Fails with `terms_unknown` unless the pass and `basis` together provide all terms.
pub async fn quote_refund(
    tx: &mut StudioTx,
    _: Authorized<RefundPass>,
    id: PassId,
    basis: RefundBasis,
) -> Result<RefundQuote> {
    let pass = tx.get(pass::Entity, id).await?;
    if pass.closed_on.is_some() {
        return Err(PASS_CLOSED.into());
    }
    let (basis, upcoming_bookings) = (basis.validate()?, load_upcoming_bookings(tx, &pass).await?);
    let usage = load_usage(tx, &pass, &upcoming_bookings).await?;
    calculate_refund(&Purchase::load(tx, pass).await?, &usage, basis).ok_or(TERMS_UNKNOWN.into())
}

/// Cancels the upcoming bookings without charge, records the refund amount, and closes the pass.
pub async fn refund_pass(
    tx: &mut StudioTx,
    staff: Authorized<RefundPass>,
    id: PassId,
    request: &NewRefund,
) -> Result<Refund> {
    let reason = validation::parse_reason(&request.reason)?;
    let basis = RefundBasis { cause: request.cause, paid: request.paid, total: request.total }.validate()?;
    let agreed_amount = validate_price("amount", request.amount)?;
    let (mut locked, audit) = (lock_pass(tx, id).await?, staff.actor().at(tx.now()));
    let usage = load_usage(tx, &locked.purchase.pass, &locked.upcoming_bookings).await?;
    if usage.open_charge_count > 0 {
        return Err(HAS_OPEN_CHARGES.into());
    }

    let quote = calculate_refund(&locked.purchase, &usage, basis);
    let amounts = RefundAmounts {
        agreed: agreed_amount,
        calculated: quote.as_ref().map(|quote| quote.refund),
        expected: request.expected_amount,
        paid: locked.purchase.pass.price.or(basis.paid),
    };
    let amount = amounts.choose_amount()?;

    locked.cancel_upcoming_bookings(tx, Some(&reason), audit).await?;
    close_pass(tx, &mut locked.purchase.pass, LedgerKind::Refund, Some(reason), audit);
    tx.update(&mut locked.purchase.pass, |pass| pass.refund = Some(amount));
    Ok(Refund { pass: locked.into_change(tx).pass, outcome: RefundOutcome { quote, amount } })
}

#[derive(Clone, Copy)]
struct RefundAmounts {
    agreed: Option<Money>,
    calculated: Option<Money>,
    /// The calculated refund that the owner was shown.
    expected: Option<Money>,
    paid: Option<Money>,
}

impl RefundAmounts {
    /// Returns the amount to record.
    fn choose_amount(self) -> Result<Money> {
        let amount = self.agreed.or(self.calculated).ok_or(ValidationErrorKind::Required.at("amount"))?;
        if self.expected.is_some_and(|expected| expected != self.calculated.unwrap_or(amount)) {
            return Err(CHANGED_SINCE.into());
        }
        let Some(paid) = self.paid else { return Ok(amount) };
        validation::check_range("amount", amount, Money::ZERO..=paid + calculate_compensation(paid))
    }
}

async fn load_usage(tx: &mut StudioTx, pass: &pass::Model, upcoming_bookings: &[Booking]) -> Result<PassUsage> {
    let mut open_charges = load_charged_bookings(tx, pass).await?;
    open_charges.retain(|booking| booking.charge == Charge::Owed || booking.ruling == Some(Ruling::Pending));
    Ok(PassUsage {
        today: tx.today(),
        upcoming_count: count_rows(upcoming_bookings),
        open_charge_count: count_rows(&open_charges),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const AMOUNTS: RefundAmounts =
        RefundAmounts { agreed: None, calculated: Some(Money(180_000)), expected: None, paid: Some(Money(300_000)) };

    #[test]
    fn agreed_amount_overrides_the_calculated_one_up_to_the_price_plus_10_percent() {
        assert_eq!(AMOUNTS.choose_amount().unwrap(), Money(180_000));
        let choose_agreed = |amount| RefundAmounts { agreed: Some(Money(amount)), ..AMOUNTS }.choose_amount();
        assert_eq!(choose_agreed(330_000).unwrap(), Money(330_000));
        assert_eq!(choose_agreed(330_001).unwrap_err().to_string(), "validation failed: amount: out_of_range");
    }

    #[test]
    fn amount_is_required_without_a_calculated_refund() {
        let error = RefundAmounts { calculated: None, ..AMOUNTS }.choose_amount().unwrap_err();
        assert_eq!(error.to_string(), "validation failed: amount: required");
    }

    #[test]
    fn expected_amount_is_compared_with_the_calculated_refund() {
        let agreed = Some(Money(200_000));
        assert!(RefundAmounts { agreed, expected: AMOUNTS.calculated, ..AMOUNTS }.choose_amount().is_ok());
        let error = RefundAmounts { agreed, expected: agreed, ..AMOUNTS }.choose_amount().unwrap_err();
        assert_eq!(error.to_string(), "rule violation: changed_since");
    }
}
