use chrono::Datelike;
use poem_openapi::Enum;

use super::grid::{CELL_MINUTES, check_duration};
use crate::{kernel::TimeOfDay, prelude::*};

const MAX_BANDS: usize = 100;
const MAX_CONCURRENT_LESSONS: i32 = 50;

/// A time range within one day in which the listed services can be booked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Object)]
pub struct Band {
    pub day: BandDay,
    /// `HH:MM` in the studio's time zone, in steps of 5 minutes.
    pub from: TimeOfDay,
    /// Up to `24:00`.
    pub to: TimeOfDay,
    pub service_ids: Vec<ServiceId>,
    /// The maximum number of concurrent lessons, across all of the band's services.
    pub concurrent: i32,
    /// The interval between start times. Defaults to the service's duration.
    pub step_minutes: Option<i32>,
}

/// On a holiday, the template's `holiday` bands replace the weekday's. If there are none, the resource is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
pub enum BandDay {
    Mon,
    Tue,
    Wed,
    Thu,
    Fri,
    Sat,
    Sun,
    Holiday,
}

impl BandDay {
    pub const ALL: [Self; 8] =
        [Self::Mon, Self::Tue, Self::Wed, Self::Thu, Self::Fri, Self::Sat, Self::Sun, Self::Holiday];

    pub(super) fn from_date(date: NaiveDate) -> Self {
        Self::ALL[date.weekday().num_days_from_monday() as usize]
    }
}

/// Validates `bands` and sorts them by day and time. `services` must be all of the studio's services.
pub(super) fn validate_bands(bands: &[Band], services: &[service::Model], is_template: bool) -> Result<Vec<Band>> {
    if bands.len() > MAX_BANDS {
        return Err(ValidationErrorKind::TooMany { max: MAX_BANDS }.at("bands"));
    }
    let mut bands: Vec<_> = bands.iter().map(|band| band.validate(services, is_template)).collect::<Result<_>>()?;
    bands.sort_by_key(|band| (band.day, band.from));
    if bands.windows(2).any(|pair| pair[0].day == pair[1].day && pair[1].from < pair[0].to) {
        return Err(ValidationErrorKind::OverlappingBands.at("bands"));
    }
    Ok(bands)
}

impl Band {
    fn validate(&self, services: &[service::Model], is_template: bool) -> Result<Self> {
        if self.day == BandDay::Holiday && !is_template {
            return Err(ValidationErrorKind::Unknown.at("day"));
        }
        for (field, time) in [("from", self.from), ("to", self.to)] {
            if time.minutes() % CELL_MINUTES != 0 {
                return Err(ValidationErrorKind::NotFiveMinutes.at(field));
            }
        }
        if self.to <= self.from {
            return Err(ValidationErrorKind::BeforeStart.at("to"));
        }
        validation::check_range("concurrent", self.concurrent, 1..=MAX_CONCURRENT_LESSONS)?;
        self.step_minutes.map(|step| check_duration("step_minutes", step)).transpose()?;

        let known_ids: Vec<_> =
            services.iter().map(|service| service.id).filter(|id| self.service_ids.contains(id)).collect();
        if self.service_ids.iter().any(|id| !known_ids.contains(id)) {
            Err(ValidationErrorKind::Unknown.at("service_ids"))
        } else if known_ids.is_empty() {
            Err(ValidationErrorKind::Required.at("service_ids"))
        } else {
            Ok(Self { service_ids: known_ids, ..*self })
        }
    }
}
