//! Pausing a pass over a range of dates.

use super::{
    context::{PassChange, load_upcoming_bookings, lock_pass},
    reversal::draft_reversal,
};
use crate::{
    booking::{BookingView, load_booking_views},
    kernel::{Calendar, List},
    passes::{
        Adjustment, AdjustmentEntry, build_holds_with, get_held_dates, is_reversed, subtract_dates,
        violations::HOLD_WOULD_WAIVE,
    },
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewHold {
    pub from: NaiveDate,
    /// The last day of the hold, inclusive.
    pub through: NaiveDate,
    /// Visible to the member.
    pub reason: String,
    /// Required if the pass pays for upcoming bookings within the dates. They are cancelled without charge.
    #[serde(default)]
    #[oai(default)]
    pub cancel_bookings: bool,
}

#[derive(Clone, Debug, Deserialize, Object)]
pub struct HoldEnding {
    /// Required if the pass pays for bookings after its new last day. They are cancelled without charge.
    #[serde(default)]
    #[oai(default)]
    pub cancel_bookings: bool,
}

/// Lists the bookings that a hold over `dates` would cancel.
pub async fn list_bookings_in_hold(
    tx: &mut StudioTx,
    _: Authorized<HoldPass>,
    id: PassId,
    dates: DateRange,
) -> Result<List<BookingView>> {
    let (dates, pass) = (validation::parse_date_range(dates.from, dates.through)?, tx.get(pass::Entity, id).await?);
    let mut bookings = load_upcoming_bookings(tx, &pass).await?;
    bookings.retain(|booking| dates.contains(tx.calendar().to_local_date(booking.starts_at)));
    Ok(List { items: load_booking_views(tx, &bookings).await?, next: None })
}

/// Puts a pass on hold, which extends its `ends_on` by the number of days held.
pub async fn hold_pass(
    tx: &mut StudioTx,
    staff: Authorized<HoldPass>,
    id: PassId,
    request: &NewHold,
) -> Result<PassChange> {
    let (dates, reason) =
        (validation::parse_date_range(request.from, request.through)?, validation::parse_reason(&request.reason)?);
    let (locked, audit) = (lock_pass(tx, id).await?, staff.actor().at(tx.now()));
    if locked.purchase.pass.ends_on < dates.from {
        return Err(ValidationErrorKind::OutsidePass.at("from"));
    }
    build_holds_with(&locked.purchase.pass, dates).map_err(|kind| kind.at("from"))?;
    if !staff.actor().can::<DecideCharges>()
        && covers_late_booking(dates, &locked.upcoming_bookings, tx.calendar(), audit.at)
    {
        return Err(HOLD_WOULD_WAIVE.into());
    }
    let (adjustment, entry) =
        (locked.purchase.draft_hold(dates, audit), AdjustmentEntry::new(LedgerKind::Hold, Some(reason)));
    locked.apply_adjustment(tx, adjustment, entry, request.cancel_bookings, audit).await
}

/// A hold cancels its bookings without charge, which amounts to a waiver for one that is past its free deadline.
fn covers_late_booking(dates: DateRange, bookings: &[booking::Model], calendar: Calendar, now: Instant) -> bool {
    bookings
        .iter()
        .any(|booking| booking.free_cancel_until <= now && dates.contains(calendar.to_local_date(booking.starts_at)))
}

/// Ends the hold that starts on `from`, so that the pass is valid from today. `ends_on` loses the days no longer held.
pub async fn end_hold(
    tx: &mut StudioTx,
    staff: Authorized<HoldPass>,
    (id, from): (PassId, NaiveDate),
    request: &HoldEnding,
) -> Result<PassChange> {
    let (locked, audit) = (lock_pass(tx, id).await?, staff.actor().at(tx.now()));
    let (purchase, today) = (&locked.purchase, tx.calendar().to_local_date(audit.at));
    let (hold, dates) = purchase
        .adjustments
        .iter()
        .filter(|hold| hold.kind == AdjustmentKind::Hold && !is_reversed(hold, &purchase.adjustments))
        .filter_map(|hold| Some((hold, get_held_dates(hold, &purchase.adjustments)?)))
        .find(|(_, dates)| dates.from == from && today <= dates.through)
        .ok_or(Error::NotFound)?;

    let adjustment = if today <= from {
        draft_reversal(purchase, hold, audit)
    } else {
        let through = today - TimeDelta::days(1);
        let (days, target_id) = (subtract_dates(through, dates.through), Some(hold.id));
        Adjustment { days, target_id, ..purchase.draft_adjustment(AdjustmentKind::HoldEnd, audit) }
            .with_dates(DateRange { from, through })
    };
    let entry = AdjustmentEntry::new(LedgerKind::HoldEnd, None);
    locked.apply_adjustment(tx, adjustment, entry, request.cancel_bookings, audit).await
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_booking, build_lesson, parse_date};

    #[test]
    fn hold_covers_a_late_booking_only_within_its_dates_and_from_the_deadline() {
        let bookings = [build_booking(&build_lesson("2027-08-10 19:00"))];
        let (deadline, calendar) = (bookings[0].free_cancel_until, Settings::default().calendar());
        let dates_from = |from| DateRange { from: parse_date(from), through: parse_date("2027-08-20") };
        assert!(covers_late_booking(dates_from("2027-08-10"), &bookings, calendar, deadline));
        assert!(!covers_late_booking(dates_from("2027-08-11"), &bookings, calendar, deadline));
        assert!(!covers_late_booking(dates_from("2027-08-10"), &bookings, calendar, deadline - TimeDelta::seconds(1)));
    }
}
