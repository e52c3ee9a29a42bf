use binjari_domain::platform::{sign_in, sign_in::Credentials};
use poem::{Request, http::header::SET_COOKIE};

use crate::{
    routes::{
        page_prelude::*,
        shared::sign_in_error::{redirect_on_error, render_sign_in_page},
    },
    web::page::{NextParams, build_session_cookie, build_sign_in_url, resolve_next_url},
};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/sign-in", get(render_sign_in).post(create_session))
}

#[derive(Serialize)]
struct SignInPage {
    next: String,
}

impl Template for SignInPage {
    const PATH: &str = "pages/console/sign_in.html";
}

#[derive(Deserialize)]
struct SignInForm {
    #[serde(flatten)]
    credentials: Credentials,
    next: Option<String>,
}

#[handler]
async fn render_sign_in(page: Page<()>, request: &Request) -> Result<Response> {
    let next = resolve_next_url(page.query::<NextParams>()?.next.as_deref());
    if page.context.operator.is_some() {
        return Ok(Redirect::to(next).into_response());
    }
    render_sign_in_page(&page, request, SignInPage { next })
}

#[handler]
async fn create_session(form: Form<(), SignInForm>) -> Result<Response> {
    let (context, credentials) = (&form.context, &form.input.credentials);
    let next = resolve_next_url(form.input.next.as_deref());
    let result = async {
        context.check_sign_in_limit(&credentials.name)?;
        let token =
            sign_in::sign_in_admin(&context.app.db, &context.client_ip.to_string(), credentials, form.form_key())
                .await?;
        Ok(Redirect::to(&next).with_header(SET_COOKIE, build_session_cookie(&context.app, &token)).into_response())
    };
    redirect_on_error(&form, result.await, &build_sign_in_url(&next), &credentials.name)
}
