//! Transaction retry and idempotency: a write is retried after a conflict, and commits at most once per key.
//!
//! The compiler instantiates [`WriteRunner::run`] for each of several hundred operations. So that loop is the only
//! generic future: its steps are boxed and not generic, and its wrappers return it instead of awaiting it.

use std::sync::Arc;

use binjari_db::Access;
use futures_util::future::BoxFuture;

use super::{
    database::Database,
    error::{Error, Result},
    idempotency::{IdempotencyKey, StoredResponse, find_stored_response, store_response},
    studio::Studio,
    transaction::StudioTx,
    violations::ALREADY_SHOWN,
};

const MAX_ATTEMPTS: usize = 5;

impl Database {
    /// Runs `operation` in a transaction of `studio`, and commits if it succeeds. It is retried after a
    /// `TransactionConflict`, so it must have no effect outside the transaction.
    pub fn transact<'a, T>(
        &'a self,
        studio: &'a Arc<Studio>,
        operation: impl AsyncFnOnce(&mut StudioTx) -> Result<T> + Clone,
    ) -> impl Future<Output = Result<T>> {
        WriteRunner::new(self, studio, None).run_without_replay(operation)
    }
}

/// The attempts of one write.
pub struct WriteRunner<'a> {
    db: &'a Database,
    studio: &'a Arc<Studio>,
    key: Option<&'a IdempotencyKey>,
    attempt_count: usize,
}

/// What follows a failed attempt, unless its error is final.
enum Recovery {
    Retry,
    Replay(StoredResponse),
}

impl<'a> WriteRunner<'a> {
    pub fn new(db: &'a Database, studio: &'a Arc<Studio>, key: Option<&'a IdempotencyKey>) -> Self {
        Self { db, studio, key, attempt_count: 0 }
    }

    /// Runs `operation`, and commits if both it and `encode` succeed.
    ///
    /// `encode` converts the operation's value into the output, and into the response that is stored under the key in
    /// the same transaction. `decode` converts that response into the output of a later request with the same key.
    pub async fn run<T, U, E: From<Error>>(
        mut self,
        operation: impl AsyncFnOnce(&mut StudioTx) -> Result<T> + Clone,
        mut encode: impl FnMut(T) -> Result<(U, StoredResponse)>,
        decode: fn(StoredResponse) -> Result<U>,
    ) -> Result<U, E> {
        loop {
            let mut tx = self.begin_attempt().await?;
            let encoded = match operation.clone()(&mut tx).await {
                Ok(value) => encode(value),
                Err(error) => Err(error),
            };
            let error = match encoded {
                Ok((output, response)) => match self.commit(tx, response).await {
                    Ok(()) => return Ok(output),
                    Err(error) => error,
                },
                Err(error) => {
                    // Roll back first, since `recover` may need the connection.
                    drop(tx);
                    error
                }
            };
            if let Recovery::Replay(response) = self.recover(error).await? {
                return Ok(decode(response)?);
            }
        }
    }

    /// For a write that returns a secret or an unmasked phone number. Only the key is stored, so a later request with
    /// the same key fails with `ALREADY_SHOWN`.
    pub fn run_without_replay<T, E: From<Error>>(
        self,
        operation: impl AsyncFnOnce(&mut StudioTx) -> Result<T> + Clone,
    ) -> impl Future<Output = Result<T, E>> {
        self.run(operation, encode_without_response, reject_replay)
    }

    /// Runs `operation`, rolls it back, and returns its value.
    pub async fn dry_run<T>(self, operation: impl AsyncFnOnce(&mut StudioTx) -> Result<T> + Clone) -> Result<T> {
        let mut output = None;
        let roll_back = |value| {
            output = Some(value);
            Err(Error::internal("a dry run was rolled back"))
        };
        let result = self.run(operation, roll_back, reject_replay).await;
        output.map_or(result, Ok)
    }

    fn begin_attempt(&mut self) -> BoxFuture<'a, Result<StudioTx>> {
        self.attempt_count += 1;
        Box::pin(self.db.begin(self.studio, Access::ReadWrite))
    }

    fn commit(&self, mut tx: StudioTx, response: StoredResponse) -> BoxFuture<'static, Result<()>> {
        if let Some(key) = self.key {
            store_response(&mut tx, key, response);
        }
        Box::pin(tx.commit())
    }

    /// The stored response is looked up only after a failure. A repeated request always fails: either it violates a
    /// rule in the new state, or its key conflicts with the first request's row, in which case Postgres blocks it until
    /// that one commits.
    fn recover(&self, error: Error) -> BoxFuture<'_, Result<Recovery>> {
        Box::pin(async move {
            match (&error, self.key) {
                (Error::TransactionConflict, _) if self.attempt_count < MAX_ATTEMPTS => Ok(Recovery::Retry),
                (Error::TransactionConflict, _) => Err(Error::Unavailable),
                (
                    Error::RuleViolation(_) | Error::Validation(_) | Error::NotFound | Error::RateLimited { .. },
                    Some(key),
                ) => {
                    let stored = self.db.read(self.studio, async |tx| find_stored_response(tx, key).await).await?;
                    stored.map(Recovery::Replay).ok_or(error)
                }
                _ => Err(error),
            }
        })
    }
}

fn encode_without_response<T>(value: T) -> Result<(T, StoredResponse)> {
    Ok((value, StoredResponse::default()))
}

fn reject_replay<T>(_: StoredResponse) -> Result<T> {
    Err(ALREADY_SHOWN.into())
}
