use binjari_domain::{
    identity::{
        members, sign_in,
        sign_in::{CodeAttempt, CodeRequest},
    },
    workflows::code_request,
};
use binjari_entity::Language;
use poem_openapi::Object;
use serde::{Deserialize, Serialize};

use crate::{
    routes::json_prelude::*,
    web::{
        Result,
        json::{Done, JsonResponse},
    },
};

#[derive(Serialize, Object)]
pub(crate) struct Login {
    /// Valid on this host only. A member's token expires after 90 days unused, and a staff member's after 30.
    pub token: String,
}

#[derive(Deserialize, Object)]
struct Preferences {
    /// The language of the caller's text messages.
    language: Language,
}

pub(crate) struct Api;

#[OpenApi(tag = "Tag::SignIn")]
impl Api {
    /// Send a 6-digit code by SMS to a registered phone number
    ///
    /// An unknown phone number gets the same response and no SMS.
    #[oai(path = "/auth/code", method = "post")]
    async fn request_code(&self, write: WriteRequest<CodeRequest>) -> Result<JsonResponse<Done, 202>> {
        write.context.check_sign_in_limit(&write.input.phone)?;
        write.context.transact(async |tx| code_request::request_code(tx, &write.input, None).await).await?;
        Ok(JsonResponse::from_value(&Done {})?)
    }

    /// Exchange the code for a token
    #[oai(path = "/auth/token", method = "post")]
    async fn create_session(&self, write: WriteRequest<CodeAttempt>) -> Reply<Login> {
        write.context.check_sign_in_limit(&write.input.phone)?;
        let token =
            sign_in::redeem_code(&write.context.app.db, &write.context.studio, &write.input, None, None).await?;
        Ok(JsonResponse::from_value(&Login { token: token.expose_secret().into() })?)
    }

    /// Revoke this token
    #[oai(path = "/auth/token", method = "delete")]
    async fn revoke_session(&self, auth: Bearer<Caller>) -> Reply<Done> {
        auth.context.sign_out().await?;
        Ok(JsonResponse::from_value(&Done {})?)
    }

    /// The authenticated caller
    #[oai(path = "/me", method = "get")]
    async fn get_caller(&self, auth: Bearer<Caller>) -> Reply<Caller> {
        Ok(JsonResponse::from_value(&auth.principal)?)
    }

    /// Set the language of my text messages
    #[oai(path = "/me", method = "patch")]
    async fn set_language(&self, auth: Bearer<Caller>, write: WriteRequest<Preferences>) -> Reply<Caller> {
        write
            .run(async |tx| {
                members::set_language(tx, &auth.principal, write.input.language).await.map(|()| auth.principal.clone())
            })
            .await
    }
}
