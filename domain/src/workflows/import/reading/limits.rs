//! The limits that bound the memory used to read one file.

use crate::workflows::import::error::ImportErrorKind;

pub(super) const MEGABYTE: usize = 1024 * 1024;
pub const MAX_FILE_BYTES: usize = 10 * MEGABYTE;
/// For the cells of all sheets. A workbook stores a string once, however many cells show it.
pub(super) const MAX_TABLE_BYTES: usize = 20 * MEGABYTE;
/// For what calamine allocates to open a workbook, which is estimated first.
const MAX_WORKBOOK_BYTES: usize = 40 * MEGABYTE;
/// Longer than any valid value. A longer cell is truncated, and still fails validation.
pub(super) const MAX_CELL_BYTES: usize = 32 * 1024;
pub(super) const MAX_ROWS: usize = 50_000;
pub(super) const MAX_COLUMNS: usize = 200;
pub(super) const MAX_SHEETS: usize = 200;

/// `estimated_bytes` is what calamine would allocate for the part of a workbook that has been scanned.
pub(super) fn check_workbook_size(estimated_bytes: usize) -> Result<(), ImportErrorKind> {
    check_size(estimated_bytes, MAX_WORKBOOK_BYTES)
}

pub(super) fn check_size(byte_count: usize, max: usize) -> Result<(), ImportErrorKind> {
    if byte_count > max { Err(ImportErrorKind::UnpacksTooLarge { megabytes: max / MEGABYTE }) } else { Ok(()) }
}
