//! Members and staff, and how they sign in.

pub mod members;
pub mod sign_in;
pub(crate) mod staff_protection;
pub mod violations;
