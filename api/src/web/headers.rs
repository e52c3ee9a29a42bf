use binjari_config::Site;
use poem::{
    Response,
    http::{HeaderName, HeaderValue, header},
};

const SECURITY_HEADERS: [(HeaderName, &str); 7] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
    // Never send the path, which could be an offer link. Stricter policies blank the `Origin` that writes check.
    (header::REFERRER_POLICY, "strict-origin"),
    (HeaderName::from_static("cross-origin-opener-policy"), "same-origin"),
    (HeaderName::from_static("permissions-policy"), "camera=(), microphone=(), geolocation=()"),
    (header::CACHE_CONTROL, "no-store"),
];
const HSTS_HEADER: (HeaderName, &str) = (header::STRICT_TRANSPORT_SECURITY, "max-age=31536000; includeSubDomains");

/// Adds each security header that `response` does not already have.
pub(crate) fn add_security_headers(response: &mut Response, site: &Site) {
    for (name, value) in SECURITY_HEADERS.into_iter().chain(site.is_https().then_some(HSTS_HEADER)) {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
}
