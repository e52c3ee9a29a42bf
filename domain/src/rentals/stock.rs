//! Reserving and releasing each date's stock.

use rental_day::{Column, Entity};
use sea_orm::Value;

use super::{
    overdue::{OverdueRentals, load_checked_in_rentals},
    period::RentalPeriod,
    violations::{NOT_BACK_YET, SOLD_OUT, STOCK_BELOW_RESERVED},
};
use crate::{kernel::count_rows, prelude::*};

/// Applies a type's default stock to the dates from today on, and its default price to all dates, since an extension
/// can charge past ones.
pub(super) async fn apply_type_defaults(tx: &mut StudioTx, rental_type: &Locked<rental_type::Model>) -> Result<()> {
    let upcoming_days =
        select_days_by_type(rental_type.id).filter(Column::Day.gte(tx.today())).filter(Column::HasOwnStock.eq(false));
    for day in tx.fetch_all(upcoming_days).await? {
        set_stock(tx, &mut rental_type.cover(day)?, rental_type.stock)?;
    }
    let reprice_sql = sql!(
        "update rental_day set price = $3 where studio_id = $1 and type_id = $2 and not has_own_price and price <> $3"
    );
    tx.execute(reprice_sql.bind([rental_type.studio_id.into(), rental_type.id.into(), rental_type.price.into()])).await
}

/// Reserves one item on each of `dates`, and returns their total price. A past date is never sold out, since
/// overbooking it cannot affect another rental. The caller holds the type's lock.
pub(super) async fn reserve_stock(
    tx: &mut StudioTx,
    rental_type: &rental_type::Model,
    dates: RentalPeriod,
    id: RentalId,
) -> Result<i64> {
    #[derive(FromRow)]
    struct Reserved {
        price: i32,
    }
    let day_count = lock::rental_days(tx, rental_type, dates.from, dates.to).await?.len();
    let OverdueRentals { since, count } = OverdueRentals::load(tx, rental_type.id, Some(id)).await?;
    let increment_sql = sql!(
        "update rental_day
        set reserved = reserved + 1, overbooked_count = greatest(overbooked_count, reserved + 1 - stock)
        where studio_id = $1 and type_id = $2 and day >= $3 and day < $4 and (day < $5 or reserved + $6 < stock)
        returning price"
    );
    let values = build_range_values(rental_type, dates).into_iter().chain([since.into(), count.into()]);
    let reserved: Vec<Reserved> = tx.query(increment_sql.bind(values)).await?;
    // The error rolls back the days that were reserved.
    if reserved.len() < day_count {
        return Err(SOLD_OUT.into());
    }
    Ok(reserved.iter().map(|day| i64::from(day.price)).sum())
}

/// Fails if more items are checked in than today's stock. An overdue rental can cause this despite a reservation.
pub(super) async fn check_checked_in_within_stock(
    tx: &mut StudioTx,
    rental_type: &rental_type::Model,
    today: NaiveDate,
) -> Result<()> {
    let days = lock::rental_days(tx, rental_type, today, today + TimeDelta::days(1)).await?;
    let checked_in_count = count_rows(&load_checked_in_rentals(tx, rental_type.id).await?);
    if days.iter().all(|day| checked_in_count <= day.stock) { Ok(()) } else { Err(NOT_BACK_YET.into()) }
}

pub(super) async fn release_stock(
    tx: &mut StudioTx,
    rental_type: &rental_type::Model,
    dates: RentalPeriod,
) -> Result<()> {
    lock::rental_days(tx, rental_type, dates.from, dates.to).await?;
    let decrement_sql = sql!(
        "update rental_day set reserved = reserved - 1 where studio_id = $1 and type_id = $2 and day >= $3 and day < $4"
    );
    tx.execute(decrement_sql.bind(build_range_values(rental_type, dates))).await
}

pub(super) fn set_stock(
    tx: &mut StudioTx,
    day: &mut Locked<rental_day::Model>,
    stock: i32,
) -> Result<(), RuleViolation> {
    if stock < day.reserved {
        return Err(STOCK_BELOW_RESERVED);
    }
    tx.update(day, |day| day.stock = stock);
    Ok(())
}

pub(super) fn select_days_by_type(id: RentalTypeId) -> sea_orm::Select<Entity> {
    Entity::find().filter(Column::TypeId.eq(id))
}

/// Returns the parameters `$1` to `$4` of a statement over `dates`.
fn build_range_values(rental_type: &rental_type::Model, dates: RentalPeriod) -> [Value; 4] {
    [rental_type.studio_id.into(), rental_type.id.into(), dates.from.into(), dates.to.into()]
}
