use binjari_entity::booking::Model as Booking;

use super::{
    cancellation_outcome::{CancellationOutcome, calculate_cancellation},
    charge::{Reversal, reverse_charge},
    context::BookingContext,
    lesson_state::{reconcile::BookingEnd, state::LockedLessonState},
    status::is_undecided,
    view::BookingView,
    violations::{ALREADY_MARKED, BOOKING_ENDED, CLASS_STARTED},
};
use crate::{kernel::outbox, prelude::*};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct Cancellation {
    pub reason: CancelReason,
    /// Up to 500 characters. Visible to the owner.
    pub note: Option<String>,
    /// Set it if the member was shown a free cancellation. If it is no longer free, the request fails.
    #[serde(default)]
    #[oai(default)]
    pub expect_free: bool,
}

/// A cancelled booking, with the outcome that was applied to it.
pub struct CancellationResult {
    pub booking: BookingView,
    pub outcome: CancellationOutcome,
}

/// Cancels a booking, or withdraws an undecided acceptance. The seat is offered to the waitlist.
pub async fn cancel_member_booking(
    tx: &mut StudioTx,
    principal: MemberScope,
    id: BookingId,
    request: &Cancellation,
) -> Result<CancellationResult> {
    let (result, class) = cancel_without_sms(tx, principal, id, request).await?;
    let audit = principal.actor.at(class.now);
    if principal.is_delegated() && !class.has_started() {
        outbox::enqueue_lesson_sms(tx, TextKind::CancelledByOwner, principal.member_id, &class.lesson, id, audit.at);
    }
    if audit.actor.is_member() && class.lesson.service_id.is_some() && tx.settings().sends_lesson_texts {
        outbox::enqueue_owner_sms(tx, TextKind::LessonCancelled, &class.lesson, id, &[audit.at]).await?;
    }
    Ok(result)
}

/// Like [`cancel_member_booking`], for a caller that notifies the member itself. Also returns the booking's lesson.
pub(crate) async fn cancel_without_sms(
    tx: &mut StudioTx,
    principal: MemberScope,
    id: BookingId,
    request: &Cancellation,
) -> Result<(CancellationResult, LockedLessonState)> {
    let note = validation::parse_note("note", request.note.as_deref())?;
    let BookingContext { mut class, mut booking, mut member_context, .. } =
        BookingContext::lock_and_load(tx, id, Some(principal)).await?;
    let audit = principal.actor.at(class.now);

    check_cancellable(&booking, audit)?;
    let outcome = calculate_cancellation(&booking, &class.lesson.name, &member_context.passes, audit.at);
    outcome.check_expected(request.expect_free)?;

    let details = CancellationDetails { outcome: &outcome, reason: request.reason, note: note.clone() };
    cancel_booking(tx, &mut class, &mut member_context.passes, &mut booking, details, audit);
    let booking =
        BookingView { note, ..BookingView::new(&booking, class.lesson().into(), &member_context.passes, audit.at) };
    Ok((CancellationResult { booking, outcome }, class))
}

/// Like [`cancel_member_booking`], by staff.
pub async fn cancel_for_member(
    tx: &mut StudioTx,
    staff: Scoped<ManageBookings>,
    (member_id, id): (PersonId, BookingId),
    request: &Cancellation,
) -> Result<CancellationResult> {
    if staff.instructor_id().is_some() {
        let lesson_id = tx.get(booking::Entity, id).await?.lesson_id;
        ensure_cancellable_in_scope(staff, &*lock::lesson(tx, lesson_id).await?)?;
    }
    cancel_member_booking(tx, staff.on_behalf_of(member_id), id, request).await
}

/// An instructor cancels only in own private lessons. A seat in a class is the member's and the front desk's to cancel.
pub(super) fn ensure_cancellable_in_scope(staff: Scoped<ManageBookings>, lesson: &lesson::Model) -> Result<()> {
    staff.ensure_lesson(lesson)?;
    if staff.instructor_id().is_none() || lesson.service_id.is_some() { Ok(()) } else { Err(Error::Forbidden) }
}

pub(super) fn check_cancellable(booking: &Booking, audit: AuditContext) -> Result<(), RuleViolation> {
    if booking.status != BookingStatus::Confirmed && !is_undecided(booking) {
        Err(BOOKING_ENDED)
    } else if booking.starts_at <= audit.at && !audit.actor.can::<BypassMemberRestrictions>() {
        Err(CLASS_STARTED)
    } else if booking.attendance.is_some() {
        Err(ALREADY_MARKED)
    } else {
        Ok(())
    }
}

pub(super) struct CancellationDetails<'a> {
    pub outcome: &'a CancellationOutcome,
    pub reason: CancelReason,
    pub note: Option<String>,
}

/// Ends an active booking according to `outcome`, and releases its seat. A late cancellation stays charged until the
/// owner's ruling.
pub(super) fn cancel_booking(
    tx: &mut StudioTx,
    class: &mut LockedLessonState,
    passes: &mut [Locked<pass::Model>],
    booking: &mut Locked<Booking>,
    CancellationDetails { outcome, reason, note }: CancellationDetails,
    audit: AuditContext,
) {
    let (status, event) = if outcome.is_withdrawal {
        (BookingStatus::Cancelled, Event::AcceptanceWithdrawn)
    } else if outcome.is_late {
        (BookingStatus::LateCancelled, Event::CancelledLate)
    } else {
        (BookingStatus::Cancelled, Event::Cancelled)
    };
    if !outcome.is_late {
        reverse_charge(tx, passes, booking, Reversal::new(LedgerKind::FreeCancellation), audit);
    }
    tx.update(booking, |booking| {
        booking.cancel_reason = Some(reason);
        booking.ruling = (booking.charge != Charge::None).then_some(Ruling::Pending).or(booking.ruling);
    });
    class.end_booking(tx, booking, BookingEnd { status, event, note }, audit);
    class.reconcile(tx);
}
