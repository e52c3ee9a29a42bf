//! Middleware for every page: the origin check before the handler, and error handling after it.

use std::sync::Arc;

use binjari_domain::{Error, kernel::violations::CHANGED_SINCE};
use poem::{
    IntoResponse, Request, Response,
    http::{Uri, header},
};

use super::{
    error_pages::render_error_page, flash::Flash, next_url::build_sign_in_url, preview::Preview, redirect::Redirect,
    rejected_form::RejectedForm, routes::Routes, submitted_form::SubmittedForm,
};
use crate::web::{
    context::RequestContext,
    error::{HttpError, Result},
};

pub(crate) async fn dispatch_page(routes: &Routes, context: &Arc<RequestContext>, request: Request) -> Response {
    let mut response = match handle_page_request(routes, context, request).await {
        Ok(response) => response,
        Err(error) => render_error_page(&context.app, Some(context), context.language, &error),
    };
    Flash::set_cookie(&context.app, &mut response);
    response
}

async fn handle_page_request(routes: &Routes, context: &Arc<RequestContext>, mut request: Request) -> Result<Response> {
    let submitted = SubmittedForm::take(&mut request).await?;
    let page_uri = submitted.as_ref().map_or_else(|| Some(request.uri().clone()), |submitted| submitted.page_uri());

    let (error, preview) = match call_with_origin_check(routes, request).await {
        Ok(response) => match response.data::<Preview>() {
            Some(preview) => (Error::from(CHANGED_SINCE).into(), Some(preview.clone())),
            None => return Ok(response),
        },
        Err(error) => (error, None),
    };
    match (&error, page_uri, submitted) {
        (HttpError::Unauthenticated, page, _) => {
            Ok(Redirect::to(build_sign_in_url(&page.unwrap_or_default().to_string())).into_response())
        }
        // The user can act on these errors, so the form's page is rendered again with its inputs and the message.
        (
            HttpError::Domain(
                Error::RuleViolation(_) | Error::Validation(_) | Error::RateLimited { .. } | Error::Unavailable,
            )
            | HttpError::PayloadTooLarge,
            Some(page),
            Some(submitted),
        ) => {
            let is_first_preview = preview.as_ref().is_some_and(|preview| !preview.is_changed);
            let rejected_form = match preview {
                Some(preview) => RejectedForm::from_preview(&submitted, preview, context.translator())?,
                None => RejectedForm::from_error(&submitted, &error, context.translator()),
            };
            let request = build_rerender_request(context, page, &submitted, rejected_form);
            match routes.call(request).await.map_err(HttpError::from) {
                Ok(page) if page.status().is_success() => {
                    Ok(if is_first_preview { page } else { error.apply_to_response(page) })
                }
                Err(internal @ HttpError::Domain(Error::Internal(_))) => Err(internal),
                _ => Err(error),
            }
        }
        _ => Err(error),
    }
}

fn build_rerender_request(
    context: &Arc<RequestContext>,
    page: Uri,
    submitted: &SubmittedForm,
    rejected_form: RejectedForm,
) -> Request {
    let mut request =
        Request::builder().uri(page).extension(context.clone()).extension(Arc::new(rejected_form)).finish();
    *request.headers_mut() = submitted.headers.clone();
    request
}

/// Sibling subdomains are same-site, so `SameSite` cookies do not stop one studio's page from posting to another's.
/// Browsers always send the origin of a write. Other clients may omit it, since they have no ambient cookies.
pub(crate) async fn call_with_origin_check(routes: &Routes, request: Request) -> Result<Response> {
    let is_same_origin = match (request.header("sec-fetch-site"), request.header(header::ORIGIN)) {
        (Some(site), _) => matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => origin.split_once("://").map(|(_, host)| host) == request.header(header::HOST),
        (None, None) => true,
    };
    if !is_same_origin && !request.method().is_safe() {
        return Err(HttpError::CrossOrigin);
    }
    Ok(routes.call(request).await?)
}
