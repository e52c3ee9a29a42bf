use std::{mem, sync::Arc};

use binjari_db::{Locked, Queries, Query, Table, Transaction, get_id_column, sql};
use binjari_entity::{Instant, StudioId};
use chrono::NaiveDate;
use postgres_from_row::FromRow;
use sea_orm::{ColumnTrait, ModelTrait, QueryFilter, Select, Statement, Value};
use uuid::Uuid;

use super::{
    calendar::Calendar,
    change_notifier::ChangeNotifier,
    clock::Clock,
    error::{Error, Result},
    job_kinds::{ScheduledJob, build_insert_statement},
    keys::Keys,
    settings::values::Settings,
    studio::Studio,
};

/// What all transactions of a process share.
pub(super) struct Services {
    pub clock: Clock,
    pub keys: Keys,
    pub notifier: ChangeNotifier,
}

/// A [`Transaction`] with its studio, the clock, and the jobs and change notifications that commit with it.
///
/// Its query methods are private to this crate, so a handler can only pass it to an operation.
pub struct StudioTx {
    inner: Transaction,
    studio: Arc<Studio>,
    services: Arc<Services>,
    pending_jobs: Vec<ScheduledJob>,
    changed_studio_ids: Vec<StudioId>,
}

/// A point to which a transaction can roll back. Savepoints do not nest.
pub(crate) struct Savepoint {
    pending_job_count: usize,
}

impl StudioTx {
    pub(super) fn new(inner: Transaction, studio: Arc<Studio>, services: Arc<Services>) -> Self {
        Self { inner, studio, services, pending_jobs: Vec::new(), changed_studio_ids: Vec::new() }
    }

    pub(super) async fn commit(mut self) -> Result<()> {
        let insert_jobs = self.take_jobs()?;
        // Spawn the commit, so that dropping the request future cannot skip the change notification after `COMMIT`.
        let commit = tokio::spawn(async move {
            self.inner.commit(insert_jobs).await?;
            self.changed_studio_ids.into_iter().for_each(|id| self.services.notifier.notify(id));
            Ok(())
        });
        commit.await.map_err(Error::internal)?
    }

    pub(super) async fn end_read_only(mut self) -> Result<()> {
        let insert_jobs = self.take_jobs()?;
        Ok(self.inner.commit(insert_jobs).await?)
    }

    /// Runs `operation` in `studio`, within this transaction. Only platform operations do so.
    pub(crate) async fn with_tenant<T>(
        &mut self,
        studio: &Arc<Studio>,
        operation: impl AsyncFnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let previous = self.switch_tenant(studio.clone()).await?;
        let value = operation(self).await?;
        self.switch_tenant(previous).await?;
        Ok(value)
    }

    /// Returns the previous studio.
    async fn switch_tenant(&mut self, studio: Arc<Studio>) -> Result<Arc<Studio>> {
        let insert_jobs = self.take_jobs()?;
        self.inner.switch_tenant(studio.id, insert_jobs).await?;
        Ok(mem::replace(&mut self.studio, studio))
    }

    pub fn studio(&self) -> &Studio {
        &self.studio
    }

    pub fn now(&self) -> Instant {
        self.services.clock.now()
    }

    pub(crate) fn studio_id(&self) -> StudioId {
        self.studio.id
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.studio.settings
    }

    pub(crate) fn calendar(&self) -> Calendar {
        self.settings().calendar()
    }

    pub(crate) fn today(&self) -> NaiveDate {
        self.calendar().to_local_date(self.now())
    }

    pub(crate) fn keys(&self) -> &Keys {
        &self.services.keys
    }

    /// Builds a query for [`Self::fetch`].
    pub(crate) fn select<E: Table>(&self, query: Select<E>) -> Query<E::Model> {
        self.inner.select(query)
    }

    /// Builds one query for the rows whose `column` is in `ids`. If `ids` is empty, nothing is sent.
    pub(crate) fn select_by_ids<E: Table>(
        &self,
        query: Select<E>,
        column: E::Column,
        ids: Vec<impl Into<Uuid>>,
    ) -> Query<E::Model> {
        filter_by_ids(query, column, ids).map_or(Query::EMPTY, |query| self.select(query))
    }

    /// Runs `queries` in order, in one round trip.
    pub(crate) async fn fetch<Q: Queries>(&mut self, queries: Q) -> Result<Q::Rows> {
        Ok(self.inner.fetch(queries).await?)
    }

    pub(crate) fn fetch_all<E: Table>(&mut self, query: Select<E>) -> impl Future<Output = Result<Vec<E::Model>>> {
        self.fetch(self.select(query))
    }

    /// For a query that matches at most one row.
    pub(crate) async fn fetch_optional<E: Table>(&mut self, query: Select<E>) -> Result<Option<E::Model>> {
        Ok(self.fetch_all(query).await?.pop())
    }

    pub(crate) fn fetch_by_ids<E: Table>(
        &mut self,
        query: Select<E>,
        column: E::Column,
        ids: Vec<impl Into<Uuid>>,
    ) -> impl Future<Output = Result<Vec<E::Model>>> {
        self.fetch(self.select_by_ids(query, column, ids))
    }

    pub(crate) async fn get<E: Table>(&mut self, entity: E, id: impl Into<Value>) -> Result<E::Model> {
        self.get_optional(entity, Some(id)).await?.ok_or(Error::NotFound)
    }

    /// Follows a nullable foreign key.
    pub(crate) async fn get_optional<E: Table>(
        &mut self,
        _: E,
        id: Option<impl Into<Value>>,
    ) -> Result<Option<E::Model>> {
        let Some(id) = id else { return Ok(None) };
        self.fetch_optional(E::find().filter(get_id_column::<E>().eq(id.into()))).await
    }

    pub(crate) fn query<T: FromRow>(&mut self, statement: Statement) -> impl Future<Output = Result<Vec<T>>> {
        self.fetch(Query::new(statement))
    }

    /// Operations lock through `kernel::lock`, which documents the order that they must follow.
    pub(super) async fn lock<E: Table>(&mut self, query: Select<E>) -> Result<Vec<Locked<E::Model>>> {
        Ok(self.inner.lock(query).await?)
    }

    pub(super) async fn lock_pair<T: FromRow, A, B>(
        &mut self,
        query: Statement,
        split: fn(T) -> (A, B),
    ) -> Result<Option<(Locked<A>, Locked<B>)>> {
        Ok(self.inner.lock_pair(query, split).await?)
    }

    pub(super) async fn upsert<M: FromRow>(&mut self, statement: Statement) -> Result<Vec<Locked<M>>> {
        Ok(self.inner.upsert(statement).await?)
    }

    pub(crate) async fn execute(&mut self, statement: Statement) -> Result<()> {
        Ok(self.inner.execute(statement).await?)
    }

    pub(crate) fn insert<M: ModelTrait>(&mut self, row: M) -> Locked<M> {
        self.inner.insert(row)
    }

    /// Applies `edit` to `row`, and queues an update of the columns that changed.
    pub(crate) fn update<M: ModelTrait>(&mut self, row: &mut Locked<M>, edit: impl FnOnce(&mut M)) {
        self.inner.update(row, edit);
    }

    pub(crate) async fn delete<E: Table>(&mut self, _: E, id: impl Into<Value>) -> Result<()> {
        Ok(self.inner.delete::<E>(id.into()).await?)
    }

    /// See [`Transaction::discard_plans`].
    pub(crate) async fn discard_plans(&mut self) -> Result<()> {
        Ok(self.inner.discard_plans().await?)
    }

    pub(crate) async fn create_savepoint(&mut self) -> Result<Savepoint> {
        self.execute(sql!("savepoint preview").bind([])).await?;
        Ok(Savepoint { pending_job_count: self.pending_jobs.len() })
    }

    /// Also discards the jobs enqueued since `savepoint`, which are not in the database until the commit.
    pub(crate) async fn roll_back_to(&mut self, savepoint: Savepoint) -> Result<()> {
        self.pending_jobs.truncate(savepoint.pending_job_count);
        self.execute(sql!("rollback to savepoint preview").bind([])).await
    }

    pub(crate) fn enqueue_job(&mut self, job: ScheduledJob) {
        self.pending_jobs.push(job);
    }

    /// Makes the studio's open pages refresh after the commit.
    pub(crate) fn notify_on_commit(&mut self) {
        if !self.changed_studio_ids.contains(&self.studio.id) {
            self.changed_studio_ids.push(self.studio.id);
        }
    }

    /// Jobs get a statement of their own, since Citus does not distribute the job table with the studio's rows.
    fn take_jobs(&mut self) -> Result<Option<Statement>> {
        let jobs = mem::take(&mut self.pending_jobs);
        (!jobs.is_empty()).then(|| build_insert_statement(self.studio.id, &jobs, self.now())).transpose()
    }
}

/// Returns `None` if `ids` is empty.
pub(super) fn filter_by_ids<E: Table>(
    query: Select<E>,
    column: E::Column,
    ids: Vec<impl Into<Uuid>>,
) -> Option<Select<E>> {
    let ids: Vec<Uuid> = ids.into_iter().map(Into::into).collect();
    (!ids.is_empty()).then(|| query.filter(column.eq_any(ids)))
}
