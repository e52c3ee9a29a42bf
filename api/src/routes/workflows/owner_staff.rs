//! The studio's current and former staff, and one staff member's role and grants.

use binjari_domain::{
    schedule::ResourceView,
    workflows::{
        owners,
        owners::OwnerView,
        staff,
        staff::{NewStaff, StaffChange, StaffRole, StaffView},
    },
};
use binjari_entity::{Grant, ResourceId};
use poem_openapi::types::MaybeUndefined;

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/staff", get(render_staff_list).post(add_staff))
        .at("/owner/staff/:id", get(render_staff_member).post(update_role))
        .at("/owner/staff/:id/grants", post(update_grants))
        .at("/owner/staff/:id/removal", post(remove_staff))
}

#[derive(Serialize)]
struct StaffListPage {
    staff: Vec<StaffView>,
    former_staff: Vec<OwnerView>,
    unlinked_instructors: Vec<ResourceView>,
}

impl Template for StaffListPage {
    const PATH: &str = "pages/owner/staff.html";
}

#[derive(Serialize)]
struct StaffMemberPage {
    person: StaffView,
    grantable: Vec<Grant>,
    unlinked_instructors: Vec<ResourceView>,
}

impl Template for StaffMemberPage {
    const PATH: &str = "pages/owner/staff_member.html";
}

#[derive(Deserialize)]
struct RoleForm {
    name: String,
    role: StaffRole,
    resource_id: Option<ResourceId>,
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum StaffFlash {
    StaffInvited { name: String },
    StaffSaved { name: String },
    GrantsSaved { name: String },
    StaffRemoved { name: String },
}

impl FlashMessage for StaffFlash {}

#[handler]
async fn render_staff_list(page: Page<Staff>) -> Result<Response> {
    let owner = page.principal.authorize()?;
    page.load_and_render(async |tx| {
        Ok(StaffListPage {
            staff: staff::list_staff(tx, owner, PageRequest::MAX_SIZE).await?.items,
            former_staff: owners::list_former_staff(tx, owner, PageRequest::default()).await?.items,
            unlinked_instructors: staff::list_unlinked_instructors(tx, owner).await?,
        })
    })
    .await
}

#[handler]
async fn render_staff_member(page: Page<Staff>, Path(id): Path<PersonId>) -> Result<Response> {
    let owner = page.principal.authorize()?;
    page.load_and_render(async |tx| {
        let person = staff::get_staff(tx, owner, id).await?;
        Ok(StaffMemberPage {
            grantable: person.role.map(staff::list_grantable).unwrap_or_default(),
            unlinked_instructors: staff::list_unlinked_instructors(tx, owner).await?,
            person,
        })
    })
    .await
}

#[handler]
async fn add_staff(form: Form<Staff, NewStaff>) -> Result<Response> {
    let resource_id = get_visible_resource(form.input.role, form.input.resource_id);
    let request = NewStaff { resource_id, ..form.input.clone() };
    form.run(async |tx| {
        let name = staff::add_staff(tx, form.principal.authorize()?, &request, form.context.language).await?.name;
        Ok(form.redirect_back(StaffFlash::StaffInvited { name }))
    })
    .await
}

#[handler]
async fn update_role(form: Form<Staff, RoleForm>, Path(id): Path<PersonId>) -> Result<Response> {
    let RoleForm { name, role, resource_id } = &form.input;
    let change = StaffChange {
        name: Some(name.clone()),
        role: Some(*role),
        resource_id: MaybeUndefined::from_opt_null(get_visible_resource(*role, *resource_id)),
        grants: None,
    };
    form.run(async |tx| {
        let name = staff::update_staff(tx, form.principal.authorize()?, id, &change).await?.name;
        Ok(form.redirect_back(StaffFlash::StaffSaved { name }))
    })
    .await
}

#[handler]
async fn update_grants(form: Form<Staff, NoFields>, Path(id): Path<PersonId>) -> Result<Response> {
    let change = StaffChange { grants: Some(form.list_checked("grants")?), ..StaffChange::default() };
    form.run(async |tx| {
        let name = staff::update_staff(tx, form.principal.authorize()?, id, &change).await?.name;
        Ok(form.redirect_back(StaffFlash::GrantsSaved { name }))
    })
    .await
}

#[handler]
async fn remove_staff(form: Form<Staff, NoFields>, Path(id): Path<PersonId>) -> Result<Response> {
    form.run(async |tx| {
        let name = staff::remove_staff(tx, form.principal.authorize()?, id).await?.name;
        Ok(Redirect::to("/owner/staff").with_flash(StaffFlash::StaffRemoved { name }))
    })
    .await
}

/// The stylesheet hides the resource's field while the front desk is selected, but the browser still posts it.
fn get_visible_resource(role: StaffRole, resource_id: Option<ResourceId>) -> Option<ResourceId> {
    resource_id.filter(|_| role != StaffRole::FrontDesk)
}
