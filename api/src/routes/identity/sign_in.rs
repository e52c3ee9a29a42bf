//! Sign-in by SMS code: the phone number form, then the code form.

use binjari_domain::{
    identity::{
        sign_in,
        sign_in::{CodeAttempt, CodeRequest},
    },
    kernel::validation,
    workflows::code_request,
};
use binjari_entity::Phone;
use poem::{Request, http::header::SET_COOKIE};

use crate::{
    routes::{
        page_prelude::*,
        shared::sign_in_error::{redirect_on_error, render_sign_in_page},
    },
    web::page::{
        NextParams, append_next_parameter, build_session_cookie, build_sign_in_url, cookies, resolve_next_url,
    },
};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/sign-in", get(render_phone_form).post(request_code))
        .at("/sign-in/code", get(render_code_form).post(create_session))
        .at("/sign-in/has-code", post(skip_code_request))
}

#[derive(Serialize)]
struct PhonePage {
    next: String,
    is_for_offer: bool,
}

impl Template for PhonePage {
    const PATH: &str = "pages/shared/sign_in.html";
}

#[derive(Serialize)]
struct CodePage {
    next: String,
    phone: String,
    masked_phone: String,
    phone_form_url: String,
}

impl Template for CodePage {
    const PATH: &str = "pages/shared/sign_in_code.html";
}

#[derive(Deserialize)]
struct PhoneForm {
    #[serde(default)]
    phone: String,
    next: Option<String>,
}

#[derive(Deserialize)]
struct CodeForm {
    phone: String,
    #[serde(default)]
    code: String,
    next: Option<String>,
}

#[handler]
async fn render_phone_form(page: Page<()>, request: &Request) -> Result<Response> {
    let next = resolve_next_url(page.query::<NextParams>()?.next.as_deref());
    if page.context.caller.is_some() {
        return Ok(Redirect::to(next).into_response());
    }
    render_sign_in_page(&page, request, PhonePage { is_for_offer: extract_offer_link(&next).is_some(), next })
}

#[handler]
async fn request_code(form: Form<(), PhoneForm>) -> Result<Response> {
    let next = resolve_next_url(form.input.next.as_deref());
    let request = CodeRequest {
        phone: form.input.phone.clone(),
        offer: extract_offer_link(&next),
        language: Some(form.context.language),
    };
    let result = async {
        form.context.check_sign_in_limit(&request.phone)?;
        form.context.transact(async |tx| code_request::request_code(tx, &request, form.form_key()).await).await?;
        redirect_to_code_form(&form)
    };
    redirect_on_error(&form, result.await, &build_sign_in_url(&next), &request.phone)
}

/// Skips the SMS for a member who has a code from the owner, because sending a new code would replace it.
#[handler]
async fn skip_code_request(form: Form<(), PhoneForm>) -> Result<Response> {
    let next = resolve_next_url(form.input.next.as_deref());
    redirect_on_error(&form, redirect_to_code_form(&form), &build_sign_in_url(&next), &form.input.phone)
}

fn redirect_to_code_form(form: &Form<(), PhoneForm>) -> Result<Response> {
    let next = resolve_next_url(form.input.next.as_deref());
    let phone = validation::parse_phone("phone", &form.input.phone)?;
    let cookie = cookies::PHONE.set(&form.context.app, &phone.to_dial_string());
    Ok(Redirect::to(append_next_parameter("/sign-in/code", &next)).with_header(SET_COOKIE, cookie).into_response())
}

#[handler]
async fn render_code_form(page: Page<()>, request: &Request) -> Result<Response> {
    let next = resolve_next_url(page.query::<NextParams>()?.next.as_deref());
    let phone_form_url = build_sign_in_url(&next);
    let Some(phone) = cookies::PHONE.read(&page.context.app, request).as_deref().and_then(Phone::parse) else {
        return Ok(Redirect::to(phone_form_url).into_response());
    };
    let code_page = CodePage { next, phone: phone.to_dial_string(), masked_phone: phone.to_masked(), phone_form_url };
    render_sign_in_page(&page, request, code_page)
}

#[handler]
async fn create_session(form: Form<(), CodeForm>, request: &Request) -> Result<Response> {
    let (context, CodeForm { phone, code, next }) = (&form.context, &form.input);
    let (app, next) = (&context.app, resolve_next_url(next.as_deref()));
    let attempt = CodeAttempt { phone: phone.clone(), code: code.clone(), offer: extract_offer_link(&next) };
    let language = cookies::read_language_cookie(app, request);
    let result = async {
        context.check_sign_in_limit(phone)?;
        let token = sign_in::redeem_code(&app.db, &context.studio, &attempt, form.form_key(), language).await?;
        let response = Redirect::to(&next).with_header(SET_COOKIE, build_session_cookie(app, &token));
        Ok(response.with_header(SET_COOKIE, cookies::PHONE.clear(app)).into_response())
    };
    redirect_on_error(&form, result.await, &append_next_parameter("/sign-in/code", &next), phone)
}

fn extract_offer_link(next: &str) -> Option<String> {
    next.strip_prefix("/o/")?.split('?').next().map(String::from)
}
