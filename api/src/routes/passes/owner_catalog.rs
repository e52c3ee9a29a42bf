//! The pass types that are on sale.

use binjari_domain::{
    kernel::{List, permission::ManageCatalog},
    passes::{self, NewPassType, PassTypeView},
    schedule::{self, CategoryView},
};
use binjari_entity::PassTypeId;

use super::category_fields::parse_category_ids;
use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/pass-types", get(render_pass_types).post(add_pass_type))
        .at("/owner/pass-types/:id/retirement", post(retire_pass_type))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum CatalogFlash {
    PassTypeAdded,
    TypeRetired { item: String },
}

impl FlashMessage for CatalogFlash {}

#[derive(Serialize)]
struct PassTypesPage {
    pass_types: List<PassTypeView>,
    categories: Vec<CategoryView>,
}

impl Template for PassTypesPage {
    const PATH: &str = "pages/owner/pass_types.html";
}

#[handler]
async fn render_pass_types(page: Page<Staff>) -> Result<Response> {
    page.principal.authorize::<ManageCatalog>()?;
    let paging = page.paging()?;
    page.load_and_render(async |tx| {
        Ok(PassTypesPage {
            pass_types: passes::list_pass_types(tx, page.principal.authorize()?, paging).await?,
            categories: schedule::list_categories(tx).await?.items,
        })
    })
    .await
}

#[handler]
async fn add_pass_type(form: Form<Staff, NewPassType>) -> Result<Response> {
    let request = NewPassType { category_ids: parse_category_ids(form.fields())?, ..form.input.clone() };
    form.run_and_redirect_back(CatalogFlash::PassTypeAdded, async |tx| {
        passes::create_pass_type(tx, form.principal.authorize()?, &request).await
    })
    .await
}

#[handler]
async fn retire_pass_type(form: Form<Staff, NoFields>, Path(id): Path<PassTypeId>) -> Result<Response> {
    form.run(async |tx| {
        let pass_type = passes::retire_pass_type(tx, form.principal.authorize()?, id).await?;
        Ok(form.redirect_back(CatalogFlash::TypeRetired { item: pass_type.name }))
    })
    .await
}
