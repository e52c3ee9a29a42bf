use binjari_domain::identity::{
    sign_in,
    sign_in::{ApiToken, NewApiToken},
};
use binjari_entity::{ApiTokenId, TokenScope};

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/api-tokens", get(render_api_tokens).post(issue_api_token))
        .at("/owner/api-tokens/:id/revocation", post(revoke_api_token))
}

#[derive(Serialize)]
struct ApiTokensPage {
    tokens: Vec<ApiToken>,
    /// The secret of the token that this request issued.
    new_token: Option<String>,
}

impl Template for ApiTokensPage {
    const PATH: &str = "pages/owner/api_tokens.html";
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum ApiTokenFlash {
    ApiTokenRevoked,
}

impl FlashMessage for ApiTokenFlash {}

#[handler]
async fn render_api_tokens(page: Page<Staff>) -> Result<Response> {
    render_api_tokens_with(&page, None).await
}

/// The token is a secret, so it is rendered in the response and never stored.
#[handler]
async fn issue_api_token(form: Form<Staff, NewApiToken>, page: Page<Staff>) -> Result<Response> {
    let scopes: Vec<TokenScope> = form.list_checked("scopes")?;
    let request = NewApiToken { scopes: Some(scopes).filter(|scopes| !scopes.is_empty()), ..form.input.clone() };
    let issued = form
        .context
        .transact(async |tx| sign_in::issue_api_token(tx, form.principal.authorize()?, &request, form.form_key()).await)
        .await?;
    render_api_tokens_with(&page, issued.token).await
}

#[handler]
async fn revoke_api_token(form: Form<Staff, NoFields>, Path(id): Path<ApiTokenId>) -> Result<Response> {
    form.run_and_redirect_back(ApiTokenFlash::ApiTokenRevoked, async |tx| {
        sign_in::revoke_api_token(tx, form.principal.authorize()?, id).await
    })
    .await
}

async fn render_api_tokens_with(page: &Page<Staff>, new_token: Option<String>) -> Result<Response> {
    page.load_and_render(async |tx| {
        Ok(ApiTokensPage { tokens: sign_in::list_api_tokens(tx, page.principal.authorize()?).await?.items, new_token })
    })
    .await
}
