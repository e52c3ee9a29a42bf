//! Instructors and rooms.

use binjari_domain::{
    kernel::{List, permission::ManageSchedule},
    schedule::{self, Renaming, ResourceView},
};
use binjari_entity::ResourceId;

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/owner/resources", get(render_resources)).at("/owner/resources/:id", post(rename_resource))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum ResourceFlash {
    ResourceRenamed { name: String },
}

impl FlashMessage for ResourceFlash {}

#[derive(Serialize)]
struct ResourcesPage {
    resources: List<ResourceView>,
}

impl Template for ResourcesPage {
    const PATH: &str = "pages/owner/resources.html";
}

#[handler]
async fn render_resources(page: Page<Staff>) -> Result<Response> {
    page.principal.authorize::<ManageSchedule>()?;
    let paging = page.paging()?;
    page.load_and_render(async |tx| {
        Ok(ResourcesPage { resources: schedule::list_resources(tx, page.principal.authorize()?, paging).await? })
    })
    .await
}

#[handler]
async fn rename_resource(form: Form<Staff, Renaming>, Path(id): Path<ResourceId>) -> Result<Response> {
    form.run(async |tx| {
        let resource = schedule::rename_resource(tx, form.principal.authorize()?, id, &form.input).await?;
        Ok(form.redirect_back(ResourceFlash::ResourceRenamed { name: resource.name }))
    })
    .await
}
