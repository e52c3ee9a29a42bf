use binjari_entity::booking::Model as Booking;

use super::offers::{OfferView, build_offer_view, is_replaceable};
use crate::{
    booking::{
        approval::request_approval,
        book::{BookingResult, build_booking},
        cancellation_outcome::calculate_cancellation,
        lesson_state::state::LockedLessonState,
        member_context::MemberBookingContext,
        outcome::{SeatRequest, calculate_booking},
        violations::{BOOKING_ENDED, OFFER_ENDED},
    },
    prelude::*,
};

#[derive(Clone, Debug, Default, Deserialize, Object)]
pub struct Acceptance {
    /// A confirmed booking of the member to cancel when this one is approved. Required if the two overlap.
    pub in_place_of: Option<BookingId>,
    /// If true, the acceptance fails with `no_longer_free` unless the cancellation of `in_place_of` would be free.
    #[serde(default)]
    #[oai(default)]
    pub expect_free: bool,
}

/// Reserves the seat pending the owner's approval. Nothing is charged yet, so no usable pass is required.
pub async fn accept_offer(
    tx: &mut StudioTx,
    principal: MemberScope,
    id: OfferId,
    acceptance: &Acceptance,
) -> Result<BookingResult> {
    let lesson_id = principal.ensure_owned(tx.get(offer::Entity, id).await?, |offer| offer.member_id)?.lesson_id;
    let replaced_lesson_id = load_replaced_booking(tx, principal, acceptance).await?.map(|booking| booking.lesson_id);
    let (lesson, replaced_lesson, _) =
        lock::lessons_then_member(tx, lesson_id, replaced_lesson_id, principal.member_id).await?;
    let audit = principal.actor.at(tx.now());
    let mut class = LockedLessonState::load_and_reconcile(tx, lesson, audit.at).await?;
    let member_context = MemberBookingContext::load_for_lesson(tx, principal.member_id, &class.lesson).await?;
    let replaced_booking = load_replaced_booking(tx, principal, acceptance).await?;

    check_open(&class, id)?;
    if replaced_booking.as_ref().is_some_and(|booking| !is_replaceable(booking, audit.at)) {
        return Err(BOOKING_ENDED.into());
    }
    member_context.check_overlap(&class, acceptance.in_place_of)?;
    let replaced_cancellation = replaced_booking
        .zip(replaced_lesson)
        .map(|(booking, lesson)| calculate_cancellation(&booking, &lesson.name, &member_context.passes, audit.at));
    replaced_cancellation.iter().try_for_each(|cancellation| cancellation.check_expected(acceptance.expect_free))?;
    let request = SeatRequest { replaced_cancellation, ..SeatRequest::default() };
    let outcome = calculate_booking(tx.settings(), &class, &member_context, request)?;

    class.end_waitlist_entry(tx, principal.member_id, EntryStatus::Accepted, audit);
    let pending_booking = Booking {
        offer_id: Some(id),
        in_place_of: acceptance.in_place_of,
        ..build_booking(tx, &class, &member_context, principal.member_id)
    };
    member_context.close_lapsed_approvals(tx, &class.lesson, pending_booking.id)?;
    Ok(BookingResult { booking: request_approval(tx, class, pending_booking).await?, outcome })
}

/// Ends the member's waitlist entry, and offers the seat to the next entry.
pub async fn decline_offer(tx: &mut StudioTx, principal: MemberScope, id: OfferId) -> Result<OfferView> {
    let lesson_id = principal.ensure_owned(tx.get(offer::Entity, id).await?, |offer| offer.member_id)?.lesson_id;
    let lesson = lock::lesson(tx, lesson_id).await?;
    let audit = principal.actor.at(tx.now());
    let mut class = LockedLessonState::load_and_reconcile(tx, lesson, audit.at).await?;

    check_open(&class, id)?;

    class.end_waitlist_entry(tx, principal.member_id, EntryStatus::Declined, audit);
    class.reconcile(tx);
    let offer = tx.get(offer::Entity, id).await?;
    Ok(build_offer_view(tx, &offer, &class.lesson, audit.at))
}

fn check_open(class: &LockedLessonState, id: OfferId) -> Result<(), RuleViolation> {
    class.offers.iter().any(|offer| offer.id == id).then_some(()).ok_or(OFFER_ENDED)
}

async fn load_replaced_booking(
    tx: &mut StudioTx,
    principal: MemberScope,
    acceptance: &Acceptance,
) -> Result<Option<Booking>> {
    let Some(id) = acceptance.in_place_of else { return Ok(None) };
    let member_bookings = booking::Entity::find().filter(booking::Column::MemberId.eq(principal.member_id));
    let booking = tx.fetch_optional(member_bookings.filter(booking::Column::Id.eq(id))).await?;
    booking.ok_or(ValidationErrorKind::Unknown.at("in_place_of")).map(Some)
}
