//! The connections to one Postgres server.

use std::{
    ops::Deref,
    sync::{Arc, Weak},
    time::{Duration, Instant},
};

use deadpool::managed::{self, PoolError, QueueMode};
use futures_util::FutureExt;
use sea_orm::Statement;
use tokio::{sync::Mutex, time::timeout};
use tokio_postgres::Row;

use crate::{
    connection::PipelinedConnection,
    error::{Error, Result},
    limiter::{Permit, TenantLimiter},
    manager::ConnectionManager,
};

const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(10);
/// The lookup connection is replaced this often, so that an unresponsive one soon gets no new queries.
const LOOKUP_ROTATION_INTERVAL: Duration = Duration::from_secs(1);
/// Every lookup waits for the replacement. After this timeout, the current connection stays in use.
const REPLACEMENT_TIMEOUT: Duration = Duration::from_millis(100);

type Object = managed::Object<ConnectionManager>;

pub(crate) struct Pool {
    connections: managed::Pool<ConnectionManager>,
    limiter: TenantLimiter,
    /// Two: the current one, and its predecessor while that finishes its queries.
    lookup_connections: managed::Pool<ConnectionManager>,
    current_lookup: Mutex<(Weak<Object>, Instant)>,
}

/// Unless it is [released](Self::release), it is rolled back before it returns to the pool.
pub(crate) struct PooledConnection(Option<(Object, Permit)>);

impl Pool {
    pub fn new(url: &str, size: usize) -> Result<Self> {
        // The most recently used connection has the warmest caches.
        let build_pool = |size| {
            let builder = managed::Pool::builder(ConnectionManager::new(url)?).max_size(size);
            builder.queue_mode(QueueMode::Lifo).build().map_err(Error::internal)
        };
        Ok(Self {
            connections: build_pool(size)?,
            limiter: TenantLimiter::new(size),
            lookup_connections: build_pool(2)?,
            current_lookup: Mutex::new((Weak::new(), Instant::now())),
        })
    }

    pub async fn acquire(&self, tenant_key: Option<&str>) -> Result<PooledConnection> {
        with_timeout(async {
            let permit = self.limiter.acquire(tenant_key).await?;
            Ok(PooledConnection(Some((check_out(&self.connections).await?, permit))))
        })
        .await
    }

    /// Runs a short query that takes no lock. Concurrent lookups share one connection, which keeps that work in one
    /// Postgres process and out of the CPU caches of the others.
    pub async fn look_up(&self, tenant_key: &str, query: Statement) -> Result<Vec<Row>> {
        with_timeout(async {
            let _permit = self.limiter.acquire(Some(tenant_key)).await?;
            self.get_lookup_connection().await?.fetch_rows(query).await
        })
        .await
    }

    async fn get_lookup_connection(&self) -> Result<Arc<Object>> {
        let (shared, acquired_at) = &mut *self.current_lookup.lock().await;
        let connection = match shared.upgrade().filter(|connection| !connection.client.is_closed()) {
            Some(current) if acquired_at.elapsed() < LOOKUP_ROTATION_INTERVAL => return Ok(current),
            Some(current) => self.acquire_replacement().await.map_or(current, Arc::new),
            None => Arc::new(check_out(&self.lookup_connections).await?),
        };
        (*shared, *acquired_at) = (Arc::downgrade(&connection), Instant::now());
        Ok(connection)
    }

    async fn acquire_replacement(&self) -> Option<Object> {
        // Spawned, so that a connection which opens after the timeout is in the pool for the next attempt.
        let pool = self.lookup_connections.clone();
        let task = tokio::spawn(with_timeout(async move { check_out(&pool).await }));
        timeout(REPLACEMENT_TIMEOUT, task).await.ok()?.ok()?.ok()
    }

    /// Opens a new connection, so that an exhausted pool does not look like an outage.
    pub async fn check_connection(&self) -> Result<()> {
        self.connections.manager().connect_once().await.map(drop)
    }

    pub fn close(&self) {
        self.connections.close();
        self.lookup_connections.close();
    }
}

async fn check_out(pool: &managed::Pool<ConnectionManager>) -> Result<Object> {
    pool.get().await.map_err(|error| if let PoolError::Backend(cause) = error { cause } else { Error::Unavailable })
}

async fn with_timeout<T>(future: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(ACQUIRE_TIMEOUT, future).await.unwrap_or(Err(Error::Unavailable))
}

impl PooledConnection {
    /// Returns the connection to the pool. It must have no open transaction and no pending response.
    pub fn release(mut self) {
        self.0 = None;
    }

    /// Ends a transaction that wrote nothing. The `rollback` is not awaited: it reaches Postgres before whatever the
    /// connection's next user sends.
    pub fn release_read_only(self) {
        self.client.batch_execute("rollback").now_or_never();
        self.release();
    }
}

impl Deref for PooledConnection {
    type Target = PipelinedConnection;

    fn deref(&self) -> &PipelinedConnection {
        &self.0.as_ref().expect("only `release` and `drop` take the connection").0
    }
}

impl Drop for PooledConnection {
    fn drop(&mut self) {
        let Some((connection, permit)) = self.0.take() else { return };
        tokio::spawn(async move {
            if !matches!(timeout(ACQUIRE_TIMEOUT, connection.client.batch_execute("rollback")).await, Ok(Ok(()))) {
                drop(Object::take(connection));
            }
            drop(permit);
        });
    }
}
