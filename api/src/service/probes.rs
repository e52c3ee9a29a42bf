//! The private listener of `binjari serve`.

use std::sync::Arc;

use binjari_domain::{identity::sign_in, kernel};
use poem::{
    EndpointExt, Route, get, handler,
    web::{Data, Query},
};
use serde::Deserialize;

use crate::web::{App, HttpError, Result};

pub(crate) fn build_probe_routes(app: &Arc<App>) -> Route {
    let probe_app = app.clone();
    let is_ready = move || {
        let app = probe_app.clone();
        async move { !app.shutdown_token.is_cancelled() && app.db.clone().is_reachable().await }
    };
    binjari_config::probes::build_probe_routes(app.metrics.build_registry(), is_ready)
        .at("/known-host", get(check_known_host).data(app.clone()))
}

#[derive(Deserialize)]
struct HostQuery {
    domain: String,
}

/// Caddy calls this before it requests a certificate for `domain`.
#[handler]
async fn check_known_host(Data(app): Data<&Arc<App>>, Query(query): Query<HostQuery>) -> Result<()> {
    match app.site.parse_subdomain(&query.domain).ok_or(HttpError::NOT_FOUND)?.as_str() {
        "" | kernel::CONSOLE_SLUG => Ok(()),
        slug => Ok(sign_in::resolve_request_context(&app.db, slug, None).await.map(drop)?),
    }
}
