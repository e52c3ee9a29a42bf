use person::{Column, Entity};

use crate::prelude::*;

/// Returns the id of every record that was merged into the person `id`, directly or not.
pub(crate) async fn load_merged_ids(tx: &mut StudioTx, id: PersonId) -> Result<Vec<PersonId>> {
    let (mut merged_ids, mut generation) = (Vec::new(), vec![id]);
    while !generation.is_empty() {
        let merged = Entity::find().filter(Column::MergedInto.is_not_null());
        let records = tx.fetch_by_ids(merged, Column::MergedInto, generation).await?;
        generation = records.iter().map(|record| record.id).collect();
        merged_ids.extend_from_slice(&generation);
    }
    Ok(merged_ids)
}
