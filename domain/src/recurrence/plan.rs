//! The effect of an edit on a class, its rule and its later occurrences. These functions are pure.

use strum::IntoEnumIterator;

use crate::{
    booking::timetable::{ClassChanges, LessonChange},
    kernel::Calendar,
    prelude::*,
    schedule::{Field, Pattern, Rule, Substitutions, collect_overrides},
};

pub(super) struct EditPlan {
    /// The edited class, then the later occurrences in the order of their original dates.
    pub changes: Vec<LessonChange>,
    /// The rule after a series edit.
    pub rule: Option<Rule>,
    /// The fields that a series edit specifies.
    pub fields: Vec<Field>,
}

impl EditPlan {
    /// Restores the substitutes to a plan that was made from `stored_lessons` without them.
    pub fn with_substitutes(mut self, stored_lessons: &[lesson::Model], substitutions: &Substitutions) -> Self {
        for change in &mut self.changes {
            if let Some(stored) = stored_lessons.iter().find(|stored| stored.id == change.before.id) {
                *change = LessonChange {
                    before: stored.clone(),
                    after: substitutions.resolve_after_edit(stored, &change.after),
                };
            }
        }
        self
    }
}

/// Plans an edit of one class. If it is an occurrence of `rule`, each changed field becomes an override, unless its
/// new value is the rule's.
pub(super) fn plan_single_edit(calendar: Calendar, rule: Option<&Rule>, mut change: LessonChange) -> EditPlan {
    if let Some(rule) = rule {
        let changed = list_changed_fields(calendar, &change);
        let differing = Pattern::from_rule(rule).diff(&Pattern::from_lesson(&change.after, calendar));
        change.after.overrides = collect_overrides(|field| {
            if changed.contains(&field) { differing.contains(&field) } else { field.is_in(&change.before.overrides) }
        });
    }
    EditPlan { changes: vec![reset_holiday_decision(calendar, change)], rule: None, fields: Vec::new() }
}

/// Plans an edit of `rule` from the occurrence that `first` changes. `upcoming` are its unstarted occurrences.
pub(super) fn plan_series_edit(
    calendar: Calendar,
    rule: &Rule,
    request: &ClassChanges,
    mut first: LessonChange,
    mut upcoming: Vec<lesson::Model>,
) -> EditPlan {
    let fields = list_specified_fields(request, &list_changed_fields(calendar, &first));
    let source = Pattern::from_lesson(&first.after, calendar);
    first.after.overrides = collect_overrides(|field| field.is_in(&first.before.overrides) && !fields.contains(&field));

    upcoming.retain(|lesson| {
        lesson.original_on > first.before.original_on && (lesson.cancelled_at.is_none() || lesson.is_restorable())
    });
    upcoming.sort_by_key(|lesson| lesson.original_on);
    let later = upcoming.into_iter().map(|before| {
        let inherited = fields.iter().copied().filter(|field| !field.is_in(&before.overrides));
        let pattern = Pattern::from_lesson(&before, calendar).merge(&source, inherited);
        LessonChange { after: pattern.apply_to_lesson(before.clone(), calendar), before }
    });
    let changes = [first].into_iter().chain(later).map(|change| reset_holiday_decision(calendar, change)).collect();
    let rule = Pattern::from_rule(rule).merge(&source, fields.iter().copied()).apply_to_rule(rule.clone());
    EditPlan { changes, rule: Some(rule), fields }
}

pub(super) fn list_changed_fields(calendar: Calendar, change: &LessonChange) -> Vec<Field> {
    Pattern::from_lesson(&change.before, calendar).diff(&Pattern::from_lesson(&change.after, calendar))
}

/// Returns the new date, if `change` has one.
pub(super) fn get_new_date(calendar: Calendar, change: &LessonChange) -> Option<NaiveDate> {
    Some(calendar.to_local_date(change.after.starts_at))
        .filter(|day| *day != calendar.to_local_date(change.before.starts_at))
}

/// A request with a new start must repeat the unchanged parts of the date, time and length, so only the changed
/// parts count as specified.
fn list_specified_fields(request: &ClassChanges, changed: &[Field]) -> Vec<Field> {
    let has_new_start = changed.contains(&Field::Time) || changed.contains(&Field::Date);
    let is_named = |field: &Field| match field {
        Field::Name => request.name.is_some(),
        Field::Date | Field::Time => request.starts_at.is_some() && !has_new_start,
        Field::Minutes => request.ends_at.is_some() && !has_new_start,
        Field::Capacity => request.capacity.is_some(),
        Field::Instructor => !request.instructor.is_undefined(),
        Field::Room => !request.room.is_undefined(),
        Field::BookingOpen => request.booking_open.is_some(),
        Field::WaitlistOpen => request.waitlist_open.is_some(),
        Field::Category => !request.category_id.is_undefined(),
        Field::MinHeadCount => !request.min_head_count.is_undefined(),
    };
    Field::iter().filter(|field| changed.contains(field) || is_named(field)).collect()
}

fn reset_holiday_decision(calendar: Calendar, mut change: LessonChange) -> LessonChange {
    let keeps_date = get_new_date(calendar, &change).is_none();
    change.after.ignores_holiday &= keeps_date;
    change
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_lesson, parse_date, parse_seoul_time};

    const SEOUL: Calendar = Calendar(chrono_tz::Asia::Seoul);

    /// Tuesdays at 19:00, with the fields of [`build_lesson`].
    fn build_rule() -> Rule {
        Rule {
            studio_id: StudioId::generate(),
            id: SlotId::generate(),
            name: "Reformer".into(),
            starts_on: parse_date("2027-08-31"),
            day_offset: 0,
            next_on: parse_date("2027-10-05"),
            time: "19:00".parse().unwrap(),
            minutes: 50,
            capacity: 4,
            category_id: None,
            min_head_count: None,
            instructor_id: None,
            room_id: None,
            booking_open: true,
            waitlist_open: true,
            skips_holidays: false,
            ends_before: None,
            due_at: None,
        }
    }

    fn build_occurrence(day: &str) -> lesson::Model {
        lesson::Model { original_on: Some(parse_date(day)), ..build_lesson(&format!("{day} 19:00")) }
    }

    fn build_change(before: lesson::Model, request: &ClassChanges) -> LessonChange {
        let after = lesson::Model {
            starts_at: request.starts_at.unwrap_or(before.starts_at),
            ends_at: request.ends_at.unwrap_or(before.ends_at),
            capacity: request.capacity.unwrap_or(before.capacity),
            ..before.clone()
        };
        LessonChange { before, after }
    }

    fn build_capacity_request(capacity: i32) -> ClassChanges {
        ClassChanges { capacity: Some(capacity), ..Default::default() }
    }

    fn build_move_request(starts_at: &str, minutes: i64) -> ClassChanges {
        let starts_at = parse_seoul_time(starts_at);
        let ends_at = starts_at + TimeDelta::minutes(minutes);
        ClassChanges { starts_at: Some(starts_at), ends_at: Some(ends_at), ..Default::default() }
    }

    fn plan_series(first: lesson::Model, request: &ClassChanges, upcoming: Vec<lesson::Model>) -> EditPlan {
        plan_series_edit(SEOUL, &build_rule(), request, build_change(first, request), upcoming)
    }

    #[test]
    fn single_edit_overrides_field_until_it_is_set_to_rule_value() {
        let edit_capacity = |before, capacity| {
            let change = build_change(before, &build_capacity_request(capacity));
            plan_single_edit(SEOUL, Some(&build_rule()), change).changes.remove(0).after
        };
        let overridden = edit_capacity(build_occurrence("2027-08-31"), 6);
        assert_eq!(overridden.overrides, ["capacity"]);
        assert!(edit_capacity(overridden, 4).overrides.is_empty());
    }

    #[test]
    fn series_edit_covers_later_occurrences_unless_permanently_cancelled() {
        let cancelled_at = Some(parse_seoul_time("2027-08-30 09:00"));
        let first = build_occurrence("2027-09-07");
        let upcoming = vec![
            lesson::Model { cancelled_at, is_listed: false, ..build_occurrence("2027-09-28") },
            lesson::Model { cancelled_at, ..build_occurrence("2027-09-21") },
            build_occurrence("2027-09-14"),
            first.clone(),
            build_occurrence("2027-08-31"),
        ];
        let plan = plan_series(first, &build_capacity_request(6), upcoming);
        let original_dates: Vec<_> = plan.changes.iter().filter_map(|change| change.after.original_on).collect();
        assert_eq!(original_dates, ["2027-09-07", "2027-09-14", "2027-09-28"].map(parse_date));
        assert!(plan.changes.iter().all(|change| change.after.capacity == 6));
        assert_eq!(plan.rule.unwrap().capacity, 6);
    }

    #[test]
    fn series_edit_clears_override_of_first_occurrence_and_keeps_later_ones() {
        let build_overriding =
            |day, capacity| lesson::Model { capacity, overrides: vec!["capacity".into()], ..build_occurrence(day) };
        let upcoming = vec![build_overriding("2027-09-07", 8), build_occurrence("2027-09-14")];
        // The request names `capacity` without changing it.
        let plan = plan_series(build_overriding("2027-08-31", 6), &build_capacity_request(6), upcoming);
        let results: Vec<_> =
            plan.changes.iter().map(|change| (change.after.capacity, change.after.overrides.len())).collect();
        assert_eq!(results, [(6, 0), (8, 1), (6, 0)]);
    }

    #[test]
    fn new_start_specifies_only_the_parts_that_change() {
        for (starts_at, minutes, expected_fields) in [
            ("2027-08-31 20:00", 50, &[Field::Time][..]),
            ("2027-09-01 19:00", 50, &[Field::Date]),
            ("2027-08-31 20:00", 60, &[Field::Time, Field::Minutes]),
            ("2027-08-31 19:00", 50, &[Field::Date, Field::Time, Field::Minutes]),
        ] {
            let plan = plan_series(build_occurrence("2027-08-31"), &build_move_request(starts_at, minutes), Vec::new());
            assert_eq!(plan.fields, expected_fields, "{starts_at} for {minutes} minutes");
        }
    }

    #[test]
    fn date_edit_shifts_later_occurrences_and_rule_by_same_offset() {
        let request = build_move_request("2027-09-02 19:00", 50);
        let plan = plan_series(build_occurrence("2027-08-31"), &request, vec![build_occurrence("2027-09-07")]);
        let later = &plan.changes[1].after;
        assert_eq!(later.starts_at, parse_seoul_time("2027-09-09 19:00"));
        assert_eq!(later.original_on, Some(parse_date("2027-09-07")));
        let rule = plan.rule.unwrap();
        assert_eq!((rule.day_offset, rule.next_on), (2, parse_date("2027-10-07")));
    }

    #[test]
    fn holiday_decision_lasts_until_date_changes() {
        for (starts_at, expected) in [("2027-08-31 23:00", true), ("2027-09-01 00:00", false)] {
            let first = lesson::Model { ignores_holiday: true, ..build_occurrence("2027-08-31") };
            let plan = plan_series(first, &build_move_request(starts_at, 50), Vec::new());
            assert_eq!(plan.changes[0].after.ignores_holiday, expected, "{starts_at}");
        }
    }
}
