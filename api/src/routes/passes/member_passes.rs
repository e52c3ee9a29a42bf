use binjari_domain::{
    kernel::List,
    passes,
    passes::PassView,
    schedule::{self, CategoryView},
};

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/me/passes", get(render_passes))
}

#[derive(Serialize)]
struct PassesPage {
    passes: List<PassView>,
    categories: Vec<CategoryView>,
}

impl Template for PassesPage {
    const PATH: &str = "pages/member/passes.html";
}

#[handler]
async fn render_passes(page: Page<Member>) -> Result<Response> {
    let caller: Caller = page.context.require_role()?;
    let paging = page.paging()?;
    let passes_page = page.context.read(async |tx| {
        Ok(PassesPage {
            passes: passes::list_passes(tx, &caller, caller.id, paging).await?,
            categories: schedule::list_categories(tx).await?.items,
        })
    });
    page.render(&passes_page.await?)
}
