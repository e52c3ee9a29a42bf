use super::{closures::ClosedDates, holidays::load_holidays_between, pattern::Rule};
use crate::prelude::*;

/// The reason why a rule does not apply on a date.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Exclusion {
    Ended,
    Holiday,
    Closed,
}

/// The holidays and closed dates of a range.
pub(crate) struct Exclusions {
    holidays: Vec<NaiveDate>,
    pub closed: ClosedDates,
}

impl Exclusions {
    pub async fn load(tx: &mut StudioTx, first: NaiveDate, last: NaiveDate) -> Result<Self> {
        let holidays = load_holidays_between(tx, first, last).await?.iter().map(|holiday| holiday.day).collect();
        Ok(Self { holidays, closed: ClosedDates::load_since(tx, first).await? })
    }

    /// Loads the range in which the instants `starts` fall.
    pub async fn load_around(tx: &mut StudioTx, starts: Vec<Instant>) -> Result<Self> {
        let [first, last] = [starts.iter().min(), starts.iter().max()]
            .map(|start| tx.calendar().to_local_date(*start.unwrap_or(&tx.now())));
        Self::load(tx, first, last).await
    }

    pub fn get(&self, rule: &Rule, day: NaiveDate) -> Option<Exclusion> {
        if rule.ends_before.is_some_and(|end| end <= day) {
            Some(Exclusion::Ended)
        } else if self.is_skipped_holiday(rule, day) {
            Some(Exclusion::Holiday)
        } else {
            self.closed.contains(day).then_some(Exclusion::Closed)
        }
    }

    pub fn is_skipped_holiday(&self, rule: &Rule, day: NaiveDate) -> bool {
        rule.skips_holidays && self.holidays.contains(&day)
    }
}
