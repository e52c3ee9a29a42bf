//! The occurrences of a rule never overlap. The rule's lock serializes these checks.

use super::violations::SERIES_OVERLAP;
use crate::{
    kernel::Span,
    prelude::*,
    schedule::{MAX_CLASS_DURATION, Occupancy, Rule, plan_occurrences},
};

/// Fails if the instructor or room of one of `lessons` is occupied, or if it overlaps another occurrence of `rule`.
pub(super) async fn claim_times(tx: &mut StudioTx, rule: Option<&Rule>, lessons: &[lesson::Model]) -> Result<()> {
    let occupancy = Occupancy::lock_and_load(tx, lessons).await?;
    lessons.iter().try_for_each(|lesson| occupancy.check_available(lesson))?;

    let span = lessons.iter().map(Span::from).reduce(Span::merge);
    let Some((rule, span)) = rule.zip(span) else { return Ok(()) };
    let mut siblings = load_active_occurrences(tx, rule, span.starts_at).await?;
    let last_day = tx.calendar().to_local_date(span.ends_at);
    siblings.extend(plan_occurrences(tx, rule, last_day).await?);
    check_no_overlap(lessons, &siblings)
}

/// Fails if an occurrence that `rule` has yet to generate overlaps an existing one.
pub(super) async fn check_planned_overlap(tx: &mut StudioTx, rule: &Rule) -> Result<()> {
    let existing = load_active_occurrences(tx, rule, tx.calendar().start_of_day(rule.next_on)).await?;
    let Some(ends_at) = existing.iter().map(|lesson| lesson.ends_at).max() else { return Ok(()) };
    let last_day = tx.calendar().to_local_date(ends_at);
    check_no_overlap(&plan_occurrences(tx, rule, last_day).await?, &existing)
}

/// Loads the occurrences of `rule` that are not cancelled, and could overlap a lesson that starts at `from` or later.
pub(super) async fn load_active_occurrences(
    tx: &mut StudioTx,
    rule: &Rule,
    from: Instant,
) -> Result<Vec<lesson::Model>> {
    tx.fetch_all(select_occurrences(rule.id, from - MAX_CLASS_DURATION).filter(lesson::Column::CancelledAt.is_null()))
        .await
}

/// Selects the occurrences of the rule `id` that start after `after`.
pub(super) fn select_occurrences(id: SlotId, after: Instant) -> sea_orm::Select<lesson::Entity> {
    lesson::Entity::find()
        .filter(lesson::Column::SlotId.is_not_null())
        .filter(lesson::Column::SlotId.eq(id))
        .filter(lesson::Column::StartsAt.gt(after))
}

pub(super) fn overlaps_sibling(occurrence: &lesson::Model, siblings: &[lesson::Model]) -> bool {
    siblings.iter().any(|sibling| sibling.id != occurrence.id && Span::from(sibling).overlaps(occurrence.into()))
}

fn check_no_overlap(occurrences: &[lesson::Model], siblings: &[lesson::Model]) -> Result<()> {
    let has_overlap = occurrences.iter().any(|occurrence| overlaps_sibling(occurrence, siblings));
    if has_overlap { Err(SERIES_OVERLAP.into()) } else { Ok(()) }
}
