//! A rejected sign-in form redirects to its page, with the error in the flash cookie.
//!
//! Other forms respond to the POST with their page. That leaves a POST in the browser's history, which Back cannot
//! display without JavaScript, and a signed-in user often goes Back through the sign-in pages.

use binjari_domain::Error;
use poem::{Request, http::header::SET_COOKIE};

use crate::{
    routes::page_prelude::*,
    web::page::{PAGE_FIELD, cookies::FLASH, parse_local_path},
};

/// Bounds the cookie's size.
const MAX_ACCOUNT_LENGTH: usize = 100;

#[derive(Serialize, Deserialize)]
struct SignInError {
    /// The only path that shows it.
    path: String,
    message: String,
    /// The phone number or the admin's name that was submitted. A code or a password is never sent back.
    account: String,
}

/// A sign-in page with the error of its last submission.
#[derive(Serialize)]
struct PageWithError<T> {
    #[serde(flatten)]
    page: T,
    error: Option<SignInError>,
}

impl<T: Template> Template for PageWithError<T> {
    const PATH: &str = T::PATH;
}

/// Turns a `result` that the user can correct into a redirect to the form's page, or else to `default_url`.
pub(crate) fn redirect_on_error<T>(
    form: &Form<(), T>,
    result: Result<Response>,
    default_url: &str,
    account: &str,
) -> Result<Response> {
    let http_error = match result {
        Err(
            http_error @ HttpError::Domain(Error::RuleViolation(_) | Error::Validation(_) | Error::RateLimited { .. }),
        ) => http_error,
        result => return result,
    };
    let form_page = form.fields().get(PAGE_FIELD).and_then(|page| parse_local_path(page));
    let url = form_page.or_else(|| parse_local_path(default_url)).unwrap_or_default();
    let error = SignInError {
        path: url.path().into(),
        message: http_error.message(form.context.translator()),
        account: account.chars().take(MAX_ACCOUNT_LENGTH).collect(),
    };
    let cookie = FLASH.set(&form.context.app, &serde_json::to_string(&error).map_err(Error::from)?);
    Ok(Redirect::to(url.to_string()).with_header(SET_COOKIE, cookie).into_response())
}

/// Renders `template` with the last submission's `error`, which is shown once.
pub(crate) fn render_sign_in_page(page: &Page<()>, request: &Request, template: impl Template) -> Result<Response> {
    let app = &page.context.app;
    let error = FLASH.read(app, request).and_then(|value| serde_json::from_str::<SignInError>(&value).ok());
    let error = error.filter(|error| error.path == request.uri().path());
    let has_error = error.is_some();
    let response = page.render(&PageWithError { page: template, error })?;
    Ok(if has_error { response.with_header(SET_COOKIE, FLASH.clear(app)).into_response() } else { response })
}
