//! The series to which an appointment's bookings belong.

use binjari_entity::booking::{Column, Entity, Model as Booking};

use crate::{
    identity::members::NameLookup,
    kernel::List,
    prelude::*,
    schedule::{ClassBrief, LessonLookup},
};

#[derive(Clone, Debug, Serialize, Object)]
pub struct SeriesLesson {
    pub class: ClassBrief,
    pub has_started: bool,
    pub seats: Vec<SeriesSeat>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct SeriesSeat {
    pub booking_id: BookingId,
    pub member_id: PersonId,
    pub member_name: String,
    pub status: BookingStatus,
    pub attendance: Option<Attendance>,
}

/// Lists the lessons of each series that has a booking in the appointment `id`, by start time. It includes ended
/// bookings, and is empty if the appointment was booked singly.
pub async fn list_series_lessons(
    tx: &mut StudioTx,
    staff: Scoped<ManageBookings>,
    id: ClassId,
) -> Result<List<SeriesLesson>> {
    let (bookings, lessons) = load_series_bookings(tx, staff, id).await?;
    let names = NameLookup::load(tx, bookings.iter().map(|booking| booking.member_id).collect()).await?;
    let build_seat = |booking: &Booking| SeriesSeat {
        booking_id: booking.id,
        member_id: booking.member_id,
        member_name: names.get(booking.member_id),
        status: booking.status,
        attendance: booking.attendance,
    };
    let build_lesson = |seats: &[Booking]| SeriesLesson {
        class: lessons.get_brief(seats[0].lesson_id),
        has_started: seats[0].starts_at <= tx.now(),
        seats: seats.iter().map(build_seat).collect(),
    };
    let items = bookings.chunk_by(|booking, next| booking.lesson_id == next.lesson_id).map(build_lesson).collect();
    Ok(List { items, next: None })
}

/// Loads the bookings that [`list_series_lessons`] lists, in its order, with their lessons and the appointment `id`.
/// It omits the lessons that have been moved out of the scope of `staff`.
pub(super) async fn load_series_bookings(
    tx: &mut StudioTx,
    staff: Scoped<ManageBookings>,
    id: ClassId,
) -> Result<(Vec<Booking>, LessonLookup)> {
    let appointment = tx.get(lesson::Entity, id).await?;
    appointment.service_id.ok_or(Error::NotFound)?;
    staff.ensure_lesson(&appointment)?;
    let seats = tx.fetch_all(Entity::find().filter(Column::LessonId.eq(id))).await?;
    let series_ids = seats.iter().filter_map(|seat| seat.series_id).collect();
    let in_series = Entity::find().filter(Column::SeriesId.is_not_null());
    let mut bookings = tx.fetch_by_ids(in_series, Column::SeriesId, series_ids).await?;
    let lessons =
        LessonLookup::load(tx, bookings.iter().map(|booking| booking.lesson_id).chain([id]).collect()).await?;
    bookings.retain(|booking| staff.ensure_lesson(lessons.get(booking.lesson_id)).is_ok());
    bookings.sort_by_key(|booking| (booking.starts_at, booking.lesson_id, booking.id));
    Ok((bookings, lessons))
}
