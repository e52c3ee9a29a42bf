use std::{error::Error as _, fmt::Display, io};

use tokio_postgres::error::{DbError, SqlState};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// No variant holds a row's values, so all can be logged.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("duplicate key in unique constraint `{constraint}`")]
    UniqueViolation { constraint: String },
    /// The transaction was rolled back, and can be retried at once.
    #[error("the transaction conflicted with another")]
    TransactionConflict,
    /// Waiting for a connection or a lock timed out, or Postgres is unreachable.
    #[error("the database is overloaded or unreachable")]
    Unavailable,
    #[error("{0}")]
    Internal(String),
}

const UNAVAILABLE_STATES: [SqlState; 6] = [
    SqlState::LOCK_NOT_AVAILABLE,
    SqlState::ADMIN_SHUTDOWN,
    SqlState::CRASH_SHUTDOWN,
    SqlState::CANNOT_CONNECT_NOW,
    SqlState::TOO_MANY_CONNECTIONS,
    // A replica cancels a query that blocks its replay.
    SqlState::T_R_SERIALIZATION_FAILURE,
];

impl Error {
    pub(crate) fn internal(cause: impl Display) -> Self {
        Self::Internal(cause.to_string())
    }
}

impl From<tokio_postgres::Error> for Error {
    fn from(error: tokio_postgres::Error) -> Self {
        let Some(server_error) = error.as_db_error() else {
            let is_outage = error.source().and_then(|cause| cause.downcast_ref()).is_some_and(is_network_error);
            return if error.is_closed() || is_outage { Self::Unavailable } else { Self::Internal(describe(&error)) };
        };
        match server_error.code() {
            &SqlState::UNIQUE_VIOLATION => Self::UniqueViolation { constraint: get_constraint(server_error).into() },
            &SqlState::T_R_DEADLOCK_DETECTED => Self::TransactionConflict,
            _ if is_stale_statement(&error) => Self::TransactionConflict,
            state if UNAVAILABLE_STATES.contains(state) => Self::Unavailable,
            // Without the detail line, which quotes the row.
            _ => Self::Internal(server_error.message().to_owned()),
        }
    }
}

/// Citus names the constraint only in the message, and appends the shard's number.
fn get_constraint(error: &DbError) -> &str {
    let name = error.constraint().or_else(|| error.message().split('"').nth(1)).unwrap_or_default();
    name.trim_end_matches(|character| matches!(character, '0'..='9' | '_'))
}

/// Returns true if a schema change has altered the result columns of a prepared statement. 0A000 alone is any
/// unsupported feature, and the message is localised, so the routine that raised it decides.
pub(crate) fn is_stale_statement(error: &tokio_postgres::Error) -> bool {
    error.as_db_error().is_some_and(|error| {
        *error.code() == SqlState::FEATURE_NOT_SUPPORTED && error.routine() == Some("RevalidateCachedQuery")
    })
}

/// An untrusted certificate and an unencodable value are I/O errors too, and retrying them cannot succeed.
fn is_network_error(error: &io::Error) -> bool {
    !matches!(error.kind(), io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput)
}

/// Formats `error` with its source, which `Display` omits.
pub(crate) fn describe(error: &tokio_postgres::Error) -> String {
    error.source().map_or_else(|| error.to_string(), |cause| format!("{error}: {cause}"))
}
