use std::collections::HashMap;

use sea_orm::Order;
use uuid::Uuid;

use crate::{
    identity::members::NameLookup,
    kernel::{List, NoteLookup, PageRequest},
    passes::load_member_passes,
    prelude::*,
    schedule::{ClassBrief, LessonLookup},
};

#[derive(Clone, Debug, Serialize, Object)]
pub struct CorrectionView {
    pub id: CorrectionId,
    pub kind: CorrectionKind,
    pub member_id: PersonId,
    pub member_name: String,
    pub class: Option<ClassBrief>,
    /// The booking, pass or waitlist entry that was corrected.
    pub target_id: Uuid,
    /// A status, a pass name, a count or an instant, depending on `kind`.
    pub before: Option<String>,
    pub after: String,
    pub reason: Option<String>,
    /// The role in which the correction was made.
    pub actor: Role,
    pub actor_name: String,
    pub at: Instant,
}

/// Lists the corrections, the newest first.
pub async fn list_corrections(
    tx: &mut StudioTx,
    _: Authorized<CorrectRecords>,
    paging: PageRequest,
) -> Result<List<CorrectionView>> {
    let page = paging.fetch_page(tx, correction::Entity::find(), correction::Column::Id, Order::Desc).await?;
    Ok(List { items: load_correction_views(tx, page.rows).await?, next: page.next })
}

pub(super) async fn load_correction_view(tx: &mut StudioTx, correction: correction::Model) -> Result<CorrectionView> {
    load_correction_views(tx, vec![correction]).await?.into_single("correction view")
}

async fn load_correction_views(tx: &mut StudioTx, rows: Vec<correction::Model>) -> Result<Vec<CorrectionView>> {
    let names = NameLookup::load(tx, rows.iter().flat_map(|row| [row.member_id, row.actor_id]).collect()).await?;
    let lessons = LessonLookup::load(tx, rows.iter().filter_map(|row| row.lesson_id).collect()).await?;
    let notes = NoteLookup::load(tx, rows.iter().map(|row| row.note_id).collect()).await?;
    let member_ids = rows.iter().filter(|row| row.kind == CorrectionKind::WrongPass).map(|row| row.member_id);
    let passes = load_member_passes(tx, member_ids.collect()).await?;
    let pass_names: HashMap<_, _> = passes.into_iter().map(|pass| (pass.id.to_string(), pass.name)).collect();
    let to_display_value = |value: String| pass_names.get(&value).cloned().unwrap_or(value);

    let build_view = |row: correction::Model| CorrectionView {
        id: row.id,
        kind: row.kind,
        member_id: row.member_id,
        member_name: names.get(row.member_id),
        class: row.lesson_id.map(|id| lessons.get_brief(id)),
        target_id: row.target_id,
        before: row.before.map(to_display_value),
        after: to_display_value(row.after),
        reason: notes.get(Some(row.note_id)),
        actor: row.actor_role,
        actor_name: names.get(row.actor_id),
        at: row.at,
    };
    Ok(rows.into_iter().map(build_view).collect())
}
