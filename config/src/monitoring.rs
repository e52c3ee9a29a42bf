//! Logging and Sentry. An event at level `error` goes to both, and its `tags.*` fields become Sentry tags.

use std::io::{IsTerminal, stderr};

use anyhow::{Context, Result, anyhow};
use secrecy::ExposeSecret;
use sentry::{ClientInitGuard, ClientOptions, integrations::tracing::ErrorLayer, types::Dsn};
use tracing::Level;
use tracing_subscriber::{
    EnvFilter, Layer,
    filter::{FilterExt, LevelFilter, Targets, filter_fn},
    fmt,
    layer::SubscriberExt,
    util::SubscriberInitExt,
};

use crate::{config::Config, process::install_tls};

/// At level `info`, these targets log every startup, Postgres notice and migration step.
const DEFAULT_DIRECTIVES: &str = "poem=warn,sqlx=warn,sea_orm_migration=warn";
/// These targets would log URLs, headers and query parameters, so the `log` filter cannot enable them.
const DISABLED_TARGETS: [&str; 5] = ["hyper_util", "reqwest", "sea_orm::driver", "sqlx::query", "tokio_postgres"];

/// Logs to stderr, as JSON lines unless it is a terminal. Dropping the guard flushes pending Sentry events.
pub fn start_monitoring(config: &Config, program: &'static str) -> Result<Option<ClientInitGuard>> {
    install_tls();
    let filter = EnvFilter::try_new(format!("{DEFAULT_DIRECTIVES},{}", config.log))
        .context("bad configuration: `log` is not a tracing filter")?
        .and(
            Targets::new()
                .with_default(Level::TRACE)
                .with_targets(DISABLED_TARGETS.map(|target| (target, LevelFilter::OFF))),
        );
    let log = fmt::layer().with_writer(stderr);
    let log = if stderr().is_terminal() { log.boxed() } else { log.json().flatten_event(true).boxed() };

    let dsn = config.sentry_dsn.as_ref().map(|dsn| dsn.expose_secret().parse::<Dsn>()).transpose();
    let dsn = dsn.map_err(|_| anyhow!("bad configuration: `sentry_dsn` is not a Sentry DSN"))?;
    let release = format!("{program}@{}", env!("CARGO_PKG_VERSION"));
    let sentry = dsn.map(|dsn| sentry::init(ClientOptions::new().dsn(&dsn.to_string()).release(release)));
    // Only binjari's own events, whose fields are known to be safe. No breadcrumbs or request data are sent.
    let error_filter = filter_fn(|event| *event.level() == Level::ERROR && event.target().starts_with("binjari"));
    let sentry_layer = sentry.as_ref().map(|_| ErrorLayer::new().with_filter(error_filter));
    tracing_subscriber::registry().with(log.with_filter(filter)).with(sentry_layer).init();

    // Log only the location: a panic message may quote user input.
    std::panic::set_hook(Box::new(|panic| tracing::error!(at = panic.location().map(ToString::to_string), "panicked")));
    Ok(sentry)
}
