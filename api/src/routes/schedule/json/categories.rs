use binjari_domain::schedule::{self, CategoryChanges, CategoryView, NewCategory};
use binjari_entity::CategoryId;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Classes")]
impl Api {
    /// The lesson categories, including retired ones
    #[oai(path = "/lesson-categories", method = "get")]
    async fn list_categories(&self, auth: Bearer<Caller>) -> Reply<List<CategoryView>> {
        auth.read(async |tx| schedule::list_categories(tx).await).await
    }

    /// Add a lesson category (owner)
    ///
    /// A studio can have 50, including retired ones.
    #[oai(path = "/lesson-categories", method = "post")]
    async fn create_category(&self, auth: Bearer<Staff>, write: WriteRequest<NewCategory>) -> Created<CategoryView> {
        write.run(async |tx| schedule::create_category(tx, auth.principal.authorize()?, &write.input).await).await
    }

    /// Rename, retire or restore a lesson category (owner)
    #[oai(path = "/lesson-categories/:id", method = "patch")]
    async fn update_category(
        &self,
        auth: Bearer<Staff>,
        id: Path<CategoryId>,
        write: WriteRequest<CategoryChanges>,
    ) -> Reply<CategoryView> {
        write.run(async |tx| schedule::update_category(tx, auth.principal.authorize()?, *id, &write.input).await).await
    }
}
