//! Merging a duplicate member record into another.

mod bookings;
mod context;
mod double_charges;
mod merged_records;
mod operation;

pub use context::{CancellationCause, CancelledBooking, MergeOutcome};
pub(crate) use merged_records::load_merged_ids;
pub use operation::{Merge, Merged, merge_members};
