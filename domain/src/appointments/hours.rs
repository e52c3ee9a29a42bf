//! A resource's weekly template, and the custom weeks that override it.

use chrono::Weekday;
use entity::hours::{Column, Entity};

use super::{
    agenda::{Appointment, load_conflicting_appointments},
    bands::{Band, BandDay, validate_bands},
    schedule::{Schedule, get_week_start},
    violations::STALE_VERSION,
};
use crate::{prelude::*, schedule::ResourceView};

#[derive(Clone, Debug, Serialize, Object)]
pub struct HoursView {
    pub resource: ResourceView,
    /// The week's Monday. Null for the template.
    pub week_of: Option<NaiveDate>,
    /// 0 until it is first saved.
    pub version: i32,
    /// False for a week that follows the template. Its bands are then the template's, with its holidays.
    pub is_custom: bool,
    pub bands: Vec<Band>,
}

#[derive(Clone, Debug, Deserialize, Object)]
pub struct HoursChange {
    /// The version being replaced.
    pub version: i32,
    /// For a week, null reverts to the template, and an empty list closes the week.
    #[serde(deserialize_with = "Option::deserialize")]
    pub bands: Option<Vec<Band>>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct SavedHours {
    #[serde(flatten)]
    #[oai(flatten)]
    pub hours: HoursView,
    /// The resource's upcoming appointments that conflict with the new hours. None of them is cancelled.
    pub outside: Vec<Appointment>,
}

/// Returns the hours of the week that contains the date `week`, or the template if `week` is `None`.
pub async fn get_hours(
    tx: &mut StudioTx,
    _: Authorized<ViewSchedule>,
    id: ResourceId,
    week: Option<NaiveDate>,
) -> Result<HoursView> {
    let (resource, week_of) = (tx.get(resource::Entity, id).await?, parse_week(week)?);
    let stored = find_stored_hours(tx, id, week_of).await?;
    let (version, stored_bands) = stored.map_or((0, None), |stored| (stored.version, stored.bands));
    let is_custom = stored_bands.is_some() && week_of.is_some();
    let bands = match (stored_bands, week_of) {
        (Some(stored_bands), _) => serde_json::from_value(stored_bands)?,
        (None, None) => Vec::new(),
        (None, Some(monday)) => {
            let schedule = Schedule::load(tx, Some(vec![id]), monday, monday.week(Weekday::Mon).last_day()).await?;
            let bands_of_day = |day| {
                schedule.list_bands(id, day).map(move |band| Band { day: BandDay::from_date(day), ..band.clone() })
            };
            monday.iter_days().take(7).flat_map(bands_of_day).collect()
        }
    };
    Ok(HoursView { resource: resource.into(), week_of, version, is_custom, bands })
}

pub async fn save_hours(
    tx: &mut StudioTx,
    staff: Authorized<ManageSchedule>,
    (id, week): (ResourceId, Option<NaiveDate>),
    change: &HoursChange,
) -> Result<SavedHours> {
    let (week_of, services) =
        (parse_week(week)?, tx.fetch_all(service::Entity::find().order_by_asc(service::Column::Id)).await?);
    let bands = match (&change.bands, week_of) {
        (Some(bands), _) => Some(serde_json::to_value(validate_bands(bands, &services, week_of.is_none())?)?),
        (None, Some(_)) => None,
        (None, None) => return Err(ValidationErrorKind::Required.at("bands")),
    };
    let resource = lock::row(tx, resource::Entity, id).await?;
    let mut row = match find_stored_hours(tx, id, week_of).await? {
        Some(row) => resource.cover(row)?,
        None => tx.insert(entity::hours::Model {
            studio_id: resource.studio_id,
            id: uuid::Uuid::now_v7(),
            resource_id: id,
            week_of,
            version: 0,
            bands: None,
        }),
    };
    if row.version != change.version {
        return Err(STALE_VERSION.into());
    }
    tx.update(&mut row, |row| (row.version, row.bands) = (row.version + 1, bands));
    audit_log::record_event(tx, Event::HoursChanged, audit_log::EventSubject::from_id(id), staff.actor().at(tx.now()));
    Ok(SavedHours {
        hours: get_hours(tx, staff.authorize()?, id, week_of).await?,
        outside: load_conflicting_appointments(tx, Some(id)).await?,
    })
}

fn parse_week(week: Option<NaiveDate>) -> Result<Option<NaiveDate>> {
    week.map(|day| validation::check_date("week", day).map(get_week_start)).transpose()
}

async fn find_stored_hours(
    tx: &mut StudioTx,
    id: ResourceId,
    week_of: Option<NaiveDate>,
) -> Result<Option<entity::hours::Model>> {
    let week_filter = week_of.map_or(Column::WeekOf.is_null(), |monday| Column::WeekOf.eq(monday));
    tx.fetch_optional(Entity::find().filter(Column::ResourceId.eq(id)).filter(week_filter)).await
}
