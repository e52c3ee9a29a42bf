//! Moving an appointment to another time or resource.

use poem_openapi::types::MaybeUndefined;

use super::{
    availability::Availability,
    desk::get_local_dates,
    grid::check_aligned_start,
    resources::{ResourceRequest, get_additional_room_id, get_resource_id},
    seats::lock_unchanged_lesson,
    violations::STUDIO_CLOSED,
};
use crate::{
    booking::{
        timetable::{OwnerClass, load_owner_view, update_appointment_lesson},
        violations::BOOKING_ENDED,
    },
    kernel::{Span, outbox},
    prelude::*,
    schedule::list_resource_ids,
};

/// An instructor cannot set `accept_conflicts`, or move an appointment to a closed date.
#[derive(Clone, Copy, Debug, Deserialize, Object)]
pub struct Move {
    /// Defaults to the current resource.
    pub resource_id: Option<ResourceId>,
    /// The room of a lesson with an instructor. Defaults to the current one, and null removes it.
    #[serde(default)]
    pub room_id: MaybeUndefined<ResourceId>,
    pub starts_at: Instant,
    /// Moves the appointment even if it then overlaps another booking of a member, or outlasts a member's pass.
    #[serde(default)]
    #[oai(default)]
    pub accept_conflicts: bool,
    /// Moves the appointment even if the studio is closed on the new date.
    #[serde(default)]
    #[oai(default)]
    pub accept_closed: bool,
}

/// An appointment at its requested destination.
pub(super) struct Destination {
    pub before: lesson::Model,
    pub after: lesson::Model,
    /// The service with the length and room of `after`. It has one seat, since a move joins no other lesson.
    service: service::Model,
}

impl Destination {
    /// The destination has the current time, and the requested resources. The service may have been retired.
    pub async fn resolve(
        tx: &mut StudioTx,
        staff: Scoped<ManageBookings>,
        id: ClassId,
        (resource_id, room_id): (Option<ResourceId>, MaybeUndefined<ResourceId>),
    ) -> Result<Self> {
        let before = tx.get(lesson::Entity, id).await?;
        let service = tx.get_optional(service::Entity, before.service_id).await?.ok_or(Error::NotFound)?;
        staff.ensure_lesson(&before)?;
        let resource_id = resource_id.map_or_else(|| get_resource_id(&before), Ok)?;
        let resources = ResourceRequest { resource_id, room_id, default_room_id: get_additional_room_id(&before) };
        let after = resources.resolve(tx).await?.apply_to(before.clone());
        staff.ensure_lesson(&after)?;
        let minutes = i32::try_from((before.ends_at - before.starts_at).num_minutes()).map_err(Error::internal)?;
        let service = service::Model { minutes, seat_count: 1, room_id: get_additional_room_id(&after), ..service };
        Ok(Self { before, after, service })
    }

    /// The appointment itself does not count against any limit.
    pub async fn load_availability(&self, tx: &mut StudioTx, days: DateRange) -> Result<Availability> {
        let mut availability = Availability::load(tx, &self.service, Some(get_resource_id(&self.after)?), days).await?;
        availability.occupancy.retain(|reservation| reservation.lesson_id != Some(self.before.id));
        Ok(availability)
    }
}

/// Moves an appointment with all its bookings, keeping its duration. Each member is notified of a new time or resource
/// by SMS, and after a time change may cancel without charge until the start.
pub async fn move_appointment(
    tx: &mut StudioTx,
    staff: Scoped<ManageBookings>,
    id: ClassId,
    request: &Move,
) -> Result<OwnerClass> {
    let mut destination = Destination::resolve(tx, staff, id, (request.resource_id, request.room_id)).await?;
    let (snapshot, is_instructor) = (destination.before.clone(), staff.instructor_id().is_some());
    if is_instructor && request.accept_conflicts {
        return Err(Error::Forbidden);
    }
    let starts_at = validation::check_instant("starts_at", request.starts_at)?;
    check_aligned_start(starts_at)?;
    let slot = Span::from_duration(starts_at, snapshot.ends_at - snapshot.starts_at);
    (destination.after.starts_at, destination.after.ends_at) = (slot.starts_at, slot.ends_at);

    lock::lesson_time(tx, &destination.after).await?;
    let days = get_local_dates(tx, slot);
    let availability = destination.load_availability(tx, days).await?;
    let accepts_closed =
        request.accept_closed && !is_instructor || days.from == tx.calendar().to_local_date(snapshot.starts_at);
    if availability.schedule.is_closed(days.from) && !accepts_closed {
        return Err(STUDIO_CLOSED.into());
    }
    let moved = availability.claim_time(destination.after)?;

    let before = lock_unchanged_lesson(tx, &snapshot).await?;
    if before.confirmed == 0 {
        return Err(BOOKING_ENDED.into());
    }
    let class =
        update_appointment_lesson(tx, before, &moved, request.accept_conflicts, staff.actor().at(tx.now())).await?;
    // The SMS for a time change already names the resource.
    if starts_at == snapshot.starts_at
        && !list_resource_ids(&snapshot).eq(list_resource_ids(&moved))
        && !class.has_started()
    {
        notify_reassignment(tx, &class.lesson).await?;
    }
    load_owner_view(tx, staff.authorize_scoped()?, class).await
}

async fn notify_reassignment(tx: &mut StudioTx, lesson: &lesson::Model) -> Result<()> {
    outbox::drop_unsent_sms(tx, &[TextKind::LessonReassigned], lesson.id).await?;
    let lesson_bookings = booking::Entity::find().filter(booking::Column::LessonId.eq(lesson.id));
    for booking in tx.fetch_all(lesson_bookings.filter(booking::Column::EndedAt.is_null())).await? {
        outbox::enqueue_lesson_sms(tx, TextKind::LessonReassigned, booking.member_id, lesson, booking.id, tx.now());
    }
    Ok(())
}
