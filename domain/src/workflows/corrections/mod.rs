//! Correcting a mistake. A correction is a new record, and is rejected if its `before` value no longer holds.

mod bookings;
mod draft;
mod use_count;
mod view;
mod waitlist;

pub use bookings::{
    DuplicateBooking, WrongAttendance, WrongPass, correct_duplicate_booking, correct_wrong_attendance,
    correct_wrong_pass,
};
pub use use_count::{WrongCount, correct_wrong_count};
pub use view::{CorrectionView, list_corrections};
pub use waitlist::{MissedPlace, correct_missed_waitlist_entry};
