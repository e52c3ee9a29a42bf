use std::collections::HashMap;

use binjari_entity::*;
use sea_orm::EntityTrait;

use super::{error::Result, transaction::StudioTx};

/// The note bodies that other rows reference, loaded in one query for a whole view.
pub(crate) struct NoteLookup(HashMap<NoteId, String>);

impl NoteLookup {
    pub async fn load(tx: &mut StudioTx, ids: Vec<NoteId>) -> Result<Self> {
        let notes = tx.fetch_by_ids(note::Entity::find(), note::Column::Id, ids).await?;
        Ok(Self(notes.into_iter().map(|note| (note.id, note.body)).collect()))
    }

    pub fn get(&self, id: Option<NoteId>) -> Option<String> {
        // An erased note has an empty body.
        self.0.get(&id?).filter(|body| !body.is_empty()).cloned()
    }
}
