use std::{path::PathBuf, sync::Arc};

use anyhow::Result;
use binjari_config::{Config, listen_for_shutdown, probes, start_monitoring};
use binjari_domain::kernel::{Clock, Database, Keys};
use binjari_templates::Templates;
use binjari_worker::{Worker, providers::ProviderChain};
use clap::Parser;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Sends text messages and enforces deadlines. Any number of workers can run alongside `binjari serve`.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A TOML file that overrides the defaults
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

#[tokio::main]
async fn main() -> Result<()> {
    let config = Config::load(Arguments::parse().config.as_deref())?;
    let _monitoring = start_monitoring(&config, "binjari-worker")?;
    let shutdown = listen_for_shutdown()?;
    let (url, keys) = (config.database_url()?, Keys::new(config.secret()?.clone()));
    binjari_migration::verify_role_and_schema(url).await?;
    let providers = ProviderChain::from_config(&config.texts, &Clock::system())?;

    let db = Database::connect(url, config.database.connections, Clock::system(), keys).await?;
    if let Some(redis) = config.connect_redis()? {
        tokio::spawn(db.notifier().clone().publish(redis.connection));
    }
    let worker = Worker::new(db.clone(), config.site, Arc::new(Templates::load()?), providers);
    let probe_db = db.clone();
    probes::spawn_probe_server(
        config.probes.worker,
        probes::build_probe_routes(worker.metrics(), move || probe_db.clone().is_reachable()),
    )
    .await?;
    println!("ready");
    worker.run_until(shutdown).await;
    db.close();
    Ok(())
}
