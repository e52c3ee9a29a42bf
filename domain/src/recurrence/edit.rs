//! Editing a class, alone or with the rest of its series.

use super::{
    generation::generate_occurrences,
    locked_change::{attach_locks, copy_rows},
    overlap::select_occurrences,
    plan::{EditPlan, get_new_date, plan_series_edit, plan_single_edit},
    plan_writer::PlanWriter,
    preview::EditPreview,
    violations::NOT_WEEKLY,
};
use crate::{
    booking::{
        timetable::{
            AffectedMember, ClassChanges, LessonChange, OwnerClass, get_owner_class, list_affected_members,
            lock_booked_members,
        },
        violations::{CLASS_CANCELLED, MOVE_HAS_CONFLICTS},
    },
    kernel::{List, violations::IS_AN_APPOINTMENT},
    prelude::*,
    schedule::{Exclusions, Rule, Substitutions, clear_substitute},
};

pub struct ClassEdit {
    pub class: OwnerClass,
    pub preview: EditPreview,
}

/// Edits the class `id`, and with `request.and_later` its rule from that occurrence on.
pub async fn edit_class(
    tx: &mut StudioTx,
    staff: Authorized<ManageSchedule>,
    id: ClassId,
    request: &ClassChanges,
) -> Result<ClassEdit> {
    let (mut rule, upcoming) = lock_series(tx, id).await?;
    let lesson = lock::lesson(tx, id).await?;
    check_editable(&lesson, request)?;
    let plan = build_plan(tx, rule.as_deref(), lesson::Model::clone(&lesson), copy_rows(&upcoming), request).await?;
    let members = lock_booked_members(tx, plan.changes.iter().map(|change| change.before.id).collect()).await?;
    let (affected_members, exclusions) = assess_plan(tx, rule.as_deref(), &plan).await?;

    let changes = attach_locks(plan.changes.clone(), upcoming.into_iter().chain([lesson]))?;
    let writer = PlanWriter {
        staff,
        plan: &plan,
        affected_members: &affected_members,
        locked_members: &members,
        exclusions: &exclusions,
    };
    writer.write_plan(tx, &mut rule, changes).await?;

    let preview = EditPreview::load(tx, &plan, affected_members, rule.as_deref(), &exclusions).await?;
    if preview.has_conflicts && !request.accept_conflicts {
        return Err(MOVE_HAS_CONFLICTS.into());
    }
    if let Some(rule) = &mut rule {
        // A moved occurrence opens at another time, so standing bookings may be due now.
        generate_occurrences(tx, rule).await?;
    }
    Ok(ClassEdit { class: get_owner_class(tx, staff.authorize()?, id).await?, preview })
}

/// Runs [`edit_class`] with its conflicts accepted, and rolls it back.
pub async fn preview_class_edit(
    tx: &mut StudioTx,
    staff: Authorized<ManageSchedule>,
    id: ClassId,
    request: &ClassChanges,
) -> Result<EditPreview> {
    let request = ClassChanges { accept_conflicts: true, ..request.clone() };
    let savepoint = tx.create_savepoint().await?;
    let edit = edit_class(tx, staff, id, &request).await?;
    tx.roll_back_to(savepoint).await?;
    Ok(edit.preview)
}

/// Lists the members who would have a conflict if the class `id` were moved. It acquires no lock and writes nothing.
pub async fn list_move_conflicts(
    tx: &mut StudioTx,
    _: Authorized<ManageSchedule>,
    id: ClassId,
    (starts_at, ends_at): (Instant, Instant),
    and_later: bool,
) -> Result<List<AffectedMember>> {
    let before = tx.get(lesson::Entity, id).await?;
    let rule = tx.get_optional(weekly_slot::Entity, before.slot_id).await?;
    let and_later = and_later && rule.is_some();
    let upcoming = match before.slot_id.filter(|_| and_later) {
        Some(rule_id) => tx.fetch_all(select_occurrences(rule_id, tx.now())).await?,
        None => Vec::new(),
    };
    let request = ClassChanges { starts_at: Some(starts_at), ends_at: Some(ends_at), and_later, ..Default::default() };
    let plan = build_plan(tx, rule.as_ref(), before, upcoming, &request).await?;
    let (members, _) = assess_plan(tx, rule.as_ref(), &plan).await?;
    Ok(List { items: members.into_iter().flatten().filter(AffectedMember::has_conflict).collect(), next: None })
}

/// Locks the rule of the class `id`, if it has one, and the rule's occurrences that have not started.
async fn lock_series(tx: &mut StudioTx, id: ClassId) -> Result<(Option<Locked<Rule>>, Vec<Locked<lesson::Model>>)> {
    let Some(rule_id) = tx.get(lesson::Entity, id).await?.slot_id else { return Ok((None, Vec::new())) };
    let rule = lock::slot(tx, rule_id).await?;
    Ok((Some(rule), lock::lessons(tx, select_occurrences(rule_id, tx.now())).await?))
}

fn check_editable(lesson: &lesson::Model, request: &ClassChanges) -> Result<(), RuleViolation> {
    if request.and_later && lesson.slot_id.is_none() {
        Err(NOT_WEEKLY)
    } else if lesson.service_id.is_some() {
        Err(IS_AN_APPOINTMENT)
    } else if lesson.awaits_reopening && !request.and_later {
        Err(CLASS_CANCELLED)
    } else {
        Ok(())
    }
}

/// A rule and its overrides name the regular instructor, so the edit is planned without substitutes.
async fn build_plan(
    tx: &mut StudioTx,
    rule: Option<&Rule>,
    edited: lesson::Model,
    upcoming: Vec<lesson::Model>,
    request: &ClassChanges,
) -> Result<EditPlan> {
    let before = clear_substitute(&edited);
    let change = LessonChange { after: request.apply_to(tx, before.clone()).await?, before };
    let plan = match rule.filter(|_| request.and_later) {
        Some(rule) => {
            plan_series_edit(tx.calendar(), rule, request, change, upcoming.iter().map(clear_substitute).collect())
        }
        None => plan_single_edit(tx.calendar(), rule, change),
    };
    let stored_lessons: Vec<_> = upcoming.into_iter().chain([edited]).collect();
    Ok(plan.with_substitutes(&stored_lessons, &Substitutions::load(tx, &stored_lessons).await?))
}

/// Returns the affected members of each change of `plan`, and the exclusions on its old and new dates.
async fn assess_plan(
    tx: &mut StudioTx,
    rule: Option<&Rule>,
    plan: &EditPlan,
) -> Result<(Vec<Vec<AffectedMember>>, Exclusions)> {
    let starts = plan.changes.iter().flat_map(|change| [change.before.starts_at, change.after.starts_at]).collect();
    let exclusions = Exclusions::load_around(tx, starts).await?;
    let mut members = list_affected_members(tx, &plan.changes).await?;
    for (change, members) in plan.changes.iter().zip(&mut members) {
        let Some(day) = get_new_date(tx.calendar(), change) else { continue };
        let is_holiday = rule.is_some_and(|rule| exclusions.is_skipped_holiday(rule, day));
        for member in members {
            member.is_holiday = is_holiday && member.status == Some(BookingStatus::Confirmed);
            member.is_closed = exclusions.closed.contains(day);
        }
    }
    Ok((members, exclusions))
}
