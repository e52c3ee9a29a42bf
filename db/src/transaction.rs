use std::{
    mem,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use binjari_entity::StudioId;
use futures_util::future::BoxFuture;
use postgres_from_row::FromRow;
use sea_orm::{
    ColumnTrait, DbBackend, ModelTrait, QueryFilter, QuerySelect, QueryTrait, Select, Statement, Value,
    sea_query::LockType,
};
use tokio_postgres::Row;

use crate::{
    batch::{RowWrite, WriteQueue},
    connection::PipelineItem,
    error::{Error, Result},
    locked::Locked,
    pool::PooledConnection,
    query::{Queries, Query},
    table::{Table, get_id_column, get_studio_column},
};

#[derive(Clone, Copy)]
pub enum Access {
    ReadWrite,
    /// Postgres rejects writes, and all queries see one snapshot.
    ReadOnly,
}

/// A transaction that sees one studio. Dropping it rolls it back.
///
/// `begin` and row writes are queued, and sent ahead of the next query or the commit in the same round trip. A query
/// therefore sees every earlier write.
pub struct Transaction {
    connection: PooledConnection,
    studio_id: StudioId,
    access: Access,
    /// The `begin` or the change of studio that the next round trip starts with.
    pending_begin: Option<String>,
    pending_writes: WriteQueue,
    /// True after a round trip failed or was cancelled, which loses the writes that it carried.
    is_poisoned: bool,
    query_count: Arc<AtomicU64>,
}

impl Transaction {
    pub(crate) fn new(
        connection: PooledConnection,
        studio_id: StudioId,
        access: Access,
        query_count: Arc<AtomicU64>,
    ) -> Self {
        let begin = match access {
            Access::ReadWrite => "begin",
            Access::ReadOnly => "begin isolation level repeatable read read only",
        };
        let pending_begin = Some(format!("{begin}; {}", format_set_tenant(studio_id)));
        let pending_writes = WriteQueue::default();
        Self { connection, studio_id, access, pending_begin, pending_writes, is_poisoned: false, query_count }
    }

    /// Sends the queued writes and then `last_statement`, and commits.
    pub async fn commit(mut self, last_statement: Option<Statement>) -> Result<()> {
        let mut items = Vec::from_iter(last_statement.map(PipelineItem::Statement));
        if let Access::ReadOnly = self.access {
            // A queued write fails here, instead of being dropped silently.
            self.execute_pipeline(items).await?;
            self.connection.release_read_only();
        } else {
            // After a failed write, Postgres responds to `commit` with a rollback.
            items.push(PipelineItem::Command("commit".into()));
            self.execute_pipeline(items).await?;
            self.connection.release();
        }
        Ok(())
    }

    /// Sends the queued writes and then `last_statement` in the current studio. Later statements run in `studio_id`.
    pub async fn switch_tenant(&mut self, studio_id: StudioId, last_statement: Option<Statement>) -> Result<()> {
        self.execute_pipeline(Vec::from_iter(last_statement.map(PipelineItem::Statement))).await?;
        (self.studio_id, self.pending_begin) = (studio_id, Some(format_set_tenant(studio_id)));
        Ok(())
    }

    /// Restricts `query` to the studio. Row-level security does so too, but Citus needs the filter to route the query
    /// to one shard.
    pub fn select<E: Table>(&self, query: Select<E>) -> Query<E::Model> {
        Query::new(query.filter(get_studio_column::<E>().eq(self.studio_id)).build(DbBackend::Postgres))
    }

    /// Runs `queries` in order, in one round trip.
    pub async fn fetch<Q: Queries>(&mut self, queries: Q) -> Result<Q::Rows> {
        let mut statements = Vec::new();
        queries.push_statements(&mut statements);
        Q::decode(&mut self.fetch_rows(statements).await?.into_iter())
    }

    /// Locks the rows of `query`, in its order. Unlike `for update`, `for no key update` lets other transactions insert
    /// rows that reference them.
    pub async fn lock<E: Table>(&mut self, query: Select<E>) -> Result<Vec<Locked<E::Model>>> {
        Ok(self.fetch(self.select(query.lock(LockType::NoKeyUpdate))).await?.into_iter().map(Locked).collect())
    }

    /// Like [`lock`](Self::lock), for a hand-written query that locks an `A` and a `B` in one round trip. `split`
    /// separates the two in a result row.
    pub async fn lock_pair<T: FromRow, A, B>(
        &mut self,
        mut query: Statement,
        split: fn(T) -> (A, B),
    ) -> Result<Option<(Locked<A>, Locked<B>)>> {
        query.sql.push_str(" for no key update");
        Ok(self.fetch(Query::new(query)).await?.pop().map(split).map(|(a, b)| (Locked(a), Locked(b))))
    }

    /// Runs an `insert … on conflict do update … returning`, which locks the rows that it returns.
    pub async fn upsert<M: FromRow>(&mut self, statement: Statement) -> Result<Vec<Locked<M>>> {
        Ok(self.fetch(Query::new(statement)).await?.into_iter().map(Locked).collect())
    }

    pub async fn execute(&mut self, statement: Statement) -> Result<()> {
        self.execute_pipeline(vec![PipelineItem::Statement(statement)]).await.map(drop)
    }

    /// Queues an insert. No other transaction sees the row before the commit, so it counts as locked.
    pub fn insert<M: ModelTrait>(&mut self, row: M) -> Locked<M> {
        self.pending_writes.push(RowWrite::insert(&row));
        Locked(row)
    }

    /// Applies `edit` to `row`, and queues an update of the columns that changed. The transaction fails unless the
    /// update changes exactly one row.
    pub fn update<M: ModelTrait>(&mut self, row: &mut Locked<M>, edit: impl FnOnce(&mut M)) {
        let original = row.0.clone();
        edit(&mut row.0);
        if let Some(update) = RowWrite::update(&original, &row.0) {
            self.pending_writes.push(update);
        }
    }

    pub async fn delete<E: Table>(&mut self, id: Value) -> Result<()> {
        let in_studio = E::delete_many().filter(get_studio_column::<E>().eq(self.studio_id));
        self.execute(in_studio.filter(get_id_column::<E>().eq(id)).build(DbBackend::Postgres)).await
    }

    /// Sends the queued writes and discards cached plans. Call it while filling tables: a foreign-key check that was
    /// planned for a nearly empty table may read all of the studio's rows each time.
    pub async fn discard_plans(&mut self) -> Result<()> {
        self.execute_pipeline(vec![PipelineItem::Command("discard plans".into())]).await.map(drop)
    }

    /// Returns the rows of each of `statements`. A `None` is not sent, and has no rows.
    async fn fetch_rows(&mut self, statements: Vec<Option<Statement>>) -> Result<Vec<Vec<Row>>> {
        let sent_flags: Vec<_> = statements.iter().map(Option::is_some).collect();
        let items: Vec<_> = statements.into_iter().flatten().map(PipelineItem::Statement).collect();
        let sent_count = items.len();
        self.query_count.fetch_add(sent_count as u64, Ordering::Relaxed);
        let mut results = if items.is_empty() { Vec::new() } else { self.execute_pipeline(items).await? };
        let mut results = results.drain(results.len() - sent_count..);
        Ok(sent_flags
            .into_iter()
            .map(|is_sent| is_sent.then(|| results.next()).flatten().unwrap_or_default())
            .collect())
    }

    /// Sends everything that is queued, and then `last_items`. Boxed, like the futures of [`crate::Database`].
    fn execute_pipeline(&mut self, last_items: Vec<PipelineItem>) -> BoxFuture<'_, Result<Vec<Vec<Row>>>> {
        Box::pin(async move {
            if mem::replace(&mut self.is_poisoned, true) {
                return Err(Error::internal("a transaction was used after a failed round trip"));
            }
            let mut items = Vec::from_iter(self.pending_begin.take().map(|sql| PipelineItem::Command(sql.into())));
            items.extend(mem::take(&mut self.pending_writes).into_statements().map(PipelineItem::Statement));
            items.extend(last_items);
            self.connection.execute_pipeline(items).await.inspect(|_| self.is_poisoned = false)
        })
    }
}

/// `set local` reaches a Citus shard and `set_config` does not, but it takes no parameter. A `StudioId` formats as hex
/// digits and hyphens.
fn format_set_tenant(studio_id: StudioId) -> String {
    format!("set local app.studio_id = '{studio_id}'")
}
