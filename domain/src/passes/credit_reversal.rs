//! Ensures that a use returned by the studio is on a pass that remains valid long enough to spend it.

use super::{
    issue::insert_pass,
    ledger::{Posting, post_ledger_entry},
    purchase::{LockedPurchase, Purchase},
    selection::has_remaining_uses,
    validity::{Adjustment, is_reversed, subtract_dates},
};
use crate::prelude::*;

/// Posts a use returned from the lesson at `lesson_starts_at`. Returns the id of the pass that is credited.
///
/// A refund counted that use as spent and closed the pass permanently, so a refunded pass's use becomes a make-up pass.
pub(crate) fn return_use(
    tx: &mut StudioTx,
    pass: &mut Locked<pass::Model>,
    posting: Posting,
    lesson_starts_at: Instant,
    audit: AuditContext,
) -> PassId {
    post_ledger_entry(tx, pass, posting, audit);
    let uses = pass.balance;
    if pass.refund.is_none() || uses == 0 {
        return pass.id;
    }
    post_ledger_entry(tx, pass, Posting::new(LedgerKind::MakeUp, -uses), audit);
    let (id, guaranteed_days) = (PassId::generate(), TimeDelta::days(tx.settings().cancelled_class_days.into()));
    let make_up = pass::Model {
        id,
        purchase_id: id,
        total: Some(uses),
        is_total_known: true,
        balance: 0,
        entries: 0,
        starts_on: tx.calendar().to_local_date(audit.at),
        ends_on: pass.ends_on.max(tx.calendar().to_local_date(lesson_starts_at.max(audit.at)) + guaranteed_days),
        is_renewable: false,
        price: None,
        holds: pass::Holds::default(),
        closed_on: None,
        refund: None,
        ..pass::Model::clone(pass)
    };
    insert_pass(tx, make_up, Posting::new(LedgerKind::MakeUp, uses), audit).id
}

/// Extends the passes that paid for a cancelled lesson to at least `cancelled_class_days` open days after it.
///
/// Call it after the uses are returned. It reloads the passes, so the caller's copy keeps a stale `ends_on`.
pub(crate) async fn extend_for_cancelled_lesson(
    tx: &mut StudioTx,
    members: &[Locked<impl MemberRow>],
    pass_ids: Vec<PassId>,
    lesson_starts_at: Instant,
    audit: AuditContext,
) -> Result<()> {
    let passes = tx.fetch_by_ids(pass::Entity::find(), pass::Column::Id, pass_ids).await?;
    guarantee_after_lesson(tx, Locked::cover_all(members, passes)?, lesson_starts_at, audit).await
}

/// [`extend_for_cancelled_lesson`] for a waived or corrected charge, which returns nothing to an unlimited pass.
pub(crate) async fn extend_for_returned_use(
    tx: &mut StudioTx,
    members: &[Locked<impl MemberRow>],
    pass_id: PassId,
    lesson_starts_at: Instant,
    audit: AuditContext,
) -> Result<()> {
    let pass = tx.get_optional(pass::Entity, Some(pass_id)).await?.filter(|pass| pass.total.is_some());
    guarantee_after_lesson(tx, Locked::cover_all(members, Vec::from_iter(pass))?, lesson_starts_at, audit).await
}

/// Recalculates the open days of each guarantee that overlaps `dates`. The closure must already be stored.
pub(crate) async fn extend_for_closure(tx: &mut StudioTx, dates: DateRange, audit: AuditContext) -> Result<()> {
    #[derive(FromRow)]
    struct GuaranteedPassRow {
        id: PassId,
        member_id: PersonId,
    }
    let query = sql!(
        "select p.id, p.member_id from pass_adjustment a join pass p on p.studio_id = $1 and p.purchase_id = a.purchase_id
         where a.studio_id = $1 and a.kind = 'returned_use' and a.ends_on >= $2 and a.starts_on <= $3 and p.closed_on is null"
    )
    .bind([tx.studio_id().into(), dates.from.into(), dates.through.into()]);
    let rows: Vec<GuaranteedPassRow> = tx.query(query).await?;
    let members = lock::members(tx, rows.iter().map(|row| row.member_id).collect()).await?;
    let ids = rows.iter().map(|row| row.id).collect();
    let mut passes = tx.fetch_by_ids(pass::Entity::find(), pass::Column::Id, ids).await?;
    passes.retain(has_remaining_uses);

    let mut recounts = Vec::new();
    for purchase in Purchase::load_all(tx, Locked::cover_all(&members, passes)?).await? {
        let overlapping =
            list_guarantees(&purchase).filter(|window| window.from <= dates.through && dates.from <= window.through);
        // A guarantee that starts later never ends earlier.
        let latest_start = overlapping.map(|window| window.from).max();
        recounts.extend(latest_start.map(|from| (from, purchase)));
    }
    let Some(earliest_start) = recounts.iter().map(|(from, _)| *from).min() else { return Ok(()) };
    let closures = load_closures(tx, earliest_start).await?;
    for (from, mut purchase) in recounts {
        append_guarantee(tx, &mut purchase, from, &closures, audit);
    }
    Ok(())
}

async fn guarantee_after_lesson(
    tx: &mut StudioTx,
    mut passes: Vec<Locked<pass::Model>>,
    lesson_starts_at: Instant,
    audit: AuditContext,
) -> Result<()> {
    passes.retain(|pass| pass.closed_on.is_none());
    if passes.is_empty() {
        return Ok(());
    }
    let from = tx.calendar().to_local_date(lesson_starts_at.max(audit.at)) + TimeDelta::days(1);
    let closures = load_closures(tx, from).await?;
    for mut purchase in Purchase::load_all(tx, passes).await? {
        append_guarantee(tx, &mut purchase, from, &closures, audit);
    }
    Ok(())
}

/// The guarantee is stored even if the pass already ends later, so that a reversal cannot shorten the pass below it.
fn append_guarantee(
    tx: &mut StudioTx,
    purchase: &mut LockedPurchase,
    from: NaiveDate,
    closures: &[DateRange],
    audit: AuditContext,
) {
    let pass = &purchase.pass;
    let is_open = |day: &NaiveDate| {
        pass.starts_on <= *day && !pass.holds.contains(*day) && !closures.iter().any(|dates| dates.contains(*day))
    };
    let open_days = from.iter_days().filter(is_open).take(tx.settings().cancelled_class_days.unsigned_abs() as usize);
    let window = DateRange { from, through: open_days.last().unwrap_or(from - TimeDelta::days(1)) };
    if list_guarantees(purchase).any(|stored| stored == window) {
        return;
    }
    let guarantee = purchase.draft_adjustment(AdjustmentKind::ReturnedUse, audit).with_dates(window);
    let days = subtract_dates(purchase.project(&guarantee).ends_on, pass.ends_on).max(0);
    purchase.append(tx, Adjustment { days, ..guarantee });
    if days > 0 {
        audit_log::record_event(tx, Event::PassExtended, &purchase.pass, audit);
    }
}

fn list_guarantees(Purchase { adjustments, .. }: &LockedPurchase) -> impl Iterator<Item = DateRange> {
    adjustments
        .iter()
        .filter(|adjustment| adjustment.kind == AdjustmentKind::ReturnedUse && !is_reversed(adjustment, adjustments))
        .filter_map(Adjustment::dates)
}

async fn load_closures(tx: &mut StudioTx, from: NaiveDate) -> Result<Vec<DateRange>> {
    let active_closures = closure::Entity::find().filter(closure::Column::IsLifted.eq(false));
    Ok(tx
        .fetch_all(active_closures.filter(closure::Column::EndsOn.gte(from)))
        .await?
        .iter()
        .map(closure::Model::dates)
        .collect())
}
