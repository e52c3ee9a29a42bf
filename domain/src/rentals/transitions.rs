//! Rental status transitions: `pending`, `confirmed`, `checked_in`, `checked_out`. The first two can be cancelled,
//! and `pending` can lapse.

use super::{
    context::RentalContext,
    period::RentalPeriod,
    rules::{UNDO_WINDOW, can_cancel, check_price},
    stock::{check_checked_in_within_stock, reserve_stock},
    view::RentalView,
    violations::{OUTSIDE_RENTAL_DATES, RENTAL_DAYS_OVER, WRONG_RENTAL_STATE},
};
use crate::prelude::*;

#[derive(Clone, Debug, Deserialize, Object)]
pub struct RentalConfirmation {
    /// The amount that was paid. If the rental's price differs, it is not confirmed.
    pub expected_price: Option<i64>,
}

#[derive(Clone, Debug, Deserialize, Object)]
pub struct RentalRefund {
    /// In won, from 0 to the refund that is due. Defaults to the full amount due.
    pub amount: Option<i64>,
}

/// For a renewal, returns the rental that it continues.
pub async fn confirm_rental(
    tx: &mut StudioTx,
    staff: Authorized<ManageRentals>,
    id: RentalId,
    confirmation: &RentalConfirmation,
) -> Result<RentalView> {
    let mut context = RentalContext::lock(tx, id, staff.actor()).await?;
    context.ensure_status(RentalStatus::Pending)?;
    context.set_status(tx, RentalStatus::Confirmed, Event::RentalConfirmed);
    if context.rental.returns_on <= context.get_today(tx) {
        return Err(RENTAL_DAYS_OVER.into());
    }
    check_price(confirmation.expected_price, context.rental.price)?;
    context.notify_member(tx, TextKind::RentalConfirmed);
    context.merge_into_view(tx).await
}

pub async fn check_in_rental(tx: &mut StudioTx, staff: Authorized<ManageRentals>, id: RentalId) -> Result<RentalView> {
    let mut context = RentalContext::lock(tx, id, staff.actor()).await?;
    let today = context.get_today(tx);
    context.ensure_status(RentalStatus::Confirmed)?;
    context.set_status(tx, RentalStatus::CheckedIn, Event::CheckedIn);
    if !(context.rental.starts_on..context.rental.returns_on).contains(&today) {
        return Err(OUTSIDE_RENTAL_DATES.into());
    }
    check_checked_in_within_stock(tx, &context.rental_type, today).await?;
    context.into_view(tx).await
}

/// An early return releases the days from today on. The price is unchanged.
pub async fn check_out_rental(tx: &mut StudioTx, staff: Authorized<ManageRentals>, id: RentalId) -> Result<RentalView> {
    let mut context = RentalContext::lock(tx, id, staff.actor()).await?;
    context.ensure_status(RentalStatus::CheckedIn)?;
    context.set_status(tx, RentalStatus::CheckedOut, Event::CheckedOut);
    context.release_days_from(tx, context.get_today(tx)).await?;
    context.into_view(tx).await
}

/// Checks a rental in again, and reserves the days that its check-out released.
pub async fn undo_rental_check_out(
    tx: &mut StudioTx,
    staff: Authorized<ManageRentals>,
    id: RentalId,
) -> Result<RentalView> {
    let mut context = RentalContext::lock(tx, id, staff.actor()).await?;
    if context.rental.ended_at.is_some_and(|ended_at| ended_at + UNDO_WINDOW <= context.audit.at) {
        return Err(WRONG_RENTAL_STATE.into());
    }
    context.ensure_status(RentalStatus::CheckedOut)?;
    context.set_status(tx, RentalStatus::CheckedIn, Event::CheckOutUndone);
    let released_period = RentalPeriod { from: context.rental.reserved_until, to: context.rental.returns_on };
    reserve_stock(tx, &context.rental_type, released_period, id).await?;
    tx.update(&mut context.rental, |rental| rental.reserved_until = released_period.to);
    check_checked_in_within_stock(tx, &context.rental_type, context.get_today(tx)).await?;
    lock::active_member(tx, context.rental.member_id).await?;
    context.merge_into_view(tx).await
}

/// Releases all of the rental's days. If it was paid for, its price becomes due as a refund.
pub async fn cancel_rental(tx: &mut StudioTx, caller: &Caller, id: RentalId) -> Result<RentalView> {
    let mut context = RentalContext::lock_for_caller(tx, caller, id).await?;
    if !can_cancel(&context.rental, caller.can::<ManageRentals>(), context.get_today(tx)) {
        return Err(WRONG_RENTAL_STATE.into());
    }
    let is_paid = context.rental.status == RentalStatus::Confirmed && context.rental.price > 0;
    context.set_status(tx, RentalStatus::Cancelled, Event::RentalCancelled);
    tx.update(&mut context.rental, |rental| rental.refund_due = is_paid.then_some(rental.price));
    context.release_days_from(tx, context.rental.starts_on).await?;
    if caller.id != context.rental.member_id {
        context.notify_member(tx, TextKind::RentalEnded);
    }
    context.into_view(tx).await
}

/// Records the amount that the studio refunded for a cancelled rental.
pub async fn record_rental_refund(
    tx: &mut StudioTx,
    staff: Authorized<RefundRental>,
    id: RentalId,
    refund: &RentalRefund,
) -> Result<RentalView> {
    let mut context = RentalContext::lock(tx, id, staff.actor()).await?;
    let refund_due = context.rental.refund_due.ok_or(WRONG_RENTAL_STATE)?;
    let amount = validation::check_range("amount", refund.amount.unwrap_or(refund_due), 0..=refund_due)?;
    tx.update(&mut context.rental, |rental| (rental.refund_due, rental.refunded) = (None, Some(amount)));
    context.record_event(tx, Event::RentalRefunded);
    context.into_view(tx).await
}
