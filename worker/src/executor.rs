//! Runs one claimed job, and stores its result.

use std::{panic::AssertUnwindSafe, sync::Arc};

use anyhow::Result;
use binjari_config::redact_message;
use binjari_domain::kernel::load_studio;
use futures_util::FutureExt;
use tokio::time::timeout;

use crate::{
    context::WorkerContext,
    fang_adapter::{JobStore, LeasedJob},
};

/// A job that keeps failing is retried once a minute, and reported once an hour.
const RETRIES_PER_REPORT: u32 = 60;

/// Returns an error only if the result cannot be stored. A job that fails, panics or times out is retried.
pub(crate) async fn execute_job(context: &Arc<WorkerContext>, store: &JobStore, job: &LeasedJob) -> Result<()> {
    let (queue_name, job_timeout) = (job.queue.name(), job.queue.job_timeout());
    let handler = match job.resolve_handler() {
        Ok(handler) => handler,
        Err(error) => {
            let error = redact_message(&format!("cannot read the job: {error}"));
            report_failure(context, job, &error).await;
            context.metrics.count_job(queue_name, "set_aside");
            return store.fail_job(job, &error).await;
        }
    };

    let error = match timeout(job_timeout, AssertUnwindSafe(handler.run(context, store)).catch_unwind()).await {
        Ok(Ok(Ok(()))) => {
            context.metrics.count_job(queue_name, "done");
            return store.finish_job(job).await;
        }
        Ok(Ok(Err(error))) => error,
        Ok(Err(_panic)) => "panicked".into(),
        Err(_elapsed) => format!("timed out after {job_timeout:?}"),
    };
    if job.retry_count().is_multiple_of(RETRIES_PER_REPORT) {
        report_failure(context, job, &error).await;
    }
    context.metrics.count_job(queue_name, "failed");
    store.retry_job(job, handler.get_backoff_seconds(job.retry_count()), &error).await
}

async fn report_failure(context: &WorkerContext, job: &LeasedJob, error: &str) {
    let studio_id = job.lease.studio_id;
    let studio =
        load_studio(&context.db, studio_id).await.map_or_else(|_| studio_id.to_string(), |studio| studio.slug.clone());
    tracing::error!(tags.studio = studio, tags.job = %job.lease.id, tags.kind = job.kind_name(), error, "a job failed");
}
