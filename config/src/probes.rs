//! The private listener of each binary: liveness, readiness and Prometheus metrics.

use std::{net::SocketAddr, sync::Arc};

use anyhow::{Context, Result};
use poem::{
    Response, Route, Server,
    endpoint::{make, make_sync},
    get,
    http::StatusCode,
    listener::TcpAcceptor,
};
use prometheus_client::{encoding::text::encode, registry::Registry};
use tokio::net::TcpListener;

const OPEN_METRICS_CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub fn build_probe_routes<Readiness>(
    metrics: Registry,
    is_ready: impl Fn() -> Readiness + Send + Sync + 'static,
) -> Route
where
    Readiness: Future<Output = bool> + Send,
{
    let (metrics, is_ready) = (Arc::new(metrics), Arc::new(is_ready));
    let ready = make(move |_| {
        let is_ready = is_ready.clone();
        async move {
            if is_ready().await { (StatusCode::OK, "ready") } else { (StatusCode::SERVICE_UNAVAILABLE, "not ready") }
        }
    });
    let metrics = make_sync(move |_| {
        let mut text = String::new();
        encode(&mut text, &metrics).map_err(poem::error::InternalServerError)?;
        Ok::<_, poem::Error>(Response::builder().content_type(OPEN_METRICS_CONTENT_TYPE).body(text))
    });
    Route::new().at("/healthz", get(make_sync(|_| "alive"))).at("/readyz", get(ready)).at("/metrics", get(metrics))
}

/// Spawns the probe server for the life of the process. Does nothing if `address` is `None`.
pub async fn spawn_probe_server(address: Option<SocketAddr>, routes: Route) -> Result<()> {
    let Some(address) = address else { return Ok(()) };
    let listener =
        TcpListener::bind(address).await.with_context(|| format!("cannot listen for probes on {address}"))?;
    tokio::spawn(Server::new_with_acceptor(TcpAcceptor::from_tokio(listener)?).run(routes));
    Ok(())
}
