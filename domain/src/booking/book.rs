use std::borrow::Borrow;

use binjari_entity::booking::Model as Booking;

use super::{
    charge::{Deduction, Exception, Reversal, charge_booking, reverse_charge},
    cost::Cost,
    lesson_state::{
        row::LessonRow,
        state::{LessonState, LockedLessonState},
    },
    member_context::{LockedMemberContext, MemberBookingContext},
    outcome::{BookingOutcome, Payer, SeatRequest, calculate_booking, calculate_free_deadline},
    view::BookingView,
    violations::{ALREADY_BOOKED, BOOKING_CLOSED, CLASS_FULL, NOT_OPEN_YET},
};
use crate::{kernel::outbox, prelude::*};

/// A booking, with the outcome that was applied to it. For an acceptance it is the outcome of an immediate approval.
pub struct BookingResult {
    pub booking: BookingView,
    pub outcome: BookingOutcome,
}

/// Confirms a booking immediately, and deducts one use from the usable pass that expires first.
pub async fn book_class(tx: &mut StudioTx, principal: MemberScope, id: ClassId) -> Result<BookingView> {
    Ok(book_with_outcome(tx, principal, id).await?.booking)
}

/// Like [`book_class`], but also returns the outcome, so that the caller can compare it with a preview.
pub async fn book_with_outcome(tx: &mut StudioTx, principal: MemberScope, id: ClassId) -> Result<BookingResult> {
    lock_and_book(tx, principal, id, Exception::default()).await
}

/// The owner can override a missing pass or a pass limit with a reason, but never the capacity or the waitlist.
pub async fn book_for_member(
    tx: &mut StudioTx,
    staff: Authorized<ManageBookings>,
    (member_id, id): (PersonId, ClassId),
    exception: &Exception,
) -> Result<BookingView> {
    let exception = Exception { reason: validation::parse_note("reason", exception.reason.as_deref())?, ..*exception };
    Ok(lock_and_book(tx, staff.on_behalf_of(member_id), id, exception).await?.booking)
}

async fn lock_and_book(
    tx: &mut StudioTx,
    principal: MemberScope,
    id: ClassId,
    exception: Exception,
) -> Result<BookingResult> {
    let (lesson, member) = lock::lesson_then_active_member(tx, id, principal.member_id).await?;
    let mut class = LockedLessonState::load_and_reconcile(tx, lesson, tx.now()).await?;
    let member_context = LockedMemberContext::load_locked(tx, &member, &class.lesson).await?;
    check_bookable(tx.settings(), &class, &member_context, principal.actor)?;
    create_booking(tx, &mut class, member_context, &NewSeat::new(principal, PaymentSource::Pass(exception)))
}

#[derive(Clone)]
pub(crate) enum PaymentSource {
    Pass(Exception),
    /// Paid without a pass, for example by a walk-in customer.
    AtDesk,
}

/// A seat to book for one member.
pub(crate) struct NewSeat {
    pub principal: MemberScope,
    pub payment_source: PaymentSource,
    /// A booking in a series has no SMS of its own.
    pub series_id: Option<SeriesId>,
}

impl NewSeat {
    pub fn new(principal: MemberScope, payment_source: PaymentSource) -> Self {
        Self { principal, payment_source, series_id: None }
    }
}

/// Fails as [`create_booking`] would for `seat` in `lesson`, which need not be stored. It writes nothing.
pub(crate) async fn check_seat(tx: &mut StudioTx, lesson: &lesson::Model, seat: &NewSeat) -> Result<()> {
    let class = LessonState::load_snapshots(tx, vec![lesson.clone()], tx.now()).await?.into_single("lesson state")?;
    let member_context = MemberBookingContext::load_for_lesson(tx, seat.principal.member_id, lesson).await?;
    decide_booking(tx.settings(), &class, &member_context, &seat.payment_source).map(drop)
}

fn decide_booking(
    settings: &Settings,
    class: &LessonState<impl LessonRow>,
    member_context: &MemberBookingContext<impl Borrow<pass::Model>>,
    payment_source: &PaymentSource,
) -> Result<BookingOutcome> {
    let (payer, is_overridden) = match payment_source {
        PaymentSource::Pass(Exception { reason, pass_id }) => ((*pass_id).into(), reason.is_some()),
        PaymentSource::AtDesk => (Payer::Desk, false),
    };
    if member_context.list_lesson_bookings(class.lesson()).any(|booking| booking.status == BookingStatus::Confirmed) {
        return Err(ALREADY_BOOKED.into());
    }
    member_context.check_overlap(class, None)?;
    let outcome = calculate_booking(settings, class, member_context, SeatRequest { payer, ..SeatRequest::default() })?;
    if !is_overridden {
        outcome.check_payable()?;
    }
    Ok(outcome)
}

/// Books and charges a seat in a class or an appointment. The caller has checked that the seat is free.
pub(crate) fn create_booking(
    tx: &mut StudioTx,
    class: &mut LockedLessonState,
    mut member_context: LockedMemberContext,
    seat: &NewSeat,
) -> Result<BookingResult> {
    let NewSeat { principal, ref payment_source, series_id } = *seat;
    let audit = principal.actor.at(class.now);
    let outcome = decide_booking(tx.settings(), class, &member_context, payment_source)?;
    let reason = match payment_source {
        PaymentSource::Pass(exception) => exception.reason.clone(),
        PaymentSource::AtDesk => None,
    };

    let mut booking = tx.insert(Booking {
        series_id,
        by_exception: outcome.is_exception,
        ..build_booking(tx, class, &member_context, principal.member_id)
    });
    let note_id = audit_log::record_event_with_note(tx, Event::Booked, &booking, reason, audit);
    let deduction = Deduction { pass_id: outcome.pass_id, kind: LedgerKind::Booking, note_id };
    confirm_booking(tx, class, &mut member_context, &mut booking, deduction, audit)?;
    if outcome.cost == Cost::AtDesk {
        tx.update(&mut booking, |booking| (booking.charge, booking.ruling) = (Charge::None, Some(Ruling::AtDesk)));
    }
    if principal.is_delegated() && principal.actor.is_staff() && !class.has_started() && series_id.is_none() {
        outbox::enqueue_lesson_sms(tx, TextKind::Approved, principal.member_id, &class.lesson, booking.id, audit.at);
    }
    class.reconcile(tx);
    Ok(BookingResult {
        booking: BookingView::new(&booking, class.lesson().into(), &member_context.passes, audit.at),
        outcome,
    })
}

pub(super) fn check_bookable(
    settings: &Settings,
    class: &LessonState<impl LessonRow>,
    member_context: &MemberBookingContext<impl Borrow<pass::Model>>,
    actor: Actor,
) -> Result<(), RuleViolation> {
    member_context.check_eligible(class, actor)?;
    // Standing bookings follow their own schedule, which runs just before booking opens.
    if settings.get_future_opening(class.lesson(), class.now).is_some() && !actor.can::<BookBeforeOpening>() {
        Err(NOT_OPEN_YET)
    } else if class.count_free_seats(settings) == 0 {
        Err(CLASS_FULL)
    } else if !settings.is_self_bookable(class.lesson(), class.now) && !actor.can::<OverrideBookingRules>() {
        Err(BOOKING_CLOSED)
    } else {
        Ok(())
    }
}

/// Builds a booking that is not yet confirmed or charged.
pub(crate) fn build_booking(
    tx: &StudioTx,
    class: &LessonState<impl LessonRow>,
    member_context: &MemberBookingContext<impl Borrow<pass::Model>>,
    member_id: PersonId,
) -> Booking {
    Booking {
        free_cancel_until: calculate_free_deadline(tx.settings(), class, member_context, None).at,
        ..build_default_booking(class.lesson(), member_id, class.now)
    }
}

/// Builds a booking that awaits approval, and is free to cancel until `lesson` starts.
pub(crate) fn build_default_booking(lesson: &lesson::Model, member_id: PersonId, created_at: Instant) -> Booking {
    Booking {
        studio_id: lesson.studio_id,
        id: BookingId::generate(),
        lesson_id: lesson.id,
        member_id,
        status: BookingStatus::AwaitingApproval,
        starts_at: lesson.starts_at,
        ends_at: lesson.ends_at,
        free_cancel_until: lesson.starts_at,
        charge: Charge::None,
        pass_id: None,
        deduction_id: None,
        offer_id: None,
        series_id: None,
        in_place_of: None,
        held_until: None,
        auto_approve_at: None,
        by_exception: false,
        ruling: None,
        ruling_note_id: None,
        attendance: None,
        cancel_reason: None,
        note_id: None,
        created_at,
        confirmed_at: None,
        ended_at: None,
    }
}

/// Confirms and charges `booking`. The caller has checked that the seat is available to the member.
pub(crate) fn confirm_booking(
    tx: &mut StudioTx,
    class: &mut LockedLessonState,
    member_context: &mut LockedMemberContext,
    booking: &mut Locked<Booking>,
    deduction: Deduction,
    audit: AuditContext,
) -> Result<()> {
    let free_cancel_until = calculate_free_deadline(tx.settings(), class, member_context, Some(&**booking)).at;
    member_context.close_lapsed_approvals(tx, &class.lesson, booking.id)?;
    // One seat is never charged twice.
    if let Some(mut late_cancellation) = member_context.locked_late_cancellation.take() {
        reverse_charge(
            tx,
            &mut member_context.passes,
            &mut late_cancellation,
            Reversal::new(LedgerKind::Rebooking),
            audit,
        );
    }
    tx.update(booking, |booking| {
        booking.status = BookingStatus::Confirmed;
        booking.free_cancel_until = free_cancel_until;
        booking.confirmed_at = Some(audit.at);
        (booking.held_until, booking.auto_approve_at, booking.ended_at) = (None, None, None);
    });
    charge_booking(tx, &mut member_context.passes, booking, deduction, audit);

    class.pending_approvals.retain(|pending_booking| pending_booking.id != booking.id);
    class.end_waitlist_entry(tx, booking.member_id, EntryStatus::Booked, audit);
    class.confirmed_count += 1;
    Ok(())
}
