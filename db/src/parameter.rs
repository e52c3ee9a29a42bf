//! Converts sea-orm values to parameters. sea-query-postgres would send a timestamp without its zone, and a limit as
//! the wrong type.

use binjari_entity::Instant;
use chrono::NaiveDate;
use sea_orm::{Value, sea_query::ArrayType};
use tokio_postgres::types::{ToSql, Type};
use uuid::Uuid;

use crate::error::{Error, Result};

pub(crate) type Parameter = Box<dyn ToSql + Send + Sync>;

pub(crate) fn to_parameter(value: Value) -> Result<(Parameter, Type)> {
    Ok(match value {
        Value::Bool(value) => (Box::new(value), Type::BOOL),
        Value::SmallInt(value) => (Box::new(value), Type::INT2),
        Value::Int(value) => (Box::new(value), Type::INT4),
        Value::BigInt(value) => (Box::new(value), Type::INT8),
        Value::Unsigned(value) => (Box::new(value.map(i64::from)), Type::INT8),
        Value::BigUnsigned(value) => (Box::new(value.map(u64::cast_signed)), Type::INT8),
        Value::String(value) => (Box::new(value), Type::TEXT),
        Value::Bytes(value) => (Box::new(value), Type::BYTEA),
        Value::Json(value) => (Box::new(value.map(|json| *json)), Type::JSONB),
        Value::Uuid(value) => (Box::new(value), Type::UUID),
        Value::ChronoDate(value) => (Box::new(value), Type::DATE),
        Value::ChronoTime(value) => (Box::new(value), Type::TIME),
        Value::ChronoDateTimeUtc(value) => (Box::new(value), Type::TIMESTAMPTZ),
        Value::Array(ArrayType::Int, _) => (Box::new(value.unwrap::<Option<Vec<i32>>>()), Type::INT4_ARRAY),
        Value::Array(ArrayType::String, _) => (Box::new(value.unwrap::<Option<Vec<String>>>()), Type::TEXT_ARRAY),
        Value::Array(ArrayType::Uuid, _) => (Box::new(value.unwrap::<Option<Vec<Uuid>>>()), Type::UUID_ARRAY),
        Value::Array(ArrayType::ChronoDate, _) => {
            (Box::new(value.unwrap::<Option<Vec<NaiveDate>>>()), Type::DATE_ARRAY)
        }
        Value::Array(ArrayType::ChronoDateTimeUtc, _) => {
            (Box::new(value.unwrap::<Option<Vec<Instant>>>()), Type::TIMESTAMPTZ_ARRAY)
        }
        other => return Err(Error::Internal(format!("unsupported parameter type {:?}", other.array_type()))),
    })
}
