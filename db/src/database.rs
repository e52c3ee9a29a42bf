use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use binjari_entity::StudioId;
use futures_util::future::BoxFuture;
use postgres_from_row::FromRow;
use sea_orm::Statement;
use tokio::time::{sleep, timeout};
use tokio_postgres::Row;

use crate::{
    error::{Error, Result},
    pool::Pool,
    query::decode_rows,
    statement::sql,
    transaction::{Access, Transaction},
};

const MAX_REPLICA_WAIT: Duration = Duration::from_millis(500);
const REPLICA_POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A handle to the pool of the primary, and to that of an optional streaming replica.
///
/// Its futures are boxed, so that they add nothing to the size and compile time of every caller's future.
#[derive(Clone)]
pub struct Database {
    pool: Arc<Pool>,
    replica: Option<Arc<Pool>>,
    query_count: Arc<AtomicU64>,
}

impl Database {
    /// Connects on first use.
    pub fn new(url: &str, pool_size: u32) -> Result<Self> {
        Ok(Self { pool: Arc::new(Pool::new(url, pool_size as usize)?), replica: None, query_count: Arc::default() })
    }

    pub fn with_replica(self, url: &str, pool_size: u32) -> Result<Self> {
        Ok(Self { replica: Some(Arc::new(Pool::new(url, pool_size as usize)?)), ..self })
    }

    /// Starts a transaction that sees the rows of `studio_id`. Tasks with one `tenant_key` share half of the pool.
    pub fn begin<'a>(
        &'a self,
        studio_id: StudioId,
        tenant_key: &'a str,
        access: Access,
    ) -> BoxFuture<'a, Result<Transaction>> {
        Box::pin(async move {
            let connection = self.pool.acquire(Some(tenant_key)).await?;
            Ok(Transaction::new(connection, studio_id, access, self.query_count.clone()))
        })
    }

    /// Calls one of the few database functions that read across studios.
    pub async fn query_cross_tenant<T: FromRow>(&self, statement: Statement) -> Result<Vec<T>> {
        decode_rows(self.fetch_rows(statement).await?)
    }

    /// Like [`query_cross_tenant`](Self::query_cross_tenant), for the lock-free query that starts every request.
    pub async fn look_up<T: FromRow>(&self, tenant_key: &str, statement: Statement) -> Result<Vec<T>> {
        decode_rows(self.pool.look_up(tenant_key, statement).await?)
    }

    pub async fn check_connection(&self) -> Result<()> {
        self.pool.check_connection().await
    }

    /// Returns the replica once it has replayed everything that the primary has committed, so that no result is stale
    /// and no erased member reappears. `None` if there is no replica, or if it is down or lagging.
    pub async fn get_current_replica(&self) -> Option<Self> {
        let replica = Self { pool: self.replica.clone()?, replica: None, query_count: self.query_count.clone() };
        match timeout(MAX_REPLICA_WAIT, self.wait_for_replay(&replica)).await.unwrap_or(Err(Error::Unavailable)) {
            Ok(()) => Some(replica),
            Err(error) => {
                tracing::warn!(%error, "the replica is down or behind, so the primary is read");
                None
            }
        }
    }

    /// Returns how many queries the transactions have run.
    pub fn query_count(&self) -> u64 {
        self.query_count.load(Ordering::Relaxed)
    }

    pub fn close(&self) {
        self.pool.close();
    }

    async fn wait_for_replay(&self, replica: &Self) -> Result<()> {
        let rows =
            self.fetch_rows(sql!("select pg_current_wal_flush_lsn()::text, current_user::text").bind([])).await?;
        let row = rows.first().ok_or_else(|| Error::internal("query `wal position` returned 0 rows, expected 1"))?;
        let (position, role): (String, String) = (row.try_get(0)?, row.try_get(1)?);
        // Start-up has verified the primary's role, and the replica must use the same one.
        let has_replayed = sql!("select where pg_last_wal_replay_lsn() >= $1::pg_lsn and current_user = $2")
            .bind([position.into(), role.into()]);
        while replica.fetch_rows(has_replayed.clone()).await?.is_empty() {
            sleep(REPLICA_POLL_INTERVAL).await;
        }
        Ok(())
    }

    fn fetch_rows(&self, statement: Statement) -> BoxFuture<'_, Result<Vec<Row>>> {
        Box::pin(async move {
            let connection = self.pool.acquire(None).await?;
            let rows = connection.fetch_rows(statement).await?;
            connection.release();
            Ok(rows)
        })
    }
}
