//! How far ahead the table of public holidays reaches. Past its end, every public holiday is treated as a working day.

use chrono::Datelike;

use crate::prelude::*;

/// Korea has at least 15 in a year. A year with fewer rows has only temporary holidays, or is not fully entered.
const MIN_HOLIDAYS_PER_YEAR: i64 = 15;
/// More than twice the 12 weeks for which classes can be generated ahead.
const WARNING_PERIOD: TimeDelta = TimeDelta::days(180);

#[derive(Clone, Debug, Serialize, Object)]
pub struct HolidayCoverage {
    /// The last year whose public holidays are entered.
    pub last_year: i32,
    /// True from 180 days before that year ends.
    pub is_running_out: bool,
}

pub async fn get_holiday_coverage(tx: &mut StudioTx) -> Result<HolidayCoverage> {
    #[derive(FromRow)]
    struct YearRow {
        year: i32,
    }
    let last_complete_year = sql!(
        "select extract(year from day)::int as year from public_holiday
         group by 1 having count(*) >= $1 order by 1 desc limit 1"
    )
    .bind([MIN_HOLIDAYS_PER_YEAR.into()]);
    let today = tx.today();
    let last_year = tx.query::<YearRow>(last_complete_year).await?.pop().map_or(today.year() - 1, |last| last.year);
    Ok(HolidayCoverage { last_year, is_running_out: last_year < (today + WARNING_PERIOD).year() })
}
