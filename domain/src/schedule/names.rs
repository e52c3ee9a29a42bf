//! The names that a view of lessons shows.

use std::collections::{BTreeSet, HashMap};

use uuid::Uuid;

use crate::prelude::*;

/// The names of instructors, rooms and categories by id, loaded in one query for a whole view.
pub(crate) struct ScheduleNames(HashMap<Uuid, String>);

#[derive(FromRow)]
pub(crate) struct NameRow {
    id: Uuid,
    name: String,
}

impl ScheduleNames {
    pub fn select_for_lessons<'a>(tx: &StudioTx, lessons: impl Iterator<Item = &'a lesson::Model>) -> Query<NameRow> {
        Self::select_by_ids(tx, lessons.flat_map(list_named_ids))
    }

    /// If `ids` has no id, nothing is sent.
    pub fn select_by_ids(tx: &StudioTx, ids: impl Iterator<Item = Option<impl Into<Uuid>>>) -> Query<NameRow> {
        let ids = Vec::from_iter(ids.flatten().map(Into::into).collect::<BTreeSet<Uuid>>());
        if ids.is_empty() {
            return Query::EMPTY;
        }
        let statement = sql!(
            "select id, name from resource where studio_id = $1 and id = any($2)
             union all select id, name from lesson_category where studio_id = $1 and id = any($2)"
        );
        Query::new(statement.bind([tx.studio_id().into(), ids.into()]))
    }

    pub fn get(&self, id: Option<impl Into<Uuid>>) -> Option<String> {
        let id: Uuid = id?.into();
        self.0.get(&id).cloned()
    }
}

impl From<Vec<NameRow>> for ScheduleNames {
    fn from(rows: Vec<NameRow>) -> Self {
        Self(rows.into_iter().map(|row| (row.id, row.name)).collect())
    }
}

pub(crate) fn list_named_ids(lesson: &lesson::Model) -> impl Iterator<Item = Option<Uuid>> + use<> {
    let resource_ids = [lesson.instructor_id, lesson.regular_instructor_id, lesson.room_id];
    resource_ids.map(|id| id.map(Uuid::from)).into_iter().chain([lesson.category_id.map(Uuid::from)])
}

pub(crate) fn list_named_rule_ids(rule: &weekly_slot::Model) -> [Option<Uuid>; 3] {
    [rule.instructor_id.map(Uuid::from), rule.room_id.map(Uuid::from), rule.category_id.map(Uuid::from)]
}
