use super::{
    ledger::{Posting, post_ledger_entry},
    purchase::Purchase,
    validity::Adjustment,
};
use crate::prelude::*;

/// Changes the balance by `uses`, which a refund then does not count as lessons.
pub(crate) async fn correct_use_count(
    tx: &mut StudioTx,
    pass: Locked<pass::Model>,
    uses: i32,
    note_id: NoteId,
    audit: AuditContext,
) -> Result<()> {
    let mut purchase = Purchase::load(tx, pass).await?;
    let posting = Posting { note_id: Some(note_id), ..Posting::new(LedgerKind::Correction, uses) };
    let ledger_id = Some(post_ledger_entry(tx, &mut purchase.pass, posting, audit));
    let adjustment =
        Adjustment { uses, ledger_id, ..purchase.draft_adjustment(AdjustmentKind::CountCorrection, audit) };
    purchase.append(tx, adjustment);
    Ok(())
}
