//! A sheet as rows of text, whatever the format of its file.

use calamine::{DataRef, Dimensions};
use chrono::Datelike;

use super::limits::{MAX_CELL_BYTES, MAX_COLUMNS, MAX_ROWS, MAX_TABLE_BYTES, check_size};
use crate::workflows::import::{cells::headers::recognise_header, error::ImportErrorKind};

/// The number of rows searched for the first header, which may follow titles and notes.
pub(crate) const HEADER_SEARCH_ROWS: usize = 30;
/// Excel's own limit. Each row error repeats the sheet name.
const MAX_SHEET_NAME_CHARS: usize = 31;

#[derive(Default)]
pub(crate) struct Table {
    /// The sheet's name, in a workbook.
    pub name: Option<String>,
    /// The rows that are not empty, in order.
    pub rows: Vec<Row>,
    /// True for text in an encoding other than Unicode, which may have been guessed wrongly.
    pub has_guessed_encoding: bool,
}

#[derive(Default)]
pub(crate) struct Row {
    pub number: usize,
    /// The number of cells in its line, if the file is delimited text.
    pub width: Option<usize>,
    /// The non-empty cells, concatenated.
    text: String,
    /// The column of each non-empty cell, ascending, and its end offset in `text`.
    cell_ends: Vec<(u8, u32)>,
    /// Each column that is merged with a row above, and that row's index in the table.
    merge_sources: Vec<(u8, u32)>,
}

impl Table {
    /// Returns the value of the merged range that covers `column` of `row`, if the range starts in a row above.
    pub fn get_merged_cell(&self, row: &Row, column: usize) -> Option<&str> {
        let (_, source) = row.merge_sources.iter().find(|(merged, _)| usize::from(*merged) == column)?;
        self.rows[*source as usize].cell(column)
    }
}

impl Row {
    pub fn cell(&self, column: usize) -> Option<&str> {
        let index = self.cell_ends.binary_search_by_key(&column, |(column, _)| usize::from(*column)).ok()?;
        Some(self.get_text(index))
    }

    /// The non-empty cells, each with its column.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cell_ends.iter().enumerate().map(|(index, (column, _))| (usize::from(*column), self.get_text(index)))
    }

    pub fn cell_count(&self) -> usize {
        self.cell_ends.len()
    }

    /// Counts the cells that are a known column label.
    pub fn count_headers(&self) -> usize {
        self.cells().filter(|(_, cell)| recognise_header(cell).is_some()).count()
    }

    /// One more than the column of the last non-empty cell.
    pub fn column_count(&self) -> usize {
        self.cell_ends.last().map_or(0, |(column, _)| usize::from(*column) + 1)
    }

    /// Appends a cell to the right of the others. A blank one is skipped.
    pub fn push_cell(&mut self, column: usize, text: &str) -> Result<(), ImportErrorKind> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(());
        }
        if column >= MAX_COLUMNS {
            return Err(ImportErrorKind::TooManyColumns { max: MAX_COLUMNS });
        }
        if column < self.column_count() {
            return Err(ImportErrorKind::UnreadableFile);
        }
        self.text.push_str(&text[..text.floor_char_boundary(MAX_CELL_BYTES)]);
        self.text.extend((text.len() > MAX_CELL_BYTES).then_some('…'));
        self.cell_ends.push((column as u8, self.text.len() as u32));
        Ok(())
    }

    fn get_text(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |previous| self.cell_ends[previous].1);
        &self.text[start as usize..self.cell_ends[index].1 as usize]
    }
}

/// Builds a file's tables one after another, and counts them against the limits of the whole file.
#[derive(Default)]
pub(super) struct TableBuilder {
    rows: Vec<Row>,
    current_row: Row,
    row_count: usize,
    byte_count: usize,
}

impl TableBuilder {
    pub fn push_row(&mut self, mut row: Row) -> Result<(), ImportErrorKind> {
        if row.cell_count() == 0 {
            return Ok(());
        }
        self.row_count += 1;
        if self.row_count > MAX_ROWS {
            return Err(ImportErrorKind::TooManyRows { max: MAX_ROWS });
        }
        self.byte_count += row.text.len() + size_of_val(row.cell_ends.as_slice());
        check_size(self.byte_count, MAX_TABLE_BYTES)?;
        // A clone has exact capacity; mimalloc does not release the memory that `shrink_to_fit` frees.
        (row.text, row.cell_ends) = (row.text.as_str().into(), row.cell_ends.as_slice().into());
        self.rows.push(row);
        Ok(())
    }

    /// Adds a workbook cell. `row_index` and `column` are zero-based, and cells arrive in row-major order.
    pub fn push_cell(&mut self, row_index: usize, column: usize, value: &DataRef) -> Result<(), ImportErrorKind> {
        if self.current_row.number != row_index + 1 {
            let finished = std::mem::replace(&mut self.current_row, Row { number: row_index + 1, ..Row::default() });
            self.push_row(finished)?;
        }
        match value {
            DataRef::Empty => Ok(()),
            DataRef::String(text) => self.current_row.push_cell(column, text),
            DataRef::SharedString(text) => self.current_row.push_cell(column, text),
            DataRef::DateTime(serial) => {
                // A date formula over empty cells gives a day near the epoch, which is treated as the number 0.
                let day = serial.as_datetime().map(|date_time| date_time.date()).filter(|day| day.year() > 1905);
                self.current_row.push_cell(column, &day.map_or("0".into(), |day| day.to_string()))
            }
            other => self.current_row.push_cell(column, &calamine::Data::from(other.clone()).to_string()),
        }
    }

    /// Ends the current table. `merged_ranges` are zero-based.
    pub fn finish_table(&mut self, name: Option<&str>, merged_ranges: &[Dimensions]) -> Result<Table, ImportErrorKind> {
        let last_row = std::mem::take(&mut self.current_row);
        self.push_row(last_row)?;
        let mut rows = std::mem::take(&mut self.rows);
        for Dimensions { start: (first_row, column), end: (last_row, _) } in merged_ranges {
            let Ok(source) = rows.binary_search_by_key(&(*first_row as usize + 1), |row| row.number) else { continue };
            if rows[source].cell(*column as usize).is_none() {
                continue;
            }
            for row in rows[source + 1..].iter_mut().take_while(|row| row.number <= *last_row as usize + 1) {
                // Twice the size, for the vector's spare capacity.
                self.byte_count += 2 * size_of::<(u8, u32)>();
                check_size(self.byte_count, MAX_TABLE_BYTES)?;
                row.merge_sources.push((*column as u8, source as u32));
            }
        }
        let name = name.map(|name| name.chars().take(MAX_SHEET_NAME_CHARS).collect());
        Ok(Table { name, rows, ..Table::default() })
    }
}
