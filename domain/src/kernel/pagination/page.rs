use binjari_db::{Table, get_id_column};
use binjari_entity::*;
use chrono::{Datelike, NaiveDate};
use poem_openapi::{
    Object,
    types::{ParseFromJSON, ToJSON},
};
use sea_orm::{
    ColumnTrait, ColumnType, IdenStatic, ModelTrait, Order, QueryFilter, QueryOrder, QuerySelect, Select, Value,
    sea_query::{Expr, ExprTrait},
};
use serde::{Deserialize, Serialize};
use serde_json::json;
use uuid::Uuid;

use super::cursor::Cursor;
use crate::kernel::{
    error::{Error, Result},
    transaction::StudioTx,
    validation,
};

const DEFAULT_LIMIT: u32 = 200;
const MAX_LIMIT: u32 = 1000;

/// The requested page of a list.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct PageRequest {
    pub after: Option<Cursor>,
    pub limit: Option<u32>,
}

#[derive(Debug, Serialize, Object)]
pub struct List<T: ParseFromJSON + ToJSON> {
    pub items: Vec<T>,
    /// An opaque cursor. Pass it as `after` to get the next page. Null on the last one.
    pub next: Option<Cursor>,
}

impl<T: ParseFromJSON + ToJSON> Default for List<T> {
    fn default() -> Self {
        Self { items: Vec::new(), next: None }
    }
}

pub(crate) struct RowPage<M> {
    pub rows: Vec<M>,
    pub next: Option<Cursor>,
}

impl PageRequest {
    pub const MAX_SIZE: Self = Self { after: None, limit: Some(MAX_LIMIT) };

    pub(crate) fn validate_limit(self) -> Result<u32> {
        validation::check_range("limit", self.limit.unwrap_or(DEFAULT_LIMIT), 1..=MAX_LIMIT)
    }

    /// The position in a list that is sorted by id alone.
    pub(crate) fn after_id(self) -> Option<Uuid> {
        self.after.map(|cursor| cursor.id)
    }

    /// Fetches one page of `query`, sorted by `column` and then by id.
    pub(crate) async fn fetch_page<E: Table>(
        self,
        tx: &mut StudioTx,
        mut query: Select<E>,
        column: E::Column,
        order: Order,
    ) -> Result<RowPage<E::Model>> {
        let (limit, id) = (self.validate_limit()?, get_id_column::<E>());
        let is_sorted_by_id = column.as_str() == id.as_str();
        if let Some(cursor) = &self.after {
            let key =
                if is_sorted_by_id { cursor.id.into() } else { decode_key(cursor, column.def().get_column_type())? };
            let position = Expr::tuple([column.into_expr(), id.into_expr()]);
            let last = Expr::tuple([Expr::val(key), Expr::val(cursor.id)]);
            query = query.filter(if order == Order::Asc { position.gt(last) } else { position.lt(last) });
        }

        let query = query.order_by(column, order.clone()).order_by(id, order).limit(u64::from(limit) + 1);
        let page = RowPage::from_rows(limit, tx.fetch_all(query).await?, |last| last.get(id).as_ref_uuid().copied());
        if is_sorted_by_id { Ok(page) } else { page.with_sort_key(|last| encode_key(last.get(column))) }
    }
}

fn encode_key(value: Value) -> Result<serde_json::Value> {
    Ok(match value {
        Value::String(Some(text)) => json!(text),
        Value::Int(Some(number)) => json!(number),
        Value::ChronoDate(Some(day)) => json!(day),
        Value::ChronoTime(Some(time)) => json!(time),
        Value::ChronoDateTimeUtc(Some(instant)) => json!(instant),
        other => return Err(Error::internal(format!("sort key is null or of type {:?}", other.array_type()))),
    })
}

/// The cursor is the caller's input, so a value that Postgres would reject is a 422.
fn decode_key(cursor: &Cursor, column_type: &ColumnType) -> Result<Value> {
    let check_year = |year: i32| validation::check_range("after", year, 1..=9999);
    Ok(match column_type {
        ColumnType::String(_) | ColumnType::Text => cursor.parse_text_key()?.into(),
        ColumnType::Integer => cursor.parse_key::<i32>()?.into(),
        ColumnType::Time => validation::check_time_of_day("after", cursor.parse_key()?)?.into(),
        ColumnType::Date => {
            let day: NaiveDate = cursor.parse_key()?;
            check_year(day.year()).map(|_| day)?.into()
        }
        ColumnType::TimestampWithTimeZone => {
            let instant: Instant = cursor.parse_key()?;
            check_year(instant.year()).map(|_| instant)?.into()
        }
        other => return Err(Error::internal(format!("a sort key cannot be of column type {other:?}"))),
    })
}

impl<T: ParseFromJSON + ToJSON> List<T> {
    /// Builds a page from the result of a hand-written query that is sorted by id and fetches `limit + 1` rows.
    pub(crate) fn from_rows(limit: u32, items: Vec<T>, id: impl Fn(&T) -> Uuid) -> Self {
        RowPage::from_rows(limit, items, |last| Some(id(last))).map(|item| item)
    }
}

impl<M> RowPage<M> {
    /// Truncates `rows` to `limit`. An extra row indicates that there is a next page.
    pub(crate) fn from_rows(limit: u32, mut rows: Vec<M>, id: impl Fn(&M) -> Option<Uuid>) -> Self {
        let has_more = rows.len() > limit as usize;
        rows.truncate(limit as usize);
        Self { next: rows.last().filter(|_| has_more).and_then(id).map(Cursor::from), rows }
    }

    /// Adds the last row's sort key to `next`.
    pub(crate) fn with_sort_key<K: Serialize>(mut self, get_key: impl FnOnce(&M) -> Result<K>) -> Result<Self> {
        if let (Some(next), Some(last)) = (&mut self.next, self.rows.last()) {
            next.set_key(&get_key(last)?)?;
        }
        Ok(self)
    }

    pub(crate) fn map<T: ParseFromJSON + ToJSON>(self, view: impl FnMut(M) -> T) -> List<T> {
        List { items: self.rows.into_iter().map(view).collect(), next: self.next }
    }
}
