use chrono::Months;

use super::plan::Plan;
use crate::{
    kernel::{get_month_start, load_studio_row},
    prelude::*,
};

const USAGE_HISTORY_DAYS: i64 = 30;

#[derive(Clone, Debug, Serialize, Object)]
pub struct Usage {
    pub plan: Plan,
    pub this_month: MonthUsage,
    /// The last 30 days, in ascending order, ending today.
    pub days: Vec<DayUsage>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct MonthUsage {
    /// Active members.
    pub members: i64,
    /// Confirmed seats in the month's lessons.
    pub bookings: i64,
    pub texts: i64,
    pub codes: i64,
}

#[derive(Clone, Debug, Serialize, Object, FromRow)]
pub struct DayUsage {
    pub day: NaiveDate,
    /// The number of currently active members who had joined by `day`.
    pub members: i64,
    /// Confirmed seats in the day's lessons.
    pub bookings: i64,
    pub texts: i64,
    pub codes: i64,
}

pub async fn get_usage(tx: &mut StudioTx, _: Authorized<ViewBilling>) -> Result<Usage> {
    load_studio_usage(tx).await
}

pub(crate) async fn load_studio_usage(tx: &mut StudioTx) -> Result<Usage> {
    let (today, month) = (tx.today(), get_month_start(tx.today()));
    let report_range = today - TimeDelta::days(USAGE_HISTORY_DAYS - 1)..=today;
    let mut days = load_daily_usage(tx, month.min(*report_range.start()), get_month_end(month)).await?;
    let this_month = sum_usage(&days[days.partition_point(|day_usage| day_usage.day < month)..]);
    days.retain(|day_usage| report_range.contains(&day_usage.day));
    Ok(Usage { plan: serde_json::from_value(load_studio_row(tx).await?.plan)?, this_month, days })
}

pub(super) async fn load_month_usage(tx: &mut StudioTx, month: NaiveDate) -> Result<Vec<DayUsage>> {
    load_daily_usage(tx, month, get_month_end(month)).await
}

fn get_month_end(month: NaiveDate) -> NaiveDate {
    month + Months::new(1) - TimeDelta::days(1)
}

pub(super) fn sum_usage(days: &[DayUsage]) -> MonthUsage {
    let sum = |count: fn(&DayUsage) -> i64| days.iter().map(count).sum();
    MonthUsage {
        members: days.last().map_or(0, |last| last.members),
        bookings: sum(|day| day.bookings),
        texts: sum(|day| day.texts),
        codes: sum(|day| day.codes),
    }
}

async fn load_daily_usage(tx: &mut StudioTx, first_day: NaiveDate, last_day: NaiveDate) -> Result<Vec<DayUsage>> {
    let days: Vec<_> = first_day.iter_days().take_while(|day| *day <= last_day).collect();
    let day_boundaries: Vec<_> =
        first_day.iter_days().take(days.len() + 1).map(|day| tx.calendar().start_of_day(day)).collect();
    tx.query(sql!(include_str!("usage.sql")).bind([tx.studio_id().into(), days.into(), day_boundaries.into()])).await
}
