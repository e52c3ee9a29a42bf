//! Parses one row, with the same validation as a manually entered member or pass.

use super::{
    columns::{Column, Layout},
    pass_line::{PassLine, read_active_pass},
};
use crate::{
    prelude::*,
    workflows::import::{
        cells::{
            dates::DateContext,
            fields::Field,
            names::{has_mixed_scripts, join_name},
            phones::{is_phone, parse_phone},
            text::{collapse_whitespace, is_placeholder},
        },
        error::{ImportErrorKind, RowAddress},
        reading::table::Row,
    },
};

const SUMMARY_LABELS: [&str; 6] = ["합계", "총계", "소계", "총합", "total", "sum"];

pub(crate) struct Line {
    pub address: RowAddress,
    pub name: String,
    pub phone: Option<Phone>,
    pub memo: Option<String>,
    pub is_active: bool,
    /// In binjari's own export, distinguishes members who have the same name and no phone number.
    pub member_id: Option<String>,
    pub pass: Option<PassLine>,
    /// True if the row's pass was refunded, transferred or ended, and is skipped.
    pub has_ended_pass: bool,
    /// True if an earlier, rejected row has `phone` with a different name.
    pub has_phone_conflict: bool,
}

/// Returns false for a row of totals, and for one that has only the results of formulas filled down past the list.
pub(super) fn is_member_row<'a>(layout: &Layout<'a>, row: &'a Row) -> bool {
    let is_summary = row
        .cells()
        .next()
        .is_some_and(|(_, first)| SUMMARY_LABELS.contains(&first.replace(' ', "").to_lowercase().as_str()));
    let has_content = |column: &Column| {
        let is_derived = matches!(column.field(), None | Some(Field::PassStatus | Field::Kind | Field::Status));
        !is_derived && row.cell(column.index).is_some_and(|cell| !is_placeholder(cell))
    };
    match is_summary {
        true => layout.is_own_export(row) || layout.get_cells(row, Field::Phone).any(|(_, cell)| is_phone(cell)),
        false => layout.columns.iter().any(has_content),
    }
}

pub(super) fn read_line<'a>(
    address: &RowAddress,
    layout: &Layout<'a>,
    row: &'a Row,
    date_context: DateContext,
) -> Result<Line> {
    let cell = |field| layout.get_cell(row, field);
    // An unquoted separator, as in 400,000, has shifted the later cells into the wrong columns.
    let header_width = layout.section.header.iter().filter_map(|header| header.width).max();
    if header_width.or(layout.section.rows[0].width).is_some_and(|width| width < row.column_count()) {
        return Err(ImportErrorKind::ExtraCells.at("row"));
    }

    let memos: Vec<_> = layout.get_cells(row, Field::Memo).map(|(_, memo)| memo).collect();
    let mut line = Line {
        address: address.clone(),
        name: read_name(layout, row)?,
        phone: read_phone(layout, row)?,
        memo: validation::parse_memo(Some(&memos.join("\n").replace("\r\n", "\n").replace('\r', "\n")))?,
        is_active: !cell(Field::Status)
            .is_some_and(|status| ["비활성", "inactive"].contains(&status.to_lowercase().as_str())),
        member_id: validation::parse_optional_name("member_id", cell(Field::MemberId))?,
        pass: None,
        has_ended_pass: false,
        has_phone_conflict: false,
    };
    // A registration date or a formula's 0 alone does not describe a pass.
    let describes_pass = |field: Field| {
        field.is_pass_field() && field != Field::StartsOn && cell(field).is_some_and(|cell| !is_placeholder(cell))
    };
    if Field::all().into_iter().any(describes_pass) {
        line.pass = read_active_pass(layout, row, date_context)?;
        line.has_ended_pass = line.pass.is_none();
    }
    // A row with only a name is indistinguishable from a footnote under the list.
    if line.phone.is_none() && line.pass.is_none() && line.member_id.is_none() {
        return Err(ImportErrorKind::NameAlone.at("phone"));
    }
    Ok(line)
}

pub(super) fn read_name<'a>(layout: &Layout<'a>, row: &'a Row) -> Result<String> {
    let parts = layout
        .get_cells(row, Field::Name)
        .map(|(column, cell)| (column.header.and_then(|header| header.name_part), cell));
    let name = collapse_whitespace(&join_name(&parts.collect::<Vec<_>>()));
    if layout.section.table.has_guessed_encoding && has_mixed_scripts(&name) {
        return Err(ImportErrorKind::MixedScripts.at("name"));
    }
    validation::parse_name("name", &name)
}

/// Reads the best-ranked phone column that is filled in this row.
pub(super) fn read_phone<'a>(layout: &Layout<'a>, row: &'a Row) -> Result<Option<Phone>> {
    let get_rank = |column: &Column| column.header.map(|header| header.rank);
    let best_rank = layout.get_cells(row, Field::Phone).map(|(column, _)| get_rank(column)).min();
    let best = layout.get_cells(row, Field::Phone).filter(|(column, _)| Some(get_rank(column)) == best_rank);
    let mut results: Vec<_> = best.map(|(_, cell)| parse_phone(cell)).collect();
    // One of the columns may hold a landline number, so parse errors are ignored if another is valid.
    let phones: Vec<_> = results.iter().flatten().collect();
    match phones.first() {
        Some(first) if phones.iter().all(|phone| phone == first) => Ok(Some((*first).clone())),
        Some(_) => Err(ImportErrorKind::TwoColumns.at("phone")),
        None => results.pop().transpose(),
    }
}
