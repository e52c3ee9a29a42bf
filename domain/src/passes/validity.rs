//! A pass's holds and last day, as pure functions of its terms and adjustments.

use chrono::Datelike;

use crate::prelude::*;

const MAX_HOLDS: usize = 50;

pub(crate) type Adjustment = pass_adjustment::Model;

/// Returns the pass's last valid day. `adjustments` is sorted by `position`.
pub(super) fn calculate_last_day(starts_on: NaiveDate, purchased_days: i32, adjustments: &[Adjustment]) -> NaiveDate {
    let mut valid_days = purchased_days;
    for (index, adjustment) in
        adjustments.iter().enumerate().filter(|(_, candidate)| !is_reversed(candidate, adjustments))
    {
        match (adjustment.kind, adjustment.ends_on) {
            (AdjustmentKind::Extension, _) => valid_days += adjustment.days,
            (AdjustmentKind::ReturnedUse, Some(through)) => {
                // Use the holds at that position, so that shortening one later does not turn its days into valid days.
                let holds = collect_holds(&adjustments[..index]).0;
                valid_days = valid_days.max(count_valid_days(DateRange { from: starts_on, through }, &holds));
            }
            _ => {}
        }
    }
    let holds = collect_holds(adjustments).0;
    holds.iter().fold(starts_on + TimeDelta::days((valid_days - 1).into()), |last_day, hold| {
        let held = DateRange { from: hold.from.max(starts_on), ..*hold };
        if held.from <= last_day { last_day + TimeDelta::days(held.day_count()) } else { last_day }
    })
}

/// Returns the holds that are not reversed, sorted by start date.
pub(super) fn collect_holds(adjustments: &[Adjustment]) -> pass::Holds {
    let mut holds: Vec<_> = adjustments
        .iter()
        .filter(|adjustment| adjustment.kind == AdjustmentKind::Hold && !is_reversed(adjustment, adjustments))
        .filter_map(|hold| get_held_dates(hold, adjustments))
        .collect();
    holds.sort_by_key(|hold| hold.from);
    pass::Holds(holds)
}

/// Returns the dates of `hold`, shortened if it was ended early.
pub(crate) fn get_held_dates(hold: &Adjustment, adjustments: &[Adjustment]) -> Option<DateRange> {
    find_linked(AdjustmentKind::HoldEnd, hold, adjustments).unwrap_or(hold).dates()
}

pub(crate) fn is_reversed(adjustment: &Adjustment, adjustments: &[Adjustment]) -> bool {
    find_linked(AdjustmentKind::Reversal, adjustment, adjustments).is_some()
}

fn find_linked<'a>(kind: AdjustmentKind, target: &Adjustment, adjustments: &'a [Adjustment]) -> Option<&'a Adjustment> {
    adjustments.iter().rfind(|linked| linked.kind == kind && linked.target_id == Some(target.id))
}

/// Counts the days of `dates` that are in none of `holds`, which must not overlap each other.
pub(super) fn count_valid_days(dates: DateRange, holds: &[DateRange]) -> i32 {
    let count_held = |hold: &DateRange| {
        count_days(DateRange { from: hold.from.max(dates.from), through: hold.through.min(dates.through) })
    };
    count_days(dates) - holds.iter().map(count_held).sum::<i32>()
}

pub(crate) fn count_days(dates: DateRange) -> i32 {
    (subtract_dates(dates.through, dates.from) + 1).max(0)
}

/// Returns `later - earlier` in days.
pub(crate) fn subtract_dates(later: NaiveDate, earlier: NaiveDate) -> i32 {
    later.num_days_from_ce() - earlier.num_days_from_ce()
}

/// Returns the holds of `pass` with `dates` added, sorted by start date.
pub(crate) fn build_holds_with(pass: &pass::Model, dates: DateRange) -> Result<pass::Holds, ValidationErrorKind> {
    let mut holds = pass.holds.0.clone();
    if dates.from < pass.starts_on {
        return Err(ValidationErrorKind::OutsidePass);
    }
    if holds.iter().any(|other| other.from <= dates.through && dates.from <= other.through) {
        return Err(ValidationErrorKind::OverlappingHolds);
    }
    if holds.len() >= MAX_HOLDS {
        return Err(ValidationErrorKind::TooMany { max: MAX_HOLDS });
    }
    holds.push(dates);
    holds.sort_by_key(|hold| hold.from);
    Ok(pass::Holds(holds))
}

pub(crate) fn is_reversible(kind: AdjustmentKind) -> bool {
    use AdjustmentKind::{Bonus, Extension, Hold, ReturnedUse};
    matches!(kind, Hold | Extension | Bonus | ReturnedUse)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_adjustment, build_pass, parse_date, parse_date_range};

    fn build_dated(kind: AdjustmentKind, from: &str, through: &str) -> Adjustment {
        build_adjustment(kind).with_dates(parse_date_range(from, through))
    }

    fn build_extension(days: i32) -> Adjustment {
        Adjustment { days, ..build_adjustment(AdjustmentKind::Extension) }
    }

    fn build_reversal(target: &Adjustment) -> Adjustment {
        Adjustment { target_id: Some(target.id), ..build_adjustment(AdjustmentKind::Reversal) }
    }

    /// The pass has 30 days from 2027-09-01.
    #[track_caller]
    fn assert_last_day(adjustments: &[Adjustment], expected: &str) {
        assert_eq!(calculate_last_day(parse_date("2027-09-01"), 30, adjustments), parse_date(expected));
    }

    #[test]
    fn purchased_days_include_first_and_last_day() {
        assert_last_day(&[], "2027-09-30");
    }

    #[test]
    fn extension_adds_days_until_reversed() {
        let extension = build_extension(7);
        let reversal = build_reversal(&extension);
        assert_last_day(std::slice::from_ref(&extension), "2027-10-07");
        assert_last_day(&[extension, reversal], "2027-09-30");
    }

    #[test]
    fn hold_extends_pass_only_if_it_starts_by_last_day() {
        assert_last_day(&[build_dated(AdjustmentKind::Hold, "2027-09-30", "2027-10-04")], "2027-10-05");
        assert_last_day(&[build_dated(AdjustmentKind::Hold, "2027-10-01", "2027-10-04")], "2027-09-30");
    }

    #[test]
    fn holds_apply_in_date_order() {
        let later = build_dated(AdjustmentKind::Hold, "2027-10-02", "2027-10-03");
        assert_last_day(&[later, build_dated(AdjustmentKind::Hold, "2027-09-10", "2027-09-14")], "2027-10-07");
    }

    #[test]
    fn hold_ended_early_adds_only_held_days() {
        let hold = build_dated(AdjustmentKind::Hold, "2027-09-10", "2027-09-19");
        let hold_end =
            Adjustment { target_id: Some(hold.id), ..build_dated(AdjustmentKind::HoldEnd, "2027-09-10", "2027-09-12") };
        assert_last_day(&[hold, hold_end], "2027-10-03");
    }

    #[test]
    fn guarantee_outlasts_reversal_of_extension() {
        let (extension, guarantee) =
            (build_extension(10), build_dated(AdjustmentKind::ReturnedUse, "2027-09-29", "2027-10-05"));
        let reversal = build_reversal(&extension);
        assert_last_day(&[extension.clone(), guarantee.clone()], "2027-10-10");
        assert_last_day(&[extension, guarantee, reversal], "2027-10-05");
    }

    #[test]
    fn new_hold_may_adjoin_but_not_overlap_another() {
        let holds = pass::Holds(vec![parse_date_range("2027-09-10", "2027-09-14")]);
        let pass = pass::Model { holds, ..build_pass("2027-09-01", "2027-09-30") };
        let find_error = |from, through| build_holds_with(&pass, parse_date_range(from, through)).err();
        assert_eq!(find_error("2027-09-01", "2027-09-09"), None);
        assert_eq!(find_error("2027-09-15", "2027-09-16"), None);
        assert_eq!(find_error("2027-09-01", "2027-09-10"), Some(ValidationErrorKind::OverlappingHolds));
        assert_eq!(find_error("2027-09-14", "2027-09-16"), Some(ValidationErrorKind::OverlappingHolds));
        assert_eq!(find_error("2027-08-31", "2027-09-02"), Some(ValidationErrorKind::OutsidePass));
    }
}
