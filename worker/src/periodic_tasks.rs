//! The overdue sweep, delivery checks, heartbeats and provider health checks.

use std::time::Duration;

use anyhow::Result;
use binjari_domain::kernel::jobs;
use futures_util::TryFutureExt;
use tokio::{sync::Mutex, time::sleep};

use crate::{
    context::WorkerContext,
    heartbeat, sms,
    supervision::{log_failure, with_timeout},
};

const TASK_TIMEOUT: Duration = Duration::from_mins(10);
const SWEEP_INTERVAL: Duration = Duration::from_secs(30);
const DELIVERY_CHECK_INTERVAL: Duration = Duration::from_secs(5);
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(15);
const PROVIDER_CHECK_INTERVAL: Duration = Duration::from_mins(5);

/// Runs until the future is dropped.
pub(crate) async fn run_periodic_tasks(context: &WorkerContext) {
    // Serializes heartbeats, so that stale provider health cannot overwrite newer data.
    let heartbeat_lock = Mutex::new(());
    let send_heartbeat = || async {
        let _guard = heartbeat_lock.lock().await;
        heartbeat::record_heartbeat(context).await
    };
    let check_providers = async || {
        context.providers.check_health().await;
        send_heartbeat().await
    };
    let sweep = || jobs::sweep_overdue_work(&context.db).err_into();
    tokio::join!(
        run_periodically(SWEEP_INTERVAL, "sweep for overdue work", sweep),
        run_periodically(DELIVERY_CHECK_INTERVAL, "check deliveries", || sms::check_deliveries(context)),
        run_periodically(HEARTBEAT_INTERVAL, "store a heartbeat", send_heartbeat),
        run_periodically(PROVIDER_CHECK_INTERVAL, "check the providers", check_providers),
    );
}

async fn run_periodically<Fut: Future<Output = Result<()>>>(
    interval: Duration,
    action: &str,
    run_task: impl Fn() -> Fut,
) {
    loop {
        log_failure(action, with_timeout(TASK_TIMEOUT, run_task()).await);
        sleep(interval).await;
    }
}
