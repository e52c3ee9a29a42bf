//! Instructors and rooms. A class references them by name, and an unknown name creates a resource.

use resource::{Column, Entity};
use sea_orm::Order;

use crate::{
    kernel::{List, PageRequest, violations::NAME_TAKEN},
    prelude::*,
};

const MAX_RESOURCES: usize = 500;

#[derive(Clone, Debug, Serialize, Object)]
pub struct ResourceView {
    pub id: ResourceId,
    pub kind: ResourceKind,
    pub name: String,
}

#[derive(Clone, Debug, Deserialize, Object)]
pub struct Renaming {
    pub name: String,
}

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewResource {
    pub name: String,
    /// Defaults to `instructor`.
    pub kind: Option<ResourceKind>,
}

pub async fn add_resource(
    tx: &mut StudioTx,
    _: Authorized<ManageSchedule>,
    request: &NewResource,
) -> Result<ResourceView> {
    let (name, kind) =
        (validation::parse_name("name", &request.name)?, request.kind.unwrap_or(ResourceKind::Instructor));
    if find_by_name(tx, kind, &name).await?.is_some() {
        return Err(NAME_TAKEN.into());
    }
    Ok(insert_resource(tx, "name", kind, name).await?.into())
}

pub async fn list_resources(
    tx: &mut StudioTx,
    _: Authorized<ViewSchedule>,
    paging: PageRequest,
) -> Result<List<ResourceView>> {
    Ok(paging.fetch_page(tx, Entity::find(), Column::Name, Order::Asc).await?.map(ResourceView::from))
}

/// The new name applies to every class, including past ones.
pub async fn rename_resource(
    tx: &mut StudioTx,
    _: Authorized<ManageSchedule>,
    id: ResourceId,
    request: &Renaming,
) -> Result<ResourceView> {
    let name = validation::parse_name("name", &request.name)?;
    let mut resource = lock::row(tx, Entity, id).await?;
    if find_by_name(tx, resource.kind, &name).await?.is_some_and(|duplicate| duplicate.id != id) {
        return Err(NAME_TAKEN.into());
    }
    tx.update(&mut resource, |resource| resource.name = name);
    Ok(resource.into_inner().into())
}

impl From<resource::Model> for ResourceView {
    fn from(resource: resource::Model) -> Self {
        Self { id: resource.id, kind: resource.kind, name: resource.name }
    }
}

pub(crate) async fn find_or_create_resource(
    tx: &mut StudioTx,
    kind: ResourceKind,
    raw_input: Option<&str>,
) -> Result<Option<ResourceId>> {
    let field = if kind == ResourceKind::Room { "room" } else { "instructor" };
    let Some(name) = validation::parse_optional_name(field, raw_input)? else { return Ok(None) };
    if let Some(existing) = find_by_name(tx, kind, &name).await? {
        return Ok(Some(existing.id));
    }
    Ok(Some(insert_resource(tx, field, kind, name).await?.id))
}

async fn insert_resource(
    tx: &mut StudioTx,
    field: &'static str,
    kind: ResourceKind,
    name: String,
) -> Result<resource::Model> {
    if tx.fetch_optional(Entity::find().offset(MAX_RESOURCES as u64 - 1).limit(1)).await?.is_some() {
        return Err(ValidationErrorKind::TooMany { max: MAX_RESOURCES }.at(field));
    }
    let resource = resource::Model { studio_id: tx.studio_id(), id: ResourceId::generate(), kind, name };
    Ok(tx.insert(resource).into_inner())
}

async fn find_by_name(tx: &mut StudioTx, kind: ResourceKind, name: &str) -> Result<Option<resource::Model>> {
    tx.fetch_optional(Entity::find().filter(Column::Kind.eq(kind)).filter(Column::Name.eq(name))).await
}
