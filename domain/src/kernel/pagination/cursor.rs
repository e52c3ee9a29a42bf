use std::fmt;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use poem_openapi::types::{ParseError, ParseFromParameter, ParseResult};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use uuid::Uuid;

use crate::kernel::{
    error::{Result, ValidationErrorKind},
    openapi_string::impl_openapi_string_type,
};

/// The longest sort key is a JSON array of a `u32`, an `i64` and a name of 100 characters of 4 bytes.
const MAX_KEY_BYTES: usize = 436;

/// The id and the sort key that a page's last row had when the page was read. The next page starts from those values,
/// whether that row has since changed or left the list.
///
/// It is written as `ID.KEY`, with `KEY` in base64url, or as `ID` in a list that is sorted by id alone.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Cursor {
    pub(crate) id: Uuid,
    /// JSON, padded with zero bytes. It is stored inline so that `PageRequest` is `Copy`.
    key: [u8; MAX_KEY_BYTES],
}

impl_openapi_string_type!(Cursor);

impl Cursor {
    /// Fails with a 422 on `after` if the cursor is from a list with another type of key.
    pub(crate) fn parse_key<K: DeserializeOwned>(&self) -> Result<K> {
        serde_json::from_slice(self.get_key()).map_err(|_| ValidationErrorKind::Malformed.at("after"))
    }

    /// Postgres rejects a string that contains NUL.
    pub(crate) fn parse_text_key(&self) -> Result<String> {
        let text: String = self.parse_key()?;
        if text.contains('\0') { Err(ValidationErrorKind::Malformed.at("after")) } else { Ok(text) }
    }

    pub(super) fn set_key(&mut self, key: &impl Serialize) -> Result<()> {
        Ok(serde_json::to_writer(self.key.as_mut_slice(), key)?)
    }

    fn get_key(&self) -> &[u8] {
        self.key.split(|byte| *byte == 0).next().unwrap_or_default()
    }
}

impl From<Uuid> for Cursor {
    fn from(id: Uuid) -> Self {
        Self { id, key: [0; MAX_KEY_BYTES] }
    }
}

impl TryFrom<String> for Cursor {
    type Error = &'static str;

    fn try_from(encoded: String) -> Result<Self, Self::Error> {
        let (id, key) = encoded.split_once('.').unwrap_or((&encoded, ""));
        let mut cursor = Self::from(Uuid::try_parse(id).map_err(|_| "cursor does not start with a UUID")?);
        BASE64_URL_SAFE_NO_PAD.decode_slice(key, &mut cursor.key).map_err(|_| "cursor has an invalid sort key")?;
        Ok(cursor)
    }
}

impl ParseFromParameter for Cursor {
    fn parse_from_parameter(encoded: &str) -> ParseResult<Self> {
        Self::try_from(encoded.to_owned()).map_err(ParseError::custom)
    }
}

impl From<Cursor> for String {
    fn from(cursor: Cursor) -> Self {
        cursor.to_string()
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.get_key() {
            [] => write!(formatter, "{}", self.id),
            key => write!(formatter, "{}.{}", self.id, BASE64_URL_SAFE_NO_PAD.encode(key)),
        }
    }
}
