//! Correcting a pass's purchase terms.

use pass::Coverage;
use poem_openapi::types::MaybeUndefined;

use super::context::{PassChange, lock_pass};
use crate::{
    passes::{Adjustment, AdjustmentEntry, MAX_USES, validate_price},
    prelude::*,
    schedule::validate_coverage,
};

/// From the earliest to the latest date that a pass can be issued with.
const MAX_PURCHASED_DAYS: i32 = 36_890;

/// Omitted fields are unchanged.
#[derive(Clone, Debug, Deserialize, Object)]
pub struct WrongTerms {
    /// In won.
    pub price: Option<Money>,
    /// The number of uses purchased. The balance changes by the same amount, unless the total was unknown.
    pub total: Option<i32>,
    pub starts_on: Option<NaiveDate>,
    /// The number of days purchased, excluding holds and extensions.
    pub days: Option<i32>,
    /// Null makes the pass valid for either kind.
    #[serde(default)]
    pub kind: MaybeUndefined<LessonKind>,
    /// An empty list makes the pass valid for all of its kind.
    pub category_ids: Option<Vec<CategoryId>>,
    /// Recorded in the ledger, and visible to the member.
    pub reason: String,
    /// Required if the pass pays for upcoming bookings outside its new dates or categories. They are cancelled without charge.
    #[serde(default)]
    #[oai(default)]
    pub cancel_bookings: bool,
}

pub async fn correct_pass_terms(
    tx: &mut StudioTx,
    staff: Authorized<CorrectRecords>,
    id: PassId,
    request: &WrongTerms,
) -> Result<PassChange> {
    let (reason, price) = (validation::parse_reason(&request.reason)?, validate_price("price", request.price)?);
    let starts_on = request.starts_on.map(|day| validation::check_date("starts_on", day)).transpose()?;
    let days = request.days.map(|days| validation::check_range("days", days, 1..=MAX_PURCHASED_DAYS)).transpose()?;
    let (mut locked, audit) = (lock_pass(tx, id).await?, staff.actor().at(tx.now()));
    let purchase = &mut locked.purchase;
    let (previous, previous_terms) = (purchase.pass().clone(), purchase.get_terms());
    let coverage = validate_coverage(tx, request.apply_to_coverage(&previous), &previous.category_ids).await?;
    let total_change = match request.total {
        Some(total) => calculate_total_change(&previous, purchase.count_removed_uses(), total)?,
        None => TotalChange::default(),
    };
    let adjustment = Adjustment {
        uses: total_change.restored_uses,
        previous_terms: Some(previous_terms),
        ..purchase.draft_adjustment(AdjustmentKind::TermsCorrection, audit)
    };
    let entry = AdjustmentEntry {
        kind: LedgerKind::TermsCorrection,
        change: total_change.balance_change,
        reason: Some(reason),
    };

    tx.update(&mut purchase.pass, |pass| {
        (pass.price, pass.total) = (price.or(pass.price), request.total.or(pass.total));
        (pass.starts_on, pass.days) = (starts_on.unwrap_or(pass.starts_on), days.unwrap_or(pass.days));
        (pass.kind, pass.category_ids) = (coverage.kind, coverage.category_ids);
        pass.is_total_known |= request.total.is_some();
        pass.is_renewable |= pass.is_total_known && starts_on.is_some();
    });
    if *purchase.pass == previous {
        return Err(ValidationErrorKind::Unchanged.at(if previous.total.is_some() { "total" } else { "days" }));
    }
    locked.apply_adjustment(tx, adjustment, entry, request.cancel_bookings, audit).await
}

impl WrongTerms {
    fn apply_to_coverage(&self, pass: &pass::Model) -> Coverage {
        let category_ids = self.category_ids.clone().unwrap_or_else(|| pass.category_ids.clone());
        // A list determines the kind, so the stored kind must not reject a new list.
        let mut kind = pass.kind.filter(|_| category_ids.is_empty());
        self.kind.update_to(&mut kind);
        Coverage { kind, category_ids }
    }
}

#[derive(Debug, Default, PartialEq)]
struct TotalChange {
    /// Offsets the uses that count corrections removed.
    restored_uses: i32,
    balance_change: i32,
}

/// Count corrections have already lowered the total of `pass` by `removed_uses`, so the new `total` replaces them.
fn calculate_total_change(pass: &pass::Model, removed_uses: i32, total: i32) -> Result<TotalChange> {
    let previous_total = pass.total.ok_or(ValidationErrorKind::UnlimitedWithTotal.at("total"))?;
    if !pass.is_total_known {
        // The import stored its opening balance as the total.
        validation::check_range("total", total, previous_total..=MAX_USES)?;
        return Ok(TotalChange::default());
    }
    if total == previous_total {
        return Ok(TotalChange::default());
    }
    let lowered_total = previous_total - removed_uses;
    validation::check_range("total", total, (lowered_total - pass.balance).max(1)..=MAX_USES)?;
    Ok(TotalChange { restored_uses: removed_uses, balance_change: total - lowered_total })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::build_pass;

    fn build_pass_with_balance(balance: i32) -> pass::Model {
        pass::Model { total: Some(10), balance, ..build_pass("2027-08-01", "2027-08-31") }
    }

    #[test]
    fn balance_follows_the_total_down_to_zero() {
        let pass = build_pass_with_balance(6);
        assert_eq!(calculate_total_change(&pass, 0, 20).unwrap().balance_change, 10);
        assert_eq!(calculate_total_change(&pass, 0, 4).unwrap().balance_change, -6);
        assert!(calculate_total_change(&pass, 0, 3).is_err());
    }

    #[test]
    fn uses_removed_by_a_count_correction_are_not_removed_twice() {
        let change = calculate_total_change(&build_pass_with_balance(8), 2, 8).unwrap();
        assert_eq!(change, TotalChange { restored_uses: 2, balance_change: 0 });
    }

    #[test]
    fn unknown_total_is_at_least_the_imported_balance_and_leaves_the_balance_unchanged() {
        let pass = pass::Model { is_total_known: false, ..build_pass_with_balance(6) };
        assert_eq!(calculate_total_change(&pass, 0, 20).unwrap(), TotalChange::default());
        assert!(calculate_total_change(&pass, 0, 9).is_err());
    }
}
