//! Parses counts and prices as users enter them and as spreadsheets save them.

use unicode_normalization::UnicodeNormalization;

use super::text::{contains_any, is_one_of, to_key};
use crate::{prelude::*, workflows::import::error::ImportErrorKind};

const UNITS: [&str; 10] = ["회", "번", "원", "₩", "\\", "krw", "won", "sessions", "classes", "uses"];
const CURRENCIES: &str = "원 ₩ \\ $ € £ krw won usd";
/// A larger price under a label such as 금액(만원) was probably entered in won.
const MAX_SCALED_PRICE: i64 = 50_000_000;

/// Parses a price. A number without a unit is in multiples of `unit` won, so 38.5 under 금액(만원) is 385,000.
pub(crate) fn parse_price(cell: &str, unit: i64) -> Result<i64> {
    if unit == 1 || cell.contains(['만', '원', '₩']) {
        return parse_number("price", cell);
    }
    let amount = cell.replace(',', "").parse::<f64>().ok().filter(|amount| amount.is_finite());
    let won = (amount.ok_or(ImportErrorKind::NotANumber.at("price"))? * unit as f64).round() as i64;
    let out_of_range = ValidationErrorKind::OutOfRange { min: 0, max: MAX_SCALED_PRICE / unit };
    (0..=MAX_SCALED_PRICE).contains(&won).then_some(won).ok_or(out_of_range.at("price"))
}

/// Parses an integer such as `12`, `12회`, `12.0`, `400,000원`, `₩400.000` or `40만원`.
pub(crate) fn parse_number(field: &'static str, cell: &str) -> Result<i64> {
    let normalized: String =
        cell.nfkc().flat_map(char::to_lowercase).filter(|character| !character.is_whitespace()).collect();
    if field != "price" && contains_any(&normalized, CURRENCIES) {
        return Err(ImportErrorKind::AmbiguousCount.at(field));
    }
    let numeral = UNITS.iter().fold(normalized.replace('−', "-"), |numeral, unit| numeral.replace(unit, ""));
    let (numeral, scale) =
        numeral.strip_suffix('만').map_or((numeral.as_str(), 1), |ten_thousands| (ten_thousands, 10_000));
    let (numeral, sign) =
        numeral.strip_prefix('-').map_or((numeral.trim_start_matches(['+', '\'']), 1), |rest| (rest, -1));

    if let Some((mantissa, _)) = numeral.split_once('e') {
        // 4.00E+05 may have been 400,450, so it is accepted only if the mantissa has every digit.
        let has_all_digits = |integer: &u32| integer.to_string().len() <= mantissa.replace('.', "").len();
        let integer =
            numeral.parse::<f64>().ok().and_then(|number| number.to_string().parse().ok()).filter(has_all_digits);
        return integer.map(|integer| i64::from(integer) * scale * sign).ok_or(ImportErrorKind::NotANumber.at(field));
    }
    let mut groups: Vec<_> = numeral.split([',', '.', '\'', '’']).collect();
    // Prices and counts are integers, so one or two zeros after the last separator are decimals.
    if groups.len() > 1 && matches!(groups.last(), Some(&("0" | "00"))) {
        groups.pop();
    }
    let is_grouped = groups.len() == 1 || (groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3));
    // As a count, 1.000 may be 1 or 1000. No price is small enough to be ambiguous in this way.
    let is_ambiguous = field != "price" && groups.len() == 2 && numeral.contains('.');
    let digits = groups.concat().parse::<u32>().ok().filter(|_| is_grouped && !is_ambiguous);
    digits.map(|digits| i64::from(digits) * scale * sign).ok_or(ImportErrorKind::NotANumber.at(field))
}

/// Returns true for `N`, `아니오` or `0원`.
pub(crate) fn is_negative_value(cell: &str) -> bool {
    let key = to_key(cell);
    key.is_empty() && !cell.contains(['○', '◯', '●', '✓', '✔', '☑', '✅'])
        || is_one_of(&key, "n no x false none 아니오 아니요 해당없음 정상 0일")
        || parse_number("price", cell).is_ok_and(|number| number == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equivalent_number_formats_parse_to_same_value() {
        for cell in [
            "400000",
            "400,000",
            "400.000",
            "400 000",
            "₩400,000",
            "400,000 원",
            "40만원",
            "400000.00",
            "4.00000E+05",
            "400.000,00",
            "４００，０００",
        ] {
            assert_eq!(parse_number("price", cell).unwrap(), 400_000, "{cell}");
        }
        assert_eq!((parse_number("total", "12.0").unwrap(), parse_number("remaining", "−1회").unwrap()), (12, -1));
    }

    #[test]
    fn ambiguous_or_non_integer_number_is_rejected() {
        for cell in ["12/20", "1.5", "1,5", "1.000", "10+2", "약 10", "1e3", "12,34,567", "회"] {
            assert!(parse_number("total", cell).is_err(), "{cell}");
        }
    }
}
