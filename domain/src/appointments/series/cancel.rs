//! Cancelling an appointment and the later ones of its series.

use std::collections::HashSet;

use binjari_entity::booking::Model as Booking;

use super::view::load_series_bookings;
use crate::{
    booking::{Cancellation, CancellationOutcome, cancel_without_sms, violations::BOOKING_ENDED},
    identity::members::NameLookup,
    kernel::{
        List,
        outbox::{self, SendTiming},
    },
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct SeriesCancellation {
    /// If set, the other members keep their seats.
    pub member_id: Option<PersonId>,
    pub reason: CancelReason,
    /// Up to 500 characters.
    pub note: Option<String>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct CancelledSeat {
    pub member_id: PersonId,
    pub member_name: String,
    pub outcome: CancellationOutcome,
}

/// Cancels the series bookings from the appointment `id` on that have not started. Each is free or late by its own
/// deadline, and each member gets one SMS for a series.
pub async fn cancel_series(
    tx: &mut StudioTx,
    staff: Scoped<ManageBookings>,
    id: ClassId,
    request: &SeriesCancellation,
) -> Result<List<CancelledSeat>> {
    let bookings = load_cancellable_bookings(tx, staff, id, request.member_id).await?;
    if bookings.is_empty() {
        return Err(BOOKING_ENDED.into());
    }
    let member_ids: Vec<_> = bookings.iter().map(|booking| booking.member_id).collect();
    lock::lessons_by_id(tx, bookings.iter().map(|booking| booking.lesson_id).collect()).await?;
    lock::members(tx, member_ids.clone()).await?;
    if load_cancellable_bookings(tx, staff, id, request.member_id).await? != bookings {
        return Err(Error::TransactionConflict);
    }

    let names = NameLookup::load(tx, member_ids).await?;
    let cancellation = Cancellation { reason: request.reason, note: request.note.clone(), expect_free: false };
    let (mut items, mut notified) = (Vec::new(), HashSet::new());
    for Booking { id, member_id, series_id, .. } in bookings {
        let (result, class) = cancel_without_sms(tx, staff.on_behalf_of(member_id), id, &cancellation).await?;
        if notified.insert((member_id, series_id)) {
            let timing = SendTiming::BeforeLesson(&class.lesson);
            outbox::enqueue_notice_sms(tx, TextKind::SeriesCancelled, member_id, id, timing);
        }
        items.push(CancelledSeat { member_id, member_name: names.get(member_id), outcome: result.outcome });
    }
    Ok(List { items, next: None })
}

async fn load_cancellable_bookings(
    tx: &mut StudioTx,
    staff: Scoped<ManageBookings>,
    id: ClassId,
    member_filter: Option<PersonId>,
) -> Result<Vec<Booking>> {
    let (mut bookings, lessons) = load_series_bookings(tx, staff, id).await?;
    let (first_start, now) = (lessons.get(id).starts_at, tx.now());
    bookings.retain(|booking| {
        booking.status == BookingStatus::Confirmed
            && first_start <= booking.starts_at
            && now < booking.starts_at
            && member_filter.is_none_or(|member_id| member_id == booking.member_id)
    });
    Ok(bookings)
}
