//! The categories into which a studio divides its group and private lessons.

use lesson_category::{Column, Entity};

use crate::{
    kernel::{List, violations::NAME_TAKEN},
    prelude::*,
};

/// Retired categories count, so that one query always loads them all.
pub(super) const MAX_CATEGORIES: usize = 50;

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewCategory {
    pub name: String,
    /// `group` for classes, and `private` for services. It cannot be changed.
    pub kind: LessonKind,
}

/// Omitted fields are unchanged.
#[derive(Clone, Debug, Deserialize, Object)]
pub struct CategoryChanges {
    pub name: Option<String>,
    /// A retired category cannot be assigned. The lessons, passes and pass types that have it keep it.
    pub is_retired: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct CategoryView {
    pub id: CategoryId,
    pub name: String,
    pub kind: LessonKind,
    pub is_retired: bool,
}

/// Lists every category, including retired ones, oldest first.
pub async fn list_categories(tx: &mut StudioTx) -> Result<List<CategoryView>> {
    Ok(List { items: load_categories(tx).await?.into_iter().map(CategoryView::from).collect(), next: None })
}

pub async fn create_category(
    tx: &mut StudioTx,
    staff: Authorized<ManageCatalog>,
    request: &NewCategory,
) -> Result<CategoryView> {
    let name = validation::parse_name("name", &request.name)?;
    // Serializes the checks of the name and the count.
    lock::studio(tx).await?;
    let (id, categories) = (CategoryId::generate(), load_categories(tx).await?);

    check_name_available(&categories, id, &name)?;
    if categories.len() >= MAX_CATEGORIES {
        return Err(ValidationErrorKind::TooMany { max: MAX_CATEGORIES }.at("name"));
    }

    let studio_id = tx.studio_id();
    let category = tx.insert(lesson_category::Model { studio_id, id, name, kind: request.kind, is_retired: false });
    record_category_change(tx, staff, id);
    Ok(category.into_inner().into())
}

/// A new name applies to every lesson and pass, including past ones.
pub async fn update_category(
    tx: &mut StudioTx,
    staff: Authorized<ManageCatalog>,
    id: CategoryId,
    changes: &CategoryChanges,
) -> Result<CategoryView> {
    let name = changes.name.as_deref().map(|name| validation::parse_name("name", name)).transpose()?;
    lock::studio(tx).await?;
    let mut category = lock::row(tx, Entity, id).await?;
    let name = name.unwrap_or_else(|| category.name.clone());

    check_name_available(&load_categories(tx).await?, id, &name)?;

    tx.update(&mut category, |category| {
        category.name = name;
        category.is_retired = changes.is_retired.unwrap_or(category.is_retired);
    });
    record_category_change(tx, staff, id);
    Ok(category.into_inner().into())
}

pub(super) async fn load_categories(tx: &mut StudioTx) -> Result<Vec<lesson_category::Model>> {
    tx.fetch_all(Entity::find().order_by_asc(Column::Id)).await
}

fn check_name_available(
    categories: &[lesson_category::Model],
    id: CategoryId,
    name: &str,
) -> Result<(), RuleViolation> {
    if categories.iter().any(|other| other.id != id && other.name == name) { Err(NAME_TAKEN) } else { Ok(()) }
}

fn record_category_change(tx: &mut StudioTx, staff: Authorized<ManageCatalog>, id: CategoryId) {
    let audit = staff.actor().at(tx.now());
    audit_log::record_event(tx, Event::CategoryChanged, audit_log::EventSubject::from_id(id), audit);
}

impl From<lesson_category::Model> for CategoryView {
    fn from(lesson_category::Model { id, name, kind, is_retired, .. }: lesson_category::Model) -> Self {
        Self { id, name, kind, is_retired }
    }
}
