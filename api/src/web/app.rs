use std::{sync::Arc, time::Duration};

use binjari_config::{Limits, Redis, Site};
use binjari_domain::{Error, Result, kernel::Database};
use binjari_templates::Templates;
use ipnet::IpNet;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};
use tokio_util::sync::CancellationToken;

use super::{rate_limit::RateLimiter, telemetry::Metrics};

const MAX_CONCURRENT_SPREADSHEETS: u32 = 2;
const MAX_UPLOAD_PERMITS: usize = 8;
const SPREADSHEET_PERMIT_TIMEOUT: Duration = Duration::from_secs(30);

/// The state that all requests of a process share.
pub struct App {
    pub(crate) db: Database,
    pub(crate) site: Site,
    pub(crate) templates: Arc<Templates>,
    pub(crate) metrics: Metrics,
    /// Cancelled when shutdown begins, which ends the event streams that would delay it.
    pub(crate) shutdown_token: CancellationToken,
    pub(crate) limiter: RateLimiter,
    pub(crate) trusted_proxies: Vec<IpNet>,
    /// A spreadsheet takes much memory and a whole core, so only a few are read or written concurrently.
    spreadsheet_permits: Arc<Semaphore>,
    /// Bounds upload memory: a file is buffered from its first byte, long before it gets a spreadsheet permit.
    pub(super) upload_permits: Arc<Semaphore>,
    /// The studios whose pages link back to the demo's guide.
    pub(crate) demo_slugs: &'static [&'static str],
}

impl App {
    pub fn new(db: Database, site: Site, templates: Arc<Templates>) -> Self {
        Self {
            limiter: RateLimiter::new(Limits::UNLIMITED, db.clock().clone()),
            db,
            site,
            templates,
            metrics: Metrics::new(),
            shutdown_token: CancellationToken::new(),
            trusted_proxies: Vec::new(),
            spreadsheet_permits: Semaphore::new(MAX_CONCURRENT_SPREADSHEETS as usize).into(),
            upload_permits: Semaphore::new(MAX_UPLOAD_PERMITS).into(),
            demo_slugs: &[],
        }
    }

    pub fn with_rate_limits(self, limits: Limits, trusted_proxies: Vec<IpNet>) -> Self {
        Self { limiter: RateLimiter::new(limits, self.db.clock().clone()), trusted_proxies, ..self }
    }

    /// Shares rate limits and live updates with the other processes through Redis. Never returns.
    pub async fn sync_through_redis(self: Arc<Self>, redis: Redis) {
        let changes = self.db.notifier();
        tokio::join!(
            self.limiter.sync_counts(redis.connection.clone()),
            changes.clone().publish(redis.connection),
            changes.clone().subscribe(redis.client),
        );
    }

    pub(crate) fn with_demo_slugs(self, demo_slugs: &'static [&'static str]) -> Self {
        Self { demo_slugs, ..self }
    }

    pub(crate) async fn acquire_spreadsheet_permit(&self) -> Result<OwnedSemaphorePermit> {
        self.acquire_spreadsheet_permits(1).await
    }

    /// While the permit is held, the process reads or writes no other spreadsheet.
    pub(crate) async fn acquire_exclusive_spreadsheet_permit(&self) -> Result<OwnedSemaphorePermit> {
        self.acquire_spreadsheet_permits(MAX_CONCURRENT_SPREADSHEETS).await
    }

    async fn acquire_spreadsheet_permits(&self, permit_count: u32) -> Result<OwnedSemaphorePermit> {
        let acquire = self.spreadsheet_permits.clone().acquire_many_owned(permit_count);
        timeout(SPREADSHEET_PERMIT_TIMEOUT, acquire).await.ok().and_then(Result::ok).ok_or(Error::Unavailable)
    }
}
