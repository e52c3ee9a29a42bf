use sea_orm::{Order, Select, sea_query::Expr};

use crate::{
    kernel::{List, PageRequest},
    prelude::*,
    schedule::{ResourceView, ScheduleNames},
};

#[derive(Clone, Debug, Serialize, Object)]
pub struct StaffView {
    pub id: PersonId,
    pub name: String,
    /// Masked.
    pub phone: Option<String>,
    /// `owner`, `front_desk` or `instructor`. Null after a removal.
    pub role: Option<Role>,
    /// The instructor resource whose lessons this person teaches.
    pub resource_id: Option<ResourceId>,
    pub resource_name: Option<String>,
    /// Permissions in addition to those of `role`.
    pub grants: Vec<Grant>,
    /// True if the person is also on the roster.
    pub is_member: bool,
}

pub async fn list_staff(tx: &mut StudioTx, _: Authorized<ManageStaff>, paging: PageRequest) -> Result<List<StaffView>> {
    let page = paging.fetch_page(tx, select_staff(), person::Column::Name, Order::Asc).await?;
    Ok(List { items: load_staff_views(tx, page.rows).await?, next: page.next })
}

pub async fn get_staff(tx: &mut StudioTx, _: Authorized<ManageStaff>, id: PersonId) -> Result<StaffView> {
    let person = Some(tx.get(person::Entity, id).await?).filter(person::Model::is_staff).ok_or(Error::NotFound)?;
    load_staff_view(tx, person).await
}

/// Lists the instructor resources that have no login, by name.
pub async fn list_unlinked_instructors(tx: &mut StudioTx, _: Authorized<ManageStaff>) -> Result<Vec<ResourceView>> {
    let query = sql!(
        "select {columns} from resource r where r.studio_id = $1 and r.kind = $2
           and not exists (select from person p where p.studio_id = $1 and p.resource_id = r.id)
         order by r.name",
        resource::Entity as "r"
    )
    .bind([tx.studio_id().into(), ResourceKind::Instructor.into()]);
    let resources: Vec<resource::Model> = tx.query(query).await?;
    Ok(resources.into_iter().map(ResourceView::from).collect())
}

pub(super) fn select_staff() -> Select<person::Entity> {
    // The condition of the partial index `person_staff`.
    person::Entity::find().filter(Expr::cust("(is_owner or staff_role is not null)"))
}

pub(super) async fn load_staff_view(tx: &mut StudioTx, person: person::Model) -> Result<StaffView> {
    load_staff_views(tx, vec![person]).await?.into_single("staff view")
}

async fn load_staff_views(tx: &mut StudioTx, people: Vec<person::Model>) -> Result<Vec<StaffView>> {
    let query = ScheduleNames::select_by_ids(tx, people.iter().map(|person| person.resource_id));
    let names = ScheduleNames::from(tx.fetch(query).await?);
    let build_view = |person: person::Model| StaffView {
        id: person.id,
        role: person.get_role(),
        name: person.name,
        phone: person.phone.as_ref().map(Phone::to_masked),
        resource_id: person.resource_id,
        resource_name: names.get(person.resource_id),
        grants: person.grants,
        is_member: person.is_member,
    };
    Ok(people.into_iter().map(build_view).collect())
}
