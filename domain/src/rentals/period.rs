use crate::prelude::*;

pub(super) const MAX_DAYS: i64 = 366;

/// A half-open date range: `from` is the first day, and the return day `to` is excluded.
#[derive(Clone, Copy, Debug)]
pub(super) struct RentalPeriod {
    pub from: NaiveDate,
    pub to: NaiveDate,
}

impl RentalPeriod {
    pub fn try_new(from: NaiveDate, to: NaiveDate) -> Result<Self> {
        let (from, to) = (validation::check_date("from", from)?, validation::check_date("to", to)?);
        validation::check_day_count("to", from, to - TimeDelta::days(1), MAX_DAYS).map(|()| Self { from, to })
    }

    pub fn iterate_days(self) -> impl Iterator<Item = NaiveDate> {
        self.from.iter_days().take_while(move |day| *day < self.to)
    }
}
