//! Decides which lessons can change instructor. These functions are pure.

use poem_openapi::Enum;

use crate::{kernel::Span, prelude::*};

/// Why a lesson keeps its current instructor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
pub enum InstructorConflict {
    /// The new instructor has another lesson at that time.
    Busy,
    /// A substitution covers the new instructor on that date.
    Away,
}

/// A planned change of one lesson's instructor. It is not applied if it has a `conflict`.
pub(super) struct Handover {
    pub before: lesson::Model,
    pub after: lesson::Model,
    pub conflict: Option<InstructorConflict>,
}

impl Handover {
    pub fn changes_instructor(&self) -> bool {
        self.before.instructor_id != self.after.instructor_id
    }

    /// Lessons that one instructor taught concurrently were within that instructor's limit, and may stay together.
    fn competes_with(&self, other: &Self) -> bool {
        self.after.instructor_id == other.after.instructor_id
            && self.before.instructor_id != other.before.instructor_id
            && Span::from(&self.after).overlaps((&other.after).into())
    }
}

/// Sorts `handovers` by start time, and gives a conflict to each that competes with an earlier one for its instructor.
pub(super) fn mark_competing_handovers(mut handovers: Vec<Handover>) -> Vec<Handover> {
    handovers.sort_by_key(|handover| (handover.before.starts_at, handover.before.id));
    let mut checked: Vec<Handover> = Vec::with_capacity(handovers.len());
    for mut handover in handovers {
        if checked.iter().any(|earlier| earlier.conflict.is_none() && earlier.competes_with(&handover)) {
            handover.conflict.get_or_insert(InstructorConflict::Busy);
        }
        checked.push(handover);
    }
    checked
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;
    use crate::test_rows::build_lesson;

    /// Hands a 50-minute lesson from the instructor numbered `previous_instructor` to a common substitute.
    fn build_handover(time: &str, previous_instructor: u128) -> Handover {
        let build_id = |number| Some(ResourceId(Uuid::from_u128(number)));
        let before = lesson::Model {
            instructor_id: build_id(previous_instructor),
            ..build_lesson(&format!("2027-09-01 {time}"))
        };
        Handover { after: lesson::Model { instructor_id: build_id(99), ..before.clone() }, before, conflict: None }
    }

    fn list_conflicts<const N: usize>(handovers: [Handover; N]) -> Vec<Option<InstructorConflict>> {
        mark_competing_handovers(handovers.into()).iter().map(|handover| handover.conflict).collect()
    }

    #[test]
    fn earlier_of_two_overlapping_lessons_gets_substitute() {
        let conflicts =
            list_conflicts([build_handover("10:30", 2), build_handover("10:00", 1), build_handover("11:00", 3)]);
        assert_eq!(conflicts, [None, Some(InstructorConflict::Busy), None]);
    }

    #[test]
    fn concurrent_lessons_of_one_instructor_do_not_compete() {
        assert_eq!(list_conflicts([build_handover("10:00", 1), build_handover("10:30", 1)]), [None, None]);
    }
}
