//! Reads text delimited by commas, semicolons, tabs or pipes.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use csv_core::ReadFieldResult;

use super::{
    limits::MEGABYTE,
    table::{HEADER_SEARCH_ROWS, Row, Table, TableBuilder},
};
use crate::workflows::import::{cells::phones::is_phone, error::ImportErrorKind};

pub(super) fn read_table(bytes: &[u8]) -> Result<Table, ImportErrorKind> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, has_decoding_errors) = detector.guess(Some(b"kr"), Utf8Detection::Allow).decode(bytes);
    if has_decoding_errors || text.contains('\0') {
        return Err(ImportErrorKind::UnreadableFile);
    }

    // Choose the separator that yields the best header in the first rows.
    let score_separator = |separator: &u8| {
        let first_rows =
            RowReader::new(&text[..text.floor_char_boundary(MEGABYTE)], *separator).take(HEADER_SEARCH_ROWS);
        first_rows.map(|(row, _)| (row.count_headers(), row.cell_count())).max()
    };
    let separator = b"|;\t,".iter().copied().max_by_key(score_separator).unwrap_or(b',');

    let mut builder = TableBuilder::default();
    for (row, validation) in RowReader::new(&text, separator) {
        validation.and_then(|()| builder.push_row(row))?;
    }
    Ok(Table { has_guessed_encoding: !encoding.name().starts_with("UTF-"), ..builder.finish_table(None, &[])? })
}

/// Reads field by field, so that a line's empty cells take no memory.
struct RowReader<'a> {
    parser: csv_core::Reader,
    input: &'a [u8],
    offset: usize,
    separator: u8,
    row_number: usize,
}

impl<'a> RowReader<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        let parser = csv_core::ReaderBuilder::new().delimiter(separator).build();
        Self { parser, input: text.as_bytes(), offset: 0, separator, row_number: 0 }
    }

    fn read_row(&mut self) -> Option<(Row, Result<(), ImportErrorKind>)> {
        self.row_number += 1 + self.count_blank_lines();
        let (mut row, mut validation, mut column) = (Row::default(), Ok(()), 0);
        let (mut field, mut chunk) = (Vec::new(), [0; 256]);
        row.number = self.row_number;
        loop {
            let (result, read_count, written_count) = self.parser.read_field(&self.input[self.offset..], &mut chunk);
            self.offset += read_count;
            field.extend_from_slice(&chunk[..written_count]);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    if !field.is_empty() && validation.is_ok() {
                        validation = self.push_field(&mut row, column, &String::from_utf8_lossy(&field));
                    }
                    field.clear();
                    column += 1;
                    if record_end {
                        row.width = Some(column);
                        return Some((row, validation));
                    }
                }
            }
        }
    }

    fn push_field(&self, row: &mut Row, column: usize, field: &str) -> Result<(), ImportErrorKind> {
        // An unclosed quote includes the following lines in its field, up to the next quote.
        let is_member_row = |line: &str| {
            let separator = char::from(self.separator);
            line.contains(separator) && line.split(separator).any(is_phone)
        };
        if field.split(['\r', '\n']).skip(1).any(is_member_row) {
            return Err(ImportErrorKind::UnclosedQuote { row: row.number });
        }
        row.push_cell(column, field)
    }

    /// The parser skips blank lines, but a spreadsheet numbers them.
    fn count_blank_lines(&self) -> usize {
        let line_ends = (self.offset..self.input.len()).take_while(|index| b"\r\n".contains(&self.input[*index]));
        line_ends.filter(|index| !self.input[..=*index].ends_with(b"\r\n")).count()
    }
}

impl Iterator for RowReader<'_> {
    /// A non-empty row, and the error that prevents reading past it, if any.
    type Item = (Row, Result<(), ImportErrorKind>);

    fn next(&mut self) -> Option<Self::Item> {
        std::iter::from_fn(|| self.read_row()).find(|(row, validation)| row.cell_count() > 0 || validation.is_err())
    }
}
