//! Parses common date formats. An ambiguous date is rejected unless the owner specifies a [`DateOrder`].

use chrono::{DateTime, Datelike, Month};
use poem_openapi::Enum;
use unicode_normalization::UnicodeNormalization;

use crate::{kernel::Calendar, prelude::*, workflows::import::error::ImportErrorKind};

/// A two-digit year must be within this many years of the current year.
const MAX_YEAR_DISTANCE: i32 = 10;
/// Spreadsheets store a date as days since this epoch, and show that serial number if the cell has no date format.
const SERIAL_EPOCH: NaiveDate = NaiveDate::from_ymd_opt(1899, 12, 30).expect("1899-12-30 is a valid date");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
pub enum DateOrder {
    Ymd,
    Mdy,
    Dmy,
}

#[derive(Clone, Copy)]
pub(crate) struct DateContext {
    /// The order that the owner specified for ambiguous dates.
    pub order: Option<DateOrder>,
    pub today: NaiveDate,
    pub calendar: Calendar,
}

/// Parses a date. A timestamp with a UTC offset is converted to its date in the studio's time zone.
pub(crate) fn parse_date(field: &'static str, cell: &str, context: DateContext) -> Result<NaiveDate> {
    let text: String = cell.nfkc().collect();
    let day = parse_date_part(field, &text, context)?;
    let Some((before_colon, _)) = text.split_once(':') else { return Ok(day) };
    let time = &text[before_colon.trim_end_matches(|character: char| character.is_ascii_digit()).len()..];
    let time = time.split('(').next().unwrap_or_default().replace(' ', "").to_uppercase().replace("GMT", "UTC");
    let time = time.replace("UTC+", "+").replace("UTC-", "-").replace("UTC", "Z");
    if !time.contains(['Z', '+', '-']) {
        return Ok(day);
    }
    let formats = ["%F %H:%M:%S%.f%#z", "%F %H:%M%#z", "%F %I:%M:%S%p%#z", "%F %I:%M%p%#z"];
    let instant = formats.iter().find_map(|format| DateTime::parse_from_str(&format!("{day} {time}"), format).ok());
    validation::check_date(
        field,
        context.calendar.to_local_date(instant.ok_or(ImportErrorKind::NotADate.at(field))?.to_utc()),
    )
}

fn parse_date_part(field: &'static str, text: &str, context: DateContext) -> Result<NaiveDate> {
    let DateContext { order: date_order, today, .. } = context;
    let tokens = tokenize_date(text);
    let numbers: Vec<&str> = match tokens[..] {
        [serial] if serial.len() == 5 => {
            let days = serial.parse().map_err(|_| ImportErrorKind::NotADate.at(field))?;
            return validation::check_date(field, SERIAL_EPOCH + TimeDelta::days(days));
        }
        [digits] if digits.len() == 8 && digits.is_ascii() => vec![&digits[..4], &digits[4..6], &digits[6..]],
        [digits] if digits.len() == 6 && digits.is_ascii() => vec![&digits[..2], &digits[2..4], &digits[4..]],
        _ => tokens,
    };
    let [first, second, third] = numbers[..] else { return Err(ImportErrorKind::NotADate.at(field)) };

    let candidates = [
        (DateOrder::Ymd, [first, second, third]),
        (DateOrder::Mdy, [third, first, second]),
        (DateOrder::Dmy, [third, second, first]),
    ];
    // An order that is evident from the date itself overrides `context.order`.
    let is_word = |part: &str| part.parse::<u32>().is_err();
    let date_order = match date_order {
        _ if is_word(first) => Some(DateOrder::Mdy),
        _ if text.contains('년') || first.len() == 4 => Some(DateOrder::Ymd),
        _ if is_word(second) => Some(DateOrder::Dmy),
        Some(DateOrder::Ymd) if third.len() == 4 => None,
        date_order => date_order,
    };
    let allowed = candidates.into_iter().filter(|(order, _)| date_order.is_none_or(|date_order| date_order == *order));
    match &allowed.filter_map(|(_, parts)| build_date(parts, today)).collect::<Vec<_>>()[..] {
        [] => Err(ImportErrorKind::NotADate.at(field)),
        [day, others @ ..] if others.iter().all(|other| other == day) => validation::check_date(field, *day),
        _ => Err(ImportErrorKind::AmbiguousDate.at(field)),
    }
}

/// Returns the numbers and month names that precede the time of day, if any.
fn tokenize_date(text: &str) -> Vec<&str> {
    let before_time = text
        .split_once(':')
        .map_or(text, |(before_colon, _)| before_colon.trim_end_matches(|character: char| character.is_ascii_digit()));
    let words = before_time.trim_end_matches('T').split(|character: char| !character.is_ascii_alphanumeric());
    let words = words.map(|word| match word.starts_with(|character: char| character.is_ascii_digit()) {
        true => ["st", "nd", "rd", "th"].iter().find_map(|ordinal| word.strip_suffix(ordinal)).unwrap_or(word),
        false => word,
    });
    words.filter(|word| !word.is_empty() && word.parse::<chrono::Weekday>().is_err()).collect()
}

fn build_date([year, month, day]: [&str; 3], today: NaiveDate) -> Option<NaiveDate> {
    let year = match (year.len(), year.parse::<i32>().ok()?) {
        (4, year) => year,
        (2, short_year) => Some(2000 + short_year).filter(|year| (year - today.year()).abs() <= MAX_YEAR_DISTANCE)?,
        _ => return None,
    };
    let month = month.parse().ok().or_else(|| Some(month.get(..3)?.parse::<Month>().ok()?.number_from_month()))?;
    NaiveDate::from_ymd_opt(year, month, day.parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_cell(cell: &str, date_order: Option<DateOrder>) -> Result<String, ValidationErrorKind> {
        let (today, calendar) = ("2027-02-01".parse().unwrap(), Calendar(chrono_tz::Asia::Seoul));
        match parse_date("ends_on", cell, DateContext { order: date_order, today, calendar }) {
            Err(Error::Validation(invalid)) => Err(invalid.kind),
            other => Ok(other.unwrap().to_string()),
        }
    }

    #[test]
    fn common_date_formats_parse_to_same_date() {
        for cell in [
            "2027-01-04",
            "2027.1.4",
            "2027. 1. 4.",
            "2027/01/04 (월)",
            "2027년 1월 4일",
            "27년 1월 4일",
            "27.1.4",
            "20270104",
            "270104",
            "46391",
            "2027-01-04 00:00:00",
            "2027-01-04T09:00:00+09:00",
            "2027-01-03T15:00:00.000Z",
            "2027-01-03 15:00:00 UTC",
            "2027-01-03 15:00:00+00",
            "2027-01-03T10:00-05:00",
            "Jan 3, 2027 3:00 PM GMT",
            "2027-01-04T14:59:59Z",
            "2027-01-04 오전 12:00",
            "Jan 4, 2027",
            "4 January 2027",
            "04-Jan-27",
            "Monday, January 4th, 2027",
        ] {
            assert_eq!(parse_cell(cell, None), Ok("2027-01-04".into()), "{cell}");
        }
        assert_eq!(parse_cell("12/25/2027", None), parse_cell("25.12.2027", None));
    }

    #[test]
    fn ambiguous_date_requires_date_order() {
        for cell in ["03/04/2027", "27.01.25"] {
            assert_eq!(parse_cell(cell, None), Err(ImportErrorKind::AmbiguousDate.into()), "{cell}");
        }
        assert_eq!(parse_cell("03/04/2027", Some(DateOrder::Mdy)), Ok("2027-03-04".into()));
        assert_eq!(parse_cell("03/04/2027", Some(DateOrder::Dmy)), Ok("2027-04-03".into()));
        assert_eq!(parse_cell("03/25/2027", Some(DateOrder::Dmy)), Err(ImportErrorKind::NotADate.into()));
        assert_eq!(parse_cell("20-Jan-27", None), Ok("2027-01-20".into()));
        assert_eq!(parse_cell("2027-03-04", Some(DateOrder::Dmy)), Ok("2027-03-04".into()));
    }

    #[test]
    fn incomplete_or_invalid_date_is_rejected() {
        for cell in ["3월 4일", "2027-02-30", "2027-01", "3개월", "2027-01-04 ~ 2027-07-03", "soon"] {
            assert_eq!(parse_cell(cell, None), Err(ImportErrorKind::NotADate.into()), "{cell}");
        }
    }
}
