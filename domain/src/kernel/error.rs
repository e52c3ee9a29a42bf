use std::borrow::Cow;

use chrono::TimeDelta;
use serde::{Serialize, Serializer};
use strum::{EnumIter, IntoStaticStr};

use super::{
    rule_violation::RuleViolation,
    violations::{HOLIDAY_EXISTS, IDEMPOTENCY_KEY_REUSED, PHONE_TAKEN, SLUG_TAKEN},
};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("rule violation: {}", .0.code())]
    RuleViolation(RuleViolation),
    #[error("validation failed: {}: {}", .0.field, .0.kind.code())]
    Validation(ValidationError),
    /// The record does not exist, or is outside the caller's scope.
    #[error("not found")]
    NotFound,
    /// The caller lacks the operation's permission.
    #[error("forbidden")]
    Forbidden,
    #[error("too many requests")]
    RateLimited { retry_after: TimeDelta },
    /// The transaction was rolled back, and can be retried at once.
    #[error("the transaction conflicted with another")]
    TransactionConflict,
    /// Waiting for a connection or a lock timed out, or Postgres is unreachable.
    #[error("the database is overloaded or unreachable")]
    Unavailable,
    /// Never holds a row's values, since it is logged.
    #[error("{0}")]
    Internal(String),
}

impl Error {
    pub(crate) fn internal(cause: impl std::fmt::Display) -> Self {
        Self::Internal(cause.to_string())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValidationError {
    pub field: Cow<'static, str>,
    pub kind: ValidationErrorKind,
}

/// What is wrong with one field. It serializes to the arguments of its Fluent message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
#[serde(untagged)]
pub enum ValidationErrorKind {
    Required,
    Malformed,
    TooLong {
        max: usize,
    },
    OutOfRange {
        min: i64,
        max: i64,
    },
    YearOutOfRange {
        min: i32,
        max: i32,
    },
    ControlCharacters,
    NotAPhone,
    NotACode,
    NotASlug,
    ReservedSlug,
    NotTheSame,
    WrongLength {
        min: usize,
        max: usize,
    },
    NoSuchTime,
    BeforeStart,
    InThePast,
    LongerThanADay,
    UnlimitedWithTotal,
    Unknown,
    InTheFuture,
    Unchanged,
    NotFiveMinutes,
    NotLater,
    OverlappingBands,
    OverlappingHolds,
    OutsidePass,
    WrongKind,
    Retired,
    OneOrTheOther,
    SetAndReset,
    MemberOrGuest,
    NoSuchMember,
    DuplicateMember,
    TooFewSeats,
    NotARoom,
    RoomWithoutInstructor,
    WeeklyGuest,
    NotForThisRole,
    TooLongAgo {
        days: i64,
    },
    TooMany {
        max: usize,
    },
    TooManyDays {
        max: i64,
    },
    /// A kind that only one feature raises. `iter` omits it, since each feature lists its own.
    #[strum(disabled)]
    Feature(FeatureErrorKind),
}

/// A variant of a feature's own error enum, reduced to what a response needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FeatureErrorKind {
    code: &'static str,
    /// The name and value of the Fluent message's argument, if it has one.
    argument: Option<(&'static str, usize)>,
}

impl ValidationError {
    pub(crate) fn new(field: impl Into<Cow<'static, str>>, kind: impl Into<ValidationErrorKind>) -> Self {
        Self { field: field.into(), kind: kind.into() }
    }
}

impl ValidationErrorKind {
    pub(crate) fn from_feature(code: &'static str, argument: Option<(&'static str, usize)>) -> Self {
        Self::Feature(FeatureErrorKind { code, argument })
    }

    /// The API's `problem` code, which also selects the Fluent message.
    pub fn code(self) -> &'static str {
        match self {
            Self::Feature(kind) => kind.code,
            kind => kind.into(),
        }
    }

    pub fn at(self, field: impl Into<Cow<'static, str>>) -> Error {
        Error::Validation(ValidationError::new(field, self))
    }
}

impl Serialize for FeatureErrorKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.argument {
            Some(argument) => serializer.collect_map([argument]),
            None => serializer.serialize_unit(),
        }
    }
}

impl From<RuleViolation> for Error {
    fn from(violation: RuleViolation) -> Self {
        Self::RuleViolation(violation)
    }
}

impl From<binjari_db::Error> for Error {
    fn from(error: binjari_db::Error) -> Self {
        match &error {
            binjari_db::Error::UniqueViolation { constraint } => match constraint.as_str() {
                "person_phone" => PHONE_TAKEN.into(),
                "holiday_day" | "public_holiday_pkey" => HOLIDAY_EXISTS.into(),
                "studio_slug" => SLUG_TAKEN.into(),
                "request_key" => IDEMPOTENCY_KEY_REUSED.into(),
                // The retry finds the row that the other transaction inserted.
                "admin_name" | "resource_name" | "sign_in_code_sequence" => Self::TransactionConflict,
                _ => Self::internal(error),
            },
            binjari_db::Error::TransactionConflict => Self::TransactionConflict,
            binjari_db::Error::Unavailable => Self::Unavailable,
            binjari_db::Error::Internal(_) => Self::internal(error),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Internal(format!("stored JSON: {error}"))
    }
}
