//! The dates on which a rule does not apply, and the exclusion of its empty occurrences on those dates.

use crate::{
    prelude::*,
    schedule::{ClassBrief, Exclusion},
};

/// The classes that a change to a rule or a holiday did not remove from the timetable.
#[derive(Clone, Debug, Serialize, Object)]
#[oai(rename = "Kept")]
pub struct RetainedClasses {
    /// The classes that stay on the timetable, because they have a booking, a waitlist entry or a charge.
    pub kept: Vec<ClassBrief>,
}

/// Cancels an empty occurrence restorably. On a closed date it is listed as cancelled; otherwise it is unlisted.
/// `exclusion` is `None` for a displaced occurrence.
pub(super) fn mark_excluded(occurrence: &mut lesson::Model, exclusion: Option<Exclusion>, now: Instant) {
    let is_closed = exclusion == Some(Exclusion::Closed);
    occurrence.cancelled_at.get_or_insert(now);
    occurrence.set_head_count_check(None);
    (occurrence.is_listed, occurrence.awaits_reopening) = (is_closed, is_closed);
}

/// Applies `exclusion` to the `occurrences` that are upcoming and empty. Returns the other upcoming ones.
pub(super) async fn exclude_empty(
    tx: &mut StudioTx,
    mut occurrences: Vec<Locked<lesson::Model>>,
    exclusion: Exclusion,
) -> Result<RetainedClasses> {
    use entity::booking::{Column, Entity};
    let now = tx.now();
    occurrences.retain(|lesson| now < lesson.starts_at && (lesson.cancelled_at.is_none() || lesson.is_restorable()));
    occurrences.sort_by_key(|lesson| lesson.starts_at);
    let ids = occurrences.iter().map(|lesson| lesson.id).collect();
    let charged =
        tx.fetch_by_ids(Entity::find().filter(Column::Charge.ne(Charge::None)), Column::LessonId, ids).await?;

    let mut kept = Vec::new();
    for mut lesson in occurrences {
        let member_count = lesson.confirmed + lesson.awaiting_approval + lesson.waiting;
        if member_count > 0 || charged.iter().any(|booking| booking.lesson_id == lesson.id) {
            kept.push(ClassBrief::from(&*lesson));
        } else {
            tx.update(&mut lesson, |lesson| mark_excluded(lesson, Some(exclusion), now));
        }
    }
    Ok(RetainedClasses { kept })
}
