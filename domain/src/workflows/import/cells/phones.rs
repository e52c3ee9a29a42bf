//! Parses phone numbers, which a spreadsheet may have stored as numbers.

use crate::{prelude::*, workflows::import::error::ImportErrorKind};

pub(crate) fn parse_phone(cell: &str) -> Result<Phone> {
    let raw_input = cell.trim_matches(['\'', '=', '"']);
    // 1.01E+09: the spreadsheet rounded the number, so its last digits are lost.
    if raw_input.contains(['E', 'e']) && raw_input.parse::<f64>().is_ok() {
        return Err(ImportErrorKind::LostDigits.at("phone"));
    }
    // A phone number stored as a numeric cell may have gained decimals or thousands separators.
    validation::parse_phone(
        "phone",
        &raw_input.strip_suffix(".0").or(raw_input.strip_suffix(".00")).unwrap_or(raw_input).replace(',', ""),
    )
}

pub(crate) fn is_phone(cell: &str) -> bool {
    // Parsing is slow, and most cells have too few digits.
    cell.chars().filter(|character| character.is_numeric()).count() >= 9 && parse_phone(cell).is_ok()
}

/// Returns the last eight digits of a phone number, which are the same in every format.
pub(crate) fn to_phone_key(cell: &str) -> Option<u32> {
    let digits: String = cell.chars().filter(char::is_ascii_digit).collect();
    digits[digits.len().checked_sub(8)?..].parse().ok()
}
