use binjari_domain::{Error, kernel::Suspension};
use binjari_entity::Language;
use poem::{IntoResponse, Response};
use serde::Serialize;
use serde_json::Value;

use super::template::{Renderer, Template};
use crate::web::{
    app::App,
    context::RequestContext,
    error::{HttpError, Result},
};

#[derive(Serialize)]
struct ErrorPage {
    is_forbidden: bool,
    /// The label of the field that caused the error.
    label: Option<String>,
    message: String,
}

impl Template for ErrorPage {
    const PATH: &str = "pages/shared/failure.html";
}

#[derive(Serialize)]
struct SuspendedPage<'a> {
    suspension: &'a Suspension,
}

impl Template for SuspendedPage<'_> {
    const PATH: &'static str = "pages/shared/suspended.html";
}

/// Responds with the message as plain text if the page cannot be rendered.
pub(crate) fn render_error_page(
    app: &App,
    context: Option<&RequestContext>,
    language: Language,
    error: &HttpError,
) -> Response {
    let translator = app.templates.translator(language);
    // Outside a correction form, `after` is a pagination cursor.
    let label = match error.field() {
        Some("after") => translator.translate("place-in-list", &Value::Null).ok(),
        _ => error.label(translator),
    };
    let page = ErrorPage {
        is_forbidden: matches!(error, HttpError::Domain(Error::Forbidden)),
        label,
        message: error.message(translator),
    };
    let response = Renderer::new(app, language, context).render_response(&page);
    error.apply_to_response(response.unwrap_or_else(|_| page.message.into_response()))
}

pub(crate) fn render_suspended_page(context: &RequestContext) -> Result<Response> {
    let page = SuspendedPage { suspension: &context.studio.suspension };
    let response = Renderer::new(&context.app, context.language, Some(context)).render_response(&page)?;
    Ok(HttpError::Suspended.apply_to_response(response))
}
