//! Parses the pass that a row describes.

use uuid::Uuid;

use super::{
    columns::{Column, Layout},
    counts::read_counts,
};
use crate::{
    passes::{NewPass, build_holds_with},
    prelude::*,
    workflows::import::{
        cells::{
            dates::{DateContext, parse_date},
            fields::Field,
            headers::Caveat,
            numbers::{is_negative_value, parse_number, parse_price},
            terms::{Heading, PassStatus, parse_kind, parse_status, parse_unambiguous_status},
            text::collapse_whitespace,
        },
        error::ImportErrorKind,
        reading::table::Row,
    },
};

const DEFAULT_PASS_NAME: &str = "회원권";
const TILDES: [char; 2] = ['~', '～'];

#[derive(Debug)]
pub(crate) struct PassLine {
    pub terms: NewPass,
    pub remaining: i32,
    /// `terms.ends_on` already includes the extension for these holds.
    holds: Vec<DateRange>,
    /// Whether the file has the start date and the total, or defaults were used.
    pub has_start: bool,
    pub has_total: bool,
    /// False if the date is a registration or purchase date, which may differ from the pass's first day.
    pub is_start_certain: bool,
    /// In binjari's own export, distinguishes passes with identical terms.
    pub id: Option<String>,
}

impl PassLine {
    /// Validates the row's pass and returns its model, with no ledger entries.
    pub fn to_model(&self, studio_id: StudioId, member_id: PersonId) -> Result<pass::Model> {
        let mut pass = self.terms.to_model(studio_id, member_id)?;
        pass.is_total_known = self.has_total;
        pass.is_renewable = self.has_total && self.is_start_certain;
        for hold in &self.holds {
            pass.holds = build_holds_with(&pass, *hold).map_err(|kind| kind.at("holds"))?;
            pass.days -= hold.day_count() as i32;
        }
        if pass.days > 0 { Ok(pass) } else { Err(ValidationErrorKind::OutsidePass.at("holds")) }
    }
}

/// Returns `None` if the pass's status makes it unusable, even though its counts and dates may be valid.
pub(super) fn read_active_pass<'a>(
    layout: &Layout<'a>,
    row: &'a Row,
    date_context: DateContext,
) -> Result<Option<PassLine>> {
    let statuses = read_statuses(layout, row)?;
    if statuses.contains(&PassStatus::Ended) {
        return Ok(None);
    }
    if statuses.contains(&PassStatus::Paused) && layout.get_cell(row, Field::Holds).is_none() {
        return Err(ImportErrorKind::PassPaused.at("pass_status"));
    }
    if statuses.contains(&PassStatus::Unpaid) {
        return Err(ImportErrorKind::SplitPayment.at("price"));
    }
    check_columns(layout, row)?;
    let pass = read_pass(layout, row, date_context)?;
    let is_usable = date_context.today <= pass.terms.ends_on && (pass.terms.unlimited || pass.remaining > 0);
    Ok((!is_usable || !statuses.contains(&PassStatus::Expired)).then_some(pass))
}

/// Returns the pass statuses found in the row's status columns, its other cells and its headings.
pub(super) fn read_statuses<'a>(layout: &Layout<'a>, row: &'a Row) -> Result<Vec<PassStatus>> {
    let mut statuses = Vec::new();
    let is_own_export = layout.is_own_export(row);
    for column in &layout.columns {
        let Some(cell) = layout.get_value(row, column) else { continue };
        match column.field() {
            Some(Field::PassStatus) => match parse_status(cell) {
                None if column.is_unambiguous() => return Err(ImportErrorKind::UnknownTerm.at("pass_status")),
                status => statuses.extend(status),
            },
            _ if is_own_export => {}
            // 그룹 20회 (환불)
            Some(Field::Pass) => statuses.extend(cell.split(['(', '[', ']']).filter_map(parse_unambiguous_status)),
            None | Some(Field::Memo) if !column.is_manual => statuses.extend(parse_unambiguous_status(cell)),
            _ => {}
        }
    }
    statuses.extend(layout.headings.iter().filter_map(|heading| match heading {
        Heading::Status(status) => Some(*status),
        _ => None,
    }));
    Ok(statuses)
}

/// Rejects a pass whose value depends on an unread column, or on a cell that is merged with another row.
fn check_columns<'a>(layout: &Layout<'a>, row: &'a Row) -> Result<()> {
    for column in &layout.columns {
        let Some(cell) = layout.get_value(row, column) else { continue };
        let is_merged = row.cell(column.index).is_none();
        let unread_column_error = || Err(ImportErrorKind::UnreadColumn { column: column.index + 1 }.at("row"));
        match (column.field(), column.caveat) {
            (Some(Field::Remaining), _) if is_merged => return Err(ImportErrorKind::MergedCell.at("remaining")),
            (Some(Field::Price), _) if is_merged => return Err(ImportErrorKind::MergedCell.at("price")),
            (_, None | Some(Caveat::Payment)) => {}
            _ if is_negative_value(cell) => {}
            (_, Some(Caveat::Sharing)) => return Err(ImportErrorKind::SharedPass.at("pass")),
            (_, Some(Caveat::Count)) if !cell.contains(|character: char| character.is_ascii_digit()) => {}
            (_, Some(Caveat::Event | Caveat::Count)) => return unread_column_error(),
        }
    }
    Ok(())
}

fn read_pass<'a>(layout: &Layout<'a>, row: &'a Row, date_context: DateContext) -> Result<PassLine> {
    let cell = |field| layout.get_cell(row, field);
    let counts = read_counts(layout, row)?;

    let last_day = cell(Field::EndsOn).ok_or(ValidationErrorKind::Required.at("ends_on"))?;
    let period = last_day.split_once(TILDES).or(last_day.split_once(" - "));
    let first_day = period.map(|(first, _)| first).filter(|first| !first.is_empty());
    let starts_on =
        first_day.or(cell(Field::StartsOn)).map(|cell| parse_date("starts_on", cell, date_context)).transpose()?;
    let ends_on = parse_date("ends_on", period.map_or(last_day, |(_, last)| last), date_context)?;
    let is_start_certain =
        first_day.is_some() || layout.get_cells(row, Field::StartsOn).any(|(column, _)| column.is_unambiguous());
    // `NewPass::to_model` validates the range.
    let limit = |name, field| {
        cell(field)
            .map(|cell| parse_number(name, cell).map(|max_count| max_count.try_into().unwrap_or(i32::MAX)))
            .transpose()
    };
    let terms = NewPass {
        name: validation::parse_optional_name("pass", cell(Field::Pass).map(collapse_whitespace).as_deref())?
            .unwrap_or_else(|| DEFAULT_PASS_NAME.into()),
        total: counts
            .as_ref()
            .map(|counts| counts.total.unwrap_or((counts.remaining + counts.used.unwrap_or(0)).max(1))),
        unlimited: counts.is_none(),
        kind: read_kind(layout, row)?,
        category_ids: Vec::new(),
        starts_on: starts_on.unwrap_or(date_context.today.min(ends_on)),
        ends_on,
        price: cell(Field::Price).map(|cell| parse_price(cell, layout.price_unit)).transpose()?,
        per_day: limit("per_day", Field::PerDay)?,
        per_week: limit("per_week", Field::PerWeek)?,
    };
    let holds = cell(Field::Holds).into_iter().flat_map(|cell| cell.split(','));
    let line = PassLine {
        terms,
        remaining: counts.as_ref().map_or(0, |counts| counts.remaining),
        holds: holds.map(|cell| parse_hold(cell, date_context)).collect::<Result<_>>()?,
        has_start: starts_on.is_some(),
        has_total: counts.is_none_or(|counts| counts.total.is_some()),
        is_start_certain,
        id: validation::parse_optional_name("pass_id", cell(Field::PassId))?,
    };
    line.to_model(StudioId(Uuid::nil()), PersonId(Uuid::nil()))?;
    Ok(line)
}

/// Uses the kind columns, then a column such as 수강권종류 that also names the pass, then the headings.
fn read_kind<'a>(layout: &Layout<'a>, row: &'a Row) -> Result<Option<LessonKind>> {
    let mut kinds = Vec::new();
    for (_, cell) in layout.get_cells(row, Field::Kind) {
        // 수강권종류 may only repeat the pass's name.
        let is_name = Some(cell) == layout.get_cell(row, Field::Pass);
        kinds.extend(parse_kind(cell).or(is_name.then_some(None)).ok_or(ImportErrorKind::UnknownTerm.at("kind"))?);
    }
    if kinds.iter().any(|kind| *kind != kinds[0]) {
        return Err(ImportErrorKind::TwoColumns.at("kind"));
    }
    let is_bare_kind = |(column, cell): &(&Column, &str)| !column.is_unambiguous() && !cell.contains('회');
    let kind_from_name = layout.get_cells(row, Field::Pass).find(is_bare_kind).and_then(|(_, cell)| parse_kind(cell)?);
    let kind_from_heading = layout.headings.iter().find_map(|heading| match heading {
        Heading::Kind(kind) if !layout.has_field(Field::Kind) => Some(*kind),
        _ => None,
    });
    Ok(kinds.pop().or(kind_from_name).or(kind_from_heading))
}

/// Parses a date range such as `2027-01-04 ~ 2027-01-17`.
fn parse_hold(cell: &str, date_context: DateContext) -> Result<DateRange> {
    let (from, through) = cell.split_once(TILDES).ok_or(ValidationErrorKind::Malformed.at("holds"))?;
    let (from, through) =
        (parse_date("holds", from.trim(), date_context)?, parse_date("holds", through.trim(), date_context)?);
    validation::parse_date_range(from, through).map_err(|error| match error {
        Error::Validation(invalid) => invalid.kind.at("holds"),
        other => other,
    })
}
