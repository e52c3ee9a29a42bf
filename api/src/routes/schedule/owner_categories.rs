//! The studio's lesson categories.

use binjari_domain::{
    kernel::permission::ManageCatalog,
    schedule::{self, CategoryChanges, CategoryView, NewCategory},
};
use binjari_entity::CategoryId;

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/categories", get(render_categories).post(create_category))
        .at("/owner/categories/:id", post(update_category))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum CategoryFlash {
    CategoryAdded { name: String },
    CategorySaved { name: String },
    CategoryRetired { name: String },
    CategoryRestored { name: String },
}

impl FlashMessage for CategoryFlash {}

#[derive(Serialize)]
struct CategoriesPage {
    categories: Vec<CategoryView>,
}

impl Template for CategoriesPage {
    const PATH: &str = "pages/owner/categories.html";
}

#[handler]
async fn render_categories(page: Page<Staff>) -> Result<Response> {
    page.principal.authorize::<ManageCatalog>()?;
    page.load_and_render(async |tx| Ok(CategoriesPage { categories: schedule::list_categories(tx).await?.items })).await
}

#[handler]
async fn create_category(form: Form<Staff, NewCategory>) -> Result<Response> {
    form.run(async |tx| {
        let name = schedule::create_category(tx, form.principal.authorize()?, &form.input).await?.name;
        Ok(form.redirect_back(CategoryFlash::CategoryAdded { name }))
    })
    .await
}

#[handler]
async fn update_category(form: Form<Staff, CategoryChanges>, Path(id): Path<CategoryId>) -> Result<Response> {
    form.run(async |tx| {
        let name = schedule::update_category(tx, form.principal.authorize()?, id, &form.input).await?.name;
        Ok(form.redirect_back(match form.input.is_retired {
            Some(true) => CategoryFlash::CategoryRetired { name },
            Some(false) => CategoryFlash::CategoryRestored { name },
            None => CategoryFlash::CategorySaved { name },
        }))
    })
    .await
}
