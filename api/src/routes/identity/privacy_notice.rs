use binjari_domain::workflows::privacy;

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/privacy", get(render_privacy_notice).post(acknowledge_privacy_notice))
}

#[derive(Serialize)]
struct PrivacyNoticePage<'a> {
    contact: Option<&'a str>,
    note_retention_days: Option<i32>,
}

impl Template for PrivacyNoticePage<'_> {
    const PATH: &str = "pages/shared/privacy.html";
}

#[handler]
fn render_privacy_notice(page: Page<()>) -> Result<Response> {
    let settings = &page.context.studio.settings;
    page.render(&PrivacyNoticePage {
        contact: settings.privacy_contact.as_deref(),
        note_retention_days: settings.keep_notes_days,
    })
}

#[handler]
async fn acknowledge_privacy_notice(form: Form<Member, NoFields>) -> Result<Response> {
    form.run(async |tx| {
        privacy::acknowledge_privacy_notice(tx, form.principal).await?;
        Ok(Redirect::to("/"))
    })
    .await
}
