pub(crate) mod pass_changes;
pub(crate) mod passes;
