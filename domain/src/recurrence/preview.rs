//! The preview of an edit: each class before and after, and the affected members.

use poem_openapi::Enum;

use super::{
    plan::{EditPlan, get_new_date, list_changed_fields},
    slot_view::RuleFields,
};
use crate::{
    booking::timetable::{AffectedMember, LessonChange},
    prelude::*,
    schedule::{Exclusion, Exclusions, Field, LessonLookup, Rule, ScheduleNames, list_named_ids, list_named_rule_ids},
};

#[derive(Clone, Debug, Serialize, Object)]
pub struct EditPreview {
    /// The edited class, then each later occurrence that a series edit applies to.
    pub classes: Vec<ClassPreview>,
    /// The rule after a series edit, as it applies to the weeks that are not generated yet.
    pub rule: Option<RuleFields>,
    /// Whether the edit needs `accept_conflicts`.
    pub has_conflicts: bool,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct ClassPreview {
    pub id: ClassId,
    pub original_on: Option<NaiveDate>,
    pub before: ClassState,
    pub after: ClassState,
    pub changed_fields: Vec<Field>,
    /// The fields that the edit specifies, but that this occurrence keeps because it overrides them.
    pub overridden_fields: Vec<Field>,
    /// Whether the edit moves it onto a closed date.
    pub is_closed: bool,
    pub members: Vec<AffectedMember>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct ClassState {
    pub name: String,
    pub starts_at: Instant,
    pub ends_at: Instant,
    pub minutes: i64,
    pub capacity: i32,
    pub instructor: Option<String>,
    pub room: Option<String>,
    pub category_id: Option<CategoryId>,
    /// The name of the category.
    pub category: Option<String>,
    pub min_head_count: Option<i32>,
    pub booking_open: bool,
    pub waitlist_open: bool,
    pub status: ClassStatus,
}

/// Whether a class takes place, and why not. Only `cancelled` is final.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
pub enum ClassStatus {
    Scheduled,
    Ended,
    Holiday,
    Closed,
    Displaced,
    Cancelled,
}

impl EditPreview {
    /// Describes `plan`, which has been written. `members` has one list for each of its changes.
    pub(super) async fn load(
        tx: &mut StudioTx,
        plan: &EditPlan,
        members: Vec<Vec<AffectedMember>>,
        rule: Option<&Rule>,
        exclusions: &Exclusions,
    ) -> Result<Self> {
        let calendar = tx.calendar();
        let stored = LessonLookup::load(tx, plan.changes.iter().map(|change| change.before.id).collect()).await?;
        let lessons = plan.changes.iter().flat_map(|change| [&change.before, &change.after]);
        let named_ids = lessons.flat_map(list_named_ids).chain(rule.into_iter().flat_map(list_named_rule_ids));
        let names_query = ScheduleNames::select_by_ids(tx, named_ids);
        let names = ScheduleNames::from(tx.fetch(names_query).await?);

        let build_state = |lesson: &lesson::Model| ClassState {
            name: lesson.name.clone(),
            starts_at: lesson.starts_at,
            ends_at: lesson.ends_at,
            minutes: (lesson.ends_at - lesson.starts_at).num_minutes(),
            capacity: lesson.capacity,
            instructor: names.get(lesson.instructor_id),
            room: names.get(lesson.room_id),
            category_id: lesson.category_id,
            category: names.get(lesson.category_id),
            min_head_count: lesson.min_head_count,
            booking_open: lesson.booking_open,
            waitlist_open: lesson.waitlist_open,
            status: get_status(
                lesson,
                rule.and_then(|rule| exclusions.get(rule, calendar.to_local_date(lesson.starts_at))),
            ),
        };
        let mut classes = Vec::new();
        for (change, members) in plan.changes.iter().zip(members) {
            let written = LessonChange { before: change.before.clone(), after: stored.get(change.before.id).clone() };
            let overrides = &change.after.overrides;
            classes.push(ClassPreview {
                id: change.before.id,
                original_on: change.before.original_on,
                before: build_state(&written.before),
                after: build_state(&written.after),
                changed_fields: list_changed_fields(calendar, &written),
                overridden_fields: plan.fields.iter().copied().filter(|field| field.is_in(overrides)).collect(),
                is_closed: get_new_date(calendar, change).is_some_and(|day| exclusions.closed.contains(day)),
                members,
            });
        }
        let has_conflicts = classes.iter().any(ClassPreview::has_conflict);
        Ok(Self { classes, rule: plan.rule.as_ref().map(|rule| RuleFields::new(rule, &names)), has_conflicts })
    }
}

impl ClassPreview {
    fn has_conflict(&self) -> bool {
        (self.is_closed && self.after.status == ClassStatus::Scheduled)
            || self.members.iter().any(AffectedMember::has_conflict)
    }
}

fn get_status(lesson: &lesson::Model, exclusion: Option<Exclusion>) -> ClassStatus {
    match exclusion {
        _ if lesson.cancelled_at.is_none() => ClassStatus::Scheduled,
        _ if !lesson.is_restorable() => ClassStatus::Cancelled,
        Some(Exclusion::Ended) => ClassStatus::Ended,
        Some(Exclusion::Holiday) => ClassStatus::Holiday,
        Some(Exclusion::Closed) => ClassStatus::Closed,
        None => ClassStatus::Displaced,
    }
}
