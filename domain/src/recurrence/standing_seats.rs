//! Books the standing bookings of a weekly rule as its classes open.

use entity::standing::{Column, Entity};

use super::violations::STANDING_FULL;
use crate::{
    booking::{book_class, violations::CLASS_FULL},
    prelude::*,
};

/// Standing bookings are created this long before booking opens, so that other requests cannot fill the class first.
const BOOKING_LEAD_TIME: TimeDelta = TimeDelta::minutes(1);

/// Attempts each standing booking of `slot` once in each open class. Returns when the next attempt is due.
pub(super) async fn apply_standing_bookings(
    tx: &mut StudioTx,
    slot: &Locked<weekly_slot::Model>,
) -> Result<Option<Instant>> {
    let standing_bookings = tx.fetch_all(select_active().filter(Column::SlotId.eq(slot.id))).await?;
    if standing_bookings.is_empty() || tx.studio().suspension.suspended_at.is_some() {
        return Ok(None);
    }
    let slot_lessons =
        lesson::Entity::find().filter(lesson::Column::SlotId.is_not_null()).filter(lesson::Column::SlotId.eq(slot.id));
    let upcoming =
        slot_lessons.filter(lesson::Column::StartsAt.gt(tx.now())).filter(lesson::Column::CancelledAt.is_null());
    let (mut lessons, now) = (lock::lessons(tx, upcoming).await?, tx.now());
    lock::members(tx, standing_bookings.iter().map(|standing_booking| standing_booking.member_id).collect()).await?;
    lessons.sort_by_key(|lesson| lesson.starts_at);

    for lesson in lessons {
        if let Some(opens_at) = tx.settings().get_future_opening(&lesson, now + BOOKING_LEAD_TIME) {
            return Ok(Some(opens_at - BOOKING_LEAD_TIME));
        }
        let attempts =
            tx.fetch_all(standing_try::Entity::find().filter(standing_try::Column::LessonId.eq(lesson.id))).await?;
        let mut remaining_count = calculate_quota(tx, lesson.capacity)
            - attempts.iter().map(|attempt| i32::from(attempt.refusal.is_none())).sum::<i32>();
        for standing_booking in standing_bookings
            .iter()
            .filter(|standing_booking| attempts.iter().all(|attempt| attempt.member_id != standing_booking.member_id))
        {
            let violation = if remaining_count > 0 {
                try_to_book(tx, standing_booking.member_id, &lesson).await?
            } else {
                Some(STANDING_FULL)
            };
            remaining_count -= i32::from(violation.is_none());
            let (studio_id, violation) = (tx.studio_id(), violation.map(|violation| violation.code().into()));
            tx.insert(standing_try::Model {
                studio_id,
                lesson_id: lesson.id,
                member_id: standing_booking.member_id,
                refusal: violation,
            });
        }
    }
    Ok(None)
}

/// A rule violation occurs before any write, so the transaction can continue with the other members.
async fn try_to_book(tx: &mut StudioTx, member_id: PersonId, lesson: &lesson::Model) -> Result<Option<RuleViolation>> {
    if lesson.waiting > 0 {
        return Ok(Some(CLASS_FULL));
    }
    match book_class(tx, MemberScope::by_system(member_id), lesson.id).await {
        Err(Error::RuleViolation(violation)) => Ok(Some(violation)),
        result => result.map(|_| None),
    }
}

pub(super) fn calculate_quota(tx: &StudioTx, capacity: i32) -> i32 {
    capacity * tx.settings().standing_percent / 100
}

pub(super) fn select_active() -> sea_orm::Select<Entity> {
    Entity::find().filter(Column::EndedAt.is_null()).order_by_asc(Column::Id)
}
