use binjari_domain::{
    kernel::List,
    platform::{Operator, log, log::LogEntry},
};

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/log", get(render_audit_log))
}

#[derive(Serialize)]
struct AuditLogPage {
    entries: List<LogEntry>,
}

impl Template for AuditLogPage {
    const PATH: &str = "pages/console/log.html";
}

#[handler]
async fn render_audit_log(page: Page<Operator>) -> Result<Response> {
    let paging = page.paging()?;
    page.load_and_render(async |tx| {
        Ok(AuditLogPage { entries: log::list_admin_actions(tx, &page.principal, paging).await? })
    })
    .await
}
