//! Reads a file of any supported format as tables of text, within fixed memory limits.

mod delimited;
pub(super) mod file;
pub(super) mod limits;
pub(super) mod table;
pub(super) mod workbook;
mod xls;
mod xls_records;
mod xlsx;
