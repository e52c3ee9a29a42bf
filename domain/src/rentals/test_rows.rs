//! Row builders for the unit tests of rentals. Override fields with struct update syntax.

use crate::prelude::*;

/// Returns a type with a stock of 3, at 1,000 won a day.
pub(super) fn build_rental_type() -> rental_type::Model {
    rental_type::Model {
        studio_id: StudioId::generate(),
        id: RentalTypeId::generate(),
        name: "Locker".into(),
        stock: 3,
        price: 1000,
        is_retired: false,
    }
}

/// Returns a date with the defaults of [`build_rental_type`], and nothing reserved.
pub(super) fn build_rental_day(day: &str) -> rental_day::Model {
    let rental_type::Model { studio_id, id: type_id, stock, price, .. } = build_rental_type();
    rental_day::Model {
        studio_id,
        type_id,
        day: day.parse().unwrap(),
        stock,
        price,
        reserved: 0,
        overbooked_count: 0,
        has_own_stock: false,
        has_own_price: false,
    }
}

pub(super) fn build_rental(status: RentalStatus, starts_on: &str, returns_on: &str) -> rental::Model {
    rental::Model {
        studio_id: StudioId::generate(),
        id: RentalId::generate(),
        type_id: RentalTypeId::generate(),
        member_id: PersonId::generate(),
        status,
        starts_on: starts_on.parse().unwrap(),
        returns_on: returns_on.parse().unwrap(),
        reserved_until: returns_on.parse().unwrap(),
        price: 1000,
        lapses_at: None,
        created_at: Instant::UNIX_EPOCH,
        ended_at: None,
        merged_into: None,
        refund_due: None,
        refunded: None,
    }
}
