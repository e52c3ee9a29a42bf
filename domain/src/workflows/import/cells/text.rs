//! Normalizes and compares a cell's text.

use unicode_normalization::UnicodeNormalization;

use crate::queries::export::needs_csv_escape;

/// Returns the letters and digits of `text` in lower case, which is how labels and terms are compared.
pub(crate) fn to_key(text: &str) -> String {
    text.nfkc().flat_map(char::to_lowercase).filter(|character| character.is_alphanumeric()).collect()
}

/// `keys` is separated by spaces.
pub(crate) fn is_one_of(key: &str, keys: &str) -> bool {
    keys.split_whitespace().any(|other| other == key)
}

/// `parts` is separated by spaces.
pub(crate) fn contains_any(key: &str, parts: &str) -> bool {
    parts.split_whitespace().any(|part| key.contains(part))
}

pub(crate) fn is_null_marker(cell: &str) -> bool {
    ["-", "–", "—", "없음", "n/a", "#n/a", "null"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

pub(crate) fn is_unlimited_marker(cell: &str) -> bool {
    ["무제한", "unlimited", "∞"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// Strips the apostrophe that stops a spreadsheet from interpreting `cell` as a formula or a number.
pub(crate) fn unescape_cell(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_csv_escape(rest)).unwrap_or(cell)
}

/// Replaces each run of whitespace, including line breaks, with one space.
pub(crate) fn collapse_whitespace(cell: &str) -> String {
    cell.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Returns true for a value that a formula shows when its inputs are empty.
pub(crate) fn is_placeholder(cell: &str) -> bool {
    is_null_marker(cell)
        || ["0", "0회", "0원", "₩0", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!"].contains(&cell)
        || ["1899-12-", "1900-0"].iter().any(|epoch| cell.starts_with(epoch) && cell.len() == 10)
}
