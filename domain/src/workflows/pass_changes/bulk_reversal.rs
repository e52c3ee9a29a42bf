//! Reversing a batch of extensions. Unlike a single reversal, it never cancels a booking.

use std::collections::HashMap;

use binjari_entity::booking::Model as Booking;

use super::{context::ValidityChange, reversal::draft_reversal};
use crate::{
    kernel::Calendar,
    passes::{Adjustment, AdjustmentEntry, PendingRenewals, Purchase, is_reversed, violations::ALREADY_REVERSED},
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct BatchReversal {
    /// Recorded in each ledger, and visible to the members.
    pub reason: Option<String>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct ReversedBatch {
    pub reversed_count: usize,
    /// The extensions that stay, since the pass pays for a booking on an added day, or now starts after today. Each can
    /// be reversed by itself.
    pub kept: Vec<KeptExtension>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct KeptExtension {
    pub adjustment_id: AdjustmentId,
    pub pass_id: PassId,
    pub member_id: PersonId,
    pub member_name: String,
}

/// Skips closed passes and reversed extensions, and fails with `already_reversed` if that leaves nothing.
pub async fn reverse_extension_batch(
    tx: &mut StudioTx,
    staff: Authorized<AdjustPass>,
    id: BatchId,
    request: &BatchReversal,
) -> Result<ReversedBatch> {
    let reason = validation::parse_note("reason", request.reason.as_deref())?;
    let LockedBatch { members, passes } = lock_batch(tx, id).await?;
    let purchases = Purchase::load_all(tx, passes).await?;
    let bookings = load_upcoming_bookings(tx, &members).await?;
    let (mut renewals, audit) = (PendingRenewals::load(tx, &members).await?, staff.actor().at(tx.now()));
    let members: HashMap<_, _> = members.iter().map(|member| (member.id, member)).collect();

    let mut batch = ReversedBatch { reversed_count: 0, kept: Vec::new() };
    for mut purchase in purchases {
        let is_target = |row: &&Adjustment| row.batch_id == Some(id) && !is_reversed(row, &purchase.adjustments);
        let Some(target) = purchase.adjustments.iter().find(is_target) else { continue };
        let (original, reversal) = (purchase.pass().clone(), draft_reversal(&purchase, target, audit));
        let member = members[&original.member_id];
        // `renewals` holds its own copy of a pass that has not started.
        if original.starts_on > tx.today()
            || cancels_booking(&original, &purchase.project(&reversal), &bookings, tx.calendar())
        {
            let (adjustment_id, member_name) = (target.id, member.name.clone());
            batch.kept.push(KeptExtension { adjustment_id, pass_id: original.id, member_id: member.id, member_name });
            continue;
        }
        purchase.append_with_entry(tx, reversal, AdjustmentEntry::new(LedgerKind::Reversal, reason.clone()), audit);
        renewals.move_following(tx, &original, purchase.pass.ends_on, AdjustmentKind::Reversal, audit);
        batch.reversed_count += 1;
    }
    if batch.reversed_count == 0 && batch.kept.is_empty() { Err(ALREADY_REVERSED.into()) } else { Ok(batch) }
}

struct LockedBatch {
    members: Vec<Locked<person::Model>>,
    /// The passes that are not closed. After a merge, these are the successors.
    passes: Vec<Locked<pass::Model>>,
}

async fn lock_batch(tx: &mut StudioTx, id: BatchId) -> Result<LockedBatch> {
    let extensions =
        tx.fetch_all(pass_adjustment::Entity::find().filter(pass_adjustment::Column::BatchId.eq(id))).await?;
    if extensions.is_empty() {
        return Err(Error::NotFound);
    }
    let purchase_ids: Vec<_> = extensions.iter().map(|extension| extension.purchase_id).collect();
    let open_passes = pass::Entity::find().filter(pass::Column::ClosedOn.is_null()).order_by_asc(pass::Column::Id);
    let unlocked_passes = tx.fetch_by_ids(open_passes.clone(), pass::Column::PurchaseId, purchase_ids.clone()).await?;
    let members = lock::members(tx, unlocked_passes.iter().map(|pass| pass.member_id).collect()).await?;
    let passes = tx.fetch_by_ids(open_passes, pass::Column::PurchaseId, purchase_ids).await?;
    // A merge that committed before the lock has moved a pass to a member who is not locked.
    let passes = Locked::cover_all(&members, passes).map_err(|_| Error::TransactionConflict)?;
    Ok(LockedBatch { members, passes })
}

async fn load_upcoming_bookings(tx: &mut StudioTx, members: &[Locked<person::Model>]) -> Result<Vec<Booking>> {
    let confirmed = booking::Entity::find().filter(booking::Column::Status.eq(BookingStatus::Confirmed));
    let upcoming = confirmed.filter(booking::Column::StartsAt.gt(tx.now()));
    tx.fetch_by_ids(upcoming, booking::Column::MemberId, members.iter().map(|member| member.id).collect()).await
}

/// Returns true if shortening the pass from `before` to `after` would cancel one of `bookings`.
fn cancels_booking(before: &pass::Model, after: &pass::Model, bookings: &[Booking], calendar: Calendar) -> bool {
    let change = ValidityChange { before, after, new_hold: None };
    bookings.iter().any(|booking| booking.pass_id == Some(before.id) && change.is_cancelling(booking, calendar))
}
