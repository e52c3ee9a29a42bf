use super::{lessons::MAX_CLASS_DURATION, substitutions::Substitutions};
use crate::{kernel::Span, prelude::*};

/// The times at which instructors are away: the dates of a substitution, and each lesson that a substitute covers.
pub(crate) struct Absences(Vec<(ResourceId, Span)>);

impl Absences {
    pub async fn load(tx: &mut StudioTx, instructor_ids: &[ResourceId], window: Span) -> Result<Self> {
        let calendar = tx.calendar();
        let ranges = Substitutions::select_ranges_since(calendar.to_local_date(window.starts_at));
        let ranges = tx.select_by_ids(ranges, substitution::Column::InstructorId, instructor_ids.to_vec());
        let covered = lesson::Entity::find()
            .filter(lesson::Column::RegularInstructorId.is_not_null())
            .filter(lesson::Column::StartsAt.between(window.starts_at - MAX_CLASS_DURATION, window.ends_at));
        let covered = tx.select_by_ids(covered, lesson::Column::RegularInstructorId, instructor_ids.to_vec());
        let (ranges, covered) = tx.fetch((ranges, covered)).await?;

        let dates = ranges.iter().filter_map(|range| {
            let DateRange { from, through } = range.get_dates()?;
            let span = Span { starts_at: calendar.start_of_day(from), ends_at: calendar.end_of_day(through) };
            Some((range.instructor_id, span))
        });
        let lessons = covered.iter().filter_map(|lesson| Some((lesson.regular_instructor_id?, lesson.into())));
        Ok(Self(dates.chain(lessons).collect()))
    }

    pub fn overlaps(&self, instructor_id: ResourceId, span: Span) -> bool {
        self.0.iter().any(|(absent_id, absence)| *absent_id == instructor_id && absence.overlaps(span))
    }
}
