//! One studio: its usage, plan, owners and suspension.

use binjari_domain::{
    billing::StatementView,
    kernel::List,
    platform::{
        Operator, plans,
        plans::PlanView,
        statements, studios,
        studios::{StudioChanges, StudioView},
        suspension,
        suspension::Deletion,
    },
};
use binjari_entity::{PlanId, StudioId};

use crate::routes::{page_prelude::*, shared::flash::CommonFlash};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/studios/:id", get(render_studio).post(update_studio))
        .at("/studios/:id/suspension", post(suspend_studio))
        .at("/studios/:id/resumption", post(resume_studio))
        .at("/studios/:id/deletion", post(schedule_studio_deletion))
        .at("/studios/:id/code", get(render_studio).post(issue_sign_in_code))
}

#[derive(Serialize)]
struct StudioPage {
    studio: StudioView,
    origin: String,
    statements: List<StatementView>,
    plans: Vec<PlanView>,
    /// The owner's sign-in code that this request issued.
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<String>,
}

impl Template for StudioPage {
    const PATH: &str = "pages/console/studio.html";
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum StudioFlash {
    StudioSuspended,
    StudioResumed,
    DeletionOrdered,
}

impl FlashMessage for StudioFlash {}

#[derive(Deserialize)]
struct ChangesForm {
    name: String,
    plan_id: Option<PlanId>,
}

#[derive(Deserialize)]
struct CodeForm {
    owner_id: PersonId,
}

#[handler]
async fn render_studio(page: Page<Operator>, Path(id): Path<StudioId>) -> Result<Response> {
    render_studio_with(&page, id, None).await
}

#[handler]
async fn update_studio(form: Form<Operator, ChangesForm>, Path(id): Path<StudioId>) -> Result<Response> {
    let changes = StudioChanges { name: Some(form.input.name.clone()), plan_id: form.input.plan_id };
    form.run_and_redirect_back(CommonFlash::Saved, async |tx| {
        studios::update_studio(tx, &form.principal, id, &changes).await
    })
    .await
}

#[handler]
async fn suspend_studio(form: Form<Operator, NoFields>, Path(id): Path<StudioId>) -> Result<Response> {
    form.run_and_redirect_back(StudioFlash::StudioSuspended, async |tx| {
        suspension::suspend_studio(tx, &form.principal, id).await
    })
    .await
}

#[handler]
async fn resume_studio(form: Form<Operator, NoFields>, Path(id): Path<StudioId>) -> Result<Response> {
    form.run_and_redirect_back(StudioFlash::StudioResumed, async |tx| {
        suspension::resume_studio(tx, &form.principal, id).await
    })
    .await
}

#[handler]
async fn schedule_studio_deletion(form: Form<Operator, Deletion>, Path(id): Path<StudioId>) -> Result<Response> {
    form.run_and_redirect_back(StudioFlash::DeletionOrdered, async |tx| {
        suspension::schedule_studio_deletion(tx, &form.principal, id, &form.input).await
    })
    .await
}

/// Renders the code in the response itself, so that it is never stored.
#[handler]
async fn issue_sign_in_code(
    page: Page<Operator>,
    form: Form<Operator, CodeForm>,
    Path(id): Path<StudioId>,
) -> Result<Response> {
    let (owner_id, form_key) = (form.input.owner_id, form.form_key());
    let code = form
        .context
        .transact(async |tx| studios::issue_operator_code(tx, &form.principal, id, owner_id, form_key).await)
        .await?;
    render_studio_with(&page, id, Some(code)).await
}

async fn render_studio_with(page: &Page<Operator>, id: StudioId, code: Option<String>) -> Result<Response> {
    let paging = page.paging()?;
    page.load_and_render(async move |tx| {
        let studio = studios::get_studio(tx, &page.principal, id).await?;
        Ok(StudioPage {
            origin: page.context.app.site.studio_origin(&studio.slug),
            statements: statements::list_studio_statements(tx, &page.principal, id, paging).await?,
            plans: plans::list_plans(tx, &page.principal).await?.items,
            studio,
            code,
        })
    })
    .await
}
