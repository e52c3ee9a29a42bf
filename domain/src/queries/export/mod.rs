//! Exports a studio's records as spreadsheet rows. The members export is a roster that can be imported.

mod cell;
mod cursor;
mod definition;

pub use cell::{Cell, needs_csv_escape};
pub(crate) use cursor::record_export;
pub use cursor::{ExportCursor, begin_export, begin_selection_export};
pub use definition::Export;
