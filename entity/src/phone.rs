use std::fmt;

use phonenumber::{Mode, country};
use postgres_types::FromSql;
use sea_orm::DeriveValueType;

const KOREA_CALLING_CODE: &str = "+82";

/// A mobile number in E.164. It prints masked, so that it cannot reach a log by accident.
#[derive(Clone, PartialEq, Eq, Hash, DeriveValueType, FromSql)]
#[postgres(transparent)]
pub struct Phone(String);

impl Phone {
    /// Parses user input. A number without a country code is Korean.
    pub fn parse(raw_input: &str) -> Option<Self> {
        let number = phonenumber::parse(Some(country::KR), raw_input).ok()?;
        let phone = Self(number.format().mode(Mode::E164).to_string());
        let is_mobile = phone.0.strip_prefix(KOREA_CALLING_CODE).is_none_or(is_korean_mobile);
        (number.is_valid() && number.extension().is_none() && is_mobile).then_some(phone)
    }

    /// Wraps a number from the database without validating it, since it may predate a rule of [`Self::parse`].
    pub fn from_stored(e164: String) -> Self {
        Self(e164)
    }

    pub fn e164(&self) -> &str {
        &self.0
    }

    /// The digits to dial in Korea: `01012345678`, or E.164 for a foreign number.
    pub fn to_dial_string(&self) -> String {
        match self.0.strip_prefix(KOREA_CALLING_CODE) {
            Some(national) => format!("0{national}"),
            None => self.0.clone(),
        }
    }

    /// Returns the country calling code and the national number, or `None` for a Korean number.
    pub fn to_foreign_parts(&self) -> Option<(u16, String)> {
        let number = phonenumber::parse(None, &self.0).ok().filter(|_| !self.0.starts_with(KOREA_CALLING_CODE))?;
        Some((number.code().value(), number.national().to_string()))
    }

    /// Formats with hyphens, which also keep a spreadsheet from dropping the leading 0: `010-1234-5678`.
    pub fn to_formatted(&self) -> String {
        let mode = if self.0.starts_with(KOREA_CALLING_CODE) { Mode::National } else { Mode::International };
        phonenumber::parse(None, &self.0)
            .map_or_else(|_| self.to_dial_string(), |number| number.format().mode(mode).to_string())
    }

    /// `010-****-5678`
    pub fn to_masked(&self) -> String {
        let digits = self.to_dial_string();
        format!("{}-****-{}", &digits[..3], &digits[digits.len() - 4..])
    }
}

/// `national` has no leading 0. A 010 number has 11 digits, although libphonenumber also accepts 10. An older prefix,
/// such as 011, has 10 or 11, and a business line, such as 1588-0000, has fewer.
fn is_korean_mobile(national: &str) -> bool {
    if national.starts_with("10") { national.len() == 10 } else { national.starts_with('1') && national.len() >= 9 }
}

impl fmt::Debug for Phone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Phone(****)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_formats_parse_to_the_same_number() {
        for raw_input in [
            "010-0000-1234",
            "01000001234",
            "010 0000 1234",
            "010.0000.1234",
            " (010) 0000-1234 ",
            "+82 10-0000-1234",
            "+82 010 0000 1234",
            "1000001234",
        ] {
            let phone = Phone::parse(raw_input).expect(raw_input);
            assert_eq!(phone.e164(), "+821000001234", "{raw_input}");
            assert_eq!(phone.to_masked(), "010-****-1234");
        }
    }

    #[test]
    fn invalid_and_non_mobile_numbers_are_rejected() {
        for raw_input in ["", "hello", "010-12", "010-0000-1234-5678", "+", "1588-0000", "02-000-0000", "02-700-0000"] {
            assert_eq!(Phone::parse(raw_input), None, "{raw_input}");
        }
    }
}
