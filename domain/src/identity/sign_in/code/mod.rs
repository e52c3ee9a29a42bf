//! Sign-in codes. An unregistered phone number gets the same rows, rate limits and responses as a member's, which
//! prevents account enumeration.

pub(super) mod issuance;
mod quota;
pub(super) mod record;
pub(super) mod redemption;
