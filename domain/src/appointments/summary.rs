//! What staff confirm before an appointment is booked or moved.

use super::{resources::get_resource_id, schedule::Schedule, seats::load_lesson_resources};
use crate::{booking::violations::BOOKING_ENDED, kernel::Span, prelude::*, schedule::Absences};

/// Serializes no generated id, so the same request always gives the same summary.
#[derive(Clone, Debug, Serialize)]
pub struct AppointmentSummary {
    /// In order of booking.
    pub members: Vec<SeatedMember>,
    pub seat_count: i32,
    pub service_name: String,
    /// The instructor, and then the room.
    pub resource_names: Vec<String>,
    pub starts_at: Instant,
    pub ends_at: Instant,
    pub is_closed: bool,
    /// True if no band that offers the service fully contains the appointment.
    pub is_outside_hours: bool,
    /// True if a substitute covers the instructor at that time.
    pub is_instructor_away: bool,
    pub has_started: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct SeatedMember {
    #[serde(skip)]
    pub booking_id: BookingId,
    pub name: String,
    /// Masked. Distinguishes members who have the same name.
    pub phone: Option<String>,
    pub is_guest: bool,
}

/// Describes the appointment `id` as the transaction now sees it.
pub async fn summarize_appointment(
    tx: &mut StudioTx,
    staff: Scoped<ManageBookings>,
    id: ClassId,
) -> Result<AppointmentSummary> {
    let lesson = tx.get(lesson::Entity, id).await?;
    let service_id = lesson.service_id.ok_or(Error::NotFound)?;
    staff.ensure_lesson(&lesson)?;
    if lesson.confirmed == 0 {
        return Err(BOOKING_ENDED.into());
    }
    let (resource_id, day) = (get_resource_id(&lesson)?, tx.calendar().to_local_date(lesson.starts_at));
    let schedule = Schedule::load(tx, Some(vec![resource_id]), day, day).await?;
    let absences = Absences::load(tx, &[resource_id], Span::from(&lesson)).await?;
    Ok(AppointmentSummary {
        members: load_seated_members(tx, id).await?,
        seat_count: lesson.capacity,
        resource_names: load_lesson_resources(tx, &lesson).await?.into_iter().map(|resource| resource.name).collect(),
        starts_at: lesson.starts_at,
        ends_at: lesson.ends_at,
        is_closed: schedule.is_closed(day),
        is_outside_hours: schedule.find_band(resource_id, service_id, Span::from(&lesson)).is_none(),
        is_instructor_away: absences.overlaps(resource_id, Span::from(&lesson)),
        has_started: lesson.starts_at <= tx.now(),
        service_name: lesson.name,
    })
}

impl AppointmentSummary {
    pub fn join_member_names(&self) -> String {
        self.members.iter().map(|member| member.name.as_str()).collect::<Vec<_>>().join(", ")
    }
}

async fn load_seated_members(tx: &mut StudioTx, id: ClassId) -> Result<Vec<SeatedMember>> {
    use booking::{Column, Entity};
    let active_bookings = Entity::find().filter(Column::LessonId.eq(id)).filter(Column::EndedAt.is_null());
    let bookings = tx.fetch_all(active_bookings.order_by_asc(Column::Id)).await?;
    let member_ids = bookings.iter().map(|booking| booking.member_id).collect();
    let people = tx.fetch_by_ids(person::Entity::find(), person::Column::Id, member_ids).await?;
    let build_member = |booking: &booking::Model| {
        let person = people.iter().find(|person| person.id == booking.member_id)?;
        Some(SeatedMember {
            booking_id: booking.id,
            name: person.name.clone(),
            phone: person.phone.as_ref().map(Phone::to_masked),
            is_guest: person.is_guest,
        })
    };
    Ok(bookings.iter().filter_map(build_member).collect())
}
