//! Writes rows to a temporary file, so that an export of any length takes little memory.

use std::{
    fs::File,
    io::{Seek, Write},
};

use anyhow::Result;
use binjari_domain::{
    Error,
    queries::export::{Cell, needs_csv_escape},
};
use poem_openapi::Enum;
use rust_xlsxwriter::{Format as Style, Workbook};
use serde::Deserialize;

/// Excel reads a CSV file as UTF-8 only if it starts with this.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

const ROWS_PER_SHEET: u32 = 1_048_576;
const COLUMN_WIDTH: u8 = 18;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case", rename = "FileFormat")]
pub(crate) enum Format {
    #[default]
    Xlsx,
    Csv,
}

pub(crate) enum Spreadsheet {
    Csv(Box<csv::Writer<File>>),
    Xlsx { workbook: Box<Workbook>, headers: Vec<String>, rows: u32 },
}

impl Format {
    pub(crate) fn extension_and_type(self) -> (&'static str, &'static str) {
        match self {
            Self::Xlsx => ("xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
            Self::Csv => ("csv", "text/csv; charset=utf-8"),
        }
    }
}

impl Spreadsheet {
    pub fn new(format: Format, headers: Vec<String>) -> Result<Self> {
        if format == Format::Xlsx {
            let mut workbook = Box::new(Workbook::new());
            add_sheet(&mut workbook, &headers)?;
            return Ok(Self::Xlsx { workbook, headers, rows: 1 });
        }
        let mut file = tempfile::tempfile()?;
        file.write_all(BYTE_ORDER_MARK.as_bytes())?;
        let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(file);
        writer.write_record(headers)?;
        Ok(Self::Csv(Box::new(writer)))
    }

    pub fn write_row(&mut self, row: Vec<Cell>) -> Result<()> {
        let (workbook, headers, rows) = match self {
            Self::Csv(writer) => return Ok(writer.write_record(row.into_iter().map(format_csv_cell))?),
            Self::Xlsx { workbook, headers, rows } => (workbook, headers, rows),
        };
        if *rows == ROWS_PER_SHEET {
            add_sheet(workbook, headers)?;
            *rows = 1;
        }
        let last_index = workbook.worksheets().len() - 1;
        let sheet = workbook.worksheet_from_index(last_index)?;
        let date_style = |pattern| Style::new().set_num_format(pattern);
        for (column, cell) in (0..).zip(row) {
            match cell {
                Cell::Empty => continue,
                // Stored as a string, so that it is never a formula.
                Cell::Text(text) | Cell::Word(text) => sheet.write_string(*rows, column, text),
                Cell::Number(number) => sheet.write_number(*rows, column, number as f64),
                Cell::Day(day) => sheet.write_datetime_with_format(*rows, column, day, &date_style("yyyy-mm-dd")),
                Cell::Time(time) => {
                    sheet.write_datetime_with_format(*rows, column, time, &date_style("yyyy-mm-dd hh:mm"))
                }
            }?;
        }
        *rows += 1;
        Ok(())
    }

    /// Returns the complete file, rewound to its start.
    pub fn finish(self) -> Result<File> {
        let mut file = match self {
            Self::Csv(writer) => writer.into_inner().map_err(csv::IntoInnerError::into_error)?,
            Self::Xlsx { mut workbook, .. } => {
                let mut file = tempfile::tempfile()?;
                workbook.save_to_writer(&mut file)?;
                file
            }
        };
        file.rewind()?;
        Ok(file)
    }
}

fn add_sheet(workbook: &mut Workbook, headers: &[String]) -> Result<()> {
    let sheet = workbook.add_worksheet_with_constant_memory()?.set_freeze_panes(1, 0)?;
    for (column, header) in (0..).zip(headers) {
        sheet.set_column_width(column, COLUMN_WIDTH)?.write_string_with_format(
            0,
            column,
            header,
            &Style::new().set_bold(),
        )?;
    }
    Ok(())
}

fn format_csv_cell(cell: Cell) -> String {
    match cell {
        Cell::Empty => String::new(),
        Cell::Text(text) if needs_csv_escape(&text) => format!("'{text}"),
        Cell::Text(text) | Cell::Word(text) => text,
        Cell::Number(number) => number.to_string(),
        Cell::Day(day) => day.to_string(),
        Cell::Time(time) => time.format("%F %H:%M").to_string(),
    }
}

/// Runs `task` on the blocking pool, so that it does not block other requests on the async runtime.
pub(crate) async fn run_blocking<T: Send + 'static>(
    task: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T, Error> {
    let result = tokio::task::spawn_blocking(task).await.map_err(anyhow::Error::from).flatten();
    result.map_err(|error| Error::Internal(format!("{error:#}")))
}
