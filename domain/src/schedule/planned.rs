//! The occurrences that a weekly rule has yet to generate. They already occupy their instructor and room.

use sea_orm::ExprTrait;

use super::{
    exclusions::Exclusions,
    lessons::{MAX_CLASS_DURATION, build_default_lesson},
    pattern::{Pattern, Rule},
};
use crate::{kernel::Span, prelude::*};

/// Returns the occurrences that are not generated yet, use one of the resources `ids` and overlap `window`.
pub(crate) async fn list_planned_occurrences(
    tx: &mut StudioTx,
    ids: &[ResourceId],
    window: Span,
) -> Result<Vec<lesson::Model>> {
    use weekly_slot::{Column, Entity};
    let (first, last) = (
        tx.calendar().to_local_date(window.starts_at - MAX_CLASS_DURATION),
        tx.calendar().to_local_date(window.ends_at),
    );
    let ids: Vec<uuid::Uuid> = ids.iter().copied().map(Into::into).collect();
    let rules = Entity::find().filter(Column::InstructorId.eq_any(ids.clone()).or(Column::RoomId.eq_any(ids)));
    let rules = tx.fetch_all(rules.filter(Column::DueAt.is_not_null()).filter(Column::NextOn.lte(last))).await?;
    if rules.is_empty() {
        return Ok(Vec::new());
    }
    let exclusions = Exclusions::load(tx, first, last).await?;
    let occurrences = rules.iter().flat_map(|rule| {
        let days = iterate_dates(rule, last).filter(|day| first <= *day && exclusions.get(rule, *day).is_none());
        days.map(|day| build_occurrence(tx, rule, day))
    });
    Ok(occurrences.filter(|occurrence| window.overlaps(occurrence.into())).collect())
}

/// Returns the upcoming occurrences that `rule` has yet to generate through `last_day`, without excluded dates.
pub(crate) async fn plan_occurrences(
    tx: &mut StudioTx,
    rule: &Rule,
    last_day: NaiveDate,
) -> Result<Vec<lesson::Model>> {
    if last_day < rule.next_on {
        return Ok(Vec::new());
    }
    let exclusions = Exclusions::load(tx, rule.next_on, last_day).await?;
    let days = iterate_dates(rule, last_day).filter(|day| exclusions.get(rule, *day).is_none());
    Ok(days.map(|day| build_occurrence(tx, rule, day)).filter(|occurrence| tx.now() < occurrence.starts_at).collect())
}

pub(crate) fn build_occurrence(tx: &StudioTx, rule: &Rule, day: NaiveDate) -> lesson::Model {
    let starts_at = tx.calendar().to_instant(day, rule.time);
    let occurrence = lesson::Model {
        slot_id: Some(rule.id),
        original_on: Some(day - TimeDelta::days(rule.day_offset.into())),
        ..build_default_lesson(tx, String::new(), starts_at, starts_at)
    };
    Pattern::from_rule(rule).apply_to_lesson(occurrence, tx.calendar())
}

/// Iterates over the dates, through `last`, of the occurrences that `rule` has yet to generate.
pub(crate) fn iterate_dates(rule: &Rule, last: NaiveDate) -> impl Iterator<Item = NaiveDate> {
    rule.next_on.iter_weeks().take_while(move |day| *day <= last && rule.ends_before.is_none_or(|end| *day < end))
}
