use super::purchase::AdjustmentEntry;
use crate::prelude::*;

/// Deducts the remaining balance and closes the pass.
pub(crate) fn close_pass(
    tx: &mut StudioTx,
    pass: &mut Locked<pass::Model>,
    kind: LedgerKind,
    reason: Option<String>,
    audit: AuditContext,
) {
    AdjustmentEntry { kind, change: -pass.balance, reason }.post(tx, pass, audit);
    let today = tx.calendar().to_local_date(audit.at);
    tx.update(pass, |pass| pass.closed_on = Some(today));
}
