use rental_type::{Column, Entity};

use super::{rules::ensure_prices_visible, stock::apply_type_defaults};
use crate::{
    kernel::{List, enable_feature},
    prelude::*,
};

const MAX_RENTAL_TYPES: usize = 100;
const MAX_STOCK: i32 = 10_000;
const MAX_PRICE: i32 = 100_000_000;

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewRentalType {
    pub name: String,
    /// The default stock, for dates without an override.
    pub stock: i32,
    /// In won, per day.
    pub price: i32,
}

/// Omitted fields are unchanged. Per-date overrides and the prices of existing rentals are not affected.
#[derive(Clone, Debug, Deserialize, Object)]
pub struct RentalTypeChanges {
    pub name: Option<String>,
    pub stock: Option<i32>,
    pub price: Option<i32>,
    /// A retired type accepts no new rentals.
    pub is_retired: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct RentalTypeView {
    pub id: RentalTypeId,
    pub name: String,
    pub stock: i32,
    pub price: i32,
    pub is_retired: bool,
}

/// Lists the rental types that are not retired, oldest first.
pub async fn list_rental_types(tx: &mut StudioTx, caller: &Caller) -> Result<List<RentalTypeView>> {
    ensure_prices_visible(caller)?;
    Ok(List { items: load_active_types(tx).await?.into_iter().map(RentalTypeView::from).collect(), next: None })
}

/// Lists the retired rental types, oldest first.
pub async fn list_retired_rental_types(
    tx: &mut StudioTx,
    _: Authorized<ManageCatalog>,
) -> Result<List<RentalTypeView>> {
    let retired = tx.fetch_all(Entity::find().filter(Column::IsRetired.eq(true)).order_by_asc(Column::Id)).await?;
    Ok(List { items: retired.into_iter().map(RentalTypeView::from).collect(), next: None })
}

pub async fn create_rental_type(
    tx: &mut StudioTx,
    staff: Authorized<ManageCatalog>,
    request: &NewRentalType,
) -> Result<RentalTypeView> {
    let (name, id) = (validation::parse_name("name", &request.name)?, RentalTypeId::generate());
    validate_stock_and_price(Some(request.stock), Some(request.price))?;
    enable_feature(tx, |settings| &mut settings.uses_rentals).await?;
    check_type_limit(tx).await?;
    let row = rental_type::Model {
        studio_id: tx.studio_id(),
        id,
        name,
        stock: request.stock,
        price: request.price,
        is_retired: false,
    };
    let row = tx.insert(row);
    audit_log::record_event(tx, Event::StockChanged, audit_log::EventSubject::from_id(id), staff.actor().at(tx.now()));
    Ok(row.into_inner().into())
}

pub async fn update_rental_type(
    tx: &mut StudioTx,
    staff: Authorized<ManageCatalog>,
    id: RentalTypeId,
    changes: &RentalTypeChanges,
) -> Result<RentalTypeView> {
    let name = changes.name.as_deref().map(|name| validation::parse_name("name", name)).transpose()?;
    validate_stock_and_price(changes.stock, changes.price)?;
    let mut row = lock::row(tx, Entity, id).await?;
    if row.is_retired && changes.is_retired == Some(false) {
        check_type_limit(tx).await?;
    }
    tx.update(&mut row, |row| {
        row.name = name.unwrap_or(row.name.clone());
        (row.stock, row.price) = (changes.stock.unwrap_or(row.stock), changes.price.unwrap_or(row.price));
        row.is_retired = changes.is_retired.unwrap_or(row.is_retired);
    });
    apply_type_defaults(tx, &row).await?;
    audit_log::record_event(tx, Event::StockChanged, audit_log::EventSubject::from_id(id), staff.actor().at(tx.now()));
    Ok(row.into_inner().into())
}

pub(super) fn validate_stock_and_price(stock: Option<i32>, price: Option<i32>) -> Result<()> {
    stock.map(|stock| validation::check_range("stock", stock, 0..=MAX_STOCK)).transpose()?;
    price.map(|price| validation::check_range("price", price, 0..=MAX_PRICE)).transpose().map(drop)
}

async fn check_type_limit(tx: &mut StudioTx) -> Result<()> {
    if load_active_types(tx).await?.len() < MAX_RENTAL_TYPES {
        Ok(())
    } else {
        Err(ValidationErrorKind::TooMany { max: MAX_RENTAL_TYPES }.at("name"))
    }
}

async fn load_active_types(tx: &mut StudioTx) -> Result<Vec<rental_type::Model>> {
    tx.fetch_all(Entity::find().filter(Column::IsRetired.eq(false)).order_by_asc(Column::Id)).await
}

impl From<rental_type::Model> for RentalTypeView {
    fn from(row: rental_type::Model) -> Self {
        Self { id: row.id, name: row.name, stock: row.stock, price: row.price, is_retired: row.is_retired }
    }
}
