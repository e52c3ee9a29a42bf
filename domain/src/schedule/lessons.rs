use std::collections::HashMap;

use crate::prelude::*;

pub(crate) const MAX_CLASS_DURATION: chrono::TimeDelta = chrono::TimeDelta::hours(24);

/// A summary of a class, embedded in other objects.
#[derive(Clone, Debug, Serialize, Object)]
pub struct ClassBrief {
    pub id: ClassId,
    pub name: String,
    pub starts_at: Instant,
    pub ends_at: Instant,
}

impl From<&lesson::Model> for ClassBrief {
    fn from(lesson: &lesson::Model) -> Self {
        Self { id: lesson.id, name: lesson.name.clone(), starts_at: lesson.starts_at, ends_at: lesson.ends_at }
    }
}

/// Lists the classes `ids` by start time, ascending.
pub async fn list_class_briefs(
    tx: &mut StudioTx,
    _: Authorized<ViewSchedule>,
    ids: Vec<ClassId>,
) -> Result<Vec<ClassBrief>> {
    let query = lesson::Entity::find().order_by_asc(lesson::Column::StartsAt);
    Ok(tx.fetch_by_ids(query, lesson::Column::Id, ids).await?.iter().map(ClassBrief::from).collect())
}

/// Selects the lessons on `dates` that have not started, including cancelled ones.
pub(crate) fn select_upcoming_lessons(tx: &StudioTx, dates: DateRange) -> sea_orm::Select<lesson::Entity> {
    lesson::Entity::find()
        .filter(lesson::Column::StartsAt.gte(tx.calendar().start_of_day(dates.from)))
        .filter(lesson::Column::StartsAt.gt(tx.now()))
        .filter(lesson::Column::StartsAt.lt(tx.calendar().end_of_day(dates.through)))
}

/// Lessons by id, loaded in one query for a whole view.
pub(crate) struct LessonLookup(HashMap<ClassId, lesson::Model>);

impl LessonLookup {
    pub async fn load(tx: &mut StudioTx, ids: Vec<ClassId>) -> Result<Self> {
        let lessons = tx.fetch_by_ids(lesson::Entity::find(), lesson::Column::Id, ids).await?;
        Ok(Self(lessons.into_iter().map(|lesson| (lesson.id, lesson)).collect()))
    }

    /// Panics if `id` was not loaded. A foreign key guarantees that each requested id exists.
    pub fn get(&self, id: ClassId) -> &lesson::Model {
        &self.0[&id]
    }

    pub fn get_brief(&self, id: ClassId) -> ClassBrief {
        self.get(id).into()
    }
}

/// Builds an open group class with a capacity of 0.
pub(crate) fn build_default_lesson(tx: &StudioTx, name: String, starts_at: Instant, ends_at: Instant) -> lesson::Model {
    lesson::Model {
        studio_id: tx.studio_id(),
        id: ClassId::generate(),
        kind: LessonKind::Group,
        name,
        starts_at,
        ends_at,
        capacity: 0,
        instructor_id: None,
        room_id: None,
        booking_open: true,
        waitlist_open: true,
        confirmed: 0,
        awaiting_approval: 0,
        offered: 0,
        waiting: 0,
        due_at: None,
        rescheduled_at: None,
        previous_starts_at: None,
        cancelled_at: None,
        is_listed: true,
        awaits_reopening: false,
        missed_series_edit: false,
        slot_id: None,
        original_on: None,
        overrides: Vec::new(),
        ignores_holiday: false,
        service_id: None,
        channel: None,
        at_once: 1,
        regular_instructor_id: None,
        substitution_id: None,
        category_id: None,
        min_head_count: None,
        required_count: 0,
        head_count_at: None,
        has_missed_minimum: false,
    }
}
