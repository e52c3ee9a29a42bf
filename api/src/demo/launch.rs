use std::{net::Ipv4Addr, path::Path, sync::Arc};

use anyhow::{Context, Result};
use binjari_config::{Config, Site, listen_for_shutdown};
use binjari_domain::kernel::{Database, Keys, jobs};
use binjari_entity::Instant;
use binjari_migration::{Address, PrivatePostgres, migrate};
use binjari_templates::Templates;
use binjari_worker::{
    Worker,
    providers::{ProviderChain, SimulatedProvider},
};
use futures_util::FutureExt;
use poem::{EndpointExt, Route, get, post};
use tokio::sync::Mutex;

use super::{
    controls, data_dir,
    data_dir::{DataDir, load_demo_clock},
    guide, operator, samples, seed,
    state::Demo,
};
use crate::{
    routes::set_front_language,
    service::{Service, ServiceRoutes, listen, serve},
    web::{App, page::Routes},
};

const DATABASE: &str = "binjari";

pub(crate) async fn run_demo(port: u16, data_directory: &Path, config: &Config) -> Result<()> {
    let shutdown = listen_for_shutdown()?.shared();
    let data = DataDir::open(data_directory)?;
    let listener = listen((Ipv4Addr::LOCALHOST, port).into());
    let listener = listener.with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
    let site = Site::localhost(listener.local_addr()?.port());

    let postgres = PrivatePostgres::start(&data_dir::get_cluster_directory(data_directory))?;
    let (clock, keys) = (load_demo_clock(data_directory)?, Keys::new(data.load_or_create_secret()?));
    prepare_database(postgres.address(), clock.now(), &keys).await?;
    let db = Database::new(&postgres.address().app_url(DATABASE), config.database.connections, clock, keys)?;
    // The data directory's file lock guarantees that no other worker is running.
    jobs::release_leases(&db).await?;

    let templates = Arc::new(Templates::load()?);
    let sms_provider = SimulatedProvider::new(data.outbox_path(), db.clock().clone());
    let providers = ProviderChain::new(vec![Box::new(sms_provider.clone())], db.clock());
    let worker = Worker::new(db.clone(), site.clone(), templates.clone(), providers);
    let demo = Arc::new(Demo {
        db: db.clone(),
        worker: worker.clone(),
        sms_provider,
        data_directory: data,
        control_lock: Mutex::default(),
    });
    let app = App::new(db.clone(), site.clone(), templates).with_demo_slugs(&samples::SLUGS);

    println!("ready at {}", site.origin());
    let service = Service::with_routes(Arc::new(app), build_demo_routes(&demo));
    let (result, ()) = tokio::join!(serve(listener, service, shutdown.clone()), worker.run_until(shutdown));
    db.close();
    drop(postgres);
    Ok(result?)
}

/// Returns the database URL of the demo that is running in `data_directory`.
pub(crate) fn get_demo_database_url(data_directory: &Path) -> Result<String> {
    Ok(Address::from_data_directory(&data_dir::get_cluster_directory(data_directory))?.app_url(DATABASE))
}

/// Seeds a new database under a temporary name and then renames it, so that a crash cannot leave partial samples.
async fn prepare_database(postgres: &Address, now: Instant, keys: &Keys) -> Result<()> {
    if postgres.has_database(DATABASE).await? {
        return migrate(&postgres.admin_url(DATABASE)).await;
    }
    eprintln!("making the sample studios…");
    postgres.execute_as_admin("drop database if exists unfinished").await?;
    postgres.execute_as_admin("create database unfinished").await?;
    migrate(&postgres.admin_url("unfinished")).await?;
    seed::seed_sample_studios(now, &postgres.app_url("unfinished"), keys).await?;
    postgres.execute_as_admin(&format!("alter database unfinished rename to {DATABASE}")).await
}

fn build_demo_routes(demo: &Arc<Demo>) -> ServiceRoutes {
    let front = Route::new()
        .at("/", get(guide::render_guide))
        .at("/language", post(set_front_language))
        .at("/guide/story", post(guide::start_story))
        .at("/guide/clock", post(guide::advance_clock))
        .at("/demo/studios", post(controls::create_studio))
        .at("/demo/messages", get(controls::list_messages))
        .at("/demo/clock", get(controls::get_clock).post(controls::set_clock));
    ServiceRoutes {
        front: Routes::default().at("/*", front.data(demo.clone())),
        studio_demo: Route::new().at("/demo/enter", post(guide::sign_in_sample_user)),
        console_demo: Route::new().at("/demo/enter", post(operator::sign_in_demo_admin)),
    }
}
