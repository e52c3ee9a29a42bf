use binjari_entity::booking::Model as Booking;

use crate::{
    booking::{
        book::confirm_booking,
        cancel::{CancellationDetails, cancel_booking},
        cancellation_outcome::{CancellationOutcome, calculate_replacement},
        charge::Deduction,
        lesson_state::state::LockedLessonState,
        member_context::LockedMemberContext,
        outcome::{BookingOutcome, Payer, SeatRequest, calculate_booking},
        status::is_undecided,
        violations::{CLASS_CANCELLED, CLASS_ENDED, CLASS_FULL, OVERLAPPING_BOOKING},
    },
    kernel::{
        outbox,
        violations::{ALREADY_DECIDED, MEMBER_INACTIVE},
    },
    prelude::*,
};

/// A pending booking and the rows that a decision on it can update, locked and reconciled.
pub(super) struct ApprovalContext {
    pub class: LockedLessonState,
    pub pending_booking: Locked<Booking>,
    pub member_context: LockedMemberContext,
    is_member_active: bool,
    /// The booking that approval cancels.
    replaced: Option<ReplacedBooking>,
}

struct ReplacedBooking {
    booking: Locked<Booking>,
    class: LockedLessonState,
    outcome: CancellationOutcome,
}

impl ApprovalContext {
    pub async fn lock_and_load(tx: &mut StudioTx, id: BookingId) -> Result<Self> {
        let pending_booking = tx.get(booking::Entity, id).await?;
        let replaced_lesson_id =
            tx.get_optional(booking::Entity, pending_booking.in_place_of).await?.map(|booking| booking.lesson_id);
        let (lesson, replaced_lesson, member) =
            lock::lessons_then_member(tx, pending_booking.lesson_id, replaced_lesson_id, pending_booking.member_id)
                .await?;
        let now = tx.now();

        let class = LockedLessonState::load_and_reconcile(tx, lesson, now).await?;
        let member_context = LockedMemberContext::load_locked(tx, &member, &class.lesson).await?;
        let pending_booking = class.lesson.cover(tx.get(booking::Entity, id).await?)?;
        let mut replaced = None;
        if let Some((booking, lesson)) =
            tx.get_optional(booking::Entity, pending_booking.in_place_of).await?.zip(replaced_lesson)
            && let Some(outcome) =
                calculate_replacement(&pending_booking, &booking, &lesson.name, &member_context.passes)
        {
            replaced = Some(ReplacedBooking {
                booking: lesson.cover(booking)?,
                class: LockedLessonState::load_and_reconcile(tx, lesson, now).await?,
                outcome,
            });
        }
        Ok(Self { is_member_active: member.is_active, pending_booking, class, member_context, replaced })
    }

    /// Fails if the booking is already decided, or if its class has ended.
    pub fn check_undecided(&self) -> Result<(), RuleViolation> {
        if !is_undecided(&self.pending_booking) {
            Err(ALREADY_DECIDED)
        } else if self.class.lesson.ends_at <= self.class.now {
            Err(CLASS_ENDED)
        } else {
            Ok(())
        }
    }

    /// Checks the rules that the owner cannot override with a reason.
    pub fn check_approvable(&self, settings: &Settings) -> Result<(), RuleViolation> {
        if self.class.lesson.is_cancelled(self.class.now) {
            return Err(CLASS_CANCELLED);
        }
        self.check_undecided()?;
        if !self.is_member_active {
            return Err(MEMBER_INACTIVE);
        }
        if self.pending_booking.status == BookingStatus::Lapsed && self.class.count_free_seats(settings) == 0 {
            return Err(CLASS_FULL);
        }
        match self
            .member_context
            .find_confirmed_overlap(&self.class.lesson, self.replaced.as_ref().map(|replaced| replaced.booking.id))
        {
            Some(_) => Err(OVERLAPPING_BOOKING),
            None => Ok(()),
        }
    }

    pub fn calculate_outcome(&self, settings: &Settings, payer: Payer) -> Result<BookingOutcome> {
        let replaced_cancellation = self.replaced.as_ref().map(|replaced| replaced.outcome.clone());
        let request = SeatRequest { payer, replaced_cancellation, acceptance: Some(&*self.pending_booking) };
        calculate_booking(settings, &self.class, &self.member_context, request)
    }

    /// Cancels the replaced booking, confirms the pending booking according to `outcome`, and sends the member an SMS.
    pub fn approve(
        &mut self,
        tx: &mut StudioTx,
        outcome: &BookingOutcome,
        reason: Option<String>,
        audit: AuditContext,
    ) -> Result<()> {
        if let Some(ReplacedBooking { booking, class, outcome }) = &mut self.replaced {
            let details = CancellationDetails { outcome, reason: CancelReason::Other, note: None };
            cancel_booking(tx, class, &mut self.member_context.passes, booking, details, audit);
        }
        tx.update(&mut self.pending_booking, |pending_booking| pending_booking.by_exception = outcome.is_exception);
        let note_id = audit_log::record_event_with_note(tx, Event::Approved, &self.pending_booking, reason, audit);
        let deduction = Deduction { pass_id: outcome.pass_id, kind: LedgerKind::Approval, note_id };
        confirm_booking(tx, &mut self.class, &mut self.member_context, &mut self.pending_booking, deduction, audit)?;
        outbox::enqueue_lesson_sms(
            tx,
            TextKind::Approved,
            self.pending_booking.member_id,
            &self.class.lesson,
            self.pending_booking.id,
            audit.at,
        );
        self.class.reconcile(tx);
        Ok(())
    }
}
