pub(crate) mod json;
pub(crate) mod owner_billing;
