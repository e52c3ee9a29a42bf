//! Reconciliation, which runs before and after every write to a lesson.

use super::{deadline::calculate_offer_deadline, state::LockedLessonState};
use crate::{
    kernel::{Job, count_rows, outbox},
    prelude::*,
};

/// Delays the offer SMS, which is dropped if the worker accepts the offer automatically in that time.
const AUTO_ACCEPT_SMS_DELAY: TimeDelta = TimeDelta::seconds(5);

/// How a booking ends, and the audit event that records it.
pub(crate) struct BookingEnd {
    pub status: BookingStatus,
    pub event: Event,
    pub note: Option<String>,
}

impl LockedLessonState {
    /// Loads and reconciles `lesson` before a write.
    pub async fn load_and_reconcile(tx: &mut StudioTx, lesson: Locked<lesson::Model>, now: Instant) -> Result<Self> {
        let mut class = Self::load(tx, vec![lesson], now).await?.into_single("lesson state")?;
        class.reconcile(tx);
        Ok(class)
    }

    /// Ends overdue items, offers each free seat to the next waitlist entry, and updates the lesson's counters.
    pub fn reconcile(&mut self, tx: &mut StudioTx) {
        self.end_head_count_check(tx);
        self.end_overdue(tx);
        let due_entries: Vec<_> = self.list_entries_due_offer(tx.settings()).into_iter().cloned().collect();
        for entry in due_entries {
            self.create_offer(tx, &entry);
        }

        let due_at = self.find_next_deadline(tx.settings());
        if let Some(due_at) = due_at.filter(|due_at| Some(*due_at) != self.lesson.due_at) {
            tx.enqueue_job(Job::ReconcileLesson(self.lesson.id).schedule_at(due_at));
        }
        tx.update(&mut self.lesson, |lesson| {
            lesson.confirmed = self.confirmed_count;
            lesson.awaiting_approval = count_rows(&self.pending_approvals);
            lesson.offered = count_rows(&self.offers);
            lesson.waiting = count_rows(&self.waitlist);
            lesson.due_at = due_at;
        });
    }

    /// Ends the waitlist entry of `member_id` and its open offer, if any. Returns the entry.
    pub fn end_waitlist_entry(
        &mut self,
        tx: &mut StudioTx,
        member_id: PersonId,
        status: EntryStatus,
        audit: AuditContext,
    ) -> Option<Locked<waitlist_entry::Model>> {
        let offer_status = match status {
            EntryStatus::Accepted => OfferStatus::Accepted,
            EntryStatus::Declined | EntryStatus::Left => OfferStatus::Declined,
            _ => OfferStatus::Withdrawn,
        };
        for offer in self.offers.extract_if(.., |offer| offer.member_id == member_id) {
            end_offer(tx, offer, offer_status, audit);
        }
        let entry = self.waitlist.extract_if(.., |entry| entry.member_id == member_id).next()?;
        Some(end_entry(tx, entry, status, audit))
    }

    /// Ends a pending or confirmed booking, and releases its seat.
    pub fn end_booking(
        &mut self,
        tx: &mut StudioTx,
        booking: &mut Locked<entity::booking::Model>,
        BookingEnd { status, event, note }: BookingEnd,
        audit: AuditContext,
    ) {
        self.pending_approvals.retain(|pending_booking| pending_booking.id != booking.id);
        self.confirmed_count -= i32::from(booking.status == BookingStatus::Confirmed);
        let note_id = audit_log::record_event_with_note(tx, event, &*booking, note, audit);
        tx.update(booking, |booking| {
            (booking.status, booking.note_id, booking.ended_at) = (status, note_id, Some(audit.at));
            (booking.held_until, booking.auto_approve_at, booking.attendance) = (None, None, None);
        });
    }

    /// Removes a check that has passed, so that a later cancellation cannot fail it. A failed check stays due until
    /// the worker, which can lock the class's members, cancels the class.
    fn end_head_count_check(&mut self, tx: &mut StudioTx) {
        let is_pending = self.lesson.get_head_count_check().is_some_and(|check| self.now < check.at);
        if self.lesson.head_count_at.is_some() && !is_pending && !self.lesson.is_cancellation_due(self.now) {
            tx.update(&mut self.lesson, |lesson| lesson.set_head_count_check(None));
        }
    }

    fn end_overdue(&mut self, tx: &mut StudioTx) {
        let overdue = self.take_overdue(tx.settings());
        for mut pending_booking in overdue.pending_approvals {
            tx.update(&mut pending_booking, |pending_booking| {
                pending_booking.status = BookingStatus::Lapsed;
                pending_booking.ended_at = pending_booking.held_until;
                pending_booking.auto_approve_at = None;
            });
            // The SMS is dated at the lapse, so after an outage or a restore it can be dropped as stale.
            let lapsed_at = pending_booking.held_until.unwrap_or(self.now);
            audit_log::record_event(tx, Event::HoldLapsed, &pending_booking, Actor::System.at(lapsed_at));
            outbox::enqueue_lesson_sms(
                tx,
                TextKind::HoldLapsed,
                pending_booking.member_id,
                &self.lesson,
                pending_booking.id,
                lapsed_at,
            );
        }
        for (offer, expiry) in overdue.offers {
            end_offer(tx, offer, expiry.status, Actor::System.at(expiry.at));
        }
        for (entry, status, at) in overdue.entries {
            end_entry(tx, entry, status, Actor::System.at(at));
        }
    }

    fn create_offer(&mut self, tx: &mut StudioTx, entry: &waitlist_entry::Model) {
        let id = OfferId::generate();
        let mut text_requested_at = self.now;
        if entry.is_auto_accepted {
            tx.enqueue_job(Job::AcceptOffer(id).schedule_at(self.now));
            text_requested_at += AUTO_ACCEPT_SMS_DELAY;
        }
        let text_due_at =
            outbox::enqueue_lesson_sms(tx, TextKind::Offer, entry.member_id, &self.lesson, id, text_requested_at);
        let offer = tx.insert(offer::Model {
            studio_id: entry.studio_id,
            id,
            entry_id: entry.id,
            lesson_id: entry.lesson_id,
            member_id: entry.member_id,
            status: OfferStatus::Open,
            delivery: Delivery::Unsent,
            made_at: self.now,
            deadline: calculate_offer_deadline(tx.settings(), self.lesson.starts_at, self.now, text_due_at),
            ended_at: None,
        });
        audit_log::record_event(tx, Event::OfferMade, &offer, Actor::System.at(self.now));
        self.offers.push(offer);
    }
}

fn end_offer(tx: &mut StudioTx, mut offer: Locked<offer::Model>, status: OfferStatus, audit: AuditContext) {
    tx.update(&mut offer, |offer| (offer.status, offer.ended_at) = (status, Some(audit.at)));
    let event = match status {
        OfferStatus::Accepted => Event::OfferAccepted,
        OfferStatus::Declined => Event::OfferDeclined,
        OfferStatus::Expired => Event::OfferExpired,
        OfferStatus::Withdrawn | OfferStatus::Open => Event::OfferWithdrawn,
    };
    audit_log::record_event(tx, event, &offer, audit);
}

fn end_entry(
    tx: &mut StudioTx,
    mut entry: Locked<waitlist_entry::Model>,
    status: EntryStatus,
    audit: AuditContext,
) -> Locked<waitlist_entry::Model> {
    tx.update(&mut entry, |entry| (entry.status, entry.ended_at) = (status, Some(audit.at)));
    match status {
        EntryStatus::Left | EntryStatus::Booked => audit_log::record_event(tx, Event::LeftQueue, &entry, audit),
        EntryStatus::Closed => audit_log::record_event(tx, Event::QueueClosed, &entry, audit),
        // For the other statuses, the offer's event records the change.
        _ => {}
    }
    entry
}
