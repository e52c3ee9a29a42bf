//! The owner's views of appointments: a day's agenda, and the appointments that conflict with the current hours.

use std::collections::HashMap;

use super::{
    bands::Band,
    resources::get_additional_room_id,
    schedule::Schedule,
    schedule_conflict::{Placement, ScheduleConflict, ScheduleConflicts, find_conflicts, load_upcoming_conflicts},
};
use crate::{
    identity::members::NameLookup,
    kernel::{List, TimeOfDay, group_by_lesson},
    prelude::*,
    schedule::{ClassBrief, ClosedDates, LanePosition, ResourceView, arrange_in_lanes, list_resource_ids},
};

/// `booking_id`, `member_id`, `member_name` and `attendance` are those of the first of `seats`.
#[derive(Clone, Debug, Serialize, Object)]
pub struct Appointment {
    pub class: ClassBrief,
    pub booking_id: BookingId,
    pub member_id: PersonId,
    pub member_name: String,
    /// The confirmed bookings, oldest first.
    pub seats: Vec<AppointmentSeat>,
    pub seat_count: i32,
    pub resource_id: ResourceId,
    /// The room, if `resource_id` is an instructor.
    pub room_id: Option<ResourceId>,
    pub service_id: ServiceId,
    pub colour: i32,
    pub channel: Channel,
    pub attendance: Option<Attendance>,
    /// Null if the appointment is valid under the current hours and service.
    pub misfit: Option<ScheduleConflict>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct AppointmentSeat {
    pub booking_id: BookingId,
    pub member_id: PersonId,
    pub member_name: String,
    pub attendance: Option<Attendance>,
}

/// One resource's agenda for one day.
#[derive(Clone, Debug, Serialize, Object)]
pub struct Agenda {
    pub resource: ResourceView,
    /// Empty on a closed date.
    pub bands: Vec<Band>,
    /// Sorted by start time.
    pub blocks: Vec<Block>,
}

/// A class, or an appointment.
#[derive(Clone, Debug, Serialize, Object)]
pub struct Block {
    pub class: ClassBrief,
    pub from: TimeOfDay,
    pub to: TimeOfDay,
    /// Zero-based display column. Overlapping blocks are in different lanes.
    pub lane: usize,
    pub appointment: Option<Appointment>,
}

/// Returns the agenda of each resource that has hours or an appointment on `day`, sorted by name. An instructor gets
/// only that of the instructor's own resource.
pub async fn list_agendas(tx: &mut StudioTx, staff: Scoped<ViewSchedule>, day: NaiveDate) -> Result<List<Agenda>> {
    let (day, calendar) = (validation::check_date("date", day)?, tx.calendar());
    let lessons_from_day = lesson::Entity::find().filter(lesson::Column::StartsAt.gte(calendar.start_of_day(day)));
    let mut lessons = tx
        .fetch_all(order_by_start(lessons_from_day.filter(lesson::Column::StartsAt.lt(calendar.end_of_day(day)))))
        .await?;
    lessons.retain(lesson::Model::is_active);
    let (schedule, services) =
        (Schedule::load(tx, None, day, day).await?, tx.fetch_all(service::Entity::find()).await?);
    let conflicts = find_conflicts(lessons.iter().filter_map(Placement::from_lesson).collect(), &schedule, &services);
    let appointments = build_appointment_views(tx, &lessons, &services, &conflicts).await?;
    let appointments: HashMap<_, _> =
        appointments.into_iter().map(|appointment| (appointment.class.id, appointment)).collect();

    let mut items = Vec::new();
    let mut resources = tx.fetch_all(resource::Entity::find().order_by_asc(resource::Column::Name)).await?;
    resources.retain(|resource| staff.instructor_id().is_none_or(|own_id| own_id == resource.id));
    for resource in resources {
        let build_block = |(lesson, position): (&lesson::Model, LanePosition)| {
            let [from, to] = [lesson.starts_at, lesson.ends_at].map(|at| TimeOfDay::from_instant(at, day, calendar));
            let lane = position.index;
            Block { class: lesson.into(), from, to, lane, appointment: appointments.get(&lesson.id).cloned() }
        };
        let resource_lessons = lessons.iter().filter(|lesson| list_resource_ids(lesson).any(|id| id == resource.id));
        let spans: Vec<_> = resource_lessons.clone().map(|lesson| lesson.starts_at..lesson.ends_at).collect();
        let blocks: Vec<_> = resource_lessons.zip(arrange_in_lanes(&spans)).map(build_block).collect();
        let bands: Vec<_> = schedule.list_open_bands(resource.id, day).map(|(band, _)| band.clone()).collect();
        if !bands.is_empty() || blocks.iter().any(|block| block.appointment.is_some()) {
            items.push(Agenda { resource: resource.into(), bands, blocks });
        }
    }
    Ok(List { items, next: None })
}

pub async fn is_studio_closed(tx: &mut StudioTx, _: Scoped<ViewSchedule>, day: NaiveDate) -> Result<bool> {
    Ok(ClosedDates::load_since(tx, validation::check_date("day", day)?).await?.contains(day))
}

/// Returns the upcoming appointments that conflict with the current hours or service, sorted by start time.
pub async fn list_conflicting_appointments(
    tx: &mut StudioTx,
    _: Authorized<ViewSchedule>,
    resource_filter: Option<ResourceId>,
) -> Result<List<Appointment>> {
    Ok(List { items: load_conflicting_appointments(tx, resource_filter).await?, next: None })
}

pub(super) async fn load_conflicting_appointments(
    tx: &mut StudioTx,
    resource_filter: Option<ResourceId>,
) -> Result<Vec<Appointment>> {
    let services = tx.fetch_all(service::Entity::find()).await?;
    let conflicts = load_upcoming_conflicts(tx, resource_filter, &services).await?;
    let ids = conflicts.keys().copied().collect();
    let lessons = tx.fetch_by_ids(order_by_start(lesson::Entity::find()), lesson::Column::Id, ids).await?;
    build_appointment_views(tx, &lessons, &services, &conflicts).await
}

fn order_by_start(lessons: sea_orm::Select<lesson::Entity>) -> sea_orm::Select<lesson::Entity> {
    lessons.order_by_asc(lesson::Column::StartsAt).order_by_asc(lesson::Column::Id)
}

/// Builds a view of each appointment in `lessons`, skipping classes.
async fn build_appointment_views(
    tx: &mut StudioTx,
    lessons: &[lesson::Model],
    services: &[service::Model],
    conflicts: &ScheduleConflicts,
) -> Result<Vec<Appointment>> {
    let ids = lessons.iter().filter(|lesson| lesson.service_id.is_some()).map(|lesson| lesson.id).collect();
    let active_bookings =
        booking::Entity::find().filter(booking::Column::EndedAt.is_null()).order_by_asc(booking::Column::Id);
    let bookings = tx.fetch_by_ids(active_bookings, booking::Column::LessonId, ids).await?;
    let names = NameLookup::load(tx, bookings.iter().map(|booking| booking.member_id).collect()).await?;
    let bookings = group_by_lesson(bookings, |booking| booking.lesson_id);
    let build_seat = |booking: &booking::Model| AppointmentSeat {
        booking_id: booking.id,
        member_id: booking.member_id,
        member_name: names.get(booking.member_id),
        attendance: booking.attendance,
    };
    let colours: HashMap<_, _> = services.iter().map(|service| (service.id, service.colour)).collect();
    let build_view = |lesson: &lesson::Model| {
        let seats: Vec<_> = bookings.get(&lesson.id)?.iter().map(build_seat).collect();
        let AppointmentSeat { booking_id, member_id, member_name, attendance } = seats.first()?.clone();
        let service_id = lesson.service_id?;
        Some(Appointment {
            class: lesson.into(),
            booking_id,
            member_id,
            member_name,
            seats,
            seat_count: lesson.capacity,
            resource_id: list_resource_ids(lesson).next()?,
            room_id: get_additional_room_id(lesson),
            service_id,
            colour: *colours.get(&service_id)?,
            channel: lesson.channel?,
            attendance,
            misfit: conflicts.get(&lesson.id).copied(),
        })
    };
    Ok(lessons.iter().filter_map(build_view).collect())
}
