//! Operations on the job table. One statement claims a job and leases it, so two workers cannot claim the same job.

use std::time::Duration;

use binjari_db::{EmptyRow, sql};
use binjari_entity::*;
use chrono::TimeDelta;
use postgres_from_row::FromRow;
use sea_orm::Value;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::kernel::{
    database::Database,
    error::{Error, Result},
    job_kinds::JobQueue,
    studio::Studio,
    studio_lookup::{list_studio_ids, query_studio_ids},
    transaction::StudioTx,
};

/// Added to the job's timeout, so that the worker can store the result before the lease expires.
const LEASE_MARGIN: Duration = Duration::from_secs(5);

/// One claim of a job. Once the lease has expired and the job is reclaimed, `fencing_token` matches no row.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, FromRow)]
pub struct Lease {
    pub studio_id: StudioId,
    pub id: Uuid,
    pub fencing_token: i32,
}

#[derive(Clone, Debug, FromRow)]
pub struct ClaimedJob {
    #[from_row(flatten)]
    pub lease: Lease,
    /// A serialized [`Job`](crate::kernel::Job). It is not parsed here, so that a malformed job can be marked as failed.
    pub metadata: serde_json::Value,
    pub task_type: String,
    pub retries: i32,
    pub scheduled_at: Instant,
    pub created_at: Instant,
    pub updated_at: Instant,
}

/// Deletes the job, so that the table does not grow with finished jobs.
pub async fn finish_job(db: &Database, lease: Lease) -> Result<()> {
    let values = [lease.studio_id.into(), lease.id.into(), lease.fencing_token.into()];
    db.query_cross_tenant::<EmptyRow>(sql!("select finish_job($1, $2, $3)").bind(values)).await.map(drop)
}

pub async fn retry_job(db: &Database, lease: Lease, delay: TimeDelta, error: &str) -> Result<()> {
    let now = db.clock().now();
    let update = sql!(
        "update fang_tasks
        set state = 'retried', retries = retries + 1, error_message = $4, updated_at = $5, scheduled_at = $6
        where studio_id = $1 and id = $2 and fencing_token = $3"
    );
    let values = vec![lease.id.into(), lease.fencing_token.into(), error.into(), now.into(), (now + delay).into()];
    execute_in_studio(db, lease.studio_id, update, values).await
}

/// Stops retrying a job, and keeps its row for the operator. If the work is still overdue, the sweep enqueues a new job.
pub async fn fail_job(db: &Database, lease: Lease, error: &str) -> Result<()> {
    let update = sql!(
        "update fang_tasks set state = 'failed', error_message = $4, updated_at = $5
        where studio_id = $1 and id = $2 and fencing_token = $3"
    );
    let values = vec![lease.id.into(), lease.fencing_token.into(), error.into(), db.clock().now().into()];
    execute_in_studio(db, lease.studio_id, update, values).await
}

/// Makes every claimed job due now. Call it only if no other worker is running.
pub async fn release_leases(db: &Database) -> Result<()> {
    let release =
        sql!("update fang_tasks set state = 'new', scheduled_at = $2 where studio_id = $1 and state = 'in_progress'");
    for studio_id in list_studio_ids(db).await? {
        execute_in_studio(db, studio_id, release, vec![db.clock().now().into()]).await?;
    }
    Ok(())
}

/// Returns true if any job is running or due.
pub async fn has_outstanding_jobs(db: &Database) -> Result<bool> {
    #[derive(FromRow)]
    struct Outstanding {
        any: bool,
    }
    let call = sql!("select has_outstanding_jobs($1) as any").bind([db.clock().now().into()]);
    Ok(db.query_cross_tenant::<Outstanding>(call).await?.iter().any(|outstanding| outstanding.any))
}

/// Makes a failed or retried job due now. A failed job gets a unique `uniq_hash`, since the sweep may have enqueued
/// another job with its old one.
pub(crate) async fn requeue_job(tx: &mut StudioTx, id: Uuid) -> Result<()> {
    let update = sql!(
        "update fang_tasks set state = 'new', scheduled_at = $3,
           uniq_hash = case state when 'failed' then id::text else uniq_hash end
         where studio_id = $1 and id = $2 and state in ('failed', 'retried')
         returning id"
    )
    .bind([tx.studio_id().into(), id.into(), tx.now().into()]);
    tx.query::<EmptyRow>(update).await?.pop().map(drop).ok_or(Error::NotFound)
}

/// Ordered by each studio's earliest due job in `queue`.
pub(super) async fn list_studios_with_due_jobs(db: &Database, queue: JobQueue) -> Result<Vec<StudioId>> {
    let call = sql!("select studio_id from studios_due($1, $2)").bind([queue.name().into(), db.clock().now().into()]);
    query_studio_ids(db, call).await
}

pub(super) async fn claim_job(db: &Database, studio_id: StudioId, queue: JobQueue) -> Result<Option<ClaimedJob>> {
    let now = db.clock().now();
    let call = sql!(
        "select studio_id, id, fencing_token, metadata, task_type, retries, scheduled_at, created_at, updated_at
        from claim_job($1, $2, $3, $4)"
    )
    .bind([studio_id.into(), queue.name().into(), now.into(), (now + queue.job_timeout() + LEASE_MARGIN).into()]);
    Ok(db.query_cross_tenant(call).await?.pop())
}

/// Runs `query` in its own transaction, with `studio_id` as `$1` and `values` from `$2`.
async fn execute_in_studio(
    db: &Database,
    studio_id: StudioId,
    query: &binjari_db::Sql,
    values: Vec<Value>,
) -> Result<()> {
    let statement = query.bind([studio_id.into()].into_iter().chain(values));
    db.transact(&Studio::placeholder(studio_id), async move |tx| tx.execute(statement).await).await
}
