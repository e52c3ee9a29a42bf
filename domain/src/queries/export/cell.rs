use chrono::NaiveDateTime;

use crate::{kernel::Calendar, prelude::*};

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Cell {
    Empty,
    Text(String),
    /// A message key, translated into the reader's language.
    Word(String),
    Number(i64),
    Day(NaiveDate),
    /// In the studio's time zone.
    Time(NaiveDateTime),
}

/// How a column's text value from the query is converted to a [`Cell`].
#[derive(Clone, Copy)]
pub(super) enum ColumnType {
    Text,
    Phone,
    MessageKey(&'static str),
    /// A number, or `unlimited`.
    Uses,
    Number,
    Day,
    Time,
}

impl ColumnType {
    pub fn parse_cell(self, calendar: Calendar, text: String) -> Option<Cell> {
        Some(match self {
            Self::Text => Cell::Text(text),
            Self::Phone => Cell::Text(Phone::from_stored(text).to_formatted()),
            Self::MessageKey(key_prefix) => Cell::Word(format!("{key_prefix}-{text}")),
            Self::Uses if text == "unlimited" => Cell::Word(text),
            Self::Uses | Self::Number => Cell::Number(text.parse().ok()?),
            Self::Day => Cell::Day(text.parse().ok()?),
            Self::Time => Cell::Time(calendar.to_local(Instant::from_timestamp(text.parse::<f64>().ok()? as i64, 0)?)),
        })
    }
}

/// Returns true if a spreadsheet that opens a CSV file would evaluate `text` as a formula, or parse it as a number
/// and drop its leading zeros. Such a value is escaped with a leading apostrophe, as is one that starts with one.
pub fn needs_csv_escape(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\t', '\r', '\'', '＝', '＋', '－', '＠'])
        || (text.starts_with('0') && text.parse::<f64>().is_ok())
}
