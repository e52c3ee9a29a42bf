use sea_orm::{ExprTrait, Select};
use substitution::Model as Substitution;

use super::{
    handover::{Handover, InstructorConflict, mark_competing_handovers},
    impact::SubstitutionImpact,
    view::{SubstitutionResult, load_substitution_view},
    writer::{HandoverWriter, check_conflicts},
};
use crate::{
    booking::violations::CLASS_CANCELLED,
    kernel::Span,
    prelude::*,
    schedule::{Occupancy, Substitutions, assign_substitute, clear_substitute, select_upcoming_lessons},
    workflows::violations::NO_INSTRUCTOR,
};

/// Set either `class_id`, or `instructor_id`, `from` and `through`.
#[derive(Clone, Copy, Debug, Deserialize, Object)]
pub struct NewSubstitution {
    pub substitute_id: ResourceId,
    /// A class or a private lesson. It may be in the past, which corrects the record and sends no SMS.
    pub class_id: Option<ClassId>,
    /// The instructor who is away.
    pub instructor_id: Option<ResourceId>,
    pub from: Option<NaiveDate>,
    /// Inclusive, for a range of at most 366 days.
    pub through: Option<NaiveDate>,
    /// Saves a range even if some of its lessons have a conflict. Those keep their instructor.
    #[serde(default)]
    #[oai(default)]
    pub accept_conflicts: bool,
}

/// Returns what [`create_substitution`] would do. It acquires no lock and writes nothing.
pub async fn preview_substitution(
    tx: &mut StudioTx,
    _: Authorized<ManageSchedule>,
    request: &NewSubstitution,
) -> Result<SubstitutionImpact> {
    let substitution = build_substitution(tx, request).await?;
    let lessons = tx.fetch_all(select_covered_lessons(tx, &substitution)).await?;
    let handovers = plan_handovers(tx, &substitution, lessons).await?;
    SubstitutionImpact::preview(tx, &handovers).await
}

/// Assigns the substitute to the lesson, or to the instructor's upcoming lessons on the dates.
pub async fn create_substitution(
    tx: &mut StudioTx,
    staff: Authorized<ManageSchedule>,
    request: &NewSubstitution,
) -> Result<SubstitutionResult> {
    let substitution = build_substitution(tx, request).await?;
    let writer = HandoverWriter::lock(tx, select_covered_lessons(tx, &substitution)).await?;
    let handovers = plan_handovers(tx, &substitution, writer.copy_lessons()).await?;
    check_conflicts(&substitution, &handovers, request.accept_conflicts)?;

    let (substitution, audit) = (tx.insert(substitution).into_inner(), staff.actor().at(tx.now()));
    audit_log::record_event(tx, Event::SubstituteAssigned, audit_log::EventSubject::from_id(substitution.id), audit);
    let impact = writer.write_handovers(tx, substitution.id, &handovers, audit).await?;
    Ok(SubstitutionResult { substitution: load_substitution_view(tx, substitution).await?, impact })
}

async fn build_substitution(tx: &mut StudioTx, request: &NewSubstitution) -> Result<Substitution> {
    let (instructor_id, dates) = match request.class_id {
        Some(id) => (check_single_lesson(tx, id, request).await?, None),
        None => {
            let id = request.instructor_id.ok_or(ValidationErrorKind::Required.at("instructor_id"))?;
            if id == request.substitute_id {
                return Err(ValidationErrorKind::Unchanged.at("substitute_id"));
            }
            (check_instructor(tx, "instructor_id", id).await?, Some(parse_dates(request, tx.today())?))
        }
    };
    let substitute_id = check_instructor(tx, "substitute_id", request.substitute_id).await?;
    Ok(Substitution {
        studio_id: tx.studio_id(),
        id: SubstitutionId::generate(),
        instructor_id,
        substitute_id,
        lesson_id: request.class_id,
        starts_on: dates.map(|dates| dates.from),
        ends_on: dates.map(|dates| dates.through),
        is_removed: false,
    })
}

async fn check_instructor(tx: &mut StudioTx, field: &'static str, id: ResourceId) -> Result<ResourceId> {
    let resource = tx.get_optional(resource::Entity, Some(id)).await?;
    let is_instructor = resource.is_some_and(|resource| resource.kind == ResourceKind::Instructor);
    if is_instructor { Ok(id) } else { Err(ValidationErrorKind::Unknown.at(field)) }
}

/// Returns the regular instructor of the lesson `id`.
async fn check_single_lesson(tx: &mut StudioTx, id: ClassId, request: &NewSubstitution) -> Result<ResourceId> {
    let range_fields = [
        ("instructor_id", request.instructor_id.is_some()),
        ("from", request.from.is_some()),
        ("through", request.through.is_some()),
    ];
    if let Some((field, _)) = range_fields.into_iter().find(|(_, is_set)| *is_set) {
        return Err(ValidationErrorKind::Unknown.at(field));
    }
    let lesson = tx.get(lesson::Entity, id).await?;
    if !lesson.is_active() {
        return Err(CLASS_CANCELLED.into());
    }
    if lesson.instructor_id == Some(request.substitute_id) {
        return Err(ValidationErrorKind::Unchanged.at("substitute_id"));
    }
    Ok(clear_substitute(&lesson).instructor_id.ok_or(NO_INSTRUCTOR)?)
}

fn parse_dates(request: &NewSubstitution, today: NaiveDate) -> Result<DateRange> {
    let from = request.from.ok_or(ValidationErrorKind::Required.at("from"))?;
    let through = request.through.ok_or(ValidationErrorKind::Required.at("through"))?;
    let dates = validation::parse_date_range(from, through)?;
    if through < today { Err(ValidationErrorKind::InThePast.at("through")) } else { Ok(dates) }
}

/// Includes the lessons in which the absent instructor is a substitute, or already has one.
fn select_covered_lessons(tx: &StudioTx, substitution: &Substitution) -> Select<lesson::Entity> {
    use lesson::{Column, Entity};
    let id = substitution.instructor_id;
    let lessons = match substitution.get_dates() {
        Some(dates) => select_upcoming_lessons(tx, dates),
        None => Entity::find().filter(Column::Id.eq(substitution.lesson_id)),
    };
    lessons.filter(Column::InstructorId.eq(id).or(Column::RegularInstructorId.eq(id)))
}

async fn plan_handovers(
    tx: &mut StudioTx,
    substitution: &Substitution,
    mut lessons: Vec<lesson::Model>,
) -> Result<Vec<Handover>> {
    let (substitute_id, calendar) = (substitution.substitute_id, tx.calendar());
    lessons.retain(|lesson| lesson.is_active() && lesson.instructor_id != Some(substitute_id));
    if lessons.is_empty() && substitution.lesson_id.is_some() {
        // The lesson changed after `check_single_lesson`, and before its lock.
        return Err(Error::TransactionConflict);
    }
    let window = lessons.iter().map(Span::from).reduce(Span::merge).unwrap_or_default();
    let occupancy = Occupancy::load_for_resources(tx, &[substitute_id], window).await?;
    let others = Substitutions::load(tx, &lessons).await?;
    // The owner may give an absent instructor back one of that instructor's own lessons.
    let ignores_absence = substitute_id == substitution.instructor_id;

    let plan_handover = |before: lesson::Model| {
        let after = assign_substitute(&before, substitution);
        let is_away = !ignores_absence && others.is_away(substitute_id, calendar.to_local_date(after.starts_at));
        let is_busy = !occupancy.is_instructor_free(&after);
        let conflict = is_away.then_some(InstructorConflict::Away).or(is_busy.then_some(InstructorConflict::Busy));
        Handover { before, after, conflict }
    };
    Ok(mark_competing_handovers(lessons.into_iter().map(plan_handover).collect()))
}
