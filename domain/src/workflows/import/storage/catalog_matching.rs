//! A file names no categories, so an imported pass takes those of the pass type with the same name.

use std::collections::HashMap;

use pass_type::{Column, Entity};

use crate::{prelude::*, workflows::import::cells::names::fold_name};

/// The pass types on sale, by folded name. Of two with one name, the later applies.
pub(super) struct CatalogMatcher(HashMap<String, pass_type::Model>);

impl CatalogMatcher {
    pub async fn load(tx: &mut StudioTx) -> Result<Self> {
        let on_sale = tx.fetch_all(Entity::find().filter(Column::IsRetired.eq(false)).order_by_asc(Column::Id)).await?;
        Ok(Self(on_sale.into_iter().map(|pass_type| (fold_name(&pass_type.name), pass_type)).collect()))
    }

    /// Leaves `pass` unchanged if the file gives it another kind than that of the pass type.
    pub fn assign_categories(&self, pass: &mut pass::Model) {
        if let Some(pass_type) = self.0.get(&fold_name(&pass.name))
            && !pass_type.category_ids.is_empty()
            && pass.kind.is_none_or(|kind| pass_type.kind == Some(kind))
        {
            (pass.kind, pass.category_ids) = (pass_type.kind, pass_type.category_ids.clone());
        }
    }
}
