//! The remaining stock and the price of each date.

use std::collections::HashMap;

use super::{
    overdue::OverdueRentals, period::RentalPeriod, rules::ensure_prices_visible, stock::select_days_by_type,
    types::RentalTypeView,
};
use crate::prelude::*;

#[derive(Clone, Debug, Serialize, Object)]
pub struct Availability {
    pub rental_type: RentalTypeView,
    pub days: Vec<DayStock>,
    /// Whether at least one item is available on each of the days.
    pub is_available: bool,
    /// The total price of the days, in won.
    pub total: i64,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct DayStock {
    pub day: NaiveDate,
    pub stock: i32,
    pub left: i32,
    pub price: i32,
    /// Whether `stock` was set for this date, and so overrides the type's default stock.
    pub has_own_stock: bool,
    pub has_own_price: bool,
}

/// Returns the stock and price of each day from `from` up to, but excluding, the return day `to`.
pub async fn get_rental_availability(
    tx: &mut StudioTx,
    caller: &Caller,
    id: RentalTypeId,
    (from, to): (NaiveDate, NaiveDate),
) -> Result<Availability> {
    ensure_prices_visible(caller)?;
    let (dates, rental_type) = (RentalPeriod::try_new(from, to)?, tx.get(rental_type::Entity, id).await?);
    let rows = tx.fetch_all(select_days_by_type(id).filter(rental_day::Column::Day.between(from, to))).await?;
    Availability::load(tx, rental_type, dates, rows).await
}

impl Availability {
    pub(super) async fn load(
        tx: &mut StudioTx,
        rental_type: rental_type::Model,
        dates: RentalPeriod,
        rows: Vec<rental_day::Model>,
    ) -> Result<Self> {
        let overdue = OverdueRentals::load(tx, rental_type.id, None).await?;
        Ok(Self::from_rows(rental_type, dates, &rows, overdue))
    }

    /// A date without a row has the defaults of `rental_type`, and nothing reserved.
    fn from_rows(
        rental_type: rental_type::Model,
        dates: RentalPeriod,
        rows: &[rental_day::Model],
        overdue: OverdueRentals,
    ) -> Self {
        let rows: HashMap<_, _> = rows.iter().map(|row| (row.day, row)).collect();
        let to_day_stock = |day| {
            let row = rows.get(&day);
            let stock = row.map_or(rental_type.stock, |row| row.stock);
            let unavailable_count = row.map_or(0, |row| row.reserved) + overdue.get_count_on(day);
            DayStock {
                day,
                stock,
                left: (stock - unavailable_count).max(0),
                price: row.map_or(rental_type.price, |row| row.price),
                has_own_stock: row.is_some_and(|row| row.has_own_stock),
                has_own_price: row.is_some_and(|row| row.has_own_price),
            }
        };
        let days: Vec<_> = dates.iterate_days().map(to_day_stock).collect();
        Self {
            is_available: !rental_type.is_retired && days.iter().all(|day| day.left > 0),
            total: days.iter().map(|day| i64::from(day.price)).sum(),
            rental_type: rental_type.into(),
            days,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        rentals::test_rows::{build_rental_day, build_rental_type},
        test_rows::parse_date,
    };

    /// Covers 1 to 3 September, where today is 2 September.
    fn build_availability(
        rental_type: rental_type::Model,
        rows: &[rental_day::Model],
        overdue_count: i32,
    ) -> Availability {
        let dates = RentalPeriod { from: parse_date("2027-09-01"), to: parse_date("2027-09-04") };
        let overdue = OverdueRentals { since: parse_date("2027-09-02"), count: overdue_count };
        Availability::from_rows(rental_type, dates, rows, overdue)
    }

    fn list_remaining_counts(availability: &Availability) -> Vec<i32> {
        availability.days.iter().map(|day| day.left).collect()
    }

    #[test]
    fn row_overrides_default_stock_and_price() {
        let row = rental_day::Model { stock: 5, reserved: 1, price: 2500, ..build_rental_day("2027-09-02") };
        let availability = build_availability(build_rental_type(), &[row], 0);
        assert_eq!(list_remaining_counts(&availability), [3, 4, 3]);
        assert_eq!(availability.total, 4500);
        assert!(availability.is_available);
    }

    #[test]
    fn return_day_is_neither_required_nor_charged() {
        let return_day = rental_day::Model { reserved: 3, ..build_rental_day("2027-09-04") };
        let availability = build_availability(build_rental_type(), &[return_day], 0);
        assert_eq!(availability.total, 3000);
        assert!(availability.is_available);
    }

    #[test]
    fn one_sold_out_day_makes_period_unavailable() {
        let last_day = rental_day::Model { reserved: 3, ..build_rental_day("2027-09-03") };
        assert!(!build_availability(build_rental_type(), &[last_day], 0).is_available);
    }

    #[test]
    fn overdue_rentals_reduce_stock_from_today_but_not_below_zero() {
        let row = rental_day::Model { reserved: 2, ..build_rental_day("2027-09-03") };
        assert_eq!(list_remaining_counts(&build_availability(build_rental_type(), &[row], 2)), [3, 1, 0]);
    }

    #[test]
    fn retired_type_is_unavailable() {
        assert!(
            !build_availability(rental_type::Model { is_retired: true, ..build_rental_type() }, &[], 0).is_available
        );
    }
}
