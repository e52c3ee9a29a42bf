//! Rebooking an appointment that the member cancelled late.

use crate::{kernel::Span, prelude::*, schedule::list_resource_ids};

/// The resources of the lessons of `service` at `slot` that `member` has cancelled late.
pub(super) async fn load_late_cancelled_resources(
    tx: &mut StudioTx,
    member: Member,
    service: &service::Model,
    slot: Span,
) -> Result<Vec<ResourceId>> {
    let bookings = tx.fetch_all(select_late_cancellations(member.id(), slot.starts_at)).await?;
    let service_lessons = lesson::Entity::find().filter(lesson::Column::ServiceId.eq(service.id));
    let lessons = tx
        .fetch_by_ids(service_lessons, lesson::Column::Id, bookings.iter().map(|row| row.lesson_id).collect())
        .await?;
    Ok(lessons.iter().filter_map(|lesson| list_resource_ids(lesson).next()).collect())
}

/// Locks an empty lesson with the service, time and resource of `new_lesson` that the member cancelled late. Reusing it
/// avoids a second charge, as with a class. Its additional room may differ.
pub(super) async fn lock_late_cancelled_lesson(
    tx: &mut StudioTx,
    member_id: PersonId,
    new_lesson: &lesson::Model,
) -> Result<Option<Locked<lesson::Model>>> {
    let get_key = |lesson: &lesson::Model| (lesson.service_id, Span::from(lesson), list_resource_ids(lesson).next());
    let is_same =
        |old: &lesson::Model| get_key(old) == get_key(new_lesson) && old.confirmed == 0 && old.cancelled_at.is_none();
    for booking in tx.fetch_all(select_late_cancellations(member_id, new_lesson.starts_at)).await? {
        let lesson = lock::lesson(tx, booking.lesson_id).await?;
        if is_same(&lesson) {
            return Ok(Some(lesson));
        }
    }
    Ok(None)
}

fn select_late_cancellations(member_id: PersonId, starts_at: Instant) -> sea_orm::Select<booking::Entity> {
    booking::Entity::find()
        .filter(booking::Column::MemberId.eq(member_id))
        .filter(booking::Column::StartsAt.eq(starts_at))
        .filter(booking::Column::Status.eq(BookingStatus::LateCancelled))
}
