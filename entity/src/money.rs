use std::ops::{Add, Sub};

use poem_openapi::NewType;
use postgres_types::FromSql;
use sea_orm::DeriveValueType;
use serde::{Deserialize, Serialize};

/// An amount in whole won. It is an integer in JSON and a `bigint` in Postgres.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, DeriveValueType, FromSql, NewType,
)]
#[postgres(transparent)]
#[oai(from_multipart = false, to_header = false)]
pub struct Money(pub i64);

impl Money {
    pub const ZERO: Self = Self(0);

    /// `self * numerator / denominator`, rounded down. `denominator` must be positive.
    pub fn prorate_down(self, numerator: i64, denominator: i64) -> Self {
        Self((self.0 * numerator).div_euclid(denominator))
    }

    /// `self * numerator / denominator`, rounded up. `denominator` must be positive.
    pub fn prorate_up(self, numerator: i64, denominator: i64) -> Self {
        Self((self.0 * numerator + denominator - 1).div_euclid(denominator))
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl From<Money> for i64 {
    fn from(amount: Money) -> Self {
        amount.0
    }
}
