use std::sync::Arc;

use anyhow::{Context, Result};
use binjari_config::{Config, listen_for_shutdown, probes};
use binjari_templates::Templates;
use secrecy::ExposeSecret;

use super::database::connect_database;
use crate::{
    service::{Service, build_probe_routes, listen, serve},
    web::App,
};

pub(super) async fn run_server(config: Config) -> Result<()> {
    let (shutdown, mut db) = (listen_for_shutdown()?, connect_database(&config).await?);
    if let Some(url) = &config.database.replica_url {
        db = db.with_replica(url.expose_secret(), config.database.connections)?;
    }
    // The server sends no SMS itself, but sign-in is impossible without a configured provider.
    config.texts.list_accounts()?;
    let listener = listen(config.listen).with_context(|| format!("cannot listen on {}", config.listen))?;
    let app = App::new(db.clone(), config.site.clone(), Arc::new(Templates::load()?));
    let app = Arc::new(app.with_rate_limits(config.limits, config.trusted_proxies.clone()));
    if let Some(redis) = config.connect_redis()? {
        tokio::spawn(app.clone().sync_through_redis(redis));
    }
    probes::spawn_probe_server(config.probes.api, build_probe_routes(&app)).await?;

    println!("ready on {}", listener.local_addr()?);
    serve(listener, Service::new(app), shutdown).await?;
    db.close();
    Ok(())
}
