//! Polls the job queues, with a concurrency limit for each.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use binjari_config::Site;
use binjari_domain::kernel::{Database, JobQueue, jobs};
use binjari_templates::Templates;
use futures_util::future::join_all;
use prometheus_client::registry::Registry;
use strum::IntoEnumIterator;
use tokio::{sync::Semaphore, time::sleep};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use uuid::Uuid;

use crate::{
    context::WorkerContext,
    executor::execute_job,
    fang_adapter::JobStore,
    heartbeat,
    metrics::Metrics,
    periodic_tasks::run_periodic_tasks,
    providers::ProviderChain,
    sms,
    supervision::{log_failure, with_timeout},
};

const MAX_CONCURRENT_JOBS_PER_QUEUE: usize = 4;
const POLL_INTERVAL: Duration = Duration::from_millis(100);
const ERROR_BACKOFF: Duration = Duration::from_secs(1);
/// For claiming a job, and for storing its result.
const STORE_TIMEOUT: Duration = Duration::from_secs(30);

/// Stateless, so any number of workers can run concurrently and any can be killed.
#[derive(Clone)]
pub struct Worker {
    context: Arc<WorkerContext>,
    store: Arc<JobStore>,
}

impl Worker {
    pub fn new(db: Database, site: Site, templates: Arc<Templates>, providers: ProviderChain) -> Self {
        let store = JobStore::new(db.clone());
        let context =
            WorkerContext { db, site, templates, providers, metrics: Metrics::default(), worker_id: Uuid::new_v4() };
        Self { context: Arc::new(context), store: Arc::new(store) }
    }

    pub fn metrics(&self) -> Registry {
        self.context.metrics.build_registry()
    }

    /// Runs until `shutdown` resolves, then waits for in-flight jobs.
    pub async fn run_until(&self, shutdown: impl Future<Output = ()>) {
        let (cancellation, tracker) = (CancellationToken::new(), TaskTracker::new());
        tokio::join!(
            async {
                shutdown.await;
                cancellation.cancel();
            },
            cancellation.run_until_cancelled(run_periodic_tasks(&self.context)),
            join_all(JobQueue::iter().map(|queue| self.poll_queue(queue, &tracker, &cancellation))),
        );
        tracker.close();
        tracker.wait().await;
        log_failure("deregister the worker", heartbeat::deregister_worker(&self.context).await);
    }

    /// Returns once all due and running jobs, and the jobs that they enqueue, have run.
    pub async fn drain(&self) -> Result<()> {
        sms::check_deliveries(&self.context).await?;
        while jobs::has_outstanding_jobs(&self.context.db).await? {
            let mut has_claimed_job = false;
            for queue in JobQueue::iter() {
                while let Some(job) = self.store.claim_job(queue).await? {
                    execute_job(&self.context, &self.store, &job).await?;
                    has_claimed_job = true;
                }
            }
            if !has_claimed_job {
                sleep(POLL_INTERVAL / 10).await;
            }
        }
        Ok(())
    }

    async fn poll_queue(&self, queue: JobQueue, tracker: &TaskTracker, cancellation: &CancellationToken) {
        let semaphore = Arc::new(Semaphore::new(MAX_CONCURRENT_JOBS_PER_QUEUE));
        // A claim is never cancelled: its job would be blocked until the orphaned lease expired.
        while let Some(Ok(permit)) = cancellation.run_until_cancelled(semaphore.clone().acquire_owned()).await {
            match with_timeout(STORE_TIMEOUT, self.store.claim_job(queue)).await {
                Ok(Some(job)) => {
                    let Self { context, store } = self.clone();
                    tracker.spawn(async move {
                        // If this fails, the job runs again when its lease expires.
                        let result =
                            with_timeout(queue.job_timeout() + STORE_TIMEOUT, execute_job(&context, &store, &job));
                        log_failure("store a job's result", result.await);
                        drop(permit);
                    });
                }
                Ok(None) => sleep(POLL_INTERVAL).await,
                Err(error) => {
                    log_failure("claim a job", Err(error));
                    sleep(ERROR_BACKOFF).await;
                }
            }
        }
    }
}
