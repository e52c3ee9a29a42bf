//! The owners' part of [`super::staff`], in the shape of the `/owners` routes and the console.

use sea_orm::{Order, sea_query::Expr};

use super::staff::{NewStaff, StaffRole, StaffView, assign_role_by_phone, remove_staff};
use crate::{
    kernel::{List, PageRequest, outbox::select_owners},
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewOwner {
    /// Ignored if the person is already on the roster.
    pub name: String,
    pub phone: String,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct OwnerView {
    pub id: PersonId,
    pub name: String,
    /// Masked.
    pub phone: Option<String>,
}

pub async fn list_owners(
    tx: &mut StudioTx,
    _: Authorized<ManageStaff>,
    paging: PageRequest,
) -> Result<List<OwnerView>> {
    Ok(paging.fetch_page(tx, select_owners(), person::Column::Name, Order::Asc).await?.map(OwnerView::from))
}

/// The removed staff of any role who are not members, and so on no other list, until they are erased.
pub async fn list_former_staff(
    tx: &mut StudioTx,
    _: Authorized<ManageStaff>,
    paging: PageRequest,
) -> Result<List<OwnerView>> {
    // The first three terms are the condition of the partial index `person_former_owners`.
    let condition = Expr::cust("not is_member and not is_owner and not is_erased and staff_role is null");
    let former_staff = person::Entity::find().filter(condition);
    Ok(paging.fetch_page(tx, former_staff, person::Column::Name, Order::Asc).await?.map(OwnerView::from))
}

/// Sends no invitation.
pub async fn add_owner(tx: &mut StudioTx, owner: Authorized<ManageStaff>, request: &NewOwner) -> Result<OwnerView> {
    let NewOwner { name, phone } = request.clone();
    let new_staff = NewStaff { name, phone, role: StaffRole::Owner, resource_id: None, grants: None };
    Ok(assign_role_by_phone(tx, owner, &new_staff, Language::Ko).await?.into())
}

/// Returns `NotFound` if `id` has another role.
pub async fn remove_owner(tx: &mut StudioTx, owner: Authorized<ManageStaff>, id: PersonId) -> Result<OwnerView> {
    lock::studio(tx).await?;
    if !tx.get(person::Entity, id).await?.is_owner {
        return Err(Error::NotFound);
    }
    Ok(remove_staff(tx, owner, id).await?.into())
}

impl From<person::Model> for OwnerView {
    fn from(person: person::Model) -> Self {
        Self { id: person.id, name: person.name, phone: person.phone.map(|phone| phone.to_masked()) }
    }
}

impl From<StaffView> for OwnerView {
    fn from(StaffView { id, name, phone, .. }: StaffView) -> Self {
        Self { id, name, phone }
    }
}
