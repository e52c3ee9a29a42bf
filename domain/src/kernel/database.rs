use std::{sync::Arc, time::Duration};

use binjari_db::Access;
use futures_util::future::BoxFuture;
use postgres_from_row::FromRow;
use sea_orm::Statement;
use tokio::time::timeout;

use super::{
    change_notifier::ChangeNotifier,
    clock::Clock,
    error::Result,
    keys::Keys,
    read_only_tx::ReadOnlyTx,
    studio::Studio,
    transaction::{Services, StudioTx},
};

const HEALTH_CHECK_TIMEOUT: Duration = Duration::from_secs(2);

/// The connection pool, with the services that every transaction uses. A studio's rows are reachable only through the
/// [`StudioTx`] of [`transact`](Self::transact) or [`read`](Self::read).
#[derive(Clone)]
pub struct Database {
    inner: binjari_db::Database,
    services: Arc<Services>,
}

impl Database {
    /// Fails at once if Postgres is unreachable at `url`.
    pub async fn connect(url: &str, pool_size: u32, clock: Clock, keys: Keys) -> Result<Self> {
        let db = Self::new(url, pool_size, clock, keys)?;
        db.inner.check_connection().await?;
        Ok(db)
    }

    /// Connects on first use.
    pub fn new(url: &str, pool_size: u32, clock: Clock, keys: Keys) -> Result<Self> {
        let services = Arc::new(Services { clock, keys, notifier: ChangeNotifier::new() });
        Ok(Self { inner: binjari_db::Database::new(url, pool_size)?, services })
    }

    pub fn with_replica(self, url: &str, pool_size: u32) -> Result<Self> {
        Ok(Self { inner: self.inner.with_replica(url, pool_size)?, ..self })
    }

    /// Returns `None` if there is no replica, or if it is down or lagging.
    pub async fn get_current_replica(&self) -> Option<Self> {
        Some(Self { inner: self.inner.get_current_replica().await?, services: self.services.clone() })
    }

    pub fn clock(&self) -> &Clock {
        &self.services.clock
    }

    pub fn notifier(&self) -> &ChangeNotifier {
        &self.services.notifier
    }

    pub async fn is_reachable(self) -> bool {
        matches!(timeout(HEALTH_CHECK_TIMEOUT, self.inner.check_connection()).await, Ok(Ok(())))
    }

    /// Returns how many queries the transactions have run.
    pub fn query_count(&self) -> u64 {
        self.inner.query_count()
    }

    pub fn close(&self) {
        self.inner.close();
    }

    /// Runs `query` in a read-only transaction of `studio`, which sees one snapshot.
    pub async fn read<T>(
        &self,
        studio: &Arc<Studio>,
        query: impl AsyncFnOnce(&mut StudioTx) -> Result<T>,
    ) -> Result<T> {
        let mut tx = self.begin_read(studio).await?;
        let value = query(&mut tx).await?;
        tx.end().await?;
        Ok(value)
    }

    /// For a generic caller, which would otherwise instantiate both itself and [`read`](Self::read) for each query.
    pub fn begin_read<'a>(&'a self, studio: &'a Arc<Studio>) -> BoxFuture<'a, Result<ReadOnlyTx>> {
        Box::pin(async move { self.begin(studio, Access::ReadOnly).await.map(ReadOnlyTx) })
    }

    /// Calls one of the few database functions that read across studios.
    pub(crate) async fn query_cross_tenant<T: FromRow>(&self, statement: Statement) -> Result<Vec<T>> {
        Ok(self.inner.query_cross_tenant(statement).await?)
    }

    /// Like [`Self::query_cross_tenant`], for resolving a session. It counts against the limit of the studio `slug`.
    pub(crate) async fn look_up<T: FromRow>(&self, slug: &str, statement: Statement) -> Result<Vec<T>> {
        Ok(self.inner.look_up(slug, statement).await?)
    }

    pub(super) async fn begin(&self, studio: &Arc<Studio>, access: Access) -> Result<StudioTx> {
        let transaction = self.inner.begin(studio.id, &studio.slug, access).await?;
        Ok(StudioTx::new(transaction, studio.clone(), self.services.clone()))
    }
}
