//! Reverses an adjustment by appending a linked reversal.

use super::context::{PassChange, lock_pass};
use crate::{
    passes::{
        Adjustment, AdjustmentEntry, LockedPurchase, count_days, get_held_dates, is_reversed, is_reversible,
        violations::{ALREADY_REVERSED, PASS_USED_UP},
    },
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct Reversal {
    /// Recorded in the ledger, and visible to the member.
    pub reason: String,
    /// Required if the pass pays for upcoming bookings after its new last day. They are cancelled without charge.
    #[serde(default)]
    #[oai(default)]
    pub cancel_bookings: bool,
}

pub async fn reverse_adjustment(
    tx: &mut StudioTx,
    staff: Authorized<AdjustPass>,
    id: AdjustmentId,
    request: &Reversal,
) -> Result<PassChange> {
    let reason = validation::parse_reason(&request.reason)?;
    let (target, pass_id) = load_reversible(tx, id).await?;
    let (locked, audit) = (lock_pass(tx, pass_id).await?, staff.actor().at(tx.now()));
    if is_reversed(&target, &locked.purchase.adjustments) {
        return Err(ALREADY_REVERSED.into());
    }
    if locked.purchase.pass.balance < target.uses {
        return Err(PASS_USED_UP.into());
    }
    let reversal = draft_reversal(&locked.purchase, &target, audit);
    let entry = AdjustmentEntry { kind: LedgerKind::Reversal, change: reversal.uses, reason: Some(reason) };
    locked.apply_adjustment(tx, reversal, entry, request.cancel_bookings, audit).await
}

/// Returns the id of the pass that reversing the adjustment `id` would change.
pub async fn find_reversal_pass(tx: &mut StudioTx, _: Authorized<AdjustPass>, id: AdjustmentId) -> Result<PassId> {
    Ok(load_reversible(tx, id).await?.1)
}

/// Loads an adjustment, with the id of the last pass in its purchase's chain of merges.
async fn load_reversible(tx: &mut StudioTx, id: AdjustmentId) -> Result<(Adjustment, PassId)> {
    let adjustment = tx.get(pass_adjustment::Entity, id).await?;
    if !is_reversible(adjustment.kind) {
        return Err(Error::NotFound);
    }
    let latest = pass::Entity::find()
        .filter(pass::Column::PurchaseId.eq(adjustment.purchase_id))
        .filter(pass::Column::MovedTo.is_null());
    Ok((adjustment, tx.fetch_all(latest).await?.into_single("latest pass of a purchase")?.id))
}

pub(super) fn draft_reversal(purchase: &LockedPurchase, target: &Adjustment, audit: AuditContext) -> Adjustment {
    let reversal = Adjustment {
        days: -target.days,
        uses: -target.uses,
        target_id: Some(target.id),
        ..purchase.draft_adjustment(AdjustmentKind::Reversal, audit)
    };
    match get_held_dates(target, &purchase.adjustments).filter(|_| target.kind == AdjustmentKind::Hold) {
        Some(dates) => Adjustment { days: -count_days(dates), ..reversal }.with_dates(dates),
        None => reversal,
    }
}
