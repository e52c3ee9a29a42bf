//! Restoring excluded and displaced occurrences. A displaced one is unlisted although its rule applies on its date.
//!
//! While a date is a holiday or closed, its instructors and rooms can be assigned to other lessons. An occurrence that
//! then cannot be restored awaits the owner's decision.

use std::borrow::Borrow;

use super::{
    exclusions::mark_excluded,
    overlap::claim_times,
    violations::{NOT_WEEKLY, SERIES_OVERLAP},
};
use crate::{
    kernel::{Job, List, violations::ALREADY_DECIDED},
    prelude::*,
    schedule::{
        ClassBrief, Exclusions, Pattern, Rule, clear_substitute, cover_lessons, schedule_head_count_check,
        violations::{INSTRUCTOR_TAKEN, ROOM_TAKEN},
    },
};

#[derive(Clone, Copy, Debug, Deserialize, Object)]
pub struct DisplacedDecision {
    /// True restores the class, if its instructor and room are now free. False lists it as cancelled.
    pub is_held: bool,
}

/// Lists the displaced classes by start time, ascending.
pub async fn list_displaced_classes(tx: &mut StudioTx, _: Authorized<ViewSchedule>) -> Result<List<ClassBrief>> {
    // A SQL literal, so that the planner can use the partial index.
    let unlisted = lesson::Entity::find().filter(sea_orm::sea_query::Expr::cust("not is_listed"));
    let upcoming = unlisted.filter(lesson::Column::StartsAt.gt(tx.now())).order_by_asc(lesson::Column::StartsAt);
    let lessons = tx.fetch_all(upcoming).await?;
    Ok(List { items: filter_displaced(tx, lessons).await?.iter().map(ClassBrief::from).collect(), next: None })
}

pub async fn decide_displaced_class(
    tx: &mut StudioTx,
    staff: Authorized<ManageSchedule>,
    id: ClassId,
    decision: DisplacedDecision,
) -> Result<ClassBrief> {
    let slot_id = tx.get(lesson::Entity, id).await?.slot_id;
    let rule = lock::slot(tx, slot_id.ok_or(NOT_WEEKLY)?).await?;
    let lesson = lock::lesson(tx, id).await?;
    let mut lesson = filter_displaced(tx, vec![lesson]).await?.pop().ok_or(ALREADY_DECIDED)?;
    let event = if decision.is_held {
        restore_occurrence(tx, &rule, &mut lesson).await?;
        Event::ClassEdited
    } else {
        let now = tx.now();
        tx.update(&mut lesson, |lesson| (lesson.cancelled_at, lesson.is_listed) = (Some(now), true));
        Event::ClassCancelled
    };
    audit_log::record_event(tx, event, id, staff.actor().at(tx.now()));
    Ok(ClassBrief::from(&*lesson))
}

/// Re-evaluates the restorable ones among `lessons`: each is restored, displaced, or given the exclusion that its date
/// now has. `rules` includes the rule of each lesson.
pub(crate) async fn restore_occurrences(
    tx: &mut StudioTx,
    rules: &[Locked<Rule>],
    mut lessons: Vec<Locked<lesson::Model>>,
) -> Result<()> {
    let now = tx.now();
    lessons.retain(|lesson| lesson.is_restorable() && now < lesson.starts_at);
    if lessons.is_empty() {
        return Ok(());
    }
    for lesson in lessons.iter_mut().filter(|lesson| lesson.missed_series_edit) {
        apply_missed_edit(tx, rules, lesson);
    }
    let exclusions = Exclusions::load_around(tx, lessons.iter().map(|lesson| lesson.starts_at).collect()).await?;
    for mut lesson in lessons {
        let Some(rule) = find_rule(rules, &lesson) else { continue };
        let exclusion = exclusions.get(rule, tx.calendar().to_local_date(lesson.starts_at));
        if exclusion.is_none() {
            match restore_occurrence(tx, rule, &mut lesson).await {
                Ok(()) => continue,
                Err(Error::RuleViolation(INSTRUCTOR_TAKEN | ROOM_TAKEN | SERIES_OVERLAP)) => {}
                Err(error) => return Err(error),
            }
        }
        tx.update(&mut lesson, |lesson| mark_excluded(lesson, exclusion, now));
    }
    Ok(())
}

/// Applies the rule's fields to `occurrence`, unless it would then start in the past. It has never had a booking.
fn apply_missed_edit(tx: &mut StudioTx, rules: &[Locked<Rule>], occurrence: &mut Locked<lesson::Model>) {
    let Some(rule) = find_rule(rules, occurrence) else { return };
    let edited = Pattern::from_rule(rule).apply_to_lesson(clear_substitute(occurrence), tx.calendar());
    let edited = if tx.now() < edited.starts_at { edited } else { lesson::Model::clone(occurrence) };
    tx.update(occurrence, |occurrence| *occurrence = lesson::Model { missed_series_edit: false, ..edited });
}

pub(super) fn find_rule<'a>(rules: &'a [impl Borrow<Rule>], lesson: &lesson::Model) -> Option<&'a Rule> {
    rules.iter().map(Borrow::<Rule>::borrow).find(|rule| Some(rule.id) == lesson.slot_id)
}

async fn restore_occurrence(tx: &mut StudioTx, rule: &Rule, lesson: &mut Locked<lesson::Model>) -> Result<()> {
    let covered = cover_lessons(tx, std::slice::from_ref(&**lesson)).await?.into_single("covered lessons")?;
    claim_times(tx, Some(rule), std::slice::from_ref(&covered)).await?;
    tx.update(lesson, |lesson| *lesson = covered);
    tx.update(lesson, |lesson| (lesson.cancelled_at, lesson.is_listed, lesson.awaits_reopening) = (None, true, false));
    schedule_head_count_check(tx, lesson);
    // The job creates the standing bookings.
    tx.enqueue_job(Job::ExtendSeries(rule.id).schedule_at(tx.now()));
    Ok(())
}

/// Returns the `lessons` that are upcoming and unlisted, on a date on which their rule applies.
async fn filter_displaced<L: Borrow<lesson::Model>>(tx: &mut StudioTx, mut lessons: Vec<L>) -> Result<Vec<L>> {
    let (now, calendar) = (tx.now(), tx.calendar());
    lessons.retain(|lesson| !lesson.borrow().is_listed && now < lesson.borrow().starts_at);
    if lessons.is_empty() {
        return Ok(lessons);
    }
    let rule_ids = lessons.iter().filter_map(|lesson| lesson.borrow().slot_id).collect();
    let rules = tx.fetch_by_ids(weekly_slot::Entity::find(), weekly_slot::Column::Id, rule_ids).await?;
    let starts = lessons.iter().map(|lesson| lesson.borrow().starts_at).collect();
    let exclusions = Exclusions::load_around(tx, starts).await?;
    lessons.retain(|lesson| {
        let day = calendar.to_local_date(lesson.borrow().starts_at);
        find_rule(&rules, lesson.borrow()).is_some_and(|rule| exclusions.get(rule, day).is_none())
    });
    Ok(lessons)
}
