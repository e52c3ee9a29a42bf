//! Passes, their ledger, and which pass pays for a lesson. Changes that can cancel bookings are in `workflows`.

mod adjustment_view;
mod catalog;
mod closing;
mod count_correction;
mod credit_reversal;
mod issue;
mod ledger;
mod purchase;
mod refund;
mod renewal;
mod selection;
mod transfer;
mod validity;
mod view;
pub mod violations;

pub use adjustment_view::{AdjustmentView, list_adjustments};
pub(crate) use catalog::load_active_pass_type;
pub use catalog::{NewPassType, PassTypeView, create_pass_type, list_pass_types, retire_pass_type};
pub(crate) use closing::close_pass;
pub(crate) use count_correction::correct_use_count;
pub(crate) use credit_reversal::{
    extend_for_cancelled_lesson, extend_for_closure, extend_for_returned_use, return_use,
};
pub use issue::NewPass;
pub(crate) use issue::{MAX_USES, insert_pass, validate_price};
pub(crate) use ledger::{Posting, post_ledger_entry};
pub(crate) use purchase::{AdjustmentEntry, LockedPurchase, Purchase, load_original_pass_versions};
pub(crate) use refund::{PassUsage, calculate_compensation, calculate_refund};
pub use refund::{RefundBasis, RefundCause, RefundQuote};
pub(crate) use renewal::PendingRenewals;
pub(crate) use selection::{
    covers_lesson, find_earliest_expiring_pass, find_pass, find_selected_pass, has_remaining_uses, is_pass_usable,
    is_pass_valid_on, load_member_passes, query_member_passes, sort_passes_by_expiry,
};
pub(crate) use transfer::{forward_returned_uses, list_movable_passes, move_passes};
pub(crate) use validity::{
    Adjustment, build_holds_with, count_days, get_held_dates, is_reversed, is_reversible, subtract_dates,
};
pub use view::{PassState, PassView, get_pass, list_current_passes, list_passes};
pub(crate) use view::{count_remaining_uses, filter_current_passes, list_mismatched_passes, list_selectable_passes};
