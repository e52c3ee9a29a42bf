use std::collections::HashMap;

use uuid::Uuid;

use super::{
    cautions::CautionView,
    lesson_notes::{LessonNoteView, load_note_views},
};
use crate::{identity::members::filter_ids_in_scope, kernel::Staff, prelude::*};

/// The cautions and last notes that one viewer may read, loaded in a fixed number of queries for any number of rosters.
#[derive(Default)]
pub(crate) struct CareLookup {
    cautions: HashMap<PersonId, Vec<CautionView>>,
    last_notes: HashMap<PersonId, LessonNoteView>,
}

impl CareLookup {
    pub async fn load(tx: &mut StudioTx, viewer: Staff, member_ids: &[PersonId]) -> Result<Self> {
        let mut lookup = Self::default();
        if let Ok(staff) = viewer.authorize_scoped::<ViewCautions>() {
            let ids = filter_ids_in_scope(tx, staff, member_ids).await?;
            let oldest_first = caution::Entity::find().order_by_asc(caution::Column::Id);
            for caution in tx.fetch_by_ids(oldest_first, caution::Column::MemberId, ids).await? {
                lookup.cautions.entry(caution.member_id).or_default().push(caution.into());
            }
        }
        if let Ok(staff) = viewer.authorize_scoped::<ViewLessonNotes>() {
            let ids = filter_ids_in_scope(tx, staff, member_ids).await?;
            let notes = load_last_notes(tx, ids).await?;
            let views = load_note_views(tx, viewer, notes).await?;
            lookup.last_notes = views.into_iter().map(|note| (note.member_id, note)).collect();
        }
        Ok(lookup)
    }

    /// Lists the member's cautions that have not ended before `day`.
    pub fn list_cautions(&self, member_id: PersonId, day: NaiveDate) -> Vec<CautionView> {
        let cautions = self.cautions.get(&member_id).into_iter().flatten();
        cautions.filter(|caution| caution.ends_on.is_none_or(|ends_on| day <= ends_on)).cloned().collect()
    }

    pub fn get_last_note(&self, member_id: PersonId) -> Option<LessonNoteView> {
        self.last_notes.get(&member_id).cloned()
    }
}

async fn load_last_notes(tx: &mut StudioTx, member_ids: Vec<PersonId>) -> Result<Vec<lesson_note::Model>> {
    let member_ids: Vec<Uuid> = member_ids.into_iter().map(Uuid::from).collect();
    let statement = sql!(
        "select {columns} from (select distinct unnest($2::uuid[]) as id) m, lateral (
           select * from lesson_note where studio_id = $1 and member_id = m.id order by id desc limit 1) n",
        lesson_note::Entity as "n"
    );
    tx.query(statement.bind([tx.studio_id().into(), member_ids.into()])).await
}
