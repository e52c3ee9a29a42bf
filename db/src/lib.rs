//! A unit of work over tokio-postgres, which exists to save round trips. It knows `StudioId` and no feature.
//!
//! A [`Transaction`] queues row writes and sends them with the next query or the commit. Only a lock yields the
//! [`Locked`] row that an update takes, and an update that changes no row fails the transaction.

mod batch;
mod connection;
mod database;
mod error;
mod limiter;
mod locked;
mod manager;
mod parameter;
mod pool;
mod query;
mod statement;
mod table;
mod transaction;

pub use database::Database;
pub use error::{Error, Result};
#[doc(hidden)]
pub use inventory;
pub use locked::Locked;
pub use manager::connect;
pub use query::{EmptyRow, Queries, Query};
pub use statement::{Sql, qualify_columns};
pub use table::{Table, get_id_column};
pub use transaction::{Access, Transaction};
