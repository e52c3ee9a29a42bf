//! The month calendar on which a member or the owner selects rental dates.

use binjari_domain as domain;
use binjari_domain::{
    kernel::{StudioTx, validation},
    rentals,
    rentals::Availability,
};
use binjari_entity::RentalTypeId;
use chrono::{Datelike, Days, Months};

use crate::routes::page_prelude::*;

/// The calendar's query parameters.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct CalendarSelection {
    month: Option<NaiveDate>,
    from: Option<NaiveDate>,
    to: Option<NaiveDate>,
}

#[derive(Serialize)]
pub(super) struct RentalCalendar {
    month: Availability,
    previous_month: NaiveDate,
    next_month: NaiveDate,
    /// The empty cells before the first day, in a grid that starts on Monday.
    blank_count: u32,
    from: Option<NaiveDate>,
    to: Option<NaiveDate>,
    /// The availability from `from` to `to`, once both are selected.
    range: Option<Availability>,
}

impl CalendarSelection {
    pub async fn load_calendar(
        self,
        tx: &mut StudioTx,
        caller: &Caller,
        id: RentalTypeId,
        today: NaiveDate,
    ) -> domain::Result<RentalCalendar> {
        let selected_day = validation::check_date("month", self.month.or(self.from).unwrap_or(today))?;
        let first_day = selected_day - Days::new(selected_day.day0().into());
        let next_month = first_day + Months::new(1);
        let month = rentals::get_rental_availability(tx, caller, id, (first_day, next_month)).await?;
        let range = match self.from.zip(self.to) {
            Some(dates) => Some(rentals::get_rental_availability(tx, caller, id, dates).await?),
            None => None,
        };
        Ok(RentalCalendar {
            month,
            previous_month: first_day - Months::new(1),
            next_month,
            blank_count: first_day.weekday().num_days_from_monday(),
            from: self.from,
            to: self.from.and(self.to),
            range,
        })
    }
}
