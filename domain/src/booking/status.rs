use binjari_entity::booking::Model as Booking;

use crate::prelude::*;

/// Returns true if the owner can still approve `booking`, even if it has lapsed.
pub(crate) fn is_undecided(booking: &Booking) -> bool {
    booking.held_until.is_some()
}

/// Returns the status of `booking` at `now`: an undecided booking is `Lapsed` from `held_until` on.
pub(crate) fn get_effective_status(booking: &entity::booking::Model, now: Instant) -> BookingStatus {
    match booking.held_until {
        Some(held_until) if held_until <= now => BookingStatus::Lapsed,
        _ => booking.status,
    }
}
