//! Moves the duplicate's passes, and any uses that are returned to them later.

use std::{
    collections::{BTreeSet, HashMap},
    slice,
};

use binjari_entity::booking::Model as Booking;

use super::{
    closing::close_pass,
    credit_reversal::{extend_for_returned_use, return_use},
    issue::insert_pass,
    ledger::{Posting, post_ledger_entry},
    selection::load_member_passes,
    view::PassView,
};
use crate::prelude::*;

/// Returns the passes of `member_id` that a merge moves.
pub(crate) async fn list_movable_passes(tx: &mut StudioTx, member_id: PersonId) -> Result<Vec<PassView>> {
    let passes = load_member_passes(tx, vec![member_id]).await?;
    Ok(passes
        .iter()
        .filter(|pass| pass.closed_on.is_none())
        .map(|pass| PassView::from_model_on(tx.today(), pass))
        .collect())
}

/// Closes each open pass in `old_passes` and opens a copy for `member_id`. Returns a map from old id to new id.
pub(crate) fn move_passes(
    tx: &mut StudioTx,
    old_passes: Vec<Locked<pass::Model>>,
    member_id: PersonId,
    audit: AuditContext,
) -> HashMap<PassId, PassId> {
    let mut moved = HashMap::new();
    for mut pass in old_passes.into_iter().filter(|pass| pass.closed_on.is_none()) {
        let copy =
            pass::Model { id: PassId::generate(), member_id, balance: 0, entries: 0, ..pass::Model::clone(&pass) };
        let copy = insert_pass(tx, copy, Posting::new(LedgerKind::Merge, pass.balance), audit);
        close_pass(tx, &mut pass, LedgerKind::Merge, None, audit);
        tx.update(&mut pass, |pass| pass.moved_to = Some(copy.id));
        moved.insert(pass.id, copy.id);
    }
    moved
}

/// `restored` holds the previous state of bookings whose uses have just been returned. If one belongs to a merged
/// duplicate, its use is forwarded to the kept record, which also replaces the duplicate in `recipient_ids`.
pub(crate) async fn forward_returned_uses(
    tx: &mut StudioTx,
    restored: &[Booking],
    recipient_ids: &mut BTreeSet<PersonId>,
    audit: AuditContext,
) -> Result<()> {
    let merged = person::Entity::find().filter(person::Column::MergedInto.is_not_null());
    let member_ids = restored.iter().map(|booking| booking.member_id).collect();
    // Returning the uses took these locks, so this does not wait.
    let duplicates = lock::rows_by_id(tx, merged, member_ids).await?;
    for booking in restored {
        let Some(mut record) = duplicates.iter().find(|old| old.id == booking.member_id).cloned() else { continue };
        recipient_ids.remove(&record.id);
        let mut pass_id = booking.pass_id;
        while let Some(kept_id) = record.merged_into {
            let kept = lock::member(tx, kept_id).await?;
            let mut remaining_passes = Locked::cover_all([&record], load_member_passes(tx, vec![record.id]).await?)?;
            let charged_pass = remaining_passes.iter_mut().find(|pass| Some(pass.id) == pass_id);
            pass_id = charged_pass.as_ref().and_then(|charged_pass| charged_pass.moved_to);
            if let Some((charged_pass, successor_pass)) =
                charged_pass.zip(tx.get_optional(pass::Entity, pass_id).await?)
            {
                let mut successor_pass = kept.cover(successor_pass)?;
                post_ledger_entry(tx, charged_pass, Posting::new(LedgerKind::Merge, -1), audit);
                let returned_to =
                    return_use(tx, &mut successor_pass, Posting::new(LedgerKind::Merge, 1), booking.starts_at, audit);
                extend_for_returned_use(tx, slice::from_ref(&kept), returned_to, booking.starts_at, audit).await?;
            }
            // If the pass was refunded before the merge, the return has just created a make-up pass on this record.
            move_passes(tx, remaining_passes, kept_id, audit);
            record = kept;
        }
        recipient_ids.insert(record.id);
    }
    Ok(())
}
