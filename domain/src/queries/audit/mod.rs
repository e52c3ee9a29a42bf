//! Recomputes every invariant from the stored rows. It shares no code with the operations that maintain them.

mod report;

pub use report::{InvariantViolation, StudioAudit, audit_all_studios};
