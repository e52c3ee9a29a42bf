//! The queries of a monthly report. A metric and its detail rows come from the same query.

use chrono::Months;
use poem_openapi::Enum;

use crate::{kernel::get_month_start, prelude::*};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Enum, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum RowKind {
    Lessons,
    Refills,
    Sales,
    Refunds,
    Unused,
}

#[derive(Clone, Debug, Serialize, Object, FromRow)]
pub struct Passes {
    pub passes: i64,
    pub uses: i64,
    pub won: i64,
    /// The number of passes without a price, which add nothing to `won`.
    pub unpriced: i64,
}

pub(super) struct PassTotals {
    pub sales: Passes,
    pub refunds: Passes,
    pub unused: Passes,
}

/// A month, truncated at the current time.
#[derive(Clone, Copy)]
pub(super) struct ReportMonth {
    pub first_day: NaiveDate,
    from: Instant,
    to: Instant,
}

/// `$select` reads the rows of `$file` from the CTE `listed`.
macro_rules! month_query {
    ($file:literal, $select:literal) => {
        sql!(concat!(
            "with month as materialized (select $2::timestamptz as since, $3::timestamptz as until, $4::text as zone,
               (($3 - interval '1 microsecond') at time zone $4)::date as last_day), listed as (",
            include_str!($file),
            ") ",
            $select
        ))
    };
}

macro_rules! pass_rows_query {
    ($file:literal) => {
        month_query!(
            $file,
            "select m.name, listed.* from listed join person m on m.studio_id = $1 and m.id = member_id
             order by sort_key, listed.id"
        )
    };
}

macro_rules! totals_query {
    ($file:literal) => {
        month_query!(
            $file,
            "select count(*) as passes, coalesce(sum(uses), 0)::bigint as uses, coalesce(sum(won), 0)::bigint as won,
               count(*) - count(won) as unpriced from listed"
        )
    };
}

impl ReportMonth {
    pub fn from_date(tx: &StudioTx, day: NaiveDate) -> Result<Self> {
        let first_day = get_month_start(validation::check_date("month", day)?);
        let end = tx.calendar().start_of_day(first_day + Months::new(1));
        // `to` is exclusive, so add 1 microsecond to include events at the current instant.
        let to = end.min(tx.now() + TimeDelta::microseconds(1));
        Ok(Self { first_day, from: tx.calendar().start_of_day(first_day), to })
    }

    pub async fn load_rows<T: FromRow>(self, tx: &mut StudioTx, kind: RowKind) -> Result<Vec<T>> {
        let query = match kind {
            RowKind::Lessons => month_query!("lessons.sql", "select * from listed order by starts_at, id"),
            RowKind::Refills => month_query!("refills.sql", "select * from listed order by starts_at, id"),
            RowKind::Sales => pass_rows_query!("sales.sql"),
            RowKind::Refunds => pass_rows_query!("refunds.sql"),
            RowKind::Unused => pass_rows_query!("unused.sql"),
        };
        tx.fetch(self.build_query(tx, query)).await
    }

    pub async fn load_totals(self, tx: &mut StudioTx) -> Result<PassTotals> {
        let [sales, refunds, unused] =
            [totals_query!("sales.sql"), totals_query!("refunds.sql"), totals_query!("unused.sql")]
                .map(|query| self.build_query::<Passes>(tx, query));
        let (sales, (refunds, unused)) = tx.fetch((sales, (refunds, unused))).await?;
        Ok(PassTotals {
            sales: sales.into_single("sales totals")?,
            refunds: refunds.into_single("refund totals")?,
            unused: unused.into_single("unused totals")?,
        })
    }

    fn build_query<T>(self, tx: &StudioTx, query: &binjari_db::Sql) -> Query<T> {
        let values = [tx.studio_id().into(), self.from.into(), self.to.into(), tx.calendar().0.name().into()];
        Query::new(query.bind(values))
    }
}
