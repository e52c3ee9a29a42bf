pub(crate) mod members;
pub(crate) mod sign_in;
