//! Adding days or uses to a pass. Neither cancels a booking, so neither needs a confirmation.

use binjari_domain::workflows::pass_changes::{self, NewBonus, PassExtension};

use super::pass_holder::{PassArguments, redirect_to_pass};
use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/passes/:id/bonus", post(grant_bonus))
        .at("/owner/passes/:id/extension", post(extend_pass))
        .at("/owner/pass-extensions", post(extend_all_passes))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum ExtensionFlash {
    PassBonusGiven(PassArguments),
    PassExtended(PassArguments),
    PassesExtended { count: usize },
}

impl FlashMessage for ExtensionFlash {}

#[handler]
async fn grant_bonus(form: Form<Staff, NewBonus>, Path(id): Path<PassId>) -> Result<Response> {
    form.run(async |tx| {
        let change = pass_changes::grant_bonus(tx, form.principal.authorize()?, id, &form.input).await?;
        redirect_to_pass(tx, form.principal, &change.pass, ExtensionFlash::PassBonusGiven).await
    })
    .await
}

#[handler]
async fn extend_pass(form: Form<Staff, PassExtension>, Path(id): Path<PassId>) -> Result<Response> {
    form.run(async |tx| {
        let change = pass_changes::extend_pass(tx, form.principal.authorize()?, id, &form.input).await?;
        redirect_to_pass(tx, form.principal, &change.pass, ExtensionFlash::PassExtended).await
    })
    .await
}

#[handler]
async fn extend_all_passes(form: Form<Staff, PassExtension>) -> Result<Response> {
    form.run(async |tx| {
        let extended = pass_changes::extend_all_passes(tx, form.principal.authorize()?, &form.input).await?;
        Ok(form.redirect_back(ExtensionFlash::PassesExtended { count: extended.passes }))
    })
    .await
}
