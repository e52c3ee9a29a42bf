//! Detects the format of a file, and reads it with the matching reader.

use super::{
    delimited,
    limits::{MAX_FILE_BYTES, MEGABYTE},
    table::Table,
    workbook::SheetScope,
    xls, xlsx,
};
use crate::{prelude::*, workflows::import::error::ImportErrorKind};

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// The container of an .xls file, and of an .xlsx with a password.
const COMPOUND_FILE_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";

/// Returns the tables that have any rows.
pub(crate) fn read_tables(bytes: &[u8], scope: SheetScope) -> Result<Vec<Table>> {
    let tables = match bytes {
        _ if bytes.len() > MAX_FILE_BYTES => {
            Err(ImportErrorKind::FileTooLarge { megabytes: MAX_FILE_BYTES / MEGABYTE })
        }
        _ if bytes.starts_with(COMPOUND_FILE_SIGNATURE) => xls::read_tables(bytes, scope),
        _ if bytes.starts_with(ZIP_SIGNATURE) => xlsx::read_tables(bytes, scope),
        _ => delimited::read_table(bytes).map(|table| vec![table]),
    };
    Ok(tables.map_err(|kind| kind.at("file"))?.into_iter().filter(|table| !table.rows.is_empty()).collect())
}

/// Returns true if `is_match` accepts the non-empty cells of any row, including those of hidden sheets, or if the
/// file is unreadable.
pub(crate) fn has_matching_row(bytes: &[u8], mut is_match: impl FnMut(&[&str]) -> bool) -> bool {
    let Ok(tables) = read_tables(bytes, SheetScope::All) else { return true };
    let mut rows = tables.iter().flat_map(|table| &table.rows);
    rows.any(|row| is_match(&row.cells().map(|(_, cell)| cell).collect::<Vec<_>>()))
}
