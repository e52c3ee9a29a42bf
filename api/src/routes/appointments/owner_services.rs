//! The setup page for appointments: services, and the resources that offer them.

use binjari_domain::{
    appointments::{self, Appointment, NewService, ServiceChanges, ServiceView, ServiceWithoutSlots},
    kernel::{Settings, permission::ManageSchedule},
    schedule::{self, CategoryView, NewResource, ResourceView},
};
use binjari_entity::ServiceId;

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/lessons/setup", get(render_lesson_setup))
        .at("/owner/lessons/services", post(add_service))
        .at("/owner/lessons/services/:id", post(update_service))
        .at("/owner/lessons/hours", post(add_resource))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum ServiceFlash {
    ServiceAdded { name: String },
    ServiceSaved { name: String },
    ServiceRetired { name: String },
}

impl FlashMessage for ServiceFlash {}

#[derive(Serialize)]
struct LessonSetupPage {
    services: Vec<ServiceView>,
    retired_services: Vec<ServiceView>,
    services_without_slots: Vec<ServiceWithoutSlots>,
    settings: Settings,
    categories: Vec<CategoryView>,
    resources: Vec<ResourceView>,
    conflicting_appointments: Vec<Appointment>,
}

impl Template for LessonSetupPage {
    const PATH: &str = "pages/owner/lesson_setup.html";
}

#[handler]
async fn render_lesson_setup(page: Page<Staff>) -> Result<Response> {
    page.principal.authorize::<ManageSchedule>()?;
    let caller: Caller = page.context.require_role()?;
    let staff = page.principal;
    page.load_and_render(async |tx| {
        Ok(LessonSetupPage {
            services: appointments::list_services(tx, &caller).await?.items,
            retired_services: appointments::list_retired_services(tx, staff.authorize()?).await?.items,
            services_without_slots: appointments::list_services_without_slots(tx, staff.authorize()?).await?.items,
            categories: schedule::list_categories(tx).await?.items,
            settings: tx.studio().settings.clone(),
            resources: schedule::list_resources(tx, staff.authorize()?, PageRequest::MAX_SIZE).await?.items,
            conflicting_appointments: appointments::list_conflicting_appointments(tx, staff.authorize()?, None)
                .await?
                .items,
        })
    })
    .await
}

#[handler]
async fn add_service(form: Form<Staff, NewService>) -> Result<Response> {
    form.run(async |tx| {
        let service = appointments::add_service(tx, form.principal.authorize()?, &form.input).await?;
        Ok(form.redirect_back(ServiceFlash::ServiceAdded { name: service.name }))
    })
    .await
}

#[handler]
async fn update_service(form: Form<Staff, ServiceChanges>, Path(id): Path<ServiceId>) -> Result<Response> {
    let category_id = form.get_nullable("category_id", form.input.category_id);
    let room_id = form.get_nullable("room_id", form.input.room_id);
    let changes = ServiceChanges { category_id, room_id, ..form.input.clone() };
    form.run(async |tx| {
        let service = appointments::update_service(tx, form.principal.authorize()?, id, &changes).await?;
        Ok(form.redirect_back(if service.is_retired {
            ServiceFlash::ServiceRetired { name: service.name }
        } else {
            ServiceFlash::ServiceSaved { name: service.name }
        }))
    })
    .await
}

#[handler]
async fn add_resource(form: Form<Staff, NewResource>) -> Result<Response> {
    form.run(async |tx| {
        let resource = schedule::add_resource(tx, form.principal.authorize()?, &form.input).await?;
        Ok(Redirect::to(format!("/owner/lessons/hours/{}", resource.id)))
    })
    .await
}
