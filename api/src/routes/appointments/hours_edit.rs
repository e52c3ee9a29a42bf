//! Converts one editor action into the complete new hours, which are saved as a whole.

use binjari_domain::{
    appointments::{Band, BandDay, HoursChange},
    kernel::{TimeOfDay, ValidationErrorKind},
};
use binjari_entity::ServiceId;
use serde::de::DeserializeOwned;

use crate::{routes::page_prelude::*, web::parse_fields};

#[derive(Deserialize)]
pub(super) struct EditForm {
    pub week: Option<NaiveDate>,
    version: i32,
    /// The bands that the form was rendered with, as JSON.
    seen: String,
    step: EditAction,
    /// The index in `seen` of the band that is being edited.
    band: Option<usize>,
    on: Option<BandDay>,
    /// The service that `AddService` adds to every band.
    added_service_id: Option<ServiceId>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum EditAction {
    SaveBand,
    RemoveBand,
    CopyDay,
    ClearDay,
    AddService,
    FollowTemplate,
    /// Saves `seen` unchanged, after a version conflict.
    Keep,
}

#[derive(Deserialize)]
struct BandFields {
    from: TimeOfDay,
    to: TimeOfDay,
    concurrent: i32,
    step_minutes: Option<i32>,
}

impl EditForm {
    pub fn build_change(&self, body: &[u8]) -> Result<HoursChange> {
        let original_bands: Option<Vec<Band>> =
            serde_json::from_str(&self.seen).map_err(|_| ValidationErrorKind::Malformed.at("bands"))?;
        let (Some(mut bands), false) = (original_bands, matches!(self.step, EditAction::FollowTemplate)) else {
            return Ok(HoursChange { version: self.version, bands: None });
        };
        if let Some(index) = self.band.filter(|index| *index < bands.len()) {
            bands.remove(index);
        }
        let day = self.on.ok_or(ValidationErrorKind::Required.at("day"));
        match self.step {
            EditAction::SaveBand => {
                let (BandFields { from, to, concurrent, step_minutes }, service_ids) =
                    (parse_fields(body)?, parse_checkboxes::<ServiceId>(body, "service_"));
                // A browser's time field has no 24:00.
                let to = if to == TimeOfDay::START { TimeOfDay::END } else { to };
                bands.push(Band { day: day?, from, to, service_ids, concurrent, step_minutes });
            }
            EditAction::CopyDay => {
                let (day, target_days) = (day?, parse_checkboxes::<BandDay>(body, "onto_"));
                if target_days.is_empty() {
                    return Err(ValidationErrorKind::Required.at("days").into());
                }
                let copied: Vec<_> = bands.iter().filter(|band| band.day == day).cloned().collect();
                bands.retain(|band| !target_days.contains(&band.day));
                bands.extend(
                    target_days.iter().flat_map(|day| copied.iter().map(|band| Band { day: *day, ..band.clone() })),
                );
            }
            EditAction::ClearDay => {
                let day = day?;
                bands.retain(|band| band.day != day);
            }
            EditAction::AddService => {
                let service_id = self.added_service_id.ok_or(ValidationErrorKind::Required.at("service_id"))?;
                bands.iter_mut().for_each(|band| band.service_ids.push(service_id));
            }
            EditAction::RemoveBand | EditAction::FollowTemplate | EditAction::Keep => {}
        }
        Ok(HoursChange { version: self.version, bands: Some(bands) })
    }
}

/// Each checkbox is a separate field, whose name is `prefix` followed by its value.
fn parse_checkboxes<T: DeserializeOwned>(body: &[u8], prefix: &str) -> Vec<T> {
    let names = url::form_urlencoded::parse(body).map(|(name, _)| name);
    names.filter_map(|name| serde_json::from_value(name.strip_prefix(prefix)?.into()).ok()).collect()
}
