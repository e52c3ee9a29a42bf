//! Granting uses without a purchase.

use super::context::{PassChange, lock_pass};
use crate::{
    passes::{Adjustment, AdjustmentEntry, MAX_USES},
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewBonus {
    /// At least 1, up to a balance of 10,000.
    pub uses: i32,
    /// Recorded in the ledger, and visible to the member.
    pub reason: String,
}

pub async fn grant_bonus(
    tx: &mut StudioTx,
    staff: Authorized<AdjustPass>,
    id: PassId,
    request: &NewBonus,
) -> Result<PassChange> {
    let (reason, locked) = (validation::parse_reason(&request.reason)?, lock_pass(tx, id).await?);
    let (purchase, audit) = (&locked.purchase, staff.actor().at(tx.now()));
    if purchase.pass.total.is_none() {
        return Err(ValidationErrorKind::UnlimitedWithTotal.at("uses"));
    }
    let uses = validation::check_range("uses", request.uses, 1..=MAX_USES - purchase.pass.balance)?;
    let adjustment = Adjustment { uses, ..purchase.draft_adjustment(AdjustmentKind::Bonus, audit) };
    let entry = AdjustmentEntry { kind: LedgerKind::Bonus, change: uses, reason: Some(reason) };
    locked.apply_adjustment(tx, adjustment, entry, false, audit).await
}
