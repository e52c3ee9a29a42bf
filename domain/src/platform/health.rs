//! Service health, as aggregate counts. A job payload contains only ids, and its error is redacted.

use uuid::Uuid;

use super::{
    holiday_coverage::{HolidayCoverage, get_holiday_coverage},
    log::record_admin_action,
    operator::Operator,
    sign_in::delete_expired_sessions_and_attempts,
};
use crate::{
    kernel::{JobQueue, Studio, idempotency, jobs::requeue_job},
    notifications::STALL_THRESHOLD,
    prelude::*,
};

/// A worker is considered dead after this long, which is three missed heartbeats.
const HEARTBEAT_TIMEOUT: TimeDelta = TimeDelta::seconds(45);
const DEAD_WORKER_RETENTION: TimeDelta = TimeDelta::days(1);

#[derive(Clone, Debug, Serialize, Object)]
pub struct Health {
    pub lanes: Vec<LaneHealth>,
    /// The 50 most recently failed jobs.
    pub failing_jobs: Vec<FailingJob>,
    pub workers: Vec<WorkerHealth>,
    /// As reported by the worker with the most recent heartbeat.
    pub providers: Vec<ProviderHealth>,
    /// The last seven days, over all studios.
    pub deliveries: Vec<Deliveries>,
    /// Up to 50 studios whose text messages are more than two minutes late or blocked by a cap, grouped by cause.
    pub stalls: Vec<Stall>,
    pub holiday_coverage: HolidayCoverage,
}

#[derive(Clone, Debug, Serialize, Object, FromRow)]
pub struct LaneHealth {
    pub lane: String,
    /// The number of jobs that are due and not yet started.
    pub depth: i64,
    /// How long the oldest of them has waited.
    pub lag_seconds: i64,
}

#[derive(Clone, Debug, Serialize, Object, FromRow)]
pub struct FailingJob {
    pub id: Uuid,
    pub studio_id: StudioId,
    pub studio_slug: Option<String>,
    pub job: Option<String>,
    pub error: String,
    pub tries: i32,
    /// True if the job has exhausted its retries. Otherwise it is retried automatically.
    pub is_set_aside: bool,
    pub failed_at: Instant,
}

#[derive(Clone, Debug, Serialize, Object, FromRow)]
pub struct WorkerHealth {
    pub id: Uuid,
    pub version: String,
    pub started_at: Instant,
    pub seen_at: Instant,
    pub is_alive: bool,
    #[serde(skip)]
    #[oai(skip)]
    providers: serde_json::Value,
}

#[derive(Clone, Debug, Serialize, Deserialize, Object)]
pub struct ProviderHealth {
    pub name: String,
    /// In won. Null for a postpaid provider.
    pub balance: Option<i64>,
    /// Why the balance request failed.
    pub error: Option<String>,
}

#[derive(Clone, Debug, Serialize, Object, FromRow)]
pub struct Deliveries {
    pub day: NaiveDate,
    pub sent: i64,
    pub delivered: i64,
    pub undelivered: i64,
}

#[derive(Clone, Debug, Serialize, Object, FromRow)]
pub struct Stall {
    pub studio_id: StudioId,
    pub studio_slug: String,
    pub failure_code: Option<String>,
    pub texts: i64,
    pub since: Instant,
}

/// The status that a worker reports periodically.
pub struct Heartbeat {
    pub id: Uuid,
    pub version: &'static str,
    pub providers: Vec<ProviderHealth>,
}

pub async fn get_health(tx: &mut StudioTx, _: &Operator) -> Result<Health> {
    const FAILING_JOBS: &str =
        "select id, studio_id, studio_slug, job, error, tries, is_set_aside, failed_at from failing_jobs()";
    const STALLED_TEXTS: &str = "select studio_id, studio_slug, failure_code, texts, since from stalled_texts($1)";
    let (now, today) = (tx.now(), tx.today());
    let workers = list_workers(tx).await?;
    let providers = workers.first().map(|latest| serde_json::from_value(latest.providers.clone())).transpose()?;
    let week = [(today - TimeDelta::days(6)).into(), today.into()];
    Ok(Health {
        lanes: list_queue_health(tx).await?,
        failing_jobs: tx.query(sql!(FAILING_JOBS).bind([])).await?,
        holiday_coverage: get_holiday_coverage(tx).await?,
        workers,
        providers: providers.unwrap_or_default(),
        deliveries: tx
            .query(sql!("select day, sent, delivered, undelivered from deliveries($1, $2)").bind(week))
            .await?,
        stalls: tx.query(sql!(STALLED_TEXTS).bind([(now - STALL_THRESHOLD).into()])).await?,
    })
}

pub async fn list_queue_health(tx: &mut StudioTx) -> Result<Vec<LaneHealth>> {
    tx.query(
        sql!("select lane, depth, lag_seconds from lane_depths($1, $2)")
            .bind([JobQueue::list_names().into(), tx.now().into()]),
    )
    .await
}

/// Returns the workers that have not shut down gracefully, most recent heartbeat first.
pub async fn list_workers(tx: &mut StudioTx) -> Result<Vec<WorkerHealth>> {
    let query = sql!(
        "select id, version, started_at, seen_at, providers, seen_at > $2 as is_alive
        from worker where studio_id = $1 order by seen_at desc"
    );
    tx.query(query.bind([tx.studio_id().into(), (tx.now() - HEARTBEAT_TIMEOUT).into()])).await
}

/// Makes a failing job due now.
pub async fn retry_job(tx: &mut StudioTx, operator: &Operator, (studio_id, id): (StudioId, Uuid)) -> Result<()> {
    tx.with_tenant(&Studio::placeholder(studio_id), async |tx| requeue_job(tx, id).await).await?;
    record_admin_action(tx, Some(operator), AdminAction::JobRetried, None, Some(id.to_string()));
    Ok(())
}

/// Records a worker's heartbeat, and runs the platform's own maintenance.
pub async fn record_heartbeat(tx: &mut StudioTx, heartbeat: &Heartbeat) -> Result<()> {
    let (now, providers) = (tx.now(), serde_json::to_value(&heartbeat.providers)?);
    let retention_cutoff = now - DEAD_WORKER_RETENTION;
    let upsert = sql!(
        "with stale as (delete from worker where studio_id = $1 and id <> $2 and seen_at < $6)
         insert into worker values ($1, $2, $3, $4, $4, $5)
         on conflict (studio_id, id) do update set seen_at = $4, providers = $5"
    )
    .bind([
        tx.studio_id().into(),
        heartbeat.id.into(),
        heartbeat.version.into(),
        now.into(),
        providers.into(),
        retention_cutoff.into(),
    ]);
    tx.execute(upsert).await?;
    delete_expired_sessions_and_attempts(tx).await?;
    idempotency::delete_expired_idempotency_keys(tx).await
}

/// Deletes the row of worker `id` on graceful shutdown.
pub async fn deregister_worker(tx: &mut StudioTx, id: Uuid) -> Result<()> {
    tx.execute(sql!("delete from worker where studio_id = $1 and id = $2").bind([tx.studio_id().into(), id.into()]))
        .await
}
