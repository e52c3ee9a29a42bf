//! An accepted offer holds its seat until the owner, or automatic approval, decides.

mod context;
mod decide;
mod pending;
mod request;

pub use decide::{Decision, Verdict, approve_booking, auto_approve_booking, decide_approval};
pub use pending::{PendingApproval, count_pending_decisions, list_pending_approvals};
pub(crate) use request::{
    calculate_held_until, request_approval, resume_approval_deadlines, schedule_approval_reminders,
    set_approval_delivery,
};
