pub(crate) mod json;
pub(crate) mod member_account;
pub(crate) mod owner_api_tokens;
pub(crate) mod owner_member_edit;
pub(crate) mod owner_members;
pub(crate) mod privacy_notice;
pub(crate) mod session;
pub(crate) mod sign_in;
