//! Generating a rule's occurrences, and claiming the times of those that it has yet to generate.

use super::{
    exclusions::mark_excluded,
    overlap::{load_active_occurrences, overlaps_sibling},
    standing_seats::apply_standing_bookings,
};
use crate::{
    kernel::{Job, Studio, load_studio_row},
    prelude::*,
    schedule::{
        Exclusions, Occupancy, Rule, build_occurrence, cover_lessons, iterate_dates, plan_occurrences,
        schedule_head_count_check,
    },
};

const WEEK: TimeDelta = TimeDelta::weeks(1);
const CLAIMED_WEEKS: i32 = 52;

/// Generates a rule's occurrences through the studio's horizon, and its standing bookings in those that have opened.
pub async fn extend_series(tx: &mut StudioTx, id: SlotId) -> Result<()> {
    let mut rule = lock::slot(tx, id).await?;
    generate_occurrences(tx, &mut rule).await
}

/// Fails if another lesson uses the instructor or room of `rule` during an occurrence that it has yet to generate.
pub(super) async fn claim_planned_times(tx: &mut StudioTx, rule: &Rule) -> Result<()> {
    let occurrences = plan_occurrences(tx, rule, rule.next_on + WEEK * CLAIMED_WEEKS).await?;
    let mut occupancy = Occupancy::lock_and_load(tx, &occurrences).await?;
    occupancy.retain(|reservation| reservation.slot_id != Some(rule.id));
    Ok(occurrences.iter().try_for_each(|occurrence| occupancy.check_available(occurrence))?)
}

/// Schedules [`extend_series`] for every unfinished rule, after a change of the horizon, opening times or zone.
pub(crate) async fn schedule_series_extensions(tx: &mut StudioTx) -> Result<()> {
    for rule in tx.fetch_all(weekly_slot::Entity::find().filter(weekly_slot::Column::DueAt.is_not_null())).await? {
        tx.enqueue_job(Job::ExtendSeries(rule.id).schedule_at(tx.now()));
    }
    Ok(())
}

/// Implements [`extend_series`] for `rule`, and schedules the next run.
pub(super) async fn generate_occurrences(tx: &mut StudioTx, rule: &mut Locked<Rule>) -> Result<()> {
    let horizon = WEEK * tx.settings().weeks_ahead;
    let days: Vec<_> = iterate_dates(rule, tx.today() + horizon).collect();
    insert_occurrences(tx, rule, &days).await?;

    let next_on = days.last().map_or(rule.next_on, |last| *last + WEEK);
    let due_at =
        rule.ends_before.is_none_or(|end| next_on < end).then(|| tx.calendar().start_of_day(next_on - horizon));
    let due_at = due_at.into_iter().chain(apply_standing_bookings(tx, rule).await?).min();
    if let Some(due_at) = due_at {
        tx.enqueue_job(Job::ExtendSeries(rule.id).schedule_at(due_at));
    }
    tx.update(rule, |rule| (rule.next_on, rule.due_at) = (next_on, due_at));
    Ok(())
}

async fn insert_occurrences(tx: &mut StudioTx, rule: &Rule, days: &[NaiveDate]) -> Result<()> {
    let Some((&first, &last)) = days.first().zip(days.last()) else { return Ok(()) };
    // `tx.settings()` was read before the rule's lock, which a change of time zone may have held meanwhile.
    if Studio::from_model(load_studio_row(tx).await?)?.settings.timezone != tx.settings().timezone {
        return Err(Error::Unavailable);
    }
    let occurrences: Vec<_> = days.iter().map(|day| build_occurrence(tx, rule, *day)).collect();
    let mut occupancy = Occupancy::lock_and_load(tx, &occurrences).await?;
    occupancy.retain(|reservation| reservation.lesson_id.is_some());
    let occurrences = cover_lessons(tx, &occurrences).await?;
    let exclusions = Exclusions::load(tx, first, last).await?;
    let siblings = load_active_occurrences(tx, rule, tx.calendar().start_of_day(first)).await?;

    let now = tx.now();
    for (day, mut occurrence) in days.iter().zip(occurrences).filter(|(_, occurrence)| now < occurrence.starts_at) {
        // An excluded occurrence is stored too, so that it can be edited and restored.
        let exclusion = exclusions.get(rule, *day);
        let is_displaced = occupancy.check_available(&occurrence).is_err() || overlaps_sibling(&occurrence, &siblings);
        if exclusion.is_some() || is_displaced {
            mark_excluded(&mut occurrence, exclusion, now);
        }
        let mut occurrence = tx.insert(occurrence);
        schedule_head_count_check(tx, &mut occurrence);
    }
    Ok(())
}
