//! A change to some of a studio's settings.

use std::borrow::Cow;

use poem_openapi::{
    registry::{MetaSchemaRef, Registry},
    types::Type,
};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::values::Settings;
use crate::kernel::{
    error::{Result, ValidationErrorKind},
    validation,
};

/// In a request, an absent key leaves its setting unchanged, and null clears it. Code uses [`Self::from_edit`].
///
/// A patch is validated when it is applied, since a setting's bounds may depend on the other settings.
#[derive(Deserialize)]
#[serde(from = "Map<String, Value>")]
pub struct SettingsPatch(Change);

enum Change {
    Fields(Map<String, Value>),
    Edit(Box<dyn Fn(&mut Settings) + Send + Sync>),
}

impl SettingsPatch {
    /// `edit` runs on the stored settings, under the studio's lock, and again if the transaction is retried.
    pub fn from_edit(edit: impl Fn(&mut Settings) + Send + Sync + 'static) -> Self {
        Self(Change::Edit(Box::new(edit)))
    }

    /// Returns `settings` with this patch applied, normalized and validated.
    pub(crate) fn apply_to(&self, mut settings: Settings) -> Result<Settings> {
        match &self.0 {
            Change::Fields(fields) => settings = merge_fields(&settings, fields)?,
            Change::Edit(edit) => edit(&mut settings),
        }
        settings.notice = validation::parse_note("notice", settings.notice.as_deref())?;
        settings.privacy_contact =
            validation::parse_optional_name("privacy_contact", settings.privacy_contact.as_deref())?;
        settings.validate()?;
        Ok(settings)
    }
}

impl From<Map<String, Value>> for SettingsPatch {
    fn from(fields: Map<String, Value>) -> Self {
        Self(Change::Fields(fields))
    }
}

/// The OpenAPI document describes a patch with the schema of [`Settings`], in which every field is optional.
impl Type for SettingsPatch {
    const IS_REQUIRED: bool = Settings::IS_REQUIRED;
    type RawValueType = Self;
    type RawElementValueType = Self;

    fn name() -> Cow<'static, str> {
        Settings::name()
    }

    fn schema_ref() -> MetaSchemaRef {
        Settings::schema_ref()
    }

    fn register(registry: &mut Registry) {
        Settings::register(registry);
    }

    fn as_raw_value(&self) -> Option<&Self> {
        Some(self)
    }

    fn raw_element_iter<'a>(&'a self) -> Box<dyn Iterator<Item = &'a Self> + 'a> {
        Box::new(self.as_raw_value().into_iter())
    }
}

/// Fails if `fields` has a value of the wrong type, or a key that is not a setting.
fn merge_fields(settings: &Settings, fields: &Map<String, Value>) -> Result<Settings> {
    let mut merged_fields = Map::deserialize(serde_json::to_value(settings)?)?;
    merged_fields.extend(fields.clone());
    let merged: Settings = validation::parse_fields(&merged_fields)?;
    // `Settings` cannot deny unknown fields, because it also reads what another release has stored.
    match find_unknown_key(fields, &serde_json::to_value(&merged)?) {
        Some(key) => Err(ValidationErrorKind::Unknown.at(key)),
        None => Ok(merged),
    }
}

/// Returns the dotted path of the first key of `fields` that `known` lacks.
fn find_unknown_key(fields: &Map<String, Value>, known: &Value) -> Option<String> {
    fields.iter().find_map(|(key, value)| match known.get(key) {
        None => Some(key.clone()),
        Some(known) => Some(format!("{key}.{}", find_unknown_key(value.as_object()?, known)?)),
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn build_settings() -> Settings {
        Settings { max_waits: Some(3), max_queue: Some(5), is_live: false, ..Settings::default() }
    }

    fn apply_request(body: &Value) -> Result<Settings> {
        validation::parse_fields::<SettingsPatch>(body)?.apply_to(build_settings())
    }

    #[test]
    fn absent_key_is_unchanged_and_null_is_cleared() {
        assert_eq!(apply_request(&json!({})).unwrap(), build_settings());
        let expected = Settings { weeks_ahead: 8, max_waits: None, ..build_settings() };
        assert_eq!(apply_request(&json!({ "weeks_ahead": 8, "max_waits": null })).unwrap(), expected);
    }

    #[test]
    fn error_names_the_invalid_field() {
        for (body, expected) in [
            (json!({ "weeks_ahead": null }), "weeks_ahead: malformed"),
            (json!({ "weeks_ahead": 13 }), "weeks_ahead: out_of_range"),
            (json!({ "week_ahead": 8 }), "week_ahead: unknown"),
            (json!({ "timezone": "Asia/Nowhere" }), "timezone: malformed"),
            (json!({ "min_capacity": 16 }), "max_capacity: out_of_range"),
            (json!({ "opens_days_ahead": 7, "opens_weekly_on": 5 }), "opens_weekly_on: one_or_the_other"),
            (json!({ "night_pause": { "from": "22:00" } }), "night_pause.to: required"),
            (json!({ "night_pause": { "from": "22:00", "to": "22:00" } }), "night_pause.to: before_start"),
            (json!({ "night_pause": { "from": "22:00", "to": "07:00", "on": 1 } }), "night_pause.on: unknown"),
        ] {
            assert_eq!(apply_request(&body).unwrap_err().to_string(), format!("validation failed: {expected}"));
        }
    }

    #[test]
    fn edit_can_restore_a_default_and_leaves_other_settings_unchanged() {
        let patch = SettingsPatch::from_edit(|settings| (settings.is_live, settings.max_waits) = (true, None));
        assert_eq!(patch.apply_to(build_settings()).unwrap(), Settings { max_queue: Some(5), ..Settings::default() });
    }

    #[test]
    fn edit_is_normalized_and_validated() {
        let blank_notice = SettingsPatch::from_edit(|settings| settings.notice = Some("  ".into()));
        assert_eq!(blank_notice.apply_to(build_settings()).unwrap().notice, None);
        let error =
            SettingsPatch::from_edit(|settings| settings.weeks_ahead = 0).apply_to(build_settings()).unwrap_err();
        assert_eq!(error.to_string(), "validation failed: weeks_ahead: out_of_range");
    }
}
