//! Every cookie is host-only, because all studios are subdomains of the same site.

use std::time::Duration;

use binjari_domain::identity::sign_in::Token;
use binjari_entity::Language;
use poem::{
    Request,
    http::header,
    web::cookie::{Cookie, SameSite},
};

use crate::web::app::App;

/// The longest `Max-Age` that browsers accept. The server decides when a session expires.
const MAX_COOKIE_AGE: Duration = Duration::from_hours(400 * 24);

#[derive(Clone, Copy)]
pub(crate) struct CookieSpec {
    name: &'static str,
    max_age: Duration,
}

pub(crate) const SESSION: CookieSpec = CookieSpec { name: "login", max_age: MAX_COOKIE_AGE };
pub(crate) const LANGUAGE: CookieSpec = CookieSpec { name: "language", max_age: MAX_COOKIE_AGE };
/// Carries the phone number from the code request to the code form, so that it never appears in a URL.
pub(crate) const PHONE: CookieSpec = CookieSpec { name: "phone", max_age: Duration::from_mins(30) };

pub(crate) const FLASH: CookieSpec = CookieSpec { name: "flash", max_age: Duration::from_mins(1) };

impl CookieSpec {
    pub fn read(self, app: &App, request: &Request) -> Option<String> {
        let name = self.full_name(app);
        let headers = request.headers().get_all(header::COOKIE).iter();
        let pairs = headers.filter_map(|header| header.to_str().ok()).flat_map(|header| header.split(';'));
        let cookie = pairs.filter_map(|pair| Cookie::parse(pair.trim()).ok()).find(|cookie| cookie.name() == name)?;
        Some(cookie.value_str().to_owned())
    }

    /// Returns the value of a `Set-Cookie` header.
    pub fn set(self, app: &App, value: &str) -> String {
        let mut cookie = Cookie::new_with_str(self.full_name(app), value);
        cookie.set_path("/");
        cookie.set_http_only(true);
        cookie.set_same_site(SameSite::Lax);
        cookie.set_secure(app.site.is_https());
        cookie.set_max_age(self.max_age);
        cookie.to_string()
    }

    pub fn clear(self, app: &App) -> String {
        Self { max_age: Duration::ZERO, ..self }.set(app, "")
    }

    /// Browsers let no other subdomain set a cookie with the `__Host-` prefix, which requires HTTPS.
    fn full_name(self, app: &App) -> String {
        format!("{}{}", if app.site.is_https() { "__Host-" } else { "" }, self.name)
    }
}

pub(crate) fn read_session_token(app: &App, request: &Request) -> Option<Token> {
    SESSION.read(app, request).as_deref().map(Token::from)
}

pub(crate) fn build_session_cookie(app: &App, token: &Token) -> String {
    SESSION.set(app, token.expose_secret())
}

/// Returns the language in the language cookie, or else the one negotiated from `Accept-Language`.
pub(crate) fn resolve_language(app: &App, request: &Request) -> Language {
    read_language_cookie(app, request).unwrap_or_else(|| {
        binjari_templates::negotiate_language(request.header(header::ACCEPT_LANGUAGE).unwrap_or_default())
    })
}

pub(crate) fn read_language_cookie(app: &App, request: &Request) -> Option<Language> {
    serde_json::from_value(LANGUAGE.read(app, request)?.into()).ok()
}
