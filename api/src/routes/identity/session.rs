//! The forms in every page's footer: sign-out and language.

use binjari_domain::identity::members;
use binjari_entity::Language;
use poem::{Body, Request, http::header::SET_COOKIE};

use crate::{
    routes::page_prelude::*,
    web::{
        App, get_request_data,
        page::{NextParams, build_sign_in_url, cookies, resolve_next_url},
        parse_fields, read_body,
    },
};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/sign-out", post(revoke_session)).at("/language", post(set_language))
}

#[derive(Deserialize)]
struct LanguageForm {
    language: Language,
    #[serde(rename = "_page")]
    page: Option<String>,
}

impl LanguageForm {
    fn redirect_with_cookie(&self, app: &App) -> Response {
        let cookie = cookies::LANGUAGE.set(app, self.language.tag());
        Redirect::to(resolve_next_url(self.page.as_deref())).with_header(SET_COOKIE, cookie).into_response()
    }
}

#[handler]
async fn revoke_session(form: Form<(), NextParams>) -> Result<Response> {
    form.context.sign_out().await?;
    let redirect = Redirect::to(build_sign_in_url(&resolve_next_url(form.input.next.as_deref())));
    Ok(redirect.with_header(SET_COOKIE, cookies::SESSION.clear(&form.context.app)).into_response())
}

/// Sets the language of the pages and, for a signed-in caller, of text messages.
#[handler]
async fn set_language(form: Form<(), LanguageForm>) -> Result<Response> {
    if let Some(caller) = &form.context.caller {
        form.context.transact(async |tx| members::set_language(tx, caller, form.input.language).await).await?;
    }
    Ok(form.input.redirect_with_cookie(&form.context.app))
}

/// The base domain has no studio, and so no context for the [`Form`] extractor.
#[handler]
pub(crate) async fn set_front_language(request: &Request, body: Body) -> Result<Response> {
    let app = get_request_data::<App>(request)?;
    Ok(parse_fields::<LanguageForm>(&read_body(request, body).await?)?.redirect_with_cookie(&app))
}
