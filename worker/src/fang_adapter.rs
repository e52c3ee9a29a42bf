//! The only module that names fang. A claimed job is a fang `Task`, and is dispatched through `AsyncRunnable`.
//!
//! fang's own queue claims a job in two statements, so that two workers can both run it, and it never reclaims a dead
//! worker's job. [`JobStore`] implements fang's queue trait over the domain's atomic, leased claims instead.

use std::{collections::HashMap, fmt::Display, sync::Arc};

use anyhow::Result;
use async_trait::async_trait;
use binjari_config::redact_message;
use binjari_domain::kernel::{
    Database, Job, JobQueue,
    jobs::{self, ClaimedJob, Lease, RoundRobinScheduler},
};
use binjari_entity::StudioId;
use chrono::TimeDelta;
use fang::{AsyncQueueError, AsyncQueueable, AsyncRunnable, FangError, FangTaskState, Task};
use serde::{Deserialize, Serialize, de::Error};
use serde_json::json;
use strum::IntoEnumIterator;
use tokio::sync::Mutex;
use uuid::Uuid;

use crate::{context::WorkerContext, handlers::handle_job};

pub(crate) struct JobStore {
    db: Database,
    schedulers: HashMap<JobQueue, Mutex<RoundRobinScheduler>>,
}

impl JobStore {
    pub fn new(db: Database) -> Self {
        let schedulers = JobQueue::iter().map(|queue| (queue, RoundRobinScheduler::new(queue).into())).collect();
        Self { db, schedulers }
    }

    pub async fn claim_job(&self, queue: JobQueue) -> Result<Option<LeasedJob>> {
        let Some(task) = self.fetch_and_touch_task(Some(queue.name().into())).await? else { return Ok(None) };
        Ok(Some(LeasedJob { queue, lease: get_lease(&task)?, task }))
    }

    pub async fn finish_job(&self, job: &LeasedJob) -> Result<()> {
        Ok(self.update_task_state(&job.task, FangTaskState::Finished).await.map(drop)?)
    }

    pub async fn retry_job(&self, job: &LeasedJob, backoff_seconds: u32, error: &str) -> Result<()> {
        Ok(self.schedule_retry(&job.task, backoff_seconds, error).await.map(drop)?)
    }

    pub async fn fail_job(&self, job: &LeasedJob, error: &str) -> Result<()> {
        Ok(self.fail_task(&job.task, error).await.map(drop)?)
    }
}

/// A job that this worker has claimed. Its payload may be malformed.
pub(crate) struct LeasedJob {
    pub queue: JobQueue,
    pub lease: Lease,
    task: Task,
}

impl LeasedJob {
    pub fn retry_count(&self) -> u32 {
        self.task.retries.unsigned_abs()
    }

    /// The stored name of the job's kind, even if the kind is unknown.
    pub fn kind_name(&self) -> Option<&str> {
        self.task.metadata["job"]["job"].as_str()
    }

    pub fn resolve_handler(&self) -> serde_json::Result<JobHandler> {
        serde_json::from_value(self.task.metadata.clone()).map(JobHandler)
    }
}

pub(crate) struct JobHandler(Box<dyn AsyncRunnable>);

impl JobHandler {
    /// The error message is redacted, so it can be stored and logged.
    pub async fn run(&self, context: &Arc<WorkerContext>, store: &JobStore) -> Result<(), String> {
        WORKER_CONTEXT.scope(context.clone(), self.0.run(store)).await.map_err(|error| error.description)
    }

    pub fn get_backoff_seconds(&self, retry_count: u32) -> u32 {
        self.0.backoff(retry_count)
    }
}

tokio::task_local! {
    /// A task-local, because fang passes only the queue to a job.
    static WORKER_CONTEXT: Arc<WorkerContext>;
}

#[derive(Serialize, Deserialize)]
struct StudioJob {
    studio_id: StudioId,
    job: Job,
}

#[typetag::serde]
#[async_trait]
impl AsyncRunnable for StudioJob {
    async fn run(&self, _: &dyn AsyncQueueable) -> Result<(), FangError> {
        let result = handle_job(&WORKER_CONTEXT.get(), self.studio_id, self.job).await;
        result.map_err(|error| FangError { description: redact_message(&format!("{error:#}")) })
    }

    fn backoff(&self, retry_count: u32) -> u32 {
        self.job.get_backoff_seconds(retry_count)
    }
}

type QueueResult<T> = Result<T, AsyncQueueError>;

#[async_trait]
impl AsyncQueueable for JobStore {
    async fn fetch_and_touch_task(&self, queue_name: Option<String>) -> QueueResult<Option<Task>> {
        let queue: JobQueue = queue_name.unwrap_or_default().parse().map_err(to_queue_error)?;
        let claimed = self.schedulers[&queue].lock().await.claim(&self.db).await.map_err(to_queue_error)?;
        Ok(claimed.map(build_task))
    }

    async fn update_task_state(&self, task: &Task, state: FangTaskState) -> QueueResult<Task> {
        if state != FangTaskState::Finished {
            return reject_unsupported();
        }
        jobs::finish_job(&self.db, get_lease(task)?).await.map_err(to_queue_error)?;
        Ok(Task { state, ..task.clone() })
    }

    async fn fail_task(&self, task: &Task, message: &str) -> QueueResult<Task> {
        jobs::fail_job(&self.db, get_lease(task)?, message).await.map_err(to_queue_error)?;
        Ok(Task { state: FangTaskState::Failed, ..task.clone() })
    }

    async fn schedule_retry(&self, task: &Task, backoff_seconds: u32, message: &str) -> QueueResult<Task> {
        let delay = TimeDelta::seconds(backoff_seconds.into());
        jobs::retry_job(&self.db, get_lease(task)?, delay, message).await.map_err(to_queue_error)?;
        Ok(Task { state: FangTaskState::Retried, retries: task.retries + 1, ..task.clone() })
    }

    async fn insert_task(&self, _: &dyn AsyncRunnable) -> QueueResult<Task> {
        reject_unsupported()
    }

    async fn schedule_task(&self, _: &dyn AsyncRunnable) -> QueueResult<Task> {
        reject_unsupported()
    }

    async fn find_task_by_id(&self, _: &Uuid) -> QueueResult<Task> {
        reject_unsupported()
    }

    async fn remove_task(&self, _: &Uuid) -> QueueResult<u64> {
        reject_unsupported()
    }

    async fn remove_task_by_metadata(&self, _: &dyn AsyncRunnable) -> QueueResult<u64> {
        reject_unsupported()
    }

    async fn remove_tasks_type(&self, _: &str) -> QueueResult<u64> {
        reject_unsupported()
    }

    async fn remove_all_tasks(&self) -> QueueResult<u64> {
        reject_unsupported()
    }

    async fn remove_all_scheduled_tasks(&self) -> QueueResult<u64> {
        reject_unsupported()
    }
}

/// `metadata` deserializes as a [`StudioJob`]. It also contains the lease, for which `Task` has no field.
fn build_task(claimed: ClaimedJob) -> Task {
    let ClaimedJob { lease, metadata, task_type, retries, scheduled_at, created_at, updated_at } = claimed;
    Task {
        id: lease.id,
        metadata: json!({ "type": "StudioJob", "studio_id": lease.studio_id, "job": metadata, "lease": lease }),
        error_message: None,
        state: FangTaskState::InProgress,
        task_type,
        uniq_hash: None,
        retries,
        scheduled_at,
        created_at,
        updated_at,
    }
}

fn get_lease(task: &Task) -> QueueResult<Lease> {
    Ok(Lease::deserialize(&task.metadata["lease"])?)
}

/// `AsyncQueueError` has no variant for a custom message, so this wraps `cause` in its JSON error variant.
fn to_queue_error(cause: impl Display) -> AsyncQueueError {
    serde_json::Error::custom(cause).into()
}

fn reject_unsupported<T>() -> QueueResult<T> {
    Err(to_queue_error("unsupported: domain operations enqueue jobs, and only the lease holder updates them"))
}
