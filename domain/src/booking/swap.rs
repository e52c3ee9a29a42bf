use binjari_entity::booking::Entity;

use super::{
    book::{BookingResult, book_with_outcome, check_bookable},
    cancel::{Cancellation, cancel_member_booking},
    lesson_state::state::LessonState,
    member_context::MemberBookingContext,
    outcome::{BookingOutcome, SeatRequest, calculate_booking},
    terms::get_cancellation_terms,
    timetable::{DateFilter, MemberClass, list_member_classes},
    violations::ALREADY_BOOKED,
};
use crate::{kernel::List, prelude::*};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct Swap {
    /// The class to move to.
    pub class_id: ClassId,
    /// If true, the swap fails with `no_longer_free` unless the old booking's cancellation is free.
    #[serde(default)]
    #[oai(default)]
    pub expect_free: bool,
}

/// A class that a booking can be swapped for.
#[derive(Clone, Debug, Serialize, Object)]
pub struct SwapOption {
    pub class: MemberClass,
    pub outcome: BookingOutcome,
}

/// Atomically cancels a booking under the normal rules and books another class.
pub async fn swap_booking(
    tx: &mut StudioTx,
    principal: MemberScope,
    id: BookingId,
    request: &Swap,
) -> Result<BookingResult> {
    let old_booking = principal.ensure_owned(tx.get(Entity, id).await?, |booking| booking.member_id)?;
    if old_booking.lesson_id == request.class_id {
        return Err(ALREADY_BOOKED.into());
    }
    lock::lessons_then_member(tx, request.class_id, Some(old_booking.lesson_id), principal.member_id).await?;
    let cancellation = Cancellation { reason: CancelReason::Other, note: None, expect_free: request.expect_free };
    let replaced_cancellation = Some(cancel_member_booking(tx, principal, id, &cancellation).await?.outcome);
    let BookingResult { booking, outcome } = book_with_outcome(tx, principal, request.class_id).await?;
    Ok(BookingResult { booking, outcome: BookingOutcome { gives_up: replaced_cancellation, ..outcome } })
}

/// Returns the classes on `days` for which [`swap_booking`] would succeed now, by start time, ascending.
pub async fn list_swap_options(
    tx: &mut StudioTx,
    member: Member,
    id: BookingId,
    days: DateFilter,
) -> Result<List<SwapOption>> {
    let principal = member.as_self();
    let terms = get_cancellation_terms(tx, principal, id).await?;
    let mut class_views = list_member_classes(tx, member, days).await?;
    class_views.retain(|class| terms.cannot_cancel.is_none() && class.facts.can_be_booked());
    let Some((first, last)) = class_views.first().zip(class_views.last()) else {
        return Ok(List { items: vec![], next: None });
    };

    let mut member_contexts =
        MemberBookingContext::load_for_members(tx, vec![member.id()], first.facts.starts_at, last.facts.ends_at)
            .await?;
    let member_context = member_contexts.remove(&member.id()).unwrap_or_default();
    let ids = class_views.iter().map(|class| class.facts.id).collect();
    let lessons = tx.fetch_by_ids(lesson::Entity::find(), lesson::Column::Id, ids).await?;
    let classes = LessonState::load_snapshots(tx, lessons, tx.now()).await?;

    let mut items = Vec::new();
    for view in class_views {
        let Some(class) = classes.iter().find(|class| class.lesson.id == view.facts.id) else { continue };
        let seat_request = SeatRequest { replaced_cancellation: Some(terms.outcome.clone()), ..SeatRequest::default() };
        let outcome = calculate_booking(tx.settings(), class, &member_context, seat_request)?;
        let is_bookable = check_bookable(tx.settings(), class, &member_context, principal.actor).is_ok();
        if is_bookable && member_context.check_overlap(class, Some(id)).and(outcome.check_payable()).is_ok() {
            items.push(SwapOption { class: view, outcome });
        }
    }
    Ok(List { items, next: None })
}
