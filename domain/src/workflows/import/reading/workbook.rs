//! What the .xls and .xlsx readers share.

use calamine::{Sheet, SheetType, SheetVisible};

use crate::workflows::import::error::ImportErrorKind;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SheetScope {
    Visible,
    All,
}

impl SheetScope {
    pub fn includes(self, sheet: &Sheet) -> bool {
        sheet.typ == SheetType::WorkSheet && (self == Self::All || sheet.visible == SheetVisible::Visible)
    }
}

pub(super) fn to_unreadable_error(_: impl std::error::Error) -> ImportErrorKind {
    ImportErrorKind::UnreadableFile
}
