//! Validation of user input. Each function returns the value to store, or an error that names the field.

use std::ops::RangeInclusive;

use binjari_entity::*;
use chrono::{Datelike, NaiveDate, NaiveTime, SubsecRound, Timelike};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::{
    calendar::Calendar,
    error::{Error, Result, ValidationErrorKind},
};

const MAX_NAME_LENGTH: usize = 100;
const MAX_NOTE_LENGTH: usize = 500;
const MAX_MEMO_LENGTH: usize = 2000;
const MAX_PHONE_LENGTH: usize = 40;
const MAX_DATE_RANGE_DAYS: i64 = 366;
const VALID_YEARS: RangeInclusive<i32> = 2000..=2100;

/// Deserializes a request's `fields`. The error names the first invalid field.
pub fn parse_fields<'de, T: Deserialize<'de>>(fields: impl serde::Deserializer<'de>) -> Result<T> {
    serde_path_to_error::deserialize(fields)
        .map_err(|error| describe_parse_error(error.path(), &error.inner().to_string()))
}

fn describe_parse_error(path: &serde_path_to_error::Path, message: &str) -> Error {
    let path = path.iter().map(ToString::to_string).filter(|segment| segment != "?");
    // Serde reports a missing field at its parent, and names it only in the message.
    let missing = message.strip_prefix("missing field `").and_then(|rest| rest.split('`').next());
    let field = path.chain(missing.map(String::from)).collect::<Vec<_>>().join(".");
    let kind = match missing {
        Some(_) => ValidationErrorKind::Required,
        None if message.starts_with("unknown field") => ValidationErrorKind::Unknown,
        None => ValidationErrorKind::Malformed,
    };
    if field.is_empty() { kind.at("body") } else { kind.at(field) }
}

pub(crate) fn parse_name(field: &'static str, raw_input: &str) -> Result<String> {
    parse_optional_name(field, Some(raw_input))?.ok_or(ValidationErrorKind::Required.at(field))
}

pub(crate) fn parse_optional_name(field: &'static str, raw_input: Option<&str>) -> Result<Option<String>> {
    parse_text(field, raw_input.unwrap_or_default(), MAX_NAME_LENGTH, &[])
}

/// Parses a note or a reason, which may be multiline. Returns `None` if it is blank.
pub(crate) fn parse_note(field: &'static str, raw_input: Option<&str>) -> Result<Option<String>> {
    parse_multiline_text(field, raw_input, MAX_NOTE_LENGTH)
}

pub(crate) fn parse_reason(raw_input: &str) -> Result<String> {
    parse_note("reason", Some(raw_input))?.ok_or(ValidationErrorKind::Required.at("reason"))
}

pub(crate) fn parse_memo(raw_input: Option<&str>) -> Result<Option<String>> {
    parse_multiline_text("memo", raw_input, MAX_MEMO_LENGTH)
}

fn parse_multiline_text(field: &'static str, raw_input: Option<&str>, max_length: usize) -> Result<Option<String>> {
    parse_text(field, &raw_input.unwrap_or_default().replace("\r\n", "\n"), max_length, &['\n', '\t'])
}

fn parse_text(
    field: &'static str,
    raw_input: &str,
    max_length: usize,
    allowed_controls: &[char],
) -> Result<Option<String>> {
    // macOS decomposes Hangul into jamo (NFD), which would sort, count and compare differently.
    let text: String = raw_input.trim().nfc().collect();
    if text.chars().any(|character| is_control(character) && !allowed_controls.contains(&character)) {
        return Err(ValidationErrorKind::ControlCharacters.at(field));
    }
    if text.chars().count() > max_length {
        return Err(ValidationErrorKind::TooLong { max: max_length }.at(field));
    }
    Ok(Some(text).filter(|text| !text.chars().all(is_blank)))
}

/// Includes line separators and bidirectional overrides, which rearrange the text around a name.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Includes zero-width characters and the Hangul fillers, which are invisible but not whitespace.
fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{115F}' | '\u{1160}' | '\u{3164}')
}

pub fn parse_phone(field: &'static str, raw_input: &str) -> Result<Phone> {
    if raw_input.trim().is_empty() {
        return Err(ValidationErrorKind::Required.at(field));
    }
    let normalized: String = raw_input.nfkc().collect();
    // The parser would map letters to keypad digits, turning a typo into another person's number.
    (normalized.len() <= MAX_PHONE_LENGTH && !normalized.chars().any(char::is_alphabetic))
        .then(|| Phone::parse(&normalized))
        .flatten()
        .ok_or(ValidationErrorKind::NotAPhone.at(field))
}

pub(crate) fn parse_optional_phone(raw_input: Option<&str>) -> Result<Option<Phone>> {
    raw_input
        .filter(|raw_input| !raw_input.trim().is_empty())
        .map(|raw_input| parse_phone("phone", raw_input))
        .transpose()
}

pub fn check_range<T: Copy + PartialOrd + Into<i64>>(
    field: &'static str,
    value: T,
    bounds: RangeInclusive<T>,
) -> Result<T> {
    if bounds.contains(&value) {
        return Ok(value);
    }
    Err(ValidationErrorKind::OutOfRange { min: (*bounds.start()).into(), max: (*bounds.end()).into() }.at(field))
}

pub fn check_date(field: &'static str, day: NaiveDate) -> Result<NaiveDate> {
    if VALID_YEARS.contains(&day.year()) {
        return Ok(day);
    }
    Err(ValidationErrorKind::YearOutOfRange { min: *VALID_YEARS.start(), max: *VALID_YEARS.end() }.at(field))
}

/// Checks that `first..=last` spans 1 to `max` days. `field` is the name of `last` in the request.
pub(crate) fn check_day_count(field: &'static str, first: NaiveDate, last: NaiveDate, max: i64) -> Result<()> {
    match (last - first).num_days() + 1 {
        ..=0 => Err(ValidationErrorKind::BeforeStart.at(field)),
        days if days > max => Err(ValidationErrorKind::TooManyDays { max }.at(field)),
        _ => Ok(()),
    }
}

/// Parses an inclusive date range of at most [`MAX_DATE_RANGE_DAYS`] days.
pub(crate) fn parse_date_range(from: NaiveDate, through: NaiveDate) -> Result<binjari_entity::DateRange> {
    let (from, through) = (check_date("from", from)?, check_date("through", through)?);
    check_day_count("through", from, through, MAX_DATE_RANGE_DAYS).map(|()| binjari_entity::DateRange { from, through })
}

/// Converts a form's `day` and the `time` in `field` to an instant, in the studio's time zone.
pub fn parse_local_time(field: &'static str, calendar: Calendar, on: NaiveDate, time: NaiveTime) -> Result<Instant> {
    calendar.to_exact_instant(check_date("day", on)?, time).ok_or(ValidationErrorKind::NoSuchTime.at(field))
}

pub fn check_instant(field: &'static str, instant: Instant) -> Result<Instant> {
    check_date(field, instant.date_naive())?;
    // Postgres has no leap seconds, and would store the following second.
    if instant.nanosecond() >= 1_000_000_000 {
        return Err(ValidationErrorKind::Malformed.at(field));
    }
    Ok(instant.trunc_subsecs(6))
}

pub(crate) fn check_time_of_day(field: &'static str, time: NaiveTime) -> Result<NaiveTime> {
    if time.second() == 0 && time.nanosecond() == 0 { Ok(time) } else { Err(ValidationErrorKind::Malformed.at(field)) }
}
