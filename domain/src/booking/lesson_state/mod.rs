//! A lesson with its pending approvals, offers and waitlist.
//!
//! A write locks the lesson, loads it with `LockedLessonState::load_and_reconcile`, changes it, and ends with `reconcile`.
//! A read loads the same state without writing.

pub(super) mod deadline;
mod overdue;
pub(super) mod reconcile;
mod resend;
pub(super) mod row;
pub(super) mod state;
