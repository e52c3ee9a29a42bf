//! The rows that moving or cancelling a lesson updates.

use binjari_entity::booking::{Column, Entity, Model as Booking};

use crate::{passes::load_member_passes, prelude::*};

pub(super) async fn load_lesson_bookings(
    tx: &mut StudioTx,
    lesson: &Locked<lesson::Model>,
) -> Result<Vec<Locked<Booking>>> {
    let bookings = tx.fetch_all(Entity::find().filter(Column::LessonId.eq(lesson.id)).order_by_asc(Column::Id)).await?;
    Ok(Locked::cover_all([lesson], bookings)?)
}

/// Loads the passes of the members of `bookings`, who must be among `members`.
pub(super) async fn load_booked_passes(
    tx: &mut StudioTx,
    members: &[Locked<person::Model>],
    bookings: &[Locked<Booking>],
) -> Result<Vec<Locked<pass::Model>>> {
    let passes = load_member_passes(tx, bookings.iter().map(|booking| booking.member_id).collect()).await?;
    Ok(Locked::cover_all(members, passes)?)
}
