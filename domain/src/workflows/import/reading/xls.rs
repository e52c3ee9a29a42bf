//! An Excel 97-2003 workbook. calamine loads it whole, copies a shared string into every cell that shows it, and
//! expands every formula to text. So the formulas are removed and the rest is measured first.

use std::io::{Cursor, Read, Write};

use calamine::{Data, DataRef, Reader, Xls, XlsOptions};
use cfb::CompoundFile;

use super::{
    limits::MAX_FILE_BYTES,
    table::{Table, TableBuilder},
    workbook::{SheetScope, to_unreadable_error},
    xls_records::{measure_stream, remove_formulas},
};
use crate::workflows::import::error::ImportErrorKind;

/// For the rectangles that enclose the sheets' cells, which calamine allocates in full.
const MAX_GRID_CELLS: usize = 400_000;

pub(super) fn read_tables(bytes: &[u8], scope: SheetScope) -> Result<Vec<Table>, ImportErrorKind> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_GRID_CELLS;
    let file = prepare_file(bytes)?;
    // calamine indexes some records without checking their length, and panics on a truncated one.
    let opened = std::panic::catch_unwind(move || Xls::new_with_options(Cursor::new(file), options));
    let mut workbook = opened.map_err(|_| ImportErrorKind::UnreadableFile)?.map_err(|error| match error {
        calamine::XlsError::CellLimitExceeded { .. } => ImportErrorKind::TooManyCells { max: MAX_GRID_CELLS },
        _ => ImportErrorKind::UnreadableFile,
    })?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| scope.includes(sheet));

    let (mut tables, mut builder) = (Vec::new(), TableBuilder::default());
    for sheet in sheets {
        let range = workbook.worksheet_range(&sheet.name).map_err(to_unreadable_error)?;
        let (first_row, first_column) = range.start().unwrap_or_default();
        for (row_offset, column_offset, value) in range.used_cells() {
            let value = match value {
                Data::String(text) => DataRef::SharedString(text),
                Data::DateTime(serial) => DataRef::DateTime(*serial),
                other => DataRef::String(other.to_string()),
            };
            builder.push_cell(first_row as usize + row_offset, first_column as usize + column_offset, &value)?;
        }
        let merged_ranges = workbook.merge_cells_by_sheet_name(&sheet.name).map_err(to_unreadable_error)?;
        tables.push(builder.finish_table(Some(&sheet.name), &merged_ranges)?);
    }
    Ok(tables)
}

/// Returns a compound file with only the workbook stream of `bytes`, measured and without formulas.
fn prepare_file(bytes: &[u8]) -> Result<Vec<u8>, ImportErrorKind> {
    let mut original = CompoundFile::open(Cursor::new(bytes)).map_err(to_unreadable_error)?;
    if original.exists("EncryptedPackage") {
        return Err(ImportErrorKind::EncryptedWorkbook);
    }
    let name = if original.exists("Workbook") { "Workbook" } else { "Book" };
    let mut stream = Vec::with_capacity(bytes.len());
    let reader = original.open_stream(name).map_err(to_unreadable_error)?;
    reader.take(MAX_FILE_BYTES as u64).read_to_end(&mut stream).map_err(to_unreadable_error)?;

    measure_stream(&stream)?;
    remove_formulas(&mut stream);

    let mut prepared =
        CompoundFile::create(Cursor::new(Vec::with_capacity(bytes.len()))).map_err(to_unreadable_error)?;
    let written = prepared.create_stream(name).and_then(|mut writer| writer.write_all(&stream).and(writer.flush()));
    written.map_err(to_unreadable_error)?;
    Ok(prepared.into_inner().into_inner())
}
