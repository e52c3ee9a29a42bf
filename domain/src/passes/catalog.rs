//! The catalog of pass types that a studio sells, which supplies the terms when a pass is issued.

use pass::Coverage;
use pass_type::{Column, Entity};
use sea_orm::Order;

use super::issue::{validate_booking_limit, validate_price, validate_total};
use crate::{
    kernel::{List, PageRequest},
    prelude::*,
    schedule::validate_coverage,
};

const MAX_DAYS: i32 = 3660;

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewPassType {
    pub name: String,
    /// 1 to 10,000 uses. Required unless it is unlimited.
    pub total: Option<i32>,
    #[serde(default)]
    #[oai(default)]
    pub unlimited: bool,
    pub kind: Option<LessonKind>,
    /// Restricts it to lessons of these categories, which must be of `kind` if that is given.
    #[serde(default)]
    #[oai(default)]
    pub category_ids: Vec<CategoryId>,
    /// The validity period in days, including the first and last day.
    pub days: i32,
    pub price: Option<i64>,
    pub per_day: Option<i32>,
    pub per_week: Option<i32>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct PassTypeView {
    pub id: PassTypeId,
    pub name: String,
    /// Null if it is unlimited.
    pub total: Option<i32>,
    pub kind: Option<LessonKind>,
    pub category_ids: Vec<CategoryId>,
    pub days: i32,
    pub price: Option<i64>,
    pub per_day: Option<i32>,
    pub per_week: Option<i32>,
}

/// Lists the pass types that are not retired, sorted by name.
pub async fn list_pass_types(
    tx: &mut StudioTx,
    _: Authorized<ViewPrices>,
    paging: PageRequest,
) -> Result<List<PassTypeView>> {
    let active_types = Entity::find().filter(Column::IsRetired.eq(false));
    Ok(paging.fetch_page(tx, active_types, Column::Name, Order::Asc).await?.map(PassTypeView::from))
}

pub async fn create_pass_type(
    tx: &mut StudioTx,
    _: Authorized<ManageCatalog>,
    request: &NewPassType,
) -> Result<PassTypeView> {
    let requested = Coverage { kind: request.kind, category_ids: request.category_ids.clone() };
    let Coverage { kind, category_ids } = validate_coverage(tx, requested, &[]).await?;
    let pass_type = pass_type::Model {
        studio_id: tx.studio_id(),
        id: PassTypeId::generate(),
        name: validation::parse_name("name", &request.name)?,
        kind,
        category_ids,
        total: validate_total(request.total, request.unlimited)?,
        days: validation::check_range("days", request.days, 1..=MAX_DAYS)?,
        price: validate_price("price", request.price)?,
        per_day: validate_booking_limit("per_day", request.per_day)?,
        per_week: validate_booking_limit("per_week", request.per_week)?,
        is_retired: false,
    };
    Ok(tx.insert(pass_type).into_inner().into())
}

/// Removes the pass type from sale. Passes already issued from it are not affected.
pub async fn retire_pass_type(tx: &mut StudioTx, _: Authorized<ManageCatalog>, id: PassTypeId) -> Result<PassTypeView> {
    let mut pass_type = lock::row(tx, Entity, id).await?;
    if pass_type.is_retired {
        return Err(Error::NotFound);
    }
    tx.update(&mut pass_type, |pass_type| pass_type.is_retired = true);
    Ok(pass_type.into_inner().into())
}

pub(crate) async fn load_active_pass_type(tx: &mut StudioTx, id: PassTypeId) -> Result<pass_type::Model> {
    Some(tx.get(Entity, id).await?).filter(|pass_type| !pass_type.is_retired).ok_or(Error::NotFound)
}

impl From<pass_type::Model> for PassTypeView {
    fn from(pass_type: pass_type::Model) -> Self {
        let pass_type::Model { id, name, total, kind, category_ids, days, price, per_day, per_week, .. } = pass_type;
        Self { id, name, total, kind, category_ids, days, price, per_day, per_week }
    }
}
