//! Reads a pass's total, used and remaining counts, and checks that they agree.

use super::columns::Layout;
use crate::{
    passes::MAX_USES,
    prelude::*,
    workflows::import::{
        cells::{fields::Field, numbers::parse_number, terms::is_unlimited_name, text::is_unlimited_marker},
        error::ImportErrorKind,
        reading::table::Row,
    },
};

/// A pass's counts. `total` is `None` if the row does not give it.
pub(super) struct Counts {
    pub total: Option<i32>,
    pub used: Option<i32>,
    pub remaining: i32,
}

/// Returns `None` for an unlimited pass.
pub(super) fn read_counts<'a>(layout: &Layout<'a>, row: &'a Row) -> Result<Option<Counts>> {
    let cell = |field| layout.get_cell(row, field);
    // "Balance" often means money. It is read as uses only if the row has a total and the value has no decimals.
    if let Some((column, balance)) = layout.get_cells(row, Field::Remaining).next()
        && !(column.is_unambiguous() || column.is_manual || is_unlimited_marker(balance))
        && (cell(Field::Total).is_none() || balance.contains('.'))
    {
        return Err(ImportErrorKind::AmbiguousCount.at("remaining"));
    }
    if is_unlimited(cell(Field::Pass), [cell(Field::Total), cell(Field::Remaining)])? {
        return Ok(None);
    }
    let count = |name, field| {
        let number = cell(field).map(|cell| parse_number(name, cell)).transpose()?;
        number
            .map(|number| validation::check_range(name, number, 0..=MAX_USES.into()).map(|number| number as i32))
            .transpose()
    };
    let (total, used) = (count("total", Field::Total)?, count("used", Field::Used)?);
    let remaining = match (count("remaining", Field::Remaining)?, total.zip(used)) {
        (Some(remaining), Some((total, used))) if remaining != total - used => {
            return Err(ImportErrorKind::CountsDisagree.at("remaining"));
        }
        (Some(remaining), _) => remaining,
        (None, Some((total, used))) => total - validation::check_range("used", used, 0..=total)?,
        (None, None) => return Err(ValidationErrorKind::Required.at("remaining")),
    };
    // The two columns may be swapped. In binjari's own export, it is the result of a count correction.
    if total.is_some_and(|total| total < remaining) && cell(Field::PassId).is_none() {
        return Err(ImportErrorKind::MoreThanTotal.at("remaining"));
    }
    Ok(Some(Counts { total, used, remaining }))
}

fn is_unlimited(name: Option<&str>, counts: [Option<&str>; 2]) -> Result<bool> {
    let is_counted = counts.into_iter().flatten().any(|count| !is_unlimited_marker(count) && count != "0");
    match (counts.into_iter().flatten().any(is_unlimited_marker), is_counted) {
        (true, true) => Err(ValidationErrorKind::UnlimitedWithTotal.at("total")),
        (true, false) => Ok(true),
        // Some programs write 0 for the counts of an unlimited pass.
        (false, _) => Ok(!is_counted && name.is_some_and(is_unlimited_name)),
    }
}
