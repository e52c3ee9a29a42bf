//! Waiting for a seat, and responding to an offer. Offers are created by `LockedLessonState::reconcile`.

mod auto_accept;
mod delivery;
mod entries;
mod offers;
mod receipt;
mod response;

pub use auto_accept::{AcceptForMe, auto_accept_offer, set_auto_accept};
pub(crate) use delivery::set_offer_delivery;
pub use entries::{WaitlistPosition, join_waitlist, leave_waitlist, list_waitlist_entries};
pub(crate) use entries::{check_waitlist_joinable, insert_waitlist_entry};
pub use offers::{OfferTerms, OfferView, get_offer_terms, list_expired_offers, list_offers, load_offers_and_passes};
pub(crate) use offers::{build_offer_view, find_open_offer};
pub use receipt::{
    Receipt, ReceiptEvent, ReceiptEventKind, WaitlistEntryView, get_waitlist_receipt, list_waitlist_history,
};
pub use response::{Acceptance, accept_offer, decline_offer};
