//! Queries that are built first and run later, so that several can share a round trip.

use std::marker::PhantomData;

use postgres_from_row::FromRow;
use sea_orm::Statement;
use tokio_postgres::Row;

use crate::error::Result;

/// A query for rows of `T`.
pub struct Query<T> {
    /// `None` if the result is known to be empty.
    statement: Option<Statement>,
    row_type: PhantomData<fn() -> T>,
}

/// One [`Query`], or a pair of `Queries`.
pub trait Queries {
    type Rows;

    fn push_statements(self, statements: &mut Vec<Option<Statement>>);

    /// `results` yields the rows of each statement, in order.
    fn decode(results: &mut impl Iterator<Item = Vec<Row>>) -> Result<Self::Rows>;
}

/// A row whose columns are not read.
#[derive(FromRow)]
pub struct EmptyRow {}

impl<T> Query<T> {
    pub const EMPTY: Self = Self { statement: None, row_type: PhantomData };

    pub fn new(statement: Statement) -> Self {
        Self { statement: Some(statement), row_type: PhantomData }
    }
}

impl<T: FromRow> Queries for Query<T> {
    type Rows = Vec<T>;

    fn push_statements(self, statements: &mut Vec<Option<Statement>>) {
        statements.push(self.statement);
    }

    fn decode(results: &mut impl Iterator<Item = Vec<Row>>) -> Result<Vec<T>> {
        decode_rows(results.next().unwrap_or_default())
    }
}

impl<A: Queries, B: Queries> Queries for (A, B) {
    type Rows = (A::Rows, B::Rows);

    fn push_statements(self, statements: &mut Vec<Option<Statement>>) {
        self.0.push_statements(statements);
        self.1.push_statements(statements);
    }

    fn decode(results: &mut impl Iterator<Item = Vec<Row>>) -> Result<Self::Rows> {
        Ok((A::decode(results)?, B::decode(results)?))
    }
}

pub(crate) fn decode_rows<T: FromRow>(rows: Vec<Row>) -> Result<Vec<T>> {
    let mut decoded = Vec::with_capacity(rows.len());
    for row in rows {
        decoded.push(T::try_from_row(&row)?);
    }
    Ok(decoded)
}
