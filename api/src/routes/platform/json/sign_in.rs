use binjari_domain::platform::{Operator, sign_in, sign_in::Credentials};

use crate::{
    routes::{identity::json::sign_in::Login, json_prelude::*, shared::tags::ConsoleTag},
    web::json::{Done, JsonResponse},
};

pub(crate) struct Api;

#[OpenApi(tag = "ConsoleTag::SignIn")]
impl Api {
    /// Exchange a name, a password and a TOTP code for a token that expires in 12 hours
    #[oai(path = "/auth/token", method = "post")]
    async fn create_session(&self, write: WriteRequest<Credentials>) -> Reply<Login> {
        write.context.check_sign_in_limit(&write.input.name)?;
        let token =
            sign_in::sign_in_admin(&write.context.app.db, &write.context.client_ip.to_string(), &write.input, None)
                .await?;
        Ok(JsonResponse::from_value(&Login { token: token.expose_secret().into() })?)
    }

    /// Revoke this token
    #[oai(path = "/auth/token", method = "delete")]
    async fn revoke_session(&self, auth: Bearer<Operator>) -> Reply<Done> {
        auth.context.sign_out().await?;
        Ok(JsonResponse::from_value(&Done {})?)
    }
}
