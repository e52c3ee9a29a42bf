//! Seats in lessons: booking, cancelling, the waitlist, approval, attendance and charges.

pub mod approval;
pub mod attendance;
mod book;
mod cancel;
mod cancellation_outcome;
mod charge;
mod context;
mod cost;
pub mod feed;
mod lesson_state;
mod member_context;
mod member_stats;
mod outcome;
pub mod reminders;
mod ruling;
mod status;
mod swap;
mod terms;
pub mod timetable;
mod unsettled;
mod view;
pub mod violations;
pub mod waitlist;

pub use book::{BookingResult, book_class, book_for_member, book_with_outcome};
pub(crate) use book::{
    NewSeat, PaymentSource, build_booking, build_default_booking, check_seat, confirm_booking, create_booking,
};
pub(crate) use cancel::cancel_without_sms;
pub use cancel::{Cancellation, CancellationResult, cancel_for_member, cancel_member_booking};
pub use cancellation_outcome::CancellationOutcome;
pub use charge::Exception;
pub(crate) use charge::{Deduction, Reversal, charge_booking, reverse_charge, reverse_charge_and_extend};
pub(crate) use context::BookingContext;
pub use cost::{Cost, PassLimit};
pub(crate) use lesson_state::{
    reconcile::BookingEnd,
    state::{LessonState, LockedLessonState},
};
pub(crate) use member_context::LockedMemberContext;
pub(crate) use member_stats::MemberStatsLookup;
pub use member_stats::{Record, get_member_stats};
pub use outcome::BookingOutcome;
pub use ruling::{ChargeDecision, ChargeVerdict, decide_charge};
pub(crate) use status::get_effective_status;
pub use swap::{Swap, SwapOption, list_swap_options, swap_booking};
pub(crate) use terms::load_booking_terms;
pub use terms::{
    BookingTerms, CancellationTerms, get_booking_terms, get_cancellation_terms, get_cancellation_terms_for_member,
};
pub use unsettled::{PassCandidates, UndecidedCharge, list_late_cancellations, list_owed_uses, list_pass_candidates};
pub use view::{BookingView, get_booking, list_past_bookings, list_upcoming_bookings};
pub(crate) use view::{load_booking_views, select_confirmed_after};
