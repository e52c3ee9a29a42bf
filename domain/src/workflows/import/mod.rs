//! Importing members and passes from a spreadsheet, in three stages: `reading`, `interpretation` and `storage`.

mod cells;
mod error;
mod interpretation;
mod reading;
mod storage;
mod upload;

pub use cells::{dates::DateOrder, fields::Field};
pub use error::{ImportErrorKind, RowAddress, RowError};
pub use interpretation::{
    columns::ColumnView,
    roster_file::{ImportOptions, RosterFile, parse_roster_file},
    sheets::SheetView,
};
pub(crate) use reading::file::has_matching_row;
pub use reading::limits::MAX_FILE_BYTES;
pub use storage::{
    insertion::import_roster,
    outcome::{Addition, ImportOutcome},
};
pub use upload::{UploadState, delete_upload, load_upload, store_upload};
