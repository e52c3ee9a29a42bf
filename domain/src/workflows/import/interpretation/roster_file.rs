//! Turns a file into validated lines, without the database.

use std::sync::Arc;

use super::{
    collector::LineCollector,
    columns::{ColumnView, Layout, parse_choices},
    lines::Line,
    sections::split_sections,
    sheets::{SheetAction, SheetView, choose_sheets, is_staff_list},
};
use crate::{
    kernel::Calendar,
    prelude::*,
    workflows::import::{
        cells::dates::{DateContext, DateOrder},
        error::{ImportErrorKind, RowAddress, RowError},
        reading::{file::read_tables, workbook::SheetScope},
    },
};

/// The owner's overrides for a file that cannot be interpreted automatically.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct ImportOptions {
    /// The field of each column, in order and comma-separated. An empty entry ignores the column, and `auto` detects
    /// the field from its header: `name,,auto`.
    pub columns: Option<String>,
    /// The one sheet of a workbook to read.
    pub sheet: Option<String>,
    pub date_order: Option<DateOrder>,
}

/// A parsed and validated roster file.
#[derive(Serialize)]
pub struct RosterFile {
    /// The columns of the first table that is read.
    pub columns: Vec<ColumnView>,
    pub sheets: Vec<SheetView>,
    /// The error that prevents every row from being read until the owner maps the columns.
    #[serde(skip)]
    pub unmatched: Option<ValidationErrorKind>,
    #[serde(skip)]
    pub(crate) lines: Vec<Line>,
    #[serde(skip)]
    pub(crate) errors: Vec<RowError>,
}

/// Parsing can take seconds, so call this on a blocking thread.
pub fn parse_roster_file(
    bytes: Vec<u8>,
    options: &ImportOptions,
    calendar: Calendar,
    today: NaiveDate,
) -> Result<RosterFile> {
    let tables = read_tables(&bytes, SheetScope::Visible)?;
    drop(bytes);
    let choices = options.columns.as_deref().map(parse_choices).transpose()?;
    let sheets: Vec<_> = tables.iter().map(split_sections).collect();
    let sheet_actions = match &options.sheet {
        None => choose_sheets(&sheets),
        sheet_name => tables
            .iter()
            .map(|table| if table.name == *sheet_name { SheetAction::Read } else { SheetAction::Ignored })
            .collect(),
    };
    let Some(first_index) = sheet_actions.iter().position(|action| *action == SheetAction::Read) else {
        return Err(if options.sheet.is_some() {
            ValidationErrorKind::Unknown.at("sheet")
        } else {
            ImportErrorKind::NoHeader.at("file")
        });
    };
    // The owner's column mapping is for the first table, and applies to every other table with the same labels.
    let first_section = &sheets[first_index][0];
    let (first_layout, first_labels) = (Layout::new(first_section, choices.as_deref()), first_section.list_labels());

    let (mut collector, date_context) =
        (LineCollector::default(), DateContext { order: options.date_order, today, calendar });
    for (sections, action) in sheets.iter().zip(&sheet_actions).filter(|_| first_layout.error.is_none()) {
        let sheet: Option<Arc<str>> = sections[0].table.name.as_deref().filter(|_| tables.len() > 1).map(Arc::from);
        let address = |row| RowAddress { sheet: sheet.clone(), row };
        if *action == SheetAction::Reported {
            collector.add_error(address(sections[0].first_row_number()), "sheet", ImportErrorKind::SheetNotRead);
        }
        for (index, section) in sections.iter().enumerate().filter(|_| *action == SheetAction::Read) {
            let layout = Layout::new(section, choices.as_deref().filter(|_| section.list_labels() == first_labels));
            match layout.error {
                _ if index > 0 && is_staff_list(&layout) => {}
                Some(kind) => collector.add_error(address(section.first_row_number()), "row", kind),
                None => section
                    .rows
                    .iter()
                    .try_for_each(|row| collector.add_row(address(row.number), &layout, row, date_context))?,
            }
        }
    }

    let (lines, errors) = collector.finish()?;
    let views = tables.iter().zip(sheet_actions).filter_map(|(table, action)| {
        Some(SheetView { name: table.name.clone()?, is_read: action == SheetAction::Read })
    });
    Ok(RosterFile {
        columns: first_layout.list_views(&Layout::new(first_section, None)),
        sheets: views.collect(),
        unmatched: first_layout.error.map(Into::into),
        lines,
        errors,
    })
}
