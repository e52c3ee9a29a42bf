//! The consent form of the member's account page.

use binjari_domain::care::{self, ConsentChoice};
use binjari_entity::ConsentPurpose;

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/me/consents/health", post(set_health_consent))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum OwnConsentFlash {
    OwnConsentGranted,
    OwnConsentWithdrawn,
}

impl FlashMessage for OwnConsentFlash {}

#[handler]
async fn set_health_consent(form: Form<Member, ConsentChoice>) -> Result<Response> {
    let flash =
        if form.input.is_granted { OwnConsentFlash::OwnConsentGranted } else { OwnConsentFlash::OwnConsentWithdrawn };
    form.run_and_redirect_back(flash, async |tx| {
        care::set_own_consent(tx, form.principal, ConsentPurpose::Health, &form.input).await
    })
    .await
}
