//! `member_summary` caches the table's rows, since computing all of them takes several lookups per member.
//!
//! No operation writes it. A read recomputes each member who has an audit event since the last refresh, or whose row has
//! expired, so a late refresh costs only time.

use sea_orm::Value;
use uuid::Uuid;

use crate::prelude::*;

/// An event's id is generated before its transaction commits. Every transaction is assumed to end within this time.
const COMMIT_DELAY: TimeDelta = TimeDelta::minutes(5);
/// Fewer stale rows are cheaper to recompute in each read than to store.
const MIN_STALE_COUNT: usize = 25;

/// The people whose rows a read must recompute.
#[derive(FromRow)]
pub(super) struct StaleRows {
    pub ids: Vec<Uuid>,
    refreshed_at: Option<Instant>,
}

impl StaleRows {
    /// A query of its own: as a subquery its size is overestimated, and the hash tables then cost more than the page.
    pub async fn load(tx: &mut StudioTx, now: Instant) -> Result<Self> {
        let query = sql!(concat!(include_str!("merged.sql"), include_str!("stale.sql")));
        let mut stale: Self = tx.query(query.bind(build_time_values(tx, now))).await?.into_single("stale members")?;
        stale.ids.sort_unstable();
        stale.ids.dedup();
        Ok(stale)
    }

    /// Returns true if the read should be followed by [`refresh_member_summaries`]. The events of the last
    /// `COMMIT_DELAY` stay stale, so an earlier second refresh would gain little.
    pub fn is_refresh_due(&self, now: Instant) -> bool {
        self.ids.len() >= MIN_STALE_COUNT && self.refreshed_at.is_none_or(|at| at + COMMIT_DELAY <= now)
    }
}

/// Returns $1 to $3 of `stale.sql` and `fresh.sql`: the studio, `now` and its local date.
pub(super) fn build_time_values(tx: &StudioTx, now: Instant) -> Vec<Value> {
    vec![tx.studio_id().into(), now.into(), tx.calendar().to_local_date(now).into()]
}

/// Stores the stale rows. It changes no result, so it needs no permission.
pub async fn refresh_member_summaries(tx: &mut StudioTx) -> Result<()> {
    store_summaries(tx, false).await
}

/// Recomputes every row, which repairs one that missed a transaction longer than `COMMIT_DELAY`.
pub(crate) async fn rebuild_member_summaries(tx: &mut StudioTx) -> Result<()> {
    store_summaries(tx, true).await
}

async fn store_summaries(tx: &mut StudioTx, is_rebuild: bool) -> Result<()> {
    // The row lock serializes refreshes. Nothing is locked after it but `member_summary`.
    let lock_refresh = sql!(
        "insert into member_summary_refresh as r (studio_id, refreshed_at) values ($1, $2)
         on conflict (studio_id) do update set event_id = case when not $3::boolean then r.event_id end"
    );
    tx.execute(lock_refresh.bind([tx.studio_id().into(), tx.now().into(), is_rebuild.into()])).await?;

    let now = tx.now();
    let mut values = build_time_values(tx, now);
    values.push(StaleRows::load(tx, now).await?.ids.into());
    let store_rows = sql!(concat!(include_str!("merged.sql"), include_str!("fresh.sql"), include_str!("refresh.sql")));
    tx.execute(store_rows.bind(values)).await?;
    // An event without an `actor_id`, such as a lapse, can be backdated, so its `at` does not bound the age of its id.
    let advance_watermark = sql!(
        "update member_summary_refresh set refreshed_at = $2, event_id = coalesce(
           (select id from history where studio_id = $1 and at <= $3 and actor_id is not null order by id desc limit 1),
           '00000000-0000-0000-0000-000000000000')
         where studio_id = $1"
    );
    tx.execute(advance_watermark.bind([tx.studio_id().into(), now.into(), (now - COMMIT_DELAY).into()])).await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refresh_is_due_for_many_stale_rows_once_per_commit_delay() {
        let now = Instant::default();
        let is_due =
            |count, refreshed_at| StaleRows { ids: vec![Uuid::nil(); count], refreshed_at }.is_refresh_due(now);
        assert!(is_due(MIN_STALE_COUNT, None) && is_due(MIN_STALE_COUNT, Some(now - COMMIT_DELAY)));
        assert!(!is_due(MIN_STALE_COUNT - 1, None) && !is_due(MIN_STALE_COUNT, Some(now)));
    }
}
