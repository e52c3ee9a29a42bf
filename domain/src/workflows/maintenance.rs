//! A studio's daily maintenance, and its deletion at the end of the grace period.

use std::sync::Arc;

use chrono::NaiveTime;

use super::privacy::erase_expired_notes;
use crate::{
    billing::{issue_due_statements, issue_final_statements},
    booking::reminders::schedule_daily_reminders,
    identity::sign_in::{delete_expired_codes, delete_expired_sessions},
    kernel::{Database, Job, Studio, Suspension, idempotency},
    prelude::*,
    queries::member_table::rebuild_member_summaries,
};

const FAILED_JOB_RETENTION: TimeDelta = TimeDelta::days(30);
const MAINTENANCE_START: TimeDelta = TimeDelta::hours(3);
const MAX_JITTER_SECONDS: u128 = 2 * 60 * 60;

/// Deletes expired rows, rebuilds the member table's cache and issues the monthly statement, or purges the studio if `delete_at` has passed.
pub async fn run_maintenance(db: &Database, studio: &Arc<Studio>) -> Result<()> {
    #[derive(FromRow)]
    struct PurgeResult {
        has_more: bool,
    }
    let mut has_more = db.transact(studio, async |tx| run_daily_tasks(tx).await).await?;
    // One table per transaction. Otherwise the foreign key checks on a parent would repeatedly scan dead child rows.
    while has_more {
        let purge = sql!("select purge_studio($1) as has_more").bind([db.clock().now().into()]);
        let purged: Vec<PurgeResult> = db.transact(studio, async move |tx| tx.query(purge).await).await?;
        has_more = purged.iter().any(|purged| purged.has_more);
    }
    Ok(())
}

/// Returns whether the studio is to be deleted now.
async fn run_daily_tasks(tx: &mut StudioTx) -> Result<bool> {
    let mut studio = lock::studio(tx).await?;
    let now = tx.now();
    if Suspension::from_model(&studio).is_deleted(now) {
        return issue_final_statements(tx, &studio).await.map(|()| true);
    }
    issue_due_statements(tx, &studio).await?;
    delete_expired_codes(tx).await?;
    delete_expired_sessions(tx).await?;
    idempotency::delete_expired_idempotency_keys(tx).await?;
    erase_expired_notes(tx).await?;
    rebuild_member_summaries(tx).await?;
    schedule_daily_reminders(tx, &tx.settings().clone()).await?;
    let delete_failed_jobs =
        sql!("delete from fang_tasks where studio_id = $1 and state = 'failed' and updated_at < $2")
            .bind([tx.studio_id().into(), (now - FAILED_JOB_RETENTION).into()]);
    tx.execute(delete_failed_jobs).await?;

    let maintenance_at = schedule_next_maintenance(tx, studio.delete_at);
    tx.update(&mut studio, |studio| studio.tidy_at = maintenance_at);
    Ok(false)
}

/// Schedules the next run for early tomorrow, or `delete_at` if earlier. A per-studio jitter spreads the load.
pub(crate) fn schedule_next_maintenance(tx: &mut StudioTx, delete_at: Option<Instant>) -> Instant {
    let jitter = TimeDelta::seconds((tx.studio_id().0.as_u128() % MAX_JITTER_SECONDS) as i64);
    let tomorrow = tx.today() + TimeDelta::days(1);
    let daily_run_at = tx.calendar().to_instant(tomorrow, NaiveTime::MIN + MAINTENANCE_START + jitter);
    let at = delete_at.map_or(daily_run_at, |delete_at| delete_at.min(daily_run_at));
    tx.enqueue_job(Job::RunMaintenance(tx.studio_id()).schedule_at(at));
    at
}
