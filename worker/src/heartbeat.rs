//! Reports worker liveness, and queue and provider health, to the console and Prometheus.

use anyhow::Result;
use binjari_domain::{
    platform,
    platform::{health, health::Heartbeat},
};

use crate::context::WorkerContext;

pub(crate) async fn record_heartbeat(context: &WorkerContext) -> Result<()> {
    let heartbeat = Heartbeat {
        id: context.worker_id,
        version: env!("CARGO_PKG_VERSION"),
        providers: context.providers.get_cached_health(),
    };
    let queue_health = context.db.transact(platform::get_platform_studio(), async |tx| {
        health::record_heartbeat(tx, &heartbeat).await?;
        health::list_queue_health(tx).await
    });
    context.metrics.set_health_gauges(&queue_health.await?, &heartbeat.providers);
    context.metrics.set_daily_quotas(context.providers.get_daily_quotas());
    Ok(())
}

pub(crate) async fn deregister_worker(context: &WorkerContext) -> Result<()> {
    Ok(context
        .db
        .transact(platform::get_platform_studio(), async |tx| health::deregister_worker(tx, context.worker_id).await)
        .await?)
}
