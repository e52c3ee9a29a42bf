//! Parsing the fields of a form, a query string or a JSON body.

use std::collections::BTreeMap;

use binjari_domain::kernel::{ValidationErrorKind, validation};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use url::form_urlencoded;

use super::error::Result;

/// Parses a form body or a query string. An empty field counts as absent.
pub(crate) fn parse_fields<T: DeserializeOwned>(encoded: &[u8]) -> Result<T> {
    let normalized = normalize_fields(encoded);
    Ok(validation::parse_fields(serde_urlencoded::Deserializer::new(form_urlencoded::parse(normalized.as_bytes())))?)
}

/// Parses `body` as a JSON object. An empty body is an empty object.
pub(crate) fn parse_json_fields(body: &[u8]) -> Result<Map<String, Value>> {
    if body.is_empty() {
        return Ok(Map::new());
    }
    serde_json::from_slice(body).map_err(|_| ValidationErrorKind::Malformed.at("body").into())
}

/// Keeps the last value of each name, trimmed, unless it is empty.
fn normalize_fields(encoded: &[u8]) -> String {
    let raw_fields: BTreeMap<_, _> = form_urlencoded::parse(encoded).collect();
    let non_empty = raw_fields.iter().map(|(name, value)| (name, value.trim())).filter(|(_, value)| !value.is_empty());
    form_urlencoded::Serializer::new(String::new()).extend_pairs(non_empty).finish()
}
