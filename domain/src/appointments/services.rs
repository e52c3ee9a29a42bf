use poem_openapi::{Enum, types::MaybeUndefined};
use service::{Column, Entity};

use super::{grid::check_duration, resources::check_room, schedule::Schedule};
use crate::{
    kernel::{List, enable_feature},
    prelude::*,
    schedule::validate_category,
};

const MAX_SERVICES: usize = 50;
const MAX_SEAT_COUNT: i32 = 3;
const COLOUR_COUNT: i32 = 8;
/// How far ahead custom weeks are searched for a band that offers a service.
const CUSTOM_WEEK_WINDOW: TimeDelta = TimeDelta::days(366);

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewService {
    pub name: String,
    /// A multiple of 5, up to 480.
    pub minutes: i32,
    /// The members that one lesson takes: 1 to 3. Defaults to 1.
    pub seat_count: Option<i32>,
    /// The room that a lesson with an instructor takes by default.
    pub room_id: Option<ResourceId>,
    /// A category of kind `private`.
    pub category_id: Option<CategoryId>,
}

/// Omitted fields are unchanged. Existing appointments are not affected.
#[derive(Clone, Debug, Deserialize, Object)]
pub struct ServiceChanges {
    pub name: Option<String>,
    pub minutes: Option<i32>,
    pub seat_count: Option<i32>,
    /// Null removes the default room.
    #[serde(default)]
    pub room_id: MaybeUndefined<ResourceId>,
    /// Null removes the category.
    #[serde(default)]
    pub category_id: MaybeUndefined<CategoryId>,
    /// A retired service can no longer be booked.
    pub is_retired: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct ServiceView {
    pub id: ServiceId,
    pub name: String,
    pub minutes: i32,
    pub seat_count: i32,
    /// The room that a lesson with an instructor takes by default.
    pub room_id: Option<ResourceId>,
    /// 0 to 7.
    pub colour: i32,
    pub category_id: Option<CategoryId>,
    pub is_retired: bool,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct ServiceWithoutSlots {
    pub service: ServiceView,
    pub cause: NoSlotsCause,
}

#[derive(Clone, Copy, Debug, Serialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
pub enum NoSlotsCause {
    /// No band lists the service.
    NoHours,
    /// Every band that lists the service is shorter than it.
    BandsTooShort,
}

/// Returns the active services that fit in no band of any resource, oldest first.
pub async fn list_services_without_slots(
    tx: &mut StudioTx,
    _: Authorized<ViewSchedule>,
) -> Result<List<ServiceWithoutSlots>> {
    let (services, today) = (load_active_services(tx).await?, tx.today());
    let schedule = Schedule::load(tx, None, today, today + CUSTOM_WEEK_WINDOW).await?;
    let diagnose = |service: service::Model| {
        let lengths = schedule.list_bands_offering(service.id).map(|(_, band)| band.to.minutes() - band.from.minutes());
        let cause = match lengths.max() {
            None => NoSlotsCause::NoHours,
            Some(longest) if longest < service.minutes => NoSlotsCause::BandsTooShort,
            Some(_) => return None,
        };
        Some(ServiceWithoutSlots { service: service.into(), cause })
    };
    Ok(List { items: services.into_iter().filter_map(diagnose).collect(), next: None })
}

/// Returns the bookable services, oldest first.
pub async fn list_services(tx: &mut StudioTx, _: &Caller) -> Result<List<ServiceView>> {
    Ok(List { items: load_active_services(tx).await?.into_iter().map(ServiceView::from).collect(), next: None })
}

/// Returns the retired services, oldest first.
pub async fn list_retired_services(tx: &mut StudioTx, _: Authorized<ViewSchedule>) -> Result<List<ServiceView>> {
    let retired = tx.fetch_all(Entity::find().filter(Column::IsRetired.eq(true)).order_by_asc(Column::Id)).await?;
    Ok(List { items: retired.into_iter().map(ServiceView::from).collect(), next: None })
}

pub async fn add_service(
    tx: &mut StudioTx,
    staff: Authorized<ManageSchedule>,
    request: &NewService,
) -> Result<ServiceView> {
    let (name, minutes) = (validation::parse_name("name", &request.name)?, check_duration("minutes", request.minutes)?);
    let category_id = validate_category(tx, LessonKind::Private, request.category_id, None).await?;
    let seat_count = check_seat_count(request.seat_count.unwrap_or(1))?;
    let room_id = check_room(tx, request.room_id).await?;
    enable_feature(tx, |settings| &mut settings.uses_appointments).await?;
    let active_services = check_service_limit(tx).await?;
    let colour =
        (0..COLOUR_COUNT).min_by_key(|colour| active_services.iter().filter(|other| other.colour == *colour).count());
    let (studio_id, id) = (tx.studio_id(), ServiceId::generate());
    let service = service::Model {
        studio_id,
        id,
        name,
        minutes,
        seat_count,
        room_id,
        colour: colour.unwrap_or_default(),
        category_id,
        is_retired: false,
    };
    let service = tx.insert(service);
    record_service_change(tx, staff, id);
    Ok(service.into_inner().into())
}

pub async fn update_service(
    tx: &mut StudioTx,
    staff: Authorized<ManageSchedule>,
    id: ServiceId,
    changes: &ServiceChanges,
) -> Result<ServiceView> {
    let name = changes.name.as_deref().map(|name| validation::parse_name("name", name)).transpose()?;
    let minutes = changes.minutes.map(|minutes| check_duration("minutes", minutes)).transpose()?;
    let seat_count = changes.seat_count.map(check_seat_count).transpose()?;
    check_room(tx, changes.room_id.take()).await?;
    let mut service = lock::row(tx, Entity, id).await?;
    if service.is_retired && changes.is_retired == Some(false) {
        check_service_limit(tx).await?;
    }
    let category_id = match changes.category_id.as_opt_ref() {
        Some(id) => validate_category(tx, LessonKind::Private, id.copied(), service.category_id).await?,
        None => service.category_id,
    };
    tx.update(&mut service, |service| {
        service.category_id = category_id;
        service.name = name.unwrap_or(service.name.clone());
        service.minutes = minutes.unwrap_or(service.minutes);
        service.seat_count = seat_count.unwrap_or(service.seat_count);
        changes.room_id.update_to(&mut service.room_id);
        service.is_retired = changes.is_retired.unwrap_or(service.is_retired);
    });
    record_service_change(tx, staff, id);
    Ok(service.into_inner().into())
}

pub(super) async fn get_bookable_service(tx: &mut StudioTx, id: ServiceId) -> Result<service::Model> {
    Some(tx.get(Entity, id).await?).filter(|service| !service.is_retired).ok_or(Error::NotFound)
}

fn check_seat_count(seat_count: i32) -> Result<i32> {
    validation::check_range("seat_count", seat_count, 1..=MAX_SEAT_COUNT)
}

fn record_service_change(tx: &mut StudioTx, staff: Authorized<ManageSchedule>, id: ServiceId) {
    let audit = staff.actor().at(tx.now());
    audit_log::record_event(tx, Event::ServiceChanged, audit_log::EventSubject::from_id(id), audit);
}

async fn load_active_services(tx: &mut StudioTx) -> Result<Vec<service::Model>> {
    tx.fetch_all(Entity::find().filter(Column::IsRetired.eq(false)).order_by_asc(Column::Id)).await
}

/// Fails if no service can be added. Returns the active services.
async fn check_service_limit(tx: &mut StudioTx) -> Result<Vec<service::Model>> {
    let active_services = load_active_services(tx).await?;
    if active_services.len() < MAX_SERVICES {
        Ok(active_services)
    } else {
        Err(ValidationErrorKind::TooMany { max: MAX_SERVICES }.at("name"))
    }
}

impl From<service::Model> for ServiceView {
    fn from(row: service::Model) -> Self {
        Self {
            id: row.id,
            name: row.name,
            minutes: row.minutes,
            seat_count: row.seat_count,
            room_id: row.room_id,
            colour: row.colour,
            category_id: row.category_id,
            is_retired: row.is_retired,
        }
    }
}
