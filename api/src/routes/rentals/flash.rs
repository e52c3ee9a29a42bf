use binjari_domain::rentals::RentalView;

use crate::routes::page_prelude::*;

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
pub(super) enum RentalFlash {
    RentalRequested(RentalArguments),
    RentalConfirmed(RentalArguments),
    RentalExtended(RentalArguments),
    RentalCancelled(RentalArguments),
    RentalRefunded(RentalArguments),
    CheckedIn(RentalArguments),
    CheckedOut {
        #[serde(flatten)]
        rental: RentalArguments,
        undo: String,
    },
    CheckOutUndone(RentalArguments),
}

impl FlashMessage for RentalFlash {}

/// The names of a rental's member and item.
#[derive(Serialize)]
pub(super) struct RentalArguments {
    name: String,
    item: String,
}

impl From<RentalView> for RentalArguments {
    fn from(rental: RentalView) -> Self {
        Self { name: rental.member_name, item: rental.name }
    }
}
