use std::sync::Arc;

use strum::{EnumIter, IntoStaticStr};

use crate::{kernel::ValidationError, prelude::*};

/// The validation errors that only an import raises. A variant's name in snake case is its API code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum ImportErrorKind {
    // The file.
    FileTooLarge { megabytes: usize },
    UnpacksTooLarge { megabytes: usize },
    TooManyRows { max: usize },
    TooManyColumns { max: usize },
    TooManySheets { max: usize },
    TooManyCells { max: usize },
    UnreadableFile,
    EncryptedWorkbook,
    UnclosedQuote { row: usize },
    // Its sheets and columns.
    NoHeader,
    NoColumn,
    TwoColumns,
    SheetNotRead,
    // One row.
    ExtraCells,
    NameAlone,
    LostDigits,
    NotADate,
    AmbiguousDate,
    NotANumber,
    MoreThanTotal,
    MixedScripts,
    CountsDisagree,
    AmbiguousCount,
    UnknownTerm,
    PassEnded,
    PassPaused,
    SharedPass,
    SplitPayment,
    UnreadColumn { column: usize },
    MergedCell,
    // A row, compared with other rows and with the roster.
    Namesake,
    NumberOfAnother,
    SameAsRow { row: usize },
    OtherLastDay,
    OtherTerms,
}

/// A row's location: its sheet, if the file has several, and its number as a spreadsheet shows it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RowAddress {
    pub sheet: Option<Arc<str>>,
    pub row: usize,
}

#[derive(Clone, Debug)]
pub struct RowError {
    pub address: RowAddress,
    pub invalid: ValidationError,
}

impl ImportErrorKind {
    pub(super) fn at(self, field: &'static str) -> Error {
        ValidationErrorKind::from(self).at(field)
    }
}

impl From<ImportErrorKind> for ValidationErrorKind {
    fn from(kind: ImportErrorKind) -> Self {
        use ImportErrorKind::*;
        let argument = match kind {
            FileTooLarge { megabytes } | UnpacksTooLarge { megabytes } => Some(("megabytes", megabytes)),
            TooManyRows { max } | TooManyColumns { max } | TooManySheets { max } | TooManyCells { max } => {
                Some(("max", max))
            }
            UnclosedQuote { row } | SameAsRow { row } => Some(("row", row)),
            UnreadColumn { column } => Some(("column", column)),
            _ => None,
        };
        Self::from_feature(kind.into(), argument)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn validation_error_keeps_code_and_message_argument() {
        for (kind, code, arguments) in [
            (ImportErrorKind::NotADate, "not_a_date", json!(null)),
            (ImportErrorKind::FileTooLarge { megabytes: 10 }, "file_too_large", json!({ "megabytes": 10 })),
            (ImportErrorKind::TooManyRows { max: 50_000 }, "too_many_rows", json!({ "max": 50_000 })),
            (ImportErrorKind::SameAsRow { row: 7 }, "same_as_row", json!({ "row": 7 })),
            (ImportErrorKind::UnreadColumn { column: 3 }, "unread_column", json!({ "column": 3 })),
        ] {
            let kind = ValidationErrorKind::from(kind);
            assert_eq!((kind.code(), json!(kind)), (code, arguments));
        }
    }
}
