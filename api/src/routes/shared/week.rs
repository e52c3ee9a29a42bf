use binjari_domain::{booking::timetable::DateFilter, kernel::validation};

use crate::routes::page_prelude::*;

#[derive(Deserialize)]
pub(crate) struct DayQuery {
    pub day: Option<NaiveDate>,
}

/// Returns the `day` query parameter of a timetable page (`?day=2026-08-31`), or today.
pub(crate) fn parse_selected_day<R>(page: &Page<R>) -> Result<NaiveDate> {
    Ok(validation::check_date("day", page.query::<DayQuery>()?.day.unwrap_or(page.context.today()))?)
}

/// The seven days of a page's day selector, and the first days of the previous and next weeks.
#[derive(Serialize)]
pub(crate) struct Week {
    pub days: [NaiveDate; 7],
    previous_week: NaiveDate,
    next_week: NaiveDate,
}

impl Week {
    /// Returns the week from Monday to Sunday that contains `day`.
    pub fn containing(day: NaiveDate) -> Self {
        Self::starting_on(day.week(chrono::Weekday::Mon).first_day())
    }

    pub fn range(&self) -> DateFilter {
        DateFilter { from: self.days.first().copied(), to: self.days.last().copied() }
    }

    pub fn starting_on(first_day: NaiveDate) -> Self {
        Self {
            days: [0, 1, 2, 3, 4, 5, 6].map(|offset| first_day + TimeDelta::days(offset)),
            previous_week: first_day - TimeDelta::weeks(1),
            next_week: first_day + TimeDelta::weeks(1),
        }
    }
}
