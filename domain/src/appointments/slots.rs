//! Searching for free slots, which are computed on request and never stored.

use poem_openapi::types::MaybeUndefined;

use super::{
    availability::Availability, reschedule::Destination, resources::ResourceRequest, schedule::Schedule,
    services::get_bookable_service, window::BookingWindow,
};
use crate::{
    booking::get_effective_status,
    identity::members::ensure_member_bookable,
    kernel::{List, Span, count_rows},
    prelude::*,
    schedule::{ConcurrencyProfile, MAX_CLASS_DURATION, ResourceView},
};

/// Six weeks, the maximum that a month view shows.
const MAX_SEARCH_DAYS: i64 = 42;

#[derive(Clone, Copy, Debug)]
pub struct SlotQuery {
    pub service_id: ServiceId,
    /// `None` matches every resource.
    pub resource_id: Option<ResourceId>,
    pub from: NaiveDate,
    /// Inclusive.
    pub to: NaiveDate,
}

/// The inputs of a desk booking that decide which times are free.
#[derive(Clone, Debug)]
pub struct DeskSlotQuery {
    pub service_id: ServiceId,
    pub resource_id: ResourceId,
    pub room_id: MaybeUndefined<ResourceId>,
    /// Each needs a seat, and no other booking at that time.
    pub member_ids: Vec<PersonId>,
    pub day: NaiveDate,
}

/// The resources default to the appointment's.
#[derive(Clone, Copy, Debug)]
pub struct MoveSlotQuery {
    pub resource_id: Option<ResourceId>,
    pub room_id: MaybeUndefined<ResourceId>,
    pub day: NaiveDate,
}

#[derive(Clone, Copy, Debug, Serialize, Object)]
pub struct Slot {
    pub resource_id: ResourceId,
    pub starts_at: Instant,
    pub ends_at: Instant,
}

/// Returns free slots by start time. A member gets only those in the booking window that overlap no own booking.
/// An instructor gets only those of the instructor's own resource.
pub async fn list_free_slots(tx: &mut StudioTx, caller: &Caller, search: SlotQuery) -> Result<List<Slot>> {
    let (service, days) = (get_bookable_service(tx, search.service_id).await?, search.validate()?);
    let member = caller.as_member().filter(|_| !caller.can::<ManageBookings>());
    let staff = caller.authorize_scoped::<ViewSchedule>().ok().filter(|_| member.is_none());
    let resource_id = match staff.and_then(|staff| staff.instructor_id()) {
        Some(own_id) if search.resource_id.is_some_and(|id| id != own_id) => return Err(Error::NotFound),
        own_id => own_id.or(search.resource_id),
    };
    if let Some(id) = resource_id {
        tx.get(resource::Entity, id).await?;
    }
    let availability = Availability::load(tx, &service, resource_id, days).await?;
    let bookings = load_active_bookings(tx, member.iter().map(|member| member.id()).collect(), days).await?;
    let mut items = collect_slots(&availability, &bookings, 1, tx.now());
    let window = BookingWindow::new(tx.settings(), tx.now());
    items.retain(|slot| member.is_none() || window.check_start(slot.starts_at).is_ok());
    Ok(List { items, next: None })
}

/// Returns the slots in which the resource, the room and all the members of `search` are free.
pub async fn list_desk_slots(
    tx: &mut StudioTx,
    staff: Scoped<ManageBookings>,
    search: &DeskSlotQuery,
) -> Result<List<Slot>> {
    let DeskSlotQuery { service_id, resource_id, room_id, ref member_ids, day } = *search;
    let (service, day) = (get_bookable_service(tx, service_id).await?, validation::check_date("date", day)?);
    if staff.instructor_id().is_some_and(|own_id| own_id != resource_id) {
        return Err(Error::NotFound);
    }
    if count_rows(member_ids) > service.seat_count {
        return Err(ValidationErrorKind::TooFewSeats.at("member_id"));
    }
    for &member_id in member_ids {
        ensure_member_bookable(tx, staff, member_id).await?;
    }
    let assignment = ResourceRequest { resource_id, room_id, default_room_id: service.room_id }.resolve(tx).await?;
    let service = service::Model { room_id: assignment.instructor_id.and(assignment.room_id), ..service };

    let days = DateRange { from: day, through: day };
    let availability = Availability::load(tx, &service, Some(resource_id), days).await?;
    let bookings = load_active_bookings(tx, member_ids.clone(), days).await?;
    Ok(List { items: collect_slots(&availability, &bookings, count_rows(member_ids).max(1), tx.now()), next: None })
}

/// Returns the slots that the appointment `id` can move to, in which none of its members has another booking. It keeps
/// its length, and does not count against the limit.
pub async fn list_move_slots(
    tx: &mut StudioTx,
    staff: Scoped<ManageBookings>,
    id: ClassId,
    search: MoveSlotQuery,
) -> Result<List<Slot>> {
    let day = validation::check_date("date", search.day)?;
    let destination = Destination::resolve(tx, staff, id, (search.resource_id, search.room_id)).await?;
    let days = DateRange { from: day, through: day };
    let availability = destination.load_availability(tx, days).await?;

    let seats = booking::Entity::find().filter(booking::Column::LessonId.eq(id));
    let seats = tx.fetch_all(seats.filter(booking::Column::EndedAt.is_null())).await?;
    let mut bookings = load_active_bookings(tx, seats.iter().map(|seat| seat.member_id).collect(), days).await?;
    bookings.retain(|booking| booking.lesson_id != id);
    Ok(List { items: collect_slots(&availability, &bookings, 1, tx.now()), next: None })
}

/// Returns, by start time, the slots that have `seat_count` free seats and overlap none of `bookings`.
fn collect_slots(availability: &Availability, bookings: &[booking::Model], seat_count: i32, now: Instant) -> Vec<Slot> {
    let booked_profile = ConcurrencyProfile::from_spans(bookings.iter().map(Span::from));
    let mut slots = Vec::new();
    for &resource_id in &availability.resource_ids {
        let spans = availability.list_free_slots(resource_id, seat_count, now).into_iter();
        slots.extend(spans.filter(|span| booked_profile.get_peak(*span) == 0).map(|span| Slot::new(resource_id, span)));
    }
    slots.sort_by_key(|slot| slot.starts_at);
    slots
}

/// Returns the resources that offer service `id` in the six weeks starting at `from`, sorted by name.
pub async fn list_service_resources(
    tx: &mut StudioTx,
    _: &Caller,
    id: ServiceId,
    from: NaiveDate,
) -> Result<List<ResourceView>> {
    let (service, from) = (get_bookable_service(tx, id).await?, validation::check_date("from", from)?);
    let ids = Schedule::load(tx, None, from, from + TimeDelta::days(MAX_SEARCH_DAYS))
        .await?
        .list_resources_offering(service.id);
    let by_name = resource::Entity::find().order_by_asc(resource::Column::Name);
    let resources = tx.fetch_by_ids(by_name, resource::Column::Id, ids).await?;
    Ok(List { items: resources.into_iter().map(ResourceView::from).collect(), next: None })
}

impl Slot {
    fn new(resource_id: ResourceId, Span { starts_at, ends_at }: Span) -> Self {
        Self { resource_id, starts_at, ends_at }
    }
}

impl SlotQuery {
    fn validate(self) -> Result<DateRange> {
        let (from, to) = (validation::check_date("from", self.from)?, validation::check_date("to", self.to)?);
        validation::check_day_count("to", from, to, MAX_SEARCH_DAYS).map(|()| DateRange { from, through: to })
    }
}

/// Loads the members' bookings around `days` that are confirmed or awaiting approval.
async fn load_active_bookings(
    tx: &mut StudioTx,
    member_ids: Vec<PersonId>,
    days: DateRange,
) -> Result<Vec<booking::Model>> {
    let (from, to, now) =
        (tx.calendar().start_of_day(days.from) - MAX_CLASS_DURATION, tx.calendar().end_of_day(days.through), tx.now());
    let in_range = booking::Entity::find().filter(booking::Column::StartsAt.between(from, to));
    let mut bookings = tx.fetch_by_ids(in_range, booking::Column::MemberId, member_ids).await?;
    bookings.retain(|booking| {
        matches!(get_effective_status(booking, now), BookingStatus::Confirmed | BookingStatus::AwaitingApproval)
    });
    Ok(bookings)
}
