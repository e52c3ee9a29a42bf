pub(crate) mod json;
pub(crate) mod member_passes;
pub(crate) mod owner_catalog;
pub(crate) mod owner_pass_changes;
pub(crate) mod owner_pass_extensions;
pub(crate) mod owner_pass_refund;
pub(crate) mod owner_pass_sale;
pub(crate) mod pass;
mod pass_holder;
