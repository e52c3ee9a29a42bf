//! Plans are computed from plain rows, so that a preview needs no lock. Writing one needs the locks again.

use std::collections::HashMap;

use crate::{booking::timetable::LessonChange, prelude::*};

/// A locked lesson and its planned value.
pub(super) struct LockedChange {
    pub lesson: Locked<lesson::Model>,
    pub after: lesson::Model,
}

pub(super) fn copy_rows(lessons: &[Locked<lesson::Model>]) -> Vec<lesson::Model> {
    lessons.iter().map(|lesson| lesson::Model::clone(lesson)).collect()
}

/// Pairs each of `changes`, in order, with its lesson from `lessons`.
pub(super) fn attach_locks(
    changes: Vec<LessonChange>,
    lessons: impl IntoIterator<Item = Locked<lesson::Model>>,
) -> Result<Vec<LockedChange>> {
    let mut lessons: HashMap<_, _> = lessons.into_iter().map(|lesson| (lesson.id, lesson)).collect();
    let attach_lock = |LessonChange { after, .. }| match lessons.remove(&after.id) {
        Some(lesson) => Ok(LockedChange { lesson, after }),
        None => Err(Error::internal(format!("lesson {} is in the plan, but is not locked", after.id))),
    };
    changes.into_iter().map(attach_lock).collect()
}
