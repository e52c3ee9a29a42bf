use binjari_entity::booking::Model as Booking;
use poem_openapi::Enum;
use strum::IntoStaticStr;

use crate::prelude::*;

/// What a seat is paid with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Enum, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Cost {
    /// One use of a counted pass.
    OneUse,
    /// An unlimited pass, whose balance does not change.
    Unlimited,
    /// A use that the member owes.
    OwedUse,
    /// Money, outside any pass.
    AtDesk,
    /// No cost: the booking is not approved yet, or its charge was cleared.
    None,
}

/// A pass's cap on confirmed bookings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
pub enum PassLimit {
    DailyLimit,
    WeeklyLimit,
}

impl Cost {
    /// `pass` is the pass with the id `booking.pass_id`.
    pub(super) fn from_booking(booking: &Booking, pass: Option<&pass::Model>) -> Self {
        match (booking.charge, booking.ruling) {
            (Charge::Deducted, _) => pass.map_or(Self::OneUse, Self::from_pass),
            (Charge::Owed, _) => Self::OwedUse,
            (Charge::None, Some(Ruling::AtDesk)) => Self::AtDesk,
            (Charge::None, _) => Self::None,
        }
    }

    pub(super) fn from_pass(pass: &pass::Model) -> Self {
        if pass.total.is_some() { Self::OneUse } else { Self::Unlimited }
    }
}
