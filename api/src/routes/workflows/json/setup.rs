use binjari_domain::{
    identity::{
        sign_in,
        sign_in::{ApiToken, NewApiToken},
    },
    kernel::Settings,
    workflows::{setup, setup::Checklist},
};
use binjari_entity::ApiTokenId;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Studio")]
impl Api {
    /// The setup checklist (owner)
    #[oai(path = "/setup", method = "get")]
    async fn get_setup_checklist(&self, auth: Bearer<Staff>) -> Reply<Checklist> {
        auth.read(async |tx| setup::get_setup_checklist(tx, auth.principal.authorize()?).await).await
    }

    /// Apply the recommended settings (owner)
    #[oai(path = "/setup/recommended-rules", method = "post")]
    async fn apply_recommended_settings(&self, auth: Bearer<Staff>, write: WriteRequest<NoFields>) -> Reply<Settings> {
        write.run(async |tx| setup::apply_recommended_settings(tx, auth.principal.authorize()?).await).await
    }

    /// Send myself a test SMS (owner)
    #[oai(path = "/setup/trial-text", method = "post")]
    async fn send_test_sms(&self, auth: Bearer<Staff>, write: WriteRequest<NoFields>) -> Reply<Checklist> {
        write.run(async |tx| setup::send_test_sms(tx, auth.principal.authorize()?).await).await
    }

    /// Start sending SMS to members (owner)
    #[oai(path = "/setup/going-live", method = "post")]
    async fn go_live(&self, auth: Bearer<Staff>, write: WriteRequest<NoFields>) -> Reply<Checklist> {
        write.run(async |tx| setup::go_live(tx, auth.principal.authorize()?).await).await
    }

    /// The studio's API tokens (owner)
    #[oai(path = "/api-tokens", method = "get")]
    async fn list_api_tokens(&self, auth: Bearer<Staff>) -> Reply<List<ApiToken>> {
        auth.read(async |tx| sign_in::list_api_tokens(tx, auth.principal.authorize()?).await).await
    }

    /// Create a token that acts as me, within its scopes, until it is revoked (owner)
    ///
    /// It is shown once. A retry with the same idempotency key fails with `already_shown`.
    #[oai(path = "/api-tokens", method = "post")]
    async fn issue_api_token(&self, auth: Bearer<Staff>, write: WriteRequest<NewApiToken>) -> Created<ApiToken> {
        write
            .run_without_replay(async |tx| {
                sign_in::issue_api_token(tx, auth.principal.authorize()?, &write.input, None).await
            })
            .await
    }

    /// Revoke a token (owner)
    #[oai(path = "/api-tokens/:id/revocation", method = "post")]
    async fn revoke_api_token(
        &self,
        auth: Bearer<Staff>,
        id: Path<ApiTokenId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<ApiToken> {
        write.run(async |tx| sign_in::revoke_api_token(tx, auth.principal.authorize()?, *id).await).await
    }
}
