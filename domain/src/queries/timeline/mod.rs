//! One member's audit events, ledger entries and text messages in one list, which explains each balance and booking.

mod member_timeline;

pub use member_timeline::{Predecessor, TimelineEntry, get_member_timeline};
