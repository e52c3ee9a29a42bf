//! The menu on a phone, the studio's settings, and its notice.

use binjari_domain::{
    kernel::{Settings, SettingsPatch, Zone, permission::ManageSettings},
    recurrence,
    workflows::settings_change,
};

use super::settings_sections::{Field, Section};
use crate::routes::{
    page_prelude::*,
    shared::{flash::CommonFlash, timezones::list_timezone_names},
};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/studio", get(render_studio_menu))
        .at("/owner/settings", get(render_first_section))
        .at("/owner/settings/:section", get(render_section).post(update_section))
        .at("/owner/notice", get(render_notice).post(update_notice))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum SettingsFlash {
    SettingsSaved { section: Section },
}

impl FlashMessage for SettingsFlash {}

#[derive(Serialize)]
struct StudioMenuPage {}

impl Template for StudioMenuPage {
    const PATH: &str = "pages/owner/studio.html";
}

#[derive(Serialize)]
struct SettingsPage {
    sections: Vec<Section>,
    section: Section,
    fields: Vec<Field>,
    settings: Settings,
    zones: Vec<&'static str>,
}

impl Template for SettingsPage {
    const PATH: &str = "pages/owner/settings.html";
}

#[derive(Serialize)]
struct NoticePage {
    notice: Option<String>,
}

impl Template for NoticePage {
    const PATH: &str = "pages/owner/notice.html";
}

#[derive(Deserialize)]
struct TimezoneForm {
    timezone: Option<String>,
}

#[derive(Deserialize)]
struct NoticeForm {
    notice: Option<String>,
}

#[handler]
async fn render_studio_menu(page: Page<Staff>) -> Result<Response> {
    page.load_and_render(async |_| Ok(StudioMenuPage {})).await
}

#[handler]
async fn render_first_section(page: Page<Staff>) -> Result<Response> {
    render_settings(page, Section::Booking).await
}

#[handler]
async fn render_section(page: Page<Staff>, Path(section): Path<Section>) -> Result<Response> {
    render_settings(page, section).await
}

async fn render_settings(page: Page<Staff>, section: Section) -> Result<Response> {
    page.principal.authorize::<ManageSettings>()?;
    let settings = page.context.studio.settings.clone();
    let (sections, fields) = (Section::list_in_use(&settings), section.list_fields());
    page.load_and_render(async |_| {
        Ok(SettingsPage { sections, section, fields, settings, zones: list_timezone_names() })
    })
    .await
}

#[handler]
async fn update_section(form: Form<Staff, TimezoneForm>, Path(section): Path<Section>) -> Result<Response> {
    let staff = form.principal.authorize()?;
    let patch = section.parse_patch(form.fields())?;
    let flash = || SettingsFlash::SettingsSaved { section };
    let zone = form.input.timezone.as_ref().and_then(|name| name.parse().ok()).map(Zone);
    let Some(zone) = zone.filter(|zone| section == Section::General && *zone != form.context.studio.settings.timezone)
    else {
        return form
            .run_and_redirect_back(flash(), async |tx| settings_change::update_settings(tx, staff, &patch).await)
            .await;
    };
    // A new time zone moves the coming lessons, so the owner sees them first.
    form.run_confirmed(async |tx| {
        let outcome = recurrence::preview_timezone_change(tx, form.principal.authorize()?, zone).await?;
        settings_change::update_settings(tx, staff, &patch).await?;
        Ok((outcome, form.redirect_back(flash())))
    })
    .await
}

#[handler]
async fn render_notice(page: Page<Staff>) -> Result<Response> {
    page.principal.authorize::<ManageSettings>()?;
    page.load_and_render(async |tx| Ok(NoticePage { notice: tx.studio().settings.notice.clone() })).await
}

#[handler]
async fn update_notice(form: Form<Staff, NoticeForm>) -> Result<Response> {
    let notice = form.input.notice.clone();
    let patch = SettingsPatch::from_edit(move |settings| settings.notice.clone_from(&notice));
    form.run_and_redirect_back(CommonFlash::Saved, async |tx| {
        settings_change::update_settings(tx, form.principal.authorize()?, &patch).await
    })
    .await
}
