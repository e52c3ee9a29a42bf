//! The view of a pass's adjustments, for both the member and the owner.

use pass_adjustment::PurchaseTerms;

use super::{
    purchase::Purchase,
    validity::{Adjustment, count_days, get_held_dates, is_reversed, is_reversible},
};
use crate::{
    kernel::{List, NoteLookup},
    prelude::*,
};

#[derive(Clone, Debug, Serialize, Object)]
pub struct AdjustmentView {
    pub id: AdjustmentId,
    pub kind: AdjustmentKind,
    /// The number of days added, held or shifted. Negative for days removed.
    pub days: i32,
    /// The number of uses granted. Negative for uses removed.
    pub uses: i32,
    /// A hold's dates, shortened if it was ended early, or the dates on which a returned use is guaranteed valid.
    pub dates: Option<DateRange>,
    /// The adjustment that a `reversal` or a `hold_end` applies to.
    pub target_id: Option<AdjustmentId>,
    /// For a `terms_correction`.
    pub previous_terms: Option<PurchaseTerms>,
    pub reason: Option<String>,
    pub is_reversed: bool,
    /// Whether the owner can reverse it now.
    pub is_reversible: bool,
    pub at: Instant,
}

/// Lists a pass's adjustments, oldest first, including those made before a merge.
pub async fn list_adjustments(tx: &mut StudioTx, caller: &Caller, id: PassId) -> Result<List<AdjustmentView>> {
    let pass = tx.get(pass::Entity, id).await?;
    caller.authorize_read(pass.member_id)?;
    let shows_price = caller.is_member_with_id(pass.member_id) || caller.can::<ViewPrices>();
    let redact_price = |terms: PurchaseTerms| PurchaseTerms { price: terms.price.filter(|_| shows_price), ..terms };
    let Purchase { pass, adjustments } = Purchase::load(tx, pass).await?;
    let ledger_ids = adjustments.iter().filter_map(|adjustment| adjustment.ledger_id).collect();
    let entries = tx.fetch_by_ids(ledger_entry::Entity::find(), ledger_entry::Column::Id, ledger_ids).await?;
    let notes = NoteLookup::load(tx, entries.iter().filter_map(|entry| entry.note_id).collect()).await?;

    let to_view = |adjustment: &Adjustment| {
        let entry = entries.iter().find(|entry| Some(entry.id) == adjustment.ledger_id);
        let (dates, is_reversed) = (get_held_dates(adjustment, &adjustments), is_reversed(adjustment, &adjustments));
        AdjustmentView {
            id: adjustment.id,
            kind: adjustment.kind,
            days: dates.filter(|_| adjustment.kind == AdjustmentKind::Hold).map_or(adjustment.days, count_days),
            uses: adjustment.uses,
            dates,
            target_id: adjustment.target_id,
            previous_terms: adjustment.previous_terms.clone().map(redact_price),
            reason: notes.get(entry.and_then(|entry| entry.note_id)),
            is_reversed,
            is_reversible: is_reversible(adjustment.kind) && !is_reversed && pass.closed_on.is_none(),
            at: adjustment.at,
        }
    };
    Ok(List { items: adjustments.iter().map(to_view).collect(), next: None })
}
