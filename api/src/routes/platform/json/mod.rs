pub(crate) mod holiday_coverage;
pub(crate) mod service;
pub(crate) mod sign_in;
pub(crate) mod studios;
