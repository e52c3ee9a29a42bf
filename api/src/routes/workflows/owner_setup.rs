//! A new studio's setup checklist, and its QR code poster.

use binjari_domain::{
    Error,
    kernel::permission::ManageMembers,
    workflows::{setup, setup::Checklist},
};
use qrcode::{QrCode, render::svg};

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/setup", get(render_checklist))
        .at("/owner/setup/rules", post(apply_recommended_settings))
        .at("/owner/setup/trial", post(send_test_sms))
        .at("/owner/setup/live", post(go_live))
        .at("/owner/poster", get(render_poster))
}

#[derive(Serialize)]
struct ChecklistPage {
    steps: Checklist,
}

impl Template for ChecklistPage {
    const PATH: &str = "pages/owner/setup.html";
}

#[derive(Serialize)]
struct PosterPage {
    link: String,
    /// An `svg` element without the XML declaration, which is invalid inside HTML.
    qr_code_svg: Option<String>,
}

impl Template for PosterPage {
    const PATH: &str = "pages/owner/poster.html";
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum SetupFlash {
    RulesRecommended,
    TrialSent,
    Live,
}

impl FlashMessage for SetupFlash {}

#[handler]
async fn render_checklist(page: Page<Staff>) -> Result<Response> {
    page.load_and_render(async |tx| {
        Ok(ChecklistPage { steps: setup::get_setup_checklist(tx, page.principal.authorize()?).await? })
    })
    .await
}

#[handler]
async fn apply_recommended_settings(form: Form<Staff, NoFields>) -> Result<Response> {
    form.run_and_redirect_back(SetupFlash::RulesRecommended, async |tx| {
        setup::apply_recommended_settings(tx, form.principal.authorize()?).await
    })
    .await
}

#[handler]
async fn send_test_sms(form: Form<Staff, NoFields>) -> Result<Response> {
    form.run_and_redirect_back(SetupFlash::TrialSent, async |tx| {
        setup::send_test_sms(tx, form.principal.authorize()?).await
    })
    .await
}

#[handler]
async fn go_live(form: Form<Staff, NoFields>) -> Result<Response> {
    form.run(async |tx| {
        setup::go_live(tx, form.principal.authorize()?).await?;
        Ok(Redirect::to("/owner/poster").with_flash(SetupFlash::Live))
    })
    .await
}

#[handler]
async fn render_poster(page: Page<Staff>) -> Result<Response> {
    page.principal.authorize::<ManageMembers>()?;
    let link = page.context.app.site.studio_origin(&page.context.studio.slug);
    let qr_code = QrCode::new(&link).map_err(|error| Error::Internal(error.to_string()))?;
    let svg_document = qr_code.render::<svg::Color>().build();
    let qr_code_svg = svg_document.split_once("?>").map(|(_, element)| element.to_owned());
    page.load_and_render(async |_| Ok(PosterPage { link, qr_code_svg })).await
}
