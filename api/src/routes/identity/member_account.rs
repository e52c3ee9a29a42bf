//! The member's account page: the calendar feed, consent to health data, and the export or erasure of personal data.

use binjari_domain::{
    booking::{feed, feed::Feed},
    care::{self, CautionView, ConsentView},
    workflows::{
        privacy,
        privacy::{ErasureRequest, Privacy},
    },
};
use binjari_entity::ConsentPurpose;
use poem::http::header;

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/me/account", get(render_account))
        .at("/me/calendar/reset", post(reset_calendar_feed))
        .at("/me/data", post(export_personal_data))
        .at("/me/erasure", post(set_erasure_request))
}

#[derive(Serialize)]
struct AccountPage {
    feed: Feed,
    privacy: Privacy,
    health_consent: ConsentView,
    cautions: Vec<CautionView>,
}

impl Template for AccountPage {
    const PATH: &str = "pages/member/account.html";
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum AccountFlash {
    CalendarReset,
    ErasureAsked,
    ErasureWithdrawn,
}

impl FlashMessage for AccountFlash {}

#[handler]
async fn render_account(page: Page<Member>) -> Result<Response> {
    let account_page = page.context.read(async |tx| {
        Ok(AccountPage {
            feed: feed::get_calendar_feed(tx, page.principal).await?,
            privacy: privacy::get_privacy_status(tx, page.principal).await?,
            health_consent: care::get_own_consent(tx, page.principal, ConsentPurpose::Health).await?,
            cautions: care::list_own_cautions(tx, page.principal).await?.items,
        })
    });
    page.render(&account_page.await?)
}

#[handler]
async fn reset_calendar_feed(form: Form<Member, NoFields>) -> Result<Response> {
    form.run_and_redirect_back(AccountFlash::CalendarReset, async |tx| {
        feed::reset_calendar_feed(tx, form.principal).await
    })
    .await
}

#[handler]
async fn export_personal_data(form: Form<Member, NoFields>) -> Result<Response> {
    let data = form.run_logged_read(async |tx| privacy::export_personal_data(tx, form.principal).await).await?;
    let name = format!("attachment; filename=\"{}-my-data.json\"", form.context.studio.slug);
    Ok(Response::builder()
        .content_type("application/json")
        .header(header::CONTENT_DISPOSITION, name)
        .body(format!("{data:#}")))
}

#[handler]
async fn set_erasure_request(form: Form<Member, ErasureRequest>) -> Result<Response> {
    let redirect = if form.input.is_wanted {
        form.redirect_back(AccountFlash::ErasureAsked)
    } else {
        form.redirect_back(AccountFlash::ErasureWithdrawn)
    };
    form.run(async |tx| {
        privacy::set_erasure_request(tx, form.principal, &form.input).await?;
        Ok(redirect.clone())
    })
    .await
}
