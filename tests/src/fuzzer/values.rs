//! Generates a plausible value for a field from its type and name.

use std::ops::Range;

use chrono::{DurationRound, TimeDelta};
use rand::{RngExt, seq::IndexedRandom};
use serde_json::{Map, Value, json};

use super::RequestFuzzer;
use crate::Site;

impl RequestFuzzer {
    /// Resolves a `$ref` or `allOf` to the schema that it refers to.
    pub fn resolve_schema(&self, site: Site, schema: &Value) -> Value {
        match (schema["$ref"].as_str(), schema["allOf"].get(0)) {
            (Some(reference), _) => self.documents[&site].pointer(&reference[1..]).unwrap().clone(),
            (_, Some(inner)) => self.resolve_schema(site, inner),
            _ => schema.clone(),
        }
    }

    pub(super) fn generate_value(&mut self, site: Site, name: &str, schema: &Value) -> Value {
        let schema = self.resolve_schema(site, schema);
        if let Some(choices) = schema["enum"].as_array() {
            return choices.choose(&mut self.rng).unwrap().clone();
        }
        match schema["format"].as_str().or(schema["type"].as_str()).unwrap() {
            "object" => self.generate_object(site, &schema),
            "array" => json!([self.generate_value(site, name.trim_end_matches('s'), &schema["items"])]),
            "boolean" => self.rng.random_ratio(if name == "is_retired" { 1 } else { 3 }, 4).into(),
            "uuid" => self.choose_id(name).into(),
            "binary" => format!("name,phone,remaining,ends_on\nImported,{},3,2030-01-01", self.generate_phone()).into(),
            "naive-date" if matches!(name, "to" | "through" | "ends_on") => {
                (self.last_start + TimeDelta::days(self.rng.random_range(2..5))).date_naive().to_string().into()
            }
            "naive-date" => self.generate_date(0..4).into(),
            "date-time" if name == "ends_at" => json!(self.last_start + TimeDelta::hours(1)),
            "date-time" => {
                let hours = if name == "starts_at" { self.rng.random_range(1..40) } else { -1 };
                self.last_start =
                    self.clock.now().duration_trunc(TimeDelta::hours(1)).unwrap() + TimeDelta::hours(hours);
                json!(self.last_start)
            }
            "naive-time" => (if name == "from" { "22:00" } else { "07:00" }).into(),
            "string" => self.generate_string(name).into(),
            _ => self.generate_number(name).into(),
        }
    }

    fn generate_object(&mut self, site: Site, schema: &Value) -> Value {
        let is_required = |name: &str| schema["required"].as_array().is_some_and(|names| names.contains(&name.into()));
        let mut fields: Vec<_> = schema["properties"].as_object().into_iter().flatten().collect();
        // An end is generated after its start.
        fields.sort_by_key(|(name, _)| name.starts_with("ends"));
        let mut object = Map::new();
        for (name, field) in fields {
            let is_typical = matches!(
                name.as_str(),
                "total" | "bands" | "member_id" | "member_ids" | "starts_at" | "ends_at" | "reason" | "stock"
            );
            let weight = if is_typical {
                9
            } else if name == "unlimited" {
                1
            } else {
                3
            };
            if is_required(name) || if self.is_minimal { is_typical } else { self.rng.random_ratio(weight, 10) } {
                object.insert(name.clone(), self.generate_value(site, name, field));
            }
        }
        object.into()
    }

    /// Generates a date whose offset from today in Seoul is in `days_ahead`.
    pub fn generate_date(&mut self, days_ahead: Range<i64>) -> String {
        self.last_start = self.clock.now() + TimeDelta::hours(9) + TimeDelta::days(self.rng.random_range(days_ahead));
        self.last_start.date_naive().to_string()
    }

    pub fn generate_string(&mut self, name: &str) -> String {
        match name {
            "phone" | "owner_phone" => self.generate_phone(),
            "code" => "000000".into(),
            "from" | "opens_at" => "00:00".into(),
            "to" => "24:00".into(),
            "timezone" => (*["Asia/Seoul", "America/Santiago"].choose(&mut self.rng).unwrap()).into(),
            "slug" if self.rng.random() => self.slug.clone(),
            _ => format!("made-up-{}", self.rng.random_range(0..if name == "name" { 40 } else { 3 })),
        }
    }

    /// Generates input for an empty form field, given its name, type and current value.
    pub fn generate_form_input(&mut self, [name, kind, value]: &[String; 3]) -> Option<(String, String)> {
        let raw_input = match kind.as_str() {
            "radio" | "" if !value.is_empty() => value.clone(),
            _ if !value.is_empty() || name.starts_with('_') => return None,
            "date" => {
                self.generate_date(if matches!(name.as_str(), "to" | "through" | "ends_on") { 5..8 } else { 2..4 })
            }
            "time" => (if name == "to" || name == "ends_at" { "08:00" } else { "07:00" }).into(),
            "number" => self.generate_number(name).to_string(),
            "text" | "tel" | "" => self.generate_string(name),
            _ => return None,
        };
        Some((name.clone(), raw_input))
    }

    fn generate_phone(&mut self) -> String {
        format!("010-0000-{}", self.rng.random_range(1000..1030))
    }

    fn generate_number(&mut self, name: &str) -> i64 {
        let choices: &[i64] = match name {
            "min_capacity" => &[1],
            "max_capacity" | "days" => &[15],
            "minutes" | "step_minutes" | "offer_minutes" | "short_notice_minutes" => &[30, 60],
            "standing_percent" => &[20, 50, 100],
            "price" | "expect_price" | "texts_a_day" | "texts_a_month" | "codes_a_day" => &[1000, 2000],
            "keep_notes_days" | "opens_days_ahead" => &[30],
            "version" | "stock" => &[0, 1, 2],
            _ => &[1, 2, 3, 5],
        };
        *choices.choose(&mut self.rng).unwrap()
    }
}
