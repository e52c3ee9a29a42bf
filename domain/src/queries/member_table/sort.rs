//! The order of the table. Rows are sorted by a number, a text and the member's id.

use binjari_db::Sql;
use poem_openapi::Enum;

use crate::{
    kernel::{Cursor, PageRequest},
    prelude::*,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
pub enum SortColumn {
    #[default]
    Name,
    Pass,
    UsesLeft,
    EndsOn,
    LastVisit,
    Instructor,
    UsesOwed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
pub enum SortOrder {
    #[default]
    Asc,
    Desc,
}

/// Rows with no value in the column `sort` come last in either `order`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct MemberSort {
    pub sort: SortColumn,
    pub order: SortOrder,
}

/// The position of a page's last row.
pub(super) struct SortPosition {
    /// The number of rows up to and including it, when it was read.
    pub row_count: u32,
    pub number_key: i64,
    pub text_key: String,
    pub id: PersonId,
}

/// Builds the table's statement for a column's keys. $10 is the number key of a row with no value, $11 to $13 are the
/// position to start after, and $14 is the limit.
macro_rules! table_query {
    ($order:expr, $number_key:literal, $text_key:literal) => {
        match $order {
            SortOrder::Asc => table_query!(@ $number_key, $text_key, ">", "asc"),
            SortOrder::Desc => table_query!(@ $number_key, $text_key, "<", "desc"),
        }
    };
    (@ $number_key:literal, $text_key:literal, $is_after:literal, $direction:literal) => {
        sql!(concat!(
            include_str!("merged.sql"),
            include_str!("fresh.sql"),
            include_str!("matches.sql"),
            ", page as (
               select *, count(*) over () as remainder_count
               from (select member_id, coalesce(", $number_key, ", $10::bigint) as number_key, ", $text_key, " as text_key from matches) keyed
               where $13::uuid is null or (number_key, text_key, member_id) ", $is_after, " ($11::bigint, $12::text, $13)
               order by number_key ", $direction, ", text_key ", $direction, ", member_id ", $direction, " limit $14)",
            include_str!("page.sql"),
            "order by number_key ", $direction, ", text_key ", $direction, ", page.member_id ", $direction
        ))
    };
}

impl SortColumn {
    pub const ALL: [Self; 7] =
        [Self::Name, Self::Pass, Self::UsesLeft, Self::EndsOn, Self::LastVisit, Self::Instructor, Self::UsesOwed];
}

impl MemberSort {
    pub(super) fn get_statement(self) -> &'static Sql {
        match self.sort {
            SortColumn::Name => table_query!(self.order, "0", "name"),
            SortColumn::Pass => {
                table_query!(self.order, "case when uses is not null then 0 end", "coalesce(pass_names[1], name)")
            }
            SortColumn::UsesLeft => table_query!(self.order, "uses", "name"),
            SortColumn::EndsOn => table_query!(self.order, "ends_on - date '2000-01-01'", "name"),
            SortColumn::LastVisit => table_query!(self.order, "date_part('epoch', last_visit_at)::bigint", "name"),
            SortColumn::Instructor => table_query!(
                self.order,
                "array_position(array(select id from resource where studio_id = $1 order by name, id), instructor_id)",
                "name"
            ),
            SortColumn::UsesOwed => table_query!(self.order, "nullif(uses_owed, 0)", "name"),
        }
    }

    /// The number key of a row with no value.
    pub(super) fn get_null_key(self) -> i64 {
        match self.order {
            SortOrder::Asc => i64::MAX,
            SortOrder::Desc => i64::MIN,
        }
    }
}

impl SortPosition {
    /// Returns `None` for the first page.
    pub fn from_paging(paging: PageRequest) -> Result<Option<Self>> {
        paging.after.as_ref().map(Self::from_cursor).transpose()
    }

    fn from_cursor(cursor: &Cursor) -> Result<Self> {
        let (row_count, number_key, text_key): (u32, i64, String) = cursor.parse_key()?;
        // Postgres rejects a string that contains NUL.
        if text_key.contains('\0') {
            return Err(ValidationErrorKind::Malformed.at("after"));
        }
        Ok(Self { row_count, number_key, text_key, id: PersonId(cursor.id) })
    }
}
