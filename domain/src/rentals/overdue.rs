//! An overdue rental's return date is unknown, so it occupies one item on every day from today. This is derived from
//! the current date, and is not stored.

use crate::{kernel::count_rows, prelude::*};

/// `count` items of one type are unavailable on each day from `since` on.
#[derive(Clone, Copy)]
pub(super) struct OverdueRentals {
    pub since: NaiveDate,
    pub count: i32,
}

impl OverdueRentals {
    /// `excluded_id` is the rental being extended, which does not compete with itself.
    pub async fn load(tx: &mut StudioTx, id: RentalTypeId, excluded_id: Option<RentalId>) -> Result<Self> {
        let rentals = load_checked_in_rentals(tx, id).await?;
        Ok(Self::from_rentals(rentals, excluded_id, tx.today()))
    }

    pub fn get_count_on(self, day: NaiveDate) -> i32 {
        if self.since <= day { self.count } else { 0 }
    }

    fn from_rentals(mut rentals: Vec<rental::Model>, excluded_id: Option<RentalId>, today: NaiveDate) -> Self {
        rentals.retain(|rental| is_overdue(rental, today) && Some(rental.id) != excluded_id);
        Self { since: today, count: count_rows(&rentals) }
    }
}

pub(super) fn is_overdue(rental: &rental::Model, today: NaiveDate) -> bool {
    rental.status == RentalStatus::CheckedIn && rental.returns_on < today
}

pub(super) async fn load_checked_in_rentals(tx: &mut StudioTx, id: RentalTypeId) -> Result<Vec<rental::Model>> {
    let active_rentals =
        rental::Entity::find().filter(rental::Column::EndedAt.is_null()).filter(rental::Column::TypeId.eq(id));
    tx.fetch_all(active_rentals.filter(rental::Column::Status.eq(RentalStatus::CheckedIn))).await
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{rentals::test_rows::build_rental, test_rows::parse_date};

    #[test]
    fn checked_in_rental_is_overdue_from_the_day_after_its_return_day() {
        let rental = build_rental(RentalStatus::CheckedIn, "2027-09-01", "2027-09-03");
        assert!(!is_overdue(&rental, parse_date("2027-09-03")));
        assert!(is_overdue(&rental, parse_date("2027-09-04")));
    }

    #[test]
    fn rental_that_is_not_checked_in_is_never_overdue() {
        for status in [RentalStatus::Pending, RentalStatus::Confirmed, RentalStatus::CheckedOut] {
            let rental = build_rental(status, "2027-09-01", "2027-09-03");
            assert!(!is_overdue(&rental, parse_date("2027-09-04")), "{status:?}");
        }
    }

    #[test]
    fn overdue_rentals_occupy_every_day_from_today() {
        let rentals = ["2027-09-02", "2027-09-03", "2027-09-04"]
            .map(|returns_on| build_rental(RentalStatus::CheckedIn, "2027-09-01", returns_on));
        let overdue = OverdueRentals::from_rentals(rentals.into(), None, parse_date("2027-09-04"));
        let counts = ["2027-09-03", "2027-09-04", "2028-09-04"].map(|day| overdue.get_count_on(parse_date(day)));
        assert_eq!(counts, [0, 2, 2]);
    }

    #[test]
    fn overdue_rental_does_not_count_against_its_own_extension() {
        let rental = build_rental(RentalStatus::CheckedIn, "2027-09-01", "2027-09-03");
        let excluded_id = Some(rental.id);
        assert_eq!(OverdueRentals::from_rentals(vec![rental], excluded_id, parse_date("2027-09-04")).count, 0);
    }
}
