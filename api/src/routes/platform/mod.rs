pub(crate) mod console_service;
pub(crate) mod console_sign_in;
pub(crate) mod console_studios;
pub(crate) mod front;
pub(crate) mod json;
