//! Operations that span several features.

pub mod bulk_assignment;
pub mod closures;
pub mod code_request;
pub mod corrections;
pub mod import;
pub mod maintenance;
pub mod member_edit;
pub mod merge;
pub mod owners;
pub mod pass_changes;
pub mod privacy;
pub mod sample_history;
pub mod settings_change;
pub mod setup;
pub mod staff;
pub mod studio_creation;
pub mod substitutions;
pub(crate) mod suspension;
pub mod violations;
