//! When a rental lapses, and when it can be cancelled or extended. These functions are pure.

use super::{
    period::{MAX_DAYS, RentalPeriod},
    violations::{PRICE_CHANGED, WRONG_RENTAL_STATE},
};
use crate::prelude::*;

/// How long after a check-out the owner can undo it.
pub(super) const UNDO_WINDOW: TimeDelta = TimeDelta::days(7);

pub(super) fn get_effective_status(rental: &rental::Model, now: Instant) -> RentalStatus {
    if rental.lapses_at.is_some_and(|lapses_at| lapses_at <= now) { RentalStatus::Lapsed } else { rental.status }
}

/// Members see the prices of what they can rent. Staff who are not members need [`ViewPrices`].
pub(super) fn ensure_prices_visible(caller: &Caller) -> Result<()> {
    if caller.is_member || caller.can::<ViewPrices>() { Ok(()) } else { Err(Error::Forbidden) }
}

pub(super) fn check_price(expected_price: Option<i64>, price: i64) -> Result<(), RuleViolation> {
    if expected_price.is_some_and(|expected| expected != price) { Err(PRICE_CHANGED) } else { Ok(()) }
}

/// Only staff can cancel a confirmed rental on or after `starts_on`, since its days are paid for.
pub(super) fn can_cancel(rental: &rental::Model, can_manage_rentals: bool, today: NaiveDate) -> bool {
    match rental.status {
        RentalStatus::Pending => true,
        RentalStatus::Confirmed => can_manage_rentals || today < rental.starts_on,
        _ => false,
    }
}

/// Returns the days that moving the return day to `to` adds. Only staff can extend a rental that is paid for, since
/// the added days are not.
pub(super) fn plan_extension(
    rental: &rental::Model,
    to: NaiveDate,
    can_manage_rentals: bool,
    today: NaiveDate,
) -> Result<RentalPeriod> {
    match rental.status {
        RentalStatus::Pending => {}
        RentalStatus::Confirmed | RentalStatus::CheckedIn if can_manage_rentals => {}
        _ => return Err(WRONG_RENTAL_STATE.into()),
    }
    let to = validation::check_date("to", to)?;
    if to <= rental.returns_on {
        return Err(ValidationErrorKind::NotLater.at("to"));
    }
    if (to - rental.starts_on.max(today)).num_days() > MAX_DAYS {
        return Err(ValidationErrorKind::TooManyDays { max: MAX_DAYS }.at("to"));
    }
    Ok(RentalPeriod { from: rental.returns_on, to })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        rentals::test_rows::build_rental,
        test_rows::{parse_date, parse_seoul_time},
    };

    #[test]
    fn pending_rental_is_lapsed_from_lapses_at() {
        let lapses_at = parse_seoul_time("2027-08-31 09:00");
        let rental = rental::Model {
            lapses_at: Some(lapses_at),
            ..build_rental(RentalStatus::Pending, "2027-09-01", "2027-09-03")
        };
        assert_eq!(get_effective_status(&rental, lapses_at - TimeDelta::microseconds(1)), RentalStatus::Pending);
        assert_eq!(get_effective_status(&rental, lapses_at), RentalStatus::Lapsed);
    }

    #[test]
    fn member_can_cancel_until_first_day_and_staff_until_check_in() {
        for (status, can_manage_rentals, today, expected) in [
            (RentalStatus::Pending, false, "2027-09-02", true),
            (RentalStatus::Confirmed, false, "2027-08-31", true),
            (RentalStatus::Confirmed, false, "2027-09-01", false),
            (RentalStatus::Confirmed, true, "2027-09-01", true),
            (RentalStatus::CheckedIn, true, "2027-09-01", false),
        ] {
            let rental = build_rental(status, "2027-09-01", "2027-09-03");
            assert_eq!(can_cancel(&rental, can_manage_rentals, parse_date(today)), expected, "{status:?} on {today}");
        }
    }

    #[test]
    fn member_can_extend_only_pending_rental() {
        let extend_as_member = |status| {
            let rental = build_rental(status, "2027-09-01", "2027-09-03");
            plan_extension(&rental, parse_date("2027-09-05"), false, parse_date("2027-08-31"))
        };
        let added_days = extend_as_member(RentalStatus::Pending).unwrap();
        assert_eq!((added_days.from, added_days.to), (parse_date("2027-09-03"), parse_date("2027-09-05")));
        assert!(matches!(extend_as_member(RentalStatus::Confirmed), Err(Error::RuleViolation(WRONG_RENTAL_STATE))));
    }

    #[test]
    fn new_return_day_is_later_and_within_366_days_of_first_day_or_today() {
        let rental = build_rental(RentalStatus::Confirmed, "2027-09-01", "2027-09-03");
        // 2028 is a leap year, so 366 days later is the same date.
        for (today, to, expected) in [
            ("2027-08-20", "2027-09-03", false),
            ("2027-08-20", "2027-09-04", true),
            ("2027-08-20", "2028-09-01", true),
            ("2027-08-20", "2028-09-02", false),
            ("2027-09-10", "2028-09-10", true),
            ("2027-09-10", "2028-09-11", false),
        ] {
            let is_valid = plan_extension(&rental, parse_date(to), true, parse_date(today)).is_ok();
            assert_eq!(is_valid, expected, "to {to} on {today}");
        }
    }
}
