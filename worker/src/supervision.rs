//! Timeouts and error logging for the worker's loops, which must neither block nor exit.

use std::time::Duration;

use anyhow::Result;
use binjari_config::redact_message;
use futures_util::FutureExt;
use tokio::time::timeout;

/// A query to an unreachable Postgres host never returns, and would block its loop indefinitely.
pub(crate) fn with_timeout<T>(
    duration: Duration,
    future: impl Future<Output = Result<T>>,
) -> impl Future<Output = Result<T>> {
    Box::pin(timeout(duration, future)).map(|result| result?)
}

pub(crate) fn log_failure(action: &str, result: Result<()>) {
    if let Err(error) = result {
        tracing::error!(error = redact_message(&format!("{error:#}")), "cannot {action}");
    }
}
