//! One connection. Statements that do not depend on each other's results share a round trip.

use std::{
    borrow::Cow,
    sync::{Mutex, MutexGuard, PoisonError},
    task::Poll,
};

use futures_util::{TryStreamExt, future::TryMaybeDone, poll};
use hashlink::LruCache;
use sea_orm::Statement;
use tokio_postgres::{Client, Row, types::Type};

use crate::{
    error::{Result, is_stale_statement},
    parameter::{Parameter, to_parameter},
};

const STATEMENT_CACHE_CAPACITY: usize = 400;
/// A longer statement is a bulk write, whose plan would only fill each connection's memory.
const MAX_CACHED_SQL_BYTES: usize = 4096;

pub(crate) struct PipelinedConnection {
    pub client: Client,
    statement_cache: Mutex<LruCache<String, tokio_postgres::Statement>>,
}

pub(crate) enum PipelineItem {
    /// SQL with no parameters and no result, such as `begin` or `set local`.
    Command(Cow<'static, str>),
    Statement(Statement),
}

/// An item that can be sent without another round trip.
enum PreparedItem {
    Command(Cow<'static, str>),
    Cached(tokio_postgres::Statement, Vec<(Parameter, Type)>),
    Uncached(String, Vec<(Parameter, Type)>),
}

impl PipelinedConnection {
    pub fn new(client: Client) -> Self {
        Self { client, statement_cache: LruCache::new(STATEMENT_CACHE_CAPACITY).into() }
    }

    /// Postgres runs `items` in order. Returns the rows of each, or the first error.
    pub async fn execute_pipeline(&self, items: Vec<PipelineItem>) -> Result<Vec<Vec<Row>>> {
        let mut prepared = Vec::with_capacity(items.len());
        for item in items {
            prepared.push(self.prepare_item(item).await?);
        }
        let result = self.send_all(prepared).await;
        if result.as_ref().is_err_and(is_stale_statement) {
            self.lock_cache().clear();
        }
        Ok(result?)
    }

    pub async fn fetch_rows(&self, statement: Statement) -> Result<Vec<Row>> {
        Ok(self.execute_pipeline(vec![PipelineItem::Statement(statement)]).await?.pop().unwrap_or_default())
    }

    async fn send_all(&self, items: Vec<PreparedItem>) -> Result<Vec<Vec<Row>>, tokio_postgres::Error> {
        // The first poll sends an item. If that fails, the `commit` behind it must not be sent.
        let mut responses = Vec::with_capacity(items.len());
        for item in items {
            let mut response = Box::pin(TryMaybeDone::Future(item.send(&self.client)));
            if let Poll::Ready(Err(error)) = poll!(&mut response) {
                // `error` may only report that an earlier item aborted the transaction.
                for earlier in responses {
                    earlier.await?;
                }
                return Err(error);
            }
            responses.push(response);
        }
        let mut results = Vec::with_capacity(responses.len());
        for mut response in responses {
            response.as_mut().await?;
            results.extend(response.as_mut().take_output());
        }
        Ok(results)
    }

    async fn prepare_item(&self, item: PipelineItem) -> Result<PreparedItem> {
        let Statement { sql, values, .. } = match item {
            PipelineItem::Command(command) => return Ok(PreparedItem::Command(command)),
            PipelineItem::Statement(statement) => statement,
        };
        let parameters: Vec<_> = values.into_iter().flatten().map(to_parameter).collect::<Result<_>>()?;
        if sql.len() > MAX_CACHED_SQL_BYTES {
            return Ok(PreparedItem::Uncached(sql, parameters));
        }
        if let Some(statement) = self.lock_cache().get(&sql) {
            return Ok(PreparedItem::Cached(statement.clone(), parameters));
        }
        let types: Vec<_> = parameters.iter().map(|(_, sql_type)| sql_type.clone()).collect();
        let statement = Box::pin(self.client.prepare_typed(&sql, &types)).await?;
        self.lock_cache().insert(sql, statement.clone());
        Ok(PreparedItem::Cached(statement, parameters))
    }

    fn lock_cache(&self) -> MutexGuard<'_, LruCache<String, tokio_postgres::Statement>> {
        self.statement_cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PreparedItem {
    async fn send(self, client: &Client) -> Result<Vec<Row>, tokio_postgres::Error> {
        match self {
            Self::Command(command) => client.batch_execute(&command).await.map(|()| Vec::new()),
            Self::Cached(statement, parameters) => {
                client.query_raw(&statement, parameters.into_iter().map(|(value, _)| value)).await?.try_collect().await
            }
            Self::Uncached(sql, parameters) => {
                Box::pin(client.query_typed_raw(&sql, parameters)).await?.try_collect().await
            }
        }
    }
}
