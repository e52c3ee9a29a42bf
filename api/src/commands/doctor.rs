//! Checks the production dependencies, with the configuration that the server and the worker use. Sends no SMS.

use std::{process::ExitCode, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use binjari_config::Config;
use binjari_domain::{
    kernel,
    kernel::{Clock, Database, Keys},
    platform,
    platform::{admins, health},
};
use binjari_worker::providers::{DailyQuota, ProviderChain};

/// The request timeout and the retry delay. The server and the worker may still be starting.
const STARTUP_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) async fn run_doctor(config: &Config) -> ExitCode {
    let mut is_healthy = true;
    let mut report = |check_name: &str, result: Result<String>| {
        is_healthy &= result.is_ok();
        match result {
            Ok(detail) => println!("ok    {check_name}: {detail}"),
            Err(error) => println!("FAIL  {check_name}: {error:#}"),
        }
    };
    report("address", check_base_url(config));
    report("secret", config.secret().map(|_| "set".into()));
    report("redis", check_redis(config).await);
    report("texts", check_sms_providers(config).await);
    match check_database(config).await {
        Err(error) => report("database", Err(error)),
        Ok(db) => {
            report("database", Ok("the schema is current, and the role is held to the policies".into()));
            report("api", retry_once(async || check_api(config).await).await);
            report("worker", retry_once(async || check_workers(&db).await).await);
            report("console", check_console(&db, config).await);
            db.close();
        }
    }
    if is_healthy { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

async fn retry_once(check: impl AsyncFn() -> Result<String>) -> Result<String> {
    if let Ok(detail) = check().await {
        return Ok(detail);
    }
    tokio::time::sleep(STARTUP_TIMEOUT).await;
    check().await
}

async fn check_api(config: &Config) -> Result<String> {
    let Some(address) = config.probes.api else { return Ok("not checked, since `probes.api` is not set".into()) };
    let client = reqwest::Client::builder().no_proxy().timeout(STARTUP_TIMEOUT).build()?;
    let response =
        client.get(format!("http://{address}/readyz")).send().await.and_then(reqwest::Response::error_for_status);
    response.map(|_| "ready".into()).with_context(|| format!("not ready at {address}; start `binjari serve`"))
}

fn check_base_url(config: &Config) -> Result<String> {
    ensure!(config.site.is_https(), "session cookies would be sent unencrypted; set `base_url` to an https URL");
    ensure!(!config.site.origin().ends_with(".example"), "`base_url` is still the example; set your own domain");
    Ok(config.site.origin())
}

async fn check_database(config: &Config) -> Result<Database> {
    binjari_migration::verify_role_and_schema(config.database_url()?).await?;
    // No check derives a sign-in code or link token, so this works without the secret.
    Ok(Database::connect(config.database_url()?, 1, Clock::system(), Keys::new("".into())).await?)
}

async fn check_redis(config: &Config) -> Result<String> {
    let Some(mut redis) = config.connect_redis()? else {
        return Ok("not configured, so each process limits and notifies by itself".into());
    };
    redis::cmd("PING").exec_async(&mut redis.connection).await.context("no response from `redis_url`")?;
    Ok("it answers".into())
}

async fn check_sms_providers(config: &Config) -> Result<String> {
    let mut statuses = Vec::new();
    let providers = ProviderChain::from_config(&config.texts, &Clock::system())?;
    for provider in providers.check_health().await {
        let quota = match providers.get_daily_quotas().remove(&provider.name) {
            Some(DailyQuota { limit, sent_count }) if sent_count >= limit => {
                bail!("{} sent {sent_count} texts in 24 hours, and its daily quota is {limit}; raise it", provider.name)
            }
            Some(DailyQuota { limit, sent_count }) => format!(" and {sent_count} of {limit} daily texts used"),
            None => String::new(),
        };
        statuses.push(match (provider.name, provider.error, provider.balance) {
            (name, Some(error), _) => bail!("{name} failed with {error}; check its keys and this machine's clock"),
            (name, _, Some(..=0)) => bail!("{name} has no balance left"),
            (name, _, Some(balance)) => format!("{name} answers, with {balance} won left{quota}"),
            (name, _, None) => format!("{name} answers"),
        });
    }
    Ok(statuses.join("; "))
}

async fn check_workers(db: &Database) -> Result<String> {
    let query = db.read(platform::get_platform_studio(), async |tx| {
        Ok((health::list_workers(tx).await?, health::list_queue_health(tx).await?))
    });
    let (workers, queues) = query.await?;
    let alive_count = workers.iter().filter(|worker| worker.is_alive).count();
    ensure!(alive_count > 0, "none is alive; start binjari-worker");
    let max_lag_seconds = queues.iter().map(|queue| queue.lag_seconds).max().unwrap_or_default();
    Ok(format!("{alive_count} alive, and no due job has waited more than {max_lag_seconds} s"))
}

async fn check_console(db: &Database, config: &Config) -> Result<String> {
    let names = db.read(platform::get_platform_studio(), async |tx| admins::list_admin_names(tx).await).await?;
    ensure!(!names.is_empty(), "nobody can sign in; run `binjari admin add NAME`");
    Ok(config.site.studio_origin(kernel::CONSOLE_SLUG))
}
