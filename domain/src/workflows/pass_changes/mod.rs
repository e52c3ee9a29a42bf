//! Selling and changing a pass, with the effect on its bookings.

mod bonus;
mod bulk_extension;
mod bulk_reversal;
mod context;
mod extension;
mod hold;
mod refund;
mod reversal;
mod sale;
mod terms;
mod voiding;

pub use bonus::{NewBonus, grant_bonus};
pub use bulk_extension::{
    BatchSummary, BulkExtension, ExtendedPass, ExtensionBatch, ExtensionOutcome, SkippedMember, extend_selected_passes,
    list_extension_batches,
};
pub use bulk_reversal::{BatchReversal, KeptExtension, ReversedBatch, reverse_extension_batch};
pub use context::{CancelledBooking, PassChange};
pub use extension::{Extended, PassExtension, extend_all_passes, extend_pass};
pub use hold::{HoldEnding, NewHold, end_hold, hold_pass, list_bookings_in_hold};
pub use refund::{NewRefund, Refund, RefundOutcome, quote_refund, refund_pass};
pub use reversal::{Reversal, find_reversal_pass, reverse_adjustment};
pub(crate) use sale::build_pass_from_type;
pub use sale::{PassFromType, issue_pass, issue_pass_from_type, renew_pass};
pub use terms::{WrongTerms, correct_pass_terms};
pub use voiding::{Voiding, is_pass_voidable, void_pass};
