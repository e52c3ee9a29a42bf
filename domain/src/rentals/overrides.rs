//! Overriding a type's default stock and price on a range of dates.

use super::{
    availability::Availability,
    period::{MAX_DAYS, RentalPeriod},
    stock::set_stock,
    types::validate_stock_and_price,
};
use crate::prelude::*;

/// Omitted fields are unchanged.
#[derive(Clone, Debug, Deserialize, Object)]
pub struct DatesChange {
    pub from: NaiveDate,
    /// The last day to change, inclusive.
    pub through: NaiveDate,
    pub stock: Option<i32>,
    pub price: Option<i32>,
    /// If true, resets the dates to the type's default stock. Cannot be combined with `stock`.
    pub resets_stock: Option<bool>,
    /// If true, resets the dates to the type's default price. Cannot be combined with `price`.
    pub resets_price: Option<bool>,
}

/// Where a date's stock or price comes from.
#[derive(Clone, Copy, PartialEq)]
enum ValueSource {
    Override(i32),
    Default,
}

/// Sets or resets the stock and price of a date range. Fails if a date's stock would be below its reserved count.
pub async fn update_rental_days(
    tx: &mut StudioTx,
    staff: Authorized<ManageCatalog>,
    id: RentalTypeId,
    change: &DatesChange,
) -> Result<Availability> {
    let (from, through) =
        (validation::check_date("from", change.from)?, validation::check_date("through", change.through)?);
    validation::check_day_count("through", from, through, MAX_DAYS)?;
    validate_stock_and_price(change.stock, change.price)?;
    let stock = ValueSource::from_input("stock", change.stock, change.resets_stock)?;
    let price = ValueSource::from_input("price", change.price, change.resets_price)?;
    if stock.or(price).is_none() {
        return Err(ValidationErrorKind::Required.at("stock"));
    }
    let dates = RentalPeriod { from, to: through + TimeDelta::days(1) };
    let rental_type = lock::row_shared(tx, rental_type::Entity, id).await?;
    let mut days = lock::rental_days(tx, &rental_type, dates.from, dates.to).await?;
    for day in &mut days {
        if let Some(source) = stock {
            set_stock(tx, day, source.get_value(rental_type.stock))?;
            tx.update(day, |day| day.has_own_stock = source != ValueSource::Default);
        }
        if let Some(source) = price {
            tx.update(day, |day| {
                (day.price, day.has_own_price) = (source.get_value(rental_type.price), source != ValueSource::Default)
            });
        }
    }
    audit_log::record_event(tx, Event::StockChanged, audit_log::EventSubject::from_id(id), staff.actor().at(tx.now()));
    Availability::load(tx, rental_type, dates, days.into_iter().map(Locked::into_inner).collect()).await
}

impl ValueSource {
    /// Returns `None` if `field` is unchanged.
    fn from_input(field: &'static str, value: Option<i32>, resets: Option<bool>) -> Result<Option<Self>> {
        match (value, resets) {
            (Some(_), Some(true)) => Err(ValidationErrorKind::SetAndReset.at(field)),
            (None, Some(true)) => Ok(Some(Self::Default)),
            _ => Ok(value.map(Self::Override)),
        }
    }

    fn get_value(self, default_value: i32) -> i32 {
        match self {
            Self::Override(value) => value,
            Self::Default => default_value,
        }
    }
}
