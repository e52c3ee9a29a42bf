//! Previews of booking and cancelling. They share their rules with the writes, and take no lock.

use super::{
    book::check_bookable,
    cancel::{check_cancellable, ensure_cancellable_in_scope},
    cancellation_outcome::{CancellationOutcome, calculate_cancellation},
    lesson_state::state::LessonState,
    member_context::MemberBookingContext,
    outcome::{BookingOutcome, SeatRequest, calculate_booking, calculate_free_deadline},
    timetable::load_visible_class,
    view::{BookingView, load_booking_view},
    waitlist::check_waitlist_joinable,
};
use crate::{
    passes::{PassView, list_mismatched_passes},
    prelude::*,
};

/// A preview of booking a class, or joining its waitlist, at the current time.
#[derive(Clone, Debug, Serialize, Object)]
pub struct BookingTerms {
    /// The error code that a booking would return. Null if the member can book.
    pub cannot_book: Option<String>,
    /// The error code that joining the waitlist would return. Null if the member can join.
    pub cannot_wait: Option<String>,
    /// The pass that would pay, before the deduction.
    pub pass: Option<PassView>,
    /// If no pass would pay: the member's passes that are valid on that day, but for another kind or category.
    pub mismatched_passes: Vec<PassView>,
    pub free_cancel_until: Instant,
    /// Whether `free_cancel_until` is in the future.
    pub can_cancel_free: bool,
    pub outcome: BookingOutcome,
}

pub async fn get_booking_terms(tx: &mut StudioTx, member: Member, id: ClassId) -> Result<BookingTerms> {
    let class = load_visible_class(tx, member, id).await?;
    load_booking_terms(tx, member, &class).await
}

pub(crate) async fn load_booking_terms(tx: &mut StudioTx, member: Member, class: &LessonState) -> Result<BookingTerms> {
    let member_context = MemberBookingContext::load_for_lesson(tx, member.id(), &class.lesson).await?;
    let to_code = |violation: RuleViolation| violation.code().to_owned();
    let outcome = calculate_booking(tx.settings(), class, &member_context, SeatRequest::default())?;
    let pass =
        member_context.project_passes(&class.lesson, None).into_iter().find(|pass| Some(pass.id) == outcome.pass_id);
    let bookable = check_bookable(tx.settings(), class, &member_context, member.as_self().actor);
    let mismatched_passes = match pass {
        Some(_) => Vec::new(),
        None => list_mismatched_passes(tx, &member_context.passes, &class.lesson),
    };
    Ok(BookingTerms {
        mismatched_passes,
        cannot_book: bookable
            .and(member_context.check_overlap(class, None))
            .and(outcome.check_payable())
            .err()
            .map(to_code),
        cannot_wait: check_waitlist_joinable(tx.settings(), class, &member_context, member.as_self())
            .err()
            .map(to_code),
        pass: pass.map(|pass| PassView::from_model_on(tx.calendar().to_local_date(class.lesson.starts_at), &pass)),
        free_cancel_until: calculate_free_deadline(tx.settings(), class, &member_context, None).at,
        can_cancel_free: outcome.can_cancel_free,
        outcome,
    })
}

/// A preview of cancelling a booking at the current time.
#[derive(Clone, Debug, Serialize, Object)]
pub struct CancellationTerms {
    pub booking: BookingView,
    /// The error code that the cancellation would return. Null if the booking can be cancelled.
    pub cannot_cancel: Option<String>,
    pub is_free: bool,
    pub outcome: CancellationOutcome,
}

/// Like [`get_cancellation_terms`], for staff.
pub async fn get_cancellation_terms_for_member(
    tx: &mut StudioTx,
    staff: Scoped<ManageBookings>,
    (member_id, id): (PersonId, BookingId),
) -> Result<CancellationTerms> {
    if staff.instructor_id().is_some() {
        let lesson_id = tx.get(booking::Entity, id).await?.lesson_id;
        ensure_cancellable_in_scope(staff, &tx.get(lesson::Entity, lesson_id).await?)?;
    }
    get_cancellation_terms(tx, staff.on_behalf_of(member_id), id).await
}

pub async fn get_cancellation_terms(
    tx: &mut StudioTx,
    principal: MemberScope,
    id: BookingId,
) -> Result<CancellationTerms> {
    let booking = principal.ensure_owned(tx.get(booking::Entity, id).await?, |booking| booking.member_id)?;
    let audit = principal.actor.at(tx.now());
    let pass = tx.get_optional(pass::Entity, booking.pass_id).await?;
    let view = load_booking_view(tx, &booking).await?;
    let outcome = calculate_cancellation(&booking, &view.class.name, pass.as_slice(), audit.at);
    Ok(CancellationTerms {
        cannot_cancel: check_cancellable(&booking, audit).err().map(|violation| violation.code().to_owned()),
        is_free: !outcome.is_late,
        booking: view,
        outcome,
    })
}
