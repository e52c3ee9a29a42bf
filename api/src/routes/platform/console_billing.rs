//! The plans, and the unpaid statements of all studios.

use binjari_domain::{
    billing::{Plan, StatementView},
    kernel::List,
    platform::{Operator, plans, plans::PlanView, statements, statements::Payment},
};
use binjari_entity::{PlanId, StatementId, StudioId};

use crate::routes::{page_prelude::*, shared::flash::CommonFlash};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/billing", get(render_billing))
        .at("/studios/:id/statements/:statement_id/payment", post(set_statement_payment))
        .at("/plans", post(add_plan))
        .at("/plans/:id/retirement", post(retire_plan))
}

#[derive(Serialize)]
struct BillingPage {
    unpaid: List<StatementView>,
    plans: Vec<PlanView>,
}

impl Template for BillingPage {
    const PATH: &str = "pages/console/billing.html";
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum BillingFlash {
    PlanAdded,
    PlanRetired,
}

impl FlashMessage for BillingFlash {}

#[handler]
async fn render_billing(page: Page<Operator>) -> Result<Response> {
    let paging = page.paging()?;
    page.load_and_render(async |tx| {
        Ok(BillingPage {
            unpaid: statements::list_unpaid_statements(tx, &page.principal, paging).await?,
            plans: plans::list_plans(tx, &page.principal).await?.items,
        })
    })
    .await
}

#[handler]
async fn set_statement_payment(
    form: Form<Operator, Payment>,
    Path(statement): Path<(StudioId, StatementId)>,
) -> Result<Response> {
    form.run_and_redirect_back(CommonFlash::Saved, async |tx| {
        statements::set_statement_paid(tx, &form.principal, statement, &form.input).await
    })
    .await
}

#[handler]
async fn add_plan(form: Form<Operator, Plan>) -> Result<Response> {
    form.run_and_redirect_back(BillingFlash::PlanAdded, async |tx| {
        plans::add_plan(tx, &form.principal, &form.input).await
    })
    .await
}

#[handler]
async fn retire_plan(form: Form<Operator, NoFields>, Path(id): Path<PlanId>) -> Result<Response> {
    form.run_and_redirect_back(BillingFlash::PlanRetired, async |tx| plans::retire_plan(tx, &form.principal, id).await)
        .await
}
