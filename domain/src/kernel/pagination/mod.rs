//! Keyset pagination, so that a late page costs the same as the first.

pub(super) mod cursor;
pub(super) mod page;
