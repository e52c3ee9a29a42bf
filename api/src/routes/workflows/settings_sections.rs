//! The sections of the settings page. One table gives both the controls that a section shows and the settings that it
//! saves, so saving a section cannot change another.

use std::collections::BTreeMap;

use binjari_domain::{
    Result,
    kernel::{Settings, SettingsPatch, ValidationErrorKind},
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Section {
    Booking,
    Waitlist,
    Classes,
    Lessons,
    Rentals,
    Texts,
    General,
}

/// How a setting is entered. An empty optional control turns its rule off.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Control {
    Number,
    OptionalNumber,
    OptionalWeekday,
    OptionalText,
    Time,
    Timezone,
    Checkbox,
    /// The checkbox `pauses_at_night`, and two times.
    NightPause,
}

#[derive(Serialize)]
pub(super) struct Field {
    /// A field of [`Settings`], with the messages `field-NAME` and, unless it is a checkbox, `hint-NAME`.
    name: &'static str,
    control: Control,
}

impl Section {
    /// Lists the sections of the features that the studio uses.
    pub fn list_in_use(settings: &Settings) -> Vec<Self> {
        let sections = [
            (Self::Booking, true),
            (Self::Waitlist, true),
            (Self::Classes, true),
            (Self::Lessons, settings.uses_appointments),
            (Self::Rentals, settings.uses_rentals),
            (Self::Texts, true),
            (Self::General, true),
        ];
        sections.into_iter().filter_map(|(section, is_in_use)| is_in_use.then_some(section)).collect()
    }

    pub fn list_fields(self) -> Vec<Field> {
        use Control::*;
        let fields: &[_] = match self {
            Self::Booking => &[
                ("free_cancel_hours", Number),
                ("cancel_grace_minutes", OptionalNumber),
                ("cancelled_class_days", Number),
                ("opens_days_ahead", OptionalNumber),
                ("opens_weekly_on", OptionalWeekday),
                ("opens_at", Time),
                ("closes_minutes", OptionalNumber),
            ],
            Self::Waitlist => &[
                ("offer_minutes", Number),
                ("short_notice_minutes", Number),
                ("short_offer_minutes", Number),
                ("offer_cutoff_minutes", Number),
                ("auto_approve_minutes", OptionalNumber),
                ("release_hold_minutes", OptionalNumber),
                ("max_waits", OptionalNumber),
                ("max_queue", OptionalNumber),
                ("offers_accept_for_me", Checkbox),
            ],
            Self::Classes => &[
                ("min_capacity", Number),
                ("max_capacity", Number),
                ("min_head_count", OptionalNumber),
                ("head_count_hours", Number),
                ("weeks_ahead", Number),
                ("standing_percent", Number),
            ],
            Self::Lessons => &[
                ("lesson_notice_minutes", OptionalNumber),
                ("lesson_horizon_days", OptionalNumber),
                ("sends_lesson_texts", Checkbox),
            ],
            Self::Rentals => &[("rental_pending_hours", Number)],
            Self::Texts => &[("night_pause", NightPause), ("sends_reminders", Checkbox), ("text_resends", Number)],
            Self::General => &[
                ("uses_appointments", Checkbox),
                ("uses_rentals", Checkbox),
                ("privacy_contact", OptionalText),
                ("keep_notes_days", OptionalNumber),
                ("timezone", Timezone),
            ],
        };
        fields.iter().map(|&(name, control)| Field { name, control }).collect()
    }

    /// Returns a patch of exactly this section's settings, which is then validated as `PATCH /settings` is.
    pub fn parse_patch(self, inputs: &BTreeMap<String, String>) -> Result<SettingsPatch> {
        let values = self.list_fields().into_iter().map(|field| Ok((field.name.into(), field.parse_value(inputs)?)));
        Ok(values.collect::<Result<Map<_, _>>>()?.into())
    }
}

impl Field {
    fn parse_value(&self, inputs: &BTreeMap<String, String>) -> Result<Value> {
        let find_input = |name: &str| inputs.get(name).map(|input| input.trim()).filter(|input| !input.is_empty());
        let get_input = |name: &'static str| find_input(name).ok_or_else(|| ValidationErrorKind::Required.at(name));
        let parse_number = |input: &str| input.parse::<i32>().map_err(|_| ValidationErrorKind::Malformed.at(self.name));
        Ok(match self.control {
            Control::Number => json!(parse_number(get_input(self.name)?)?),
            Control::OptionalNumber | Control::OptionalWeekday => {
                json!(find_input(self.name).map(parse_number).transpose()?)
            }
            Control::OptionalText => json!(find_input(self.name)),
            Control::Time | Control::Timezone => json!(get_input(self.name)?),
            Control::Checkbox => json!(find_input(self.name) == Some("true")),
            Control::NightPause if find_input("pauses_at_night") == Some("true") => {
                json!({ "from": get_input("night_pause.from")?, "to": get_input("night_pause.to")? })
            }
            Control::NightPause => Value::Null,
        })
    }
}
