use sea_orm::{ExprTrait, Select};
use substitution::{Entity, Model as Substitution};

use super::{
    handover::{Handover, InstructorConflict, mark_competing_handovers},
    impact::{SubstitutionImpact, load_conflict_member_ids},
    view::{SubstitutionResult, load_substitution_view},
    writer::{HandoverWriter, check_conflicts},
};
use crate::{
    kernel::{Span, outbox},
    prelude::*,
    schedule::{Occupancy, Substitutions, clear_substitute},
};

#[derive(Clone, Copy, Debug, Deserialize, Object)]
pub struct SubstitutionRemoval {
    /// Removes a range even if some of its lessons have a conflict. Those keep their substitute.
    #[serde(default)]
    #[oai(default)]
    pub accept_conflicts: bool,
}

/// Returns what [`remove_substitution`] would do. It acquires no lock and writes nothing.
pub async fn preview_substitution_removal(
    tx: &mut StudioTx,
    _: Authorized<ManageSchedule>,
    id: SubstitutionId,
) -> Result<SubstitutionImpact> {
    let substitution = Some(tx.get(Entity, id).await?).filter(|row| !row.is_removed).ok_or(Error::NotFound)?;
    let lessons = tx.fetch_all(select_substituted_lessons(tx, &substitution)).await?;
    let handovers = plan_handovers(tx, id, lessons).await?;
    SubstitutionImpact::preview(tx, &handovers).await
}

/// Returns each lesson to the instructor that it would have without this substitution. A range leaves the lessons that
/// have started, since the substitute has taught them.
pub async fn remove_substitution(
    tx: &mut StudioTx,
    staff: Authorized<ManageSchedule>,
    id: SubstitutionId,
    request: SubstitutionRemoval,
) -> Result<SubstitutionResult> {
    let mut substitution =
        Some(lock::row(tx, Entity, id).await?).filter(|row| !row.is_removed).ok_or(Error::NotFound)?;
    let mut writer = HandoverWriter::lock(tx, select_substituted_lessons(tx, &substitution)).await?;
    let handovers = plan_handovers(tx, id, writer.copy_lessons()).await?;
    check_conflicts(&substitution, &handovers, request.accept_conflicts)?;

    let audit = staff.actor().at(tx.now());
    tx.update(&mut substitution, |substitution| substitution.is_removed = true);
    audit_log::record_event(tx, Event::SubstituteRemoved, audit_log::EventSubject::from_id(id), audit);
    // A member who has not been told of the substitute needs no correction, but must still be told of a lesson that
    // keeps the substitute.
    let kept_recipient_ids = load_conflict_member_ids(tx, &handovers).await?;
    writer.excluded_member_ids =
        outbox::drop_unattempted_notices(tx, TextKind::InstructorChanged, id, &kept_recipient_ids).await?;
    let impact = writer.write_handovers(tx, id, &handovers, audit).await?;
    Ok(SubstitutionResult { substitution: load_substitution_view(tx, substitution.into_inner()).await?, impact })
}

/// A private lesson keeps its substitute when it is moved, so a range's lessons may be outside its dates.
fn select_substituted_lessons(tx: &StudioTx, substitution: &Substitution) -> Select<lesson::Entity> {
    use lesson::{Column, Entity};
    match substitution.lesson_id {
        Some(id) => Entity::find().filter(Column::Id.eq(id)),
        None => Entity::find()
            .filter(Column::StartsAt.gt(tx.now()))
            .filter(Column::SubstitutionId.eq(substitution.id).or(Column::RegularInstructorId.is_not_null())),
    }
}

async fn plan_handovers(
    tx: &mut StudioTx,
    id: SubstitutionId,
    mut lessons: Vec<lesson::Model>,
) -> Result<Vec<Handover>> {
    let current = Substitutions::load(tx, &lessons).await?;
    let remaining = current.exclude(id);
    // A later substitution may depend on this one, if it replaces this one's substitute.
    lessons.retain(|lesson| {
        lesson.substitution_id == Some(id) || current.resolve_instructor(lesson) != remaining.resolve_instructor(lesson)
    });
    let candidates = lessons.iter().flat_map(|lesson| [remaining.resolve_instructor(lesson), clear_substitute(lesson)]);
    let instructor_ids: Vec<_> = candidates.filter_map(|lesson| lesson.instructor_id).collect();
    let window = lessons.iter().map(Span::from).reduce(Span::merge).unwrap_or_default();
    let occupancy = Occupancy::load_for_resources(tx, &instructor_ids, window).await?;

    let plan_handover = |before: lesson::Model| {
        let after = remaining.resolve_free_instructor(&before, &occupancy);
        let is_busy = after.instructor_id != before.instructor_id && !occupancy.is_instructor_free(&after);
        Handover { before, after, conflict: is_busy.then_some(InstructorConflict::Busy) }
    };
    // A cancelled lesson keeps its record. If it is restored, its instructor is derived again.
    Ok(mark_competing_handovers(lessons.into_iter().filter(lesson::Model::is_active).map(plan_handover).collect()))
}
