//! Writing the bookings of a claimed lesson.

use super::{availability::Claim, late_cancellation::lock_late_cancelled_lesson};
use crate::{
    booking::{BookingResult, LockedLessonState, LockedMemberContext, NewSeat, create_booking},
    kernel::violations::MEMBER_INACTIVE,
    prelude::*,
    schedule::{ResourceView, list_resource_ids},
};

/// Books `seats` in the lesson of `claim`, whose time the caller has locked. The results are in the order of `seats`.
pub(super) async fn book_claim(tx: &mut StudioTx, claim: Claim, seats: &[NewSeat]) -> Result<Vec<BookingResult>> {
    let lesson = match claim {
        Claim::Join(snapshot) => lock_unchanged_lesson(tx, &snapshot).await?,
        Claim::Create(new_lesson) => match reuse_late_cancelled_lesson(tx, &new_lesson, seats).await? {
            Some(lesson) => lesson,
            None => tx.insert(new_lesson),
        },
    };
    let resources = load_lesson_resources(tx, &lesson).await?;
    let members = lock_members(tx, seats).await?;
    let mut results = create_bookings(tx, lesson, &members, seats).await?;
    for BookingResult { booking, .. } in &mut results {
        (booking.resource, booking.room) = (resources.first().cloned(), resources.get(1).cloned());
    }
    Ok(results)
}

/// Locks the lesson of `snapshot`. A cancellation or a move does not lock the time that it frees, so the lesson may
/// have changed since it was read. The transaction is then retried.
pub(super) async fn lock_unchanged_lesson(
    tx: &mut StudioTx,
    snapshot: &lesson::Model,
) -> Result<Locked<lesson::Model>> {
    Some(lock::lesson(tx, snapshot.id).await?).filter(|lesson| **lesson == *snapshot).ok_or(Error::TransactionConflict)
}

/// Locks the members of `seats` by id, and returns them in the order of `seats`.
pub(super) async fn lock_members(tx: &mut StudioTx, seats: &[NewSeat]) -> Result<Vec<Locked<person::Model>>> {
    let mut people = lock::members(tx, seats.iter().map(|seat| seat.principal.member_id).collect()).await?;
    let take_member = |seat: &NewSeat| {
        let is_seat_member =
            |person: &mut Locked<person::Model>| person.id == seat.principal.member_id && person.is_member;
        let member = people.extract_if(.., is_seat_member).next().ok_or(Error::NotFound)?;
        if member.is_active || member.is_guest { Ok(member) } else { Err(MEMBER_INACTIVE.into()) }
    };
    seats.iter().map(take_member).collect()
}

/// `members` is the result of [`lock_members`] for `seats`.
pub(super) async fn create_bookings(
    tx: &mut StudioTx,
    lesson: Locked<lesson::Model>,
    members: &[Locked<person::Model>],
    seats: &[NewSeat],
) -> Result<Vec<BookingResult>> {
    let mut class = LockedLessonState::load_and_reconcile(tx, lesson, tx.now()).await?;
    let mut results = Vec::new();
    for (member, seat) in members.iter().zip(seats) {
        let member_context = LockedMemberContext::load_locked(tx, member, &class.lesson).await?;
        results.push(create_booking(tx, &mut class, member_context, seat)?);
    }
    Ok(results)
}

/// Returns the instructor and the room of `lesson`, in that order.
pub(super) async fn load_lesson_resources(tx: &mut StudioTx, lesson: &lesson::Model) -> Result<Vec<ResourceView>> {
    let ids = list_resource_ids(lesson).collect();
    let mut resources = tx.fetch_by_ids(resource::Entity::find(), resource::Column::Id, ids).await?;
    resources.sort_by_key(|resource| resource.kind == ResourceKind::Room);
    Ok(resources.into_iter().map(ResourceView::from).collect())
}

/// Returns the lesson that a member of `seats` cancelled late, if it can replace `new_lesson`, updated to match it.
pub(super) async fn reuse_late_cancelled_lesson(
    tx: &mut StudioTx,
    new_lesson: &lesson::Model,
    seats: &[NewSeat],
) -> Result<Option<Locked<lesson::Model>>> {
    for seat in seats {
        if let Some(mut lesson) = lock_late_cancelled_lesson(tx, seat.principal.member_id, new_lesson).await? {
            tx.update(&mut lesson, |lesson| {
                (lesson.channel, lesson.at_once) = (new_lesson.channel, new_lesson.at_once);
                (lesson.capacity, lesson.category_id) = (new_lesson.capacity, new_lesson.category_id);
                lesson.room_id = new_lesson.room_id;
            });
            return Ok(Some(lesson));
        }
    }
    Ok(None)
}
