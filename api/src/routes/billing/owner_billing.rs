//! The studio's usage and statements.

use binjari_domain::{
    billing,
    billing::{StatementView, Usage},
    kernel::List,
};

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/owner/billing", get(render_billing))
}

#[derive(Serialize)]
struct BillingPage {
    usage: Usage,
    statements: List<StatementView>,
}

impl Template for BillingPage {
    const PATH: &str = "pages/owner/billing.html";
}

#[handler]
async fn render_billing(page: Page<Staff>) -> Result<Response> {
    let paging = page.paging()?;
    page.load_and_render(async |tx| {
        Ok(BillingPage {
            usage: billing::get_usage(tx, page.principal.authorize()?).await?,
            statements: billing::list_statements(tx, page.principal.authorize()?, paging).await?,
        })
    })
    .await
}
