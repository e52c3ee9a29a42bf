//! Who teaches a lesson: its regular instructor, replaced by each active substitution that covers it, oldest first.
//!
//! The result is stored on the lesson. It is derived again when a lesson is generated, restored or moved, and when a
//! substitution is removed.

use sea_orm::{ExprTrait, Select};
use substitution::{Column, Entity, Model as Substitution};
use uuid::Uuid;

use super::occupancy::Occupancy;
use crate::{kernel::Calendar, prelude::*};

/// Active substitutions, oldest first.
pub(crate) struct Substitutions {
    rows: Vec<Substitution>,
    calendar: Calendar,
}

impl Substitutions {
    pub fn new(mut rows: Vec<Substitution>, calendar: Calendar) -> Self {
        rows.sort_by_key(|row| row.id);
        Self { rows, calendar }
    }

    /// Selects the active substitutions of date ranges that end on or after `day`.
    pub fn select_ranges_since(day: NaiveDate) -> Select<Entity> {
        Entity::find().filter(Column::IsRemoved.eq(false)).filter(Column::EndsOn.gte(day))
    }

    /// Loads those that could cover one of `lessons`, at its time or at any future time.
    pub async fn load(tx: &mut StudioTx, lessons: &[lesson::Model]) -> Result<Self> {
        let earliest_start = lessons.iter().map(|lesson| lesson.starts_at).fold(tx.now(), Ord::min);
        let lesson_ids: Vec<Uuid> = lessons.iter().map(|lesson| lesson.id.0).collect();
        let is_relevant =
            Column::EndsOn.gte(tx.calendar().to_local_date(earliest_start)).or(Column::LessonId.eq_any(lesson_ids));
        let rows = tx.fetch_all(Entity::find().filter(Column::IsRemoved.eq(false)).filter(is_relevant)).await?;
        Ok(Self::new(rows, tx.calendar()))
    }

    pub fn exclude(&self, id: SubstitutionId) -> Self {
        Self { rows: self.rows.iter().filter(|row| row.id != id).cloned().collect(), calendar: self.calendar }
    }

    /// Returns `lesson` with the instructor that these substitutions give it, whether or not that instructor is free.
    pub fn resolve_instructor(&self, lesson: &lesson::Model) -> lesson::Model {
        let day = self.calendar.to_local_date(lesson.starts_at);
        let covering = self.rows.iter().filter(|row| row.lesson_id == Some(lesson.id) || includes_day(row, day));
        covering.fold(clear_substitute(lesson), |lesson, row| {
            let is_replaced = [lesson.instructor_id, lesson.regular_instructor_id].contains(&Some(row.instructor_id));
            if is_replaced { assign_substitute(&lesson, row) } else { lesson }
        })
    }

    /// Like [`Self::resolve_instructor`], but a lesson whose substitute is not free stays with its regular instructor.
    pub fn resolve_free_instructor(&self, lesson: &lesson::Model, occupancy: &Occupancy) -> lesson::Model {
        let resolved = self.resolve_instructor(lesson);
        if occupancy.is_instructor_free(&resolved) { resolved } else { clear_substitute(lesson) }
    }

    /// Returns `edited`, which is an edit of `stored` without its substitute, with the instructor who then teaches it.
    pub fn resolve_after_edit(&self, stored: &lesson::Model, edited: &lesson::Model) -> lesson::Model {
        let get_assignment =
            |lesson: &lesson::Model| (lesson.instructor_id, lesson.regular_instructor_id, lesson.substitution_id);
        let mut resolved = self.resolve_instructor(edited);
        // The stored instructor differs from the derived one after a conflict. An unrelated edit must not revive it.
        if get_assignment(&resolved) == get_assignment(&self.resolve_instructor(stored)) {
            (resolved.instructor_id, resolved.regular_instructor_id, resolved.substitution_id) = get_assignment(stored);
        }
        resolved
    }

    pub fn is_away(&self, instructor_id: ResourceId, day: NaiveDate) -> bool {
        self.rows.iter().any(|row| row.instructor_id == instructor_id && includes_day(row, day))
    }

    /// Returns true if the instructor of `lesson` is away on its date, and has not been assigned to it regardless.
    pub fn is_uncovered(&self, lesson: &lesson::Model) -> bool {
        let is_assigned_regardless = lesson.substitution_id.is_some() && lesson.regular_instructor_id.is_none();
        let day = self.calendar.to_local_date(lesson.starts_at);
        lesson.is_active() && !is_assigned_regardless && lesson.instructor_id.is_some_and(|id| self.is_away(id, day))
    }
}

/// Gives each of `lessons`, which are about to be scheduled, its substitute if that substitute is free.
pub(crate) async fn cover_lessons(tx: &mut StudioTx, lessons: &[lesson::Model]) -> Result<Vec<lesson::Model>> {
    let substitutions = Substitutions::load(tx, lessons).await?;
    let resolved = lessons.iter().map(|lesson| substitutions.resolve_instructor(lesson));
    let covered: Vec<_> = resolved.filter(|lesson| lesson.regular_instructor_id.is_some()).collect();
    let occupancy = Occupancy::lock_and_load(tx, &covered).await?;
    Ok(lessons.iter().map(|lesson| substitutions.resolve_free_instructor(lesson, &occupancy)).collect())
}

/// Returns `lesson` as taught by the substitute of `substitution`. An earlier substitute is replaced.
pub(crate) fn assign_substitute(lesson: &lesson::Model, substitution: &Substitution) -> lesson::Model {
    let regular = clear_substitute(lesson);
    lesson::Model {
        instructor_id: Some(substitution.substitute_id),
        regular_instructor_id: regular.instructor_id.filter(|id| *id != substitution.substitute_id),
        substitution_id: Some(substitution.id),
        ..regular
    }
}

/// Returns `lesson` as taught by its regular instructor.
pub(crate) fn clear_substitute(lesson: &lesson::Model) -> lesson::Model {
    let instructor_id = lesson.regular_instructor_id.or(lesson.instructor_id);
    lesson::Model { instructor_id, regular_instructor_id: None, substitution_id: None, ..lesson.clone() }
}

fn includes_day(substitution: &Substitution, day: NaiveDate) -> bool {
    substitution.get_dates().is_some_and(|dates| dates.contains(day))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_lesson, build_substitution, parse_date_range, parse_seoul_time};

    const REGULAR: ResourceId = ResourceId(Uuid::from_u128(1));
    const FIRST: ResourceId = ResourceId(Uuid::from_u128(2));
    const SECOND: ResourceId = ResourceId(Uuid::from_u128(3));

    fn build_regular_lesson(starts_at: &str) -> lesson::Model {
        lesson::Model { instructor_id: Some(REGULAR), ..build_lesson(starts_at) }
    }

    /// From 1 through 3 September.
    fn build_range(instructor_id: ResourceId, substitute_id: ResourceId) -> Substitution {
        build_substitution(instructor_id, substitute_id, parse_date_range("2027-09-01", "2027-09-03"))
    }

    fn collect_substitutions<const N: usize>(rows: [Substitution; N]) -> Substitutions {
        Substitutions::new(rows.into(), Settings::default().calendar())
    }

    fn get_instructors(lesson: &lesson::Model) -> [Option<ResourceId>; 2] {
        [lesson.instructor_id, lesson.regular_instructor_id]
    }

    #[test]
    fn range_covers_lessons_by_local_date() {
        let substitutions = collect_substitutions([build_range(REGULAR, FIRST)]);
        for (starts_at, expected) in [
            ("2027-08-31 23:55", [Some(REGULAR), None]),
            ("2027-09-01 00:00", [Some(FIRST), Some(REGULAR)]),
            ("2027-09-03 23:55", [Some(FIRST), Some(REGULAR)]),
            ("2027-09-04 00:00", [Some(REGULAR), None]),
        ] {
            let resolved = substitutions.resolve_instructor(&build_regular_lesson(starts_at));
            assert_eq!(get_instructors(&resolved), expected, "{starts_at}");
        }
    }

    #[test]
    fn second_substitution_keeps_regular_instructor_and_its_removal_restores_first() {
        let lesson = build_regular_lesson("2027-09-02 19:00");
        for replaced_id in [REGULAR, FIRST] {
            let rows = [build_range(REGULAR, FIRST), build_range(replaced_id, SECOND)];
            let (second_id, substitutions) = (rows[1].id, collect_substitutions(rows));
            let covered = substitutions.resolve_instructor(&lesson);
            assert_eq!(get_instructors(&covered), [Some(SECOND), Some(REGULAR)]);
            let restored = substitutions.exclude(second_id).resolve_instructor(&covered);
            assert_eq!(get_instructors(&restored), [Some(FIRST), Some(REGULAR)]);
        }
    }

    #[test]
    fn regular_instructor_can_be_assigned_one_lesson_during_absence() {
        let (lesson, range) = (build_regular_lesson("2027-09-02 19:00"), build_range(REGULAR, FIRST));
        let single = Substitution {
            lesson_id: Some(lesson.id),
            starts_on: None,
            ends_on: None,
            ..build_range(REGULAR, REGULAR)
        };
        let substitutions = collect_substitutions([range, single]);
        let resolved = substitutions.resolve_instructor(&lesson);
        assert_eq!(get_instructors(&resolved), [Some(REGULAR), None]);
        assert!(substitutions.is_uncovered(&lesson) && !substitutions.is_uncovered(&resolved));
    }

    #[test]
    fn edit_changes_instructor_only_if_it_changes_which_substitutions_apply() {
        let substitutions = collect_substitutions([build_range(REGULAR, FIRST)]);
        let move_lesson = |stored: &lesson::Model, starts_at| {
            let edited = lesson::Model { starts_at: parse_seoul_time(starts_at), ..clear_substitute(stored) };
            substitutions.resolve_after_edit(stored, &edited)
        };
        let moved_in = move_lesson(&build_regular_lesson("2027-08-31 19:00"), "2027-09-01 19:00");
        assert_eq!(get_instructors(&moved_in), [Some(FIRST), Some(REGULAR)]);
        assert_eq!(get_instructors(&move_lesson(&moved_in, "2027-09-02 19:00")), [Some(FIRST), Some(REGULAR)]);
        assert_eq!(get_instructors(&move_lesson(&moved_in, "2027-09-04 19:00")), [Some(REGULAR), None]);

        let uncovered = build_regular_lesson("2027-09-01 19:00");
        assert_eq!(get_instructors(&move_lesson(&uncovered, "2027-09-01 20:00")), [Some(REGULAR), None]);
    }
}
