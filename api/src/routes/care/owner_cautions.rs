//! The forms for a member's cautions, and for a consent that staff record.

use binjari_domain::care::{self, CautionInput, RecordedConsent};
use binjari_entity::{CautionId, ConsentPurpose};

use crate::routes::{page_prelude::*, shared::flash::MemberName};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/members/:id/consents/health", post(record_health_consent))
        .at("/owner/members/:id/cautions", post(add_caution))
        .at("/owner/cautions/:id", post(update_caution))
        .at("/owner/cautions/:id/removal", post(remove_caution))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum CautionFlash {
    ConsentRecorded(MemberName),
    ConsentWithdrawalRecorded(MemberName),
    CautionSaved(MemberName),
    CautionRemoved(MemberName),
}

impl FlashMessage for CautionFlash {}

#[handler]
async fn record_health_consent(form: Form<Staff, RecordedConsent>, Path(id): Path<PersonId>) -> Result<Response> {
    form.run(async |tx| {
        let consent =
            care::record_consent(tx, form.principal.authorize()?, id, ConsentPurpose::Health, &form.input).await?;
        let name = MemberName::load(tx, form.principal, id).await?;
        Ok(form.redirect_back(match consent.is_granted {
            true => CautionFlash::ConsentRecorded(name),
            false => CautionFlash::ConsentWithdrawalRecorded(name),
        }))
    })
    .await
}

#[handler]
async fn add_caution(form: Form<Staff, CautionInput>, Path(id): Path<PersonId>) -> Result<Response> {
    form.run(async |tx| {
        care::add_caution(tx, form.principal.authorize()?, id, &form.input).await?;
        Ok(form.redirect_back(CautionFlash::CautionSaved(MemberName::load(tx, form.principal, id).await?)))
    })
    .await
}

#[handler]
async fn update_caution(form: Form<Staff, CautionInput>, Path(id): Path<CautionId>) -> Result<Response> {
    form.run(async |tx| {
        let member_id = care::update_caution(tx, form.principal.authorize()?, id, &form.input).await?.member_id;
        Ok(form.redirect_back(CautionFlash::CautionSaved(MemberName::load(tx, form.principal, member_id).await?)))
    })
    .await
}

#[handler]
async fn remove_caution(form: Form<Staff, NoFields>, Path(id): Path<CautionId>) -> Result<Response> {
    form.run(async |tx| {
        let member_id = care::remove_caution(tx, form.principal.authorize()?, id).await?.member_id;
        Ok(form.redirect_back(CautionFlash::CautionRemoved(MemberName::load(tx, form.principal, member_id).await?)))
    })
    .await
}
