//! The `next` parameter, which names the page to return to after sign-in.

use serde::Deserialize;
use url::form_urlencoded::byte_serialize;

use super::local_path::parse_local_path;

/// The redirect target after sign-in.
#[derive(Deserialize)]
pub(crate) struct NextParams {
    pub next: Option<String>,
}

/// Returns the URL of the sign-in page that redirects to `next`.
pub(crate) fn build_sign_in_url(next: &str) -> String {
    append_next_parameter("/sign-in", next)
}

pub(crate) fn resolve_next_url(next: Option<&str>) -> String {
    next.and_then(parse_local_path).unwrap_or_default().to_string()
}

pub(crate) fn append_next_parameter(path: &str, next: &str) -> String {
    match next {
        "/" => path.into(),
        _ => format!("{path}?next={}", byte_serialize(next.as_bytes()).collect::<String>()),
    }
}
