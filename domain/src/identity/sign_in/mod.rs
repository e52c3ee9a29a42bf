//! Sign-in codes, sessions and API tokens.

mod api_tokens;
mod code;
mod form_key;
mod language;
mod session;

pub use api_tokens::{ApiToken, NewApiToken, issue_api_token, list_api_tokens, revoke_api_token};
pub use code::{
    issuance::{CodeRequest, issue_member_code},
    redemption::{CodeAttempt, redeem_code},
};
pub(crate) use code::{
    issuance::{find_phone_holder, issue_owner_code, send_if_allowed},
    record::{delete_expired_codes, derive_code_digits, is_code_redeemable},
};
pub use form_key::FormKey;
pub use language::set_default_language;
pub use session::{RequestContext, Token, create_session, impersonate_by_phone, resolve_request_context, sign_out};
pub(crate) use session::{delete_expired_sessions, revoke_sessions};
