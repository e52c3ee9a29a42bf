//! The list of studios, and the form that creates one.

use binjari_domain::{
    kernel::List,
    platform::{
        Operator, plans,
        plans::PlanView,
        studios,
        studios::{StudioCreation, StudioLine},
    },
};

use crate::routes::{
    page_prelude::*,
    shared::{member_search::SearchQuery, timezones::list_timezone_names},
};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/", get(render_studios)).at("/studios/new", get(render_new_studio).post(create_studio))
}

#[derive(Serialize)]
struct StudiosPage {
    studios: List<StudioLine>,
    q: Option<String>,
}

impl Template for StudiosPage {
    const PATH: &str = "pages/console/studios.html";
}

#[derive(Serialize)]
struct NewStudioPage {
    plans: Vec<PlanView>,
    zones: Vec<&'static str>,
    example_origin: String,
}

impl Template for NewStudioPage {
    const PATH: &str = "pages/console/new_studio.html";
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum NewStudioFlash {
    StudioCreated,
}

impl FlashMessage for NewStudioFlash {}

#[handler]
async fn render_studios(page: Page<Operator>) -> Result<Response> {
    let (SearchQuery { q }, paging) = (page.query()?, page.paging()?);
    page.load_and_render(async |tx| {
        Ok(StudiosPage { studios: studios::list_studios(tx, &page.principal, q.as_deref(), paging).await?, q })
    })
    .await
}

#[handler]
async fn render_new_studio(page: Page<Operator>) -> Result<Response> {
    page.load_and_render(async |tx| {
        Ok(NewStudioPage {
            plans: plans::list_plans(tx, &page.principal).await?.items,
            zones: list_timezone_names(),
            example_origin: page.context.app.site.studio_origin("moon"),
        })
    })
    .await
}

#[handler]
async fn create_studio(form: Form<Operator, StudioCreation>) -> Result<Response> {
    form.run(async |tx| {
        let id = studios::create_studio(tx, &form.principal, &form.input).await?.id;
        Ok(Redirect::to(format!("/studios/{id}")).with_flash(NewStudioFlash::StudioCreated))
    })
    .await
}
