//! Resolves the bands of a date: those of its custom week, or else the template's holiday or weekday bands.

use std::collections::{HashMap, HashSet};

use chrono::Weekday;
use entity::hours::{Column, Entity};
use sea_orm::ExprTrait;

use super::bands::{Band, BandDay};
use crate::{
    kernel::{Calendar, Span},
    prelude::*,
    schedule::{ClosedDates, load_holidays_between},
};

pub(super) struct Schedule {
    /// Keyed by resource and the week's Monday. The template has `None` as its date.
    bands: HashMap<(ResourceId, Option<NaiveDate>), Vec<Band>>,
    holidays: HashSet<NaiveDate>,
    closed: ClosedDates,
    calendar: Calendar,
}

impl Schedule {
    /// Loads the schedule from `first` through `last`, for the resources `ids` or, if `None`, for all.
    pub async fn load(
        tx: &mut StudioTx,
        ids: Option<Vec<ResourceId>>,
        first: NaiveDate,
        last: NaiveDate,
    ) -> Result<Self> {
        let in_range =
            Entity::find().filter(Column::WeekOf.is_null().or(Column::WeekOf.between(get_week_start(first), last)));
        let rows = match ids {
            Some(ids) => tx.fetch_by_ids(in_range, Column::ResourceId, ids).await?,
            None => tx.fetch_all(in_range).await?,
        };
        let mut bands = HashMap::new();
        for (key, stored) in rows.into_iter().filter_map(|row| Some(((row.resource_id, row.week_of), row.bands?))) {
            bands.insert(key, serde_json::from_value(stored)?);
        }
        let holidays = load_holidays_between(tx, first, last).await?.iter().map(|holiday| holiday.day).collect();
        Ok(Self { bands, holidays, closed: ClosedDates::load_since(tx, first).await?, calendar: tx.calendar() })
    }

    /// Returns the sorted ids of the resources that have a band for `service`.
    pub fn list_resources_offering(&self, service: ServiceId) -> Vec<ResourceId> {
        let mut ids: Vec<_> = self.list_bands_offering(service).map(|(id, _)| id).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    pub fn list_bands_offering(&self, service: ServiceId) -> impl Iterator<Item = (ResourceId, &Band)> {
        let bands = self.bands.iter().flat_map(|((id, _), bands)| bands.iter().map(|band| (*id, band)));
        bands.filter(move |(_, band)| band.service_ids.contains(&service))
    }

    pub fn is_closed(&self, day: NaiveDate) -> bool {
        self.closed.contains(day)
    }

    /// Returns true if `lesson` is on a holiday, and resource `id` has no hours at that time.
    pub fn is_off_for_holiday(&self, id: ResourceId, lesson: Span) -> bool {
        self.holidays.contains(&self.calendar.to_local_date(lesson.starts_at))
            && self.list_overlapping_bands(id, lesson).next().is_none()
    }

    /// Returns the lowest `concurrent` of the bands that overlap `lesson`, or 1 if there are none.
    pub fn get_concurrency_limit(&self, id: ResourceId, lesson: Span) -> i32 {
        self.list_overlapping_bands(id, lesson).map(|(band, _)| band.concurrent).min().unwrap_or(1)
    }

    /// Returns the band that offers `service` and fully contains `lesson`.
    pub fn find_band(&self, id: ResourceId, service: ServiceId, lesson: Span) -> Option<&Band> {
        let mut bands = self.list_overlapping_bands(id, lesson);
        bands.find(|(band, open)| open.contains(lesson) && band.service_ids.contains(&service)).map(|(band, _)| band)
    }

    /// Returns the bands of `day`, ignoring closures.
    pub fn list_bands(&self, id: ResourceId, day: NaiveDate) -> impl Iterator<Item = &Band> {
        let (bands, band_day) = match self.bands.get(&(id, Some(get_week_start(day)))) {
            Some(custom) => (Some(custom), BandDay::from_date(day)),
            None if self.holidays.contains(&day) => (self.bands.get(&(id, None)), BandDay::Holiday),
            None => (self.bands.get(&(id, None)), BandDay::from_date(day)),
        };
        bands.into_iter().flatten().filter(move |band| band.day == band_day)
    }

    /// Returns the bands of `day` in order, each with its time span. Empty on a closed date.
    pub fn list_open_bands(&self, id: ResourceId, day: NaiveDate) -> impl Iterator<Item = (&Band, Span)> {
        let span = move |band: &Band| Span {
            starts_at: band.from.to_instant(day, self.calendar),
            ends_at: band.to.to_instant(day, self.calendar),
        };
        let is_open = !self.is_closed(day);
        self.list_bands(id, day).filter(move |_| is_open).map(move |band| (band, span(band)))
    }

    /// Returns the bands that overlap `lesson`, which must be at most one day long.
    fn list_overlapping_bands(&self, id: ResourceId, lesson: Span) -> impl Iterator<Item = (&Band, Span)> {
        let days = self.calendar.to_local_date(lesson.starts_at).iter_days().take(2);
        days.flat_map(move |day| self.list_open_bands(id, day)).filter(move |(_, open)| open.overlaps(lesson))
    }
}

pub(super) fn get_week_start(day: NaiveDate) -> NaiveDate {
    day.week(Weekday::Mon).first_day()
}
