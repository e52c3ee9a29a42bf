//! Selects the pass that pays for a lesson.

use std::borrow::Borrow;

use super::violations::{PASS_USED_UP, WRONG_PASS_KIND};
use crate::{kernel::Calendar, prelude::*};

/// Returns the usable pass with the earliest `ends_on`.
pub(crate) fn find_earliest_expiring_pass<'a>(
    passes: impl IntoIterator<Item = &'a pass::Model>,
    lesson: &lesson::Model,
    calendar: Calendar,
) -> Option<&'a pass::Model> {
    passes.into_iter().filter(|pass| is_pass_usable(pass, lesson, calendar)).min_by_key(|pass| (pass.ends_on, pass.id))
}

pub(crate) fn is_pass_usable(pass: &pass::Model, lesson: &lesson::Model, calendar: Calendar) -> bool {
    covers_lesson(pass, lesson)
        && is_pass_valid_on(pass, calendar.to_local_date(lesson.starts_at))
        && has_remaining_uses(pass)
}

/// Returns false if `pass` is restricted to another kind or to other categories than those of `lesson`. No exception
/// overrides this.
pub(crate) fn covers_lesson(pass: &pass::Model, lesson: &lesson::Model) -> bool {
    pass.kind.is_none_or(|kind| kind == lesson.kind)
        && (pass.category_ids.is_empty() || lesson.category_id.is_some_and(|id| pass.category_ids.contains(&id)))
}

/// Returns true if some lesson is covered by both passes.
pub(super) fn has_overlapping_coverage(pass: &pass::Model, other: &pass::Model) -> bool {
    let (ids, other_ids) = (&pass.category_ids, &other.category_ids);
    pass.kind.zip(other.kind).is_none_or(|(kind, other_kind)| kind == other_kind)
        && (ids.is_empty() || other_ids.is_empty() || ids.iter().any(|id| other_ids.contains(id)))
}

pub(crate) fn is_pass_valid_on(pass: &pass::Model, day: NaiveDate) -> bool {
    (pass.starts_on..=pass.ends_on).contains(&day) && !pass.holds.contains(day)
}

pub(crate) fn has_remaining_uses(pass: &pass::Model) -> bool {
    pass.closed_on.is_none() && (pass.total.is_none() || pass.balance > 0)
}

/// Returns the pass `id`, which the owner selected to pay for `lesson`. It may be expired or on hold.
pub(crate) fn find_selected_pass<'a>(
    passes: &'a [impl Borrow<pass::Model>],
    id: PassId,
    lesson: &lesson::Model,
) -> Result<&'a pass::Model> {
    let pass = find_pass(passes, Some(id)).ok_or(Error::NotFound)?;
    if !has_remaining_uses(pass) {
        Err(PASS_USED_UP.into())
    } else if !covers_lesson(pass, lesson) {
        Err(WRONG_PASS_KIND.into())
    } else {
        Ok(pass)
    }
}

/// Follows a nullable reference to one of `passes`.
pub(crate) fn find_pass(passes: &[impl Borrow<pass::Model>], id: Option<PassId>) -> Option<&pass::Model> {
    passes.iter().map(Borrow::borrow).find(|pass| Some(pass.id) == id)
}

/// Builds the query for all passes of `member_ids`.
pub(crate) fn query_member_passes(tx: &StudioTx, member_ids: Vec<PersonId>) -> Query<pass::Model> {
    tx.select_by_ids(pass::Entity::find(), pass::Column::MemberId, member_ids)
}

pub(crate) fn sort_passes_by_expiry(mut passes: Vec<pass::Model>) -> Vec<pass::Model> {
    passes.sort_by_key(|pass| (pass.ends_on, pass.id));
    passes
}

pub(crate) async fn load_member_passes(tx: &mut StudioTx, member_ids: Vec<PersonId>) -> Result<Vec<pass::Model>> {
    tx.fetch(query_member_passes(tx, member_ids)).await.map(sort_passes_by_expiry)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_lesson, build_pass, parse_date, parse_date_range};

    fn is_usable_at(pass: &pass::Model, starts_at: &str) -> bool {
        is_pass_usable(pass, &build_lesson(starts_at), Settings::default().calendar())
    }

    fn select_pass(passes: &[pass::Model]) -> Option<PassId> {
        find_earliest_expiring_pass(passes, &build_lesson("2027-09-15 19:00"), Settings::default().calendar())
            .map(|pass| pass.id)
    }

    #[test]
    fn pass_is_valid_from_first_through_last_local_day() {
        let pass = build_pass("2027-09-01", "2027-09-30");
        assert!(!is_usable_at(&pass, "2027-08-31 23:59"));
        assert!(is_usable_at(&pass, "2027-09-01 00:00"));
        assert!(is_usable_at(&pass, "2027-09-30 23:59"));
        assert!(!is_usable_at(&pass, "2027-10-01 00:00"));
    }

    #[test]
    fn hold_includes_both_end_dates() {
        let holds = pass::Holds(vec![parse_date_range("2027-09-10", "2027-09-12")]);
        let pass = pass::Model { holds, ..build_pass("2027-09-01", "2027-09-30") };
        let days = ["2027-09-09", "2027-09-10", "2027-09-12", "2027-09-13"];
        assert_eq!(days.map(|day| is_pass_valid_on(&pass, parse_date(day))), [true, false, false, true]);
    }

    #[test]
    fn earliest_expiring_pass_pays() {
        let passes = ["2027-10-31", "2027-09-15", "2027-09-14"].map(|ends_on| build_pass("2027-09-01", ends_on));
        assert_eq!(select_pass(&passes), Some(passes[1].id));
    }

    #[test]
    fn lower_id_breaks_tie() {
        let passes = [build_pass("2027-09-01", "2027-09-30"), build_pass("2027-09-01", "2027-09-30")];
        let expected = Some(passes[0].id.min(passes[1].id));
        assert_eq!(select_pass(&passes), expected);
        assert_eq!(select_pass(&[passes[1].clone(), passes[0].clone()]), expected);
    }

    #[test]
    fn used_up_closed_and_other_kind_passes_do_not_pay() {
        let pass = build_pass("2027-09-01", "2027-09-30");
        let passes = [
            pass::Model { balance: 0, ..pass.clone() },
            pass::Model { closed_on: Some(parse_date("2027-09-02")), ..pass.clone() },
            pass::Model { kind: Some(LessonKind::Private), ..pass },
        ];
        assert_eq!(select_pass(&passes), None);
    }

    fn build_pass_for(category_ids: &[CategoryId]) -> pass::Model {
        pass::Model { category_ids: category_ids.to_vec(), ..build_pass("2027-09-01", "2027-09-30") }
    }

    #[test]
    fn pass_with_a_list_covers_only_lessons_of_its_categories() {
        let (listed_id, other_id) = (CategoryId::generate(), CategoryId::generate());
        let lessons = [Some(listed_id), Some(other_id), None]
            .map(|category_id| lesson::Model { category_id, ..build_lesson("2027-09-15 19:00") });
        let list_covered = |pass| lessons.each_ref().map(|lesson| covers_lesson(&pass, lesson));
        assert_eq!(list_covered(build_pass_for(&[listed_id])), [true, false, false]);
        assert_eq!(list_covered(build_pass_for(&[])), [true, true, true]);
    }

    #[test]
    fn coverage_overlaps_unless_the_lists_are_disjoint() {
        let (id, other_id) = (CategoryId::generate(), CategoryId::generate());
        let overlaps = |ids: &[CategoryId]| has_overlapping_coverage(&build_pass_for(&[id]), &build_pass_for(ids));
        assert_eq!([overlaps(&[]), overlaps(&[id, other_id]), overlaps(&[other_id])], [true, true, false]);
    }

    #[test]
    fn unlimited_pass_pays_without_balance() {
        let pass = pass::Model { total: None, balance: 0, ..build_pass("2027-09-01", "2027-09-30") };
        assert!(is_usable_at(&pass, "2027-09-15 19:00"));
    }

    #[test]
    fn owner_can_select_expired_pass_but_not_used_up_or_other_kind() {
        let (expired, lesson) = (build_pass("2027-08-01", "2027-08-31"), build_lesson("2027-09-15 19:00"));
        let select = |pass: pass::Model| find_selected_pass(&[pass], expired.id, &lesson).map(drop);
        assert!(select(expired.clone()).is_ok());
        assert!(matches!(
            select(pass::Model { balance: 0, ..expired.clone() }),
            Err(Error::RuleViolation(PASS_USED_UP))
        ));
        let private = pass::Model { kind: Some(LessonKind::Private), ..expired.clone() };
        assert!(matches!(select(private), Err(Error::RuleViolation(WRONG_PASS_KIND))));
        assert!(matches!(select(build_pass("2027-09-01", "2027-09-30")), Err(Error::NotFound)));
    }
}
