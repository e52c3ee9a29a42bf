//! Adding days to a pass.

use pass::{Column, Entity};
use sea_orm::Select;

use super::context::{PassChange, lock_pass};
use crate::{
    passes::{Adjustment, AdjustmentEntry, LockedPurchase, PendingRenewals, Purchase},
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct PassExtension {
    /// 1 to 366.
    pub days: i32,
    /// Recorded in the ledger, and visible to the member.
    pub reason: String,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct Extended {
    pub passes: usize,
}

/// Extends a pass's `ends_on`, even if the pass has expired.
pub async fn extend_pass(
    tx: &mut StudioTx,
    staff: Authorized<AdjustPass>,
    id: PassId,
    request: &PassExtension,
) -> Result<PassChange> {
    let (extension, locked) = (request.validate()?, lock_pass(tx, id).await?);
    let audit = staff.actor().at(tx.now());
    let (adjustment, entry) = extension.draft_records(&locked.purchase, audit);
    locked.apply_adjustment(tx, adjustment, entry, false, audit).await
}

/// Extends every pass that has started and not yet ended.
pub async fn extend_all_passes(
    tx: &mut StudioTx,
    staff: Authorized<AdjustPass>,
    request: &PassExtension,
) -> Result<Extended> {
    let extension = request.validate()?;
    let member_ids = tx.fetch_all(select_current_passes(tx)).await?.iter().map(|pass| pass.member_id).collect();
    let members = lock::members(tx, member_ids).await?;
    let audit = staff.actor().at(tx.now());
    Ok(Extended { passes: extend_current_passes(tx, &members, &extension, None, audit).await?.len() })
}

/// A pass as it was before an extension, and its new last day.
pub(super) struct AppliedExtension {
    pub original: pass::Model,
    pub ends_on: NaiveDate,
}

/// Applies the validated `extension` to each pass of `members` that has started and not yet ended.
pub(super) async fn extend_current_passes(
    tx: &mut StudioTx,
    members: &[Locked<person::Model>],
    extension: &PassExtension,
    batch_id: Option<BatchId>,
    audit: AuditContext,
) -> Result<Vec<AppliedExtension>> {
    let member_ids = members.iter().map(|member| member.id).collect();
    let passes =
        tx.fetch_by_ids(select_current_passes(tx).order_by_asc(Column::Id), Column::MemberId, member_ids).await?;
    let purchases = Purchase::load_all(tx, Locked::cover_all(members, passes)?).await?;
    let mut renewals = PendingRenewals::load(tx, members).await?;

    let extend_purchase = |mut purchase: LockedPurchase| {
        let (original, (adjustment, entry)) = (purchase.pass().clone(), extension.draft_records(&purchase, audit));
        purchase.append_with_entry(tx, Adjustment { batch_id, ..adjustment }, entry, audit);
        renewals.move_following(tx, &original, purchase.pass.ends_on, AdjustmentKind::Extension, audit);
        AppliedExtension { original, ends_on: purchase.pass.ends_on }
    };
    Ok(purchases.into_iter().map(extend_purchase).collect())
}

fn select_current_passes(tx: &StudioTx) -> Select<Entity> {
    let today = tx.today();
    Entity::find()
        .filter(Column::StartsOn.lte(today))
        .filter(Column::EndsOn.gte(today))
        .filter(Column::ClosedOn.is_null())
}

impl PassExtension {
    pub(super) fn validate(&self) -> Result<Self> {
        Ok(Self {
            days: validation::check_range("days", self.days, 1..=366)?,
            reason: validation::parse_reason(&self.reason)?,
        })
    }

    fn draft_records(&self, purchase: &LockedPurchase, audit: AuditContext) -> (Adjustment, AdjustmentEntry) {
        let adjustment = Adjustment { days: self.days, ..purchase.draft_adjustment(AdjustmentKind::Extension, audit) };
        (adjustment, AdjustmentEntry::new(LedgerKind::Extension, Some(self.reason.clone())))
    }
}
