//! Restarts or pauses the deadlines of open offers and pending approvals, after a move, a new phone number or a
//! suspension.

use super::{
    deadline::{calculate_offer_cutoff, calculate_offer_deadline},
    state::LockedLessonState,
};
use crate::{kernel::outbox, prelude::*};

impl LockedLessonState {
    /// Enqueues the SMS of each unsent offer again, because its due time depends on the lesson's start.
    pub fn resend_unsent_offers(&mut self, tx: &mut StudioTx) {
        for offer in self.offers.iter_mut().filter(|offer| offer.delivery == Delivery::Unsent) {
            let text_due_at =
                outbox::enqueue_lesson_sms(tx, TextKind::Offer, offer.member_id, &self.lesson, offer.id, self.now);
            let deadline = calculate_offer_deadline(tx.settings(), self.lesson.starts_at, offer.made_at, text_due_at);
            tx.update(offer, |offer| offer.deadline = deadline);
        }
    }

    /// Locks the lessons in which `member_id` has an open offer. Call it before locking the member.
    pub async fn lock_offered_lessons(tx: &mut StudioTx, member_id: PersonId) -> Result<Vec<Locked<lesson::Model>>> {
        let offers = offer::Entity::find().filter(offer::Column::MemberId.eq(member_id));
        let offers = tx.fetch_all(offers.filter(offer::Column::EndedAt.is_null())).await?;
        lock::lessons_by_id(tx, offers.iter().map(|offer| offer.lesson_id).collect()).await
    }

    /// Sends the open offer of `member_id` again, with a deadline that starts when the new SMS is sent. After the
    /// cutoff an unsent offer would be withdrawn, so the deadline is then left unchanged.
    pub fn resend_offer(&mut self, tx: &mut StudioTx, member_id: PersonId) {
        let is_before_cutoff = self.now < calculate_offer_cutoff(&self.lesson, tx.settings());
        for offer in self.offers.iter_mut().filter(|offer| offer.member_id == member_id) {
            let text_due_at =
                outbox::enqueue_lesson_sms(tx, TextKind::Offer, member_id, &self.lesson, offer.id, self.now);
            let deadline = calculate_offer_deadline(tx.settings(), self.lesson.starts_at, offer.made_at, text_due_at);
            if is_before_cutoff {
                tx.update(offer, |offer| (offer.delivery, offer.deadline) = (Delivery::Unsent, deadline));
            }
        }
        self.reconcile(tx);
    }

    /// Resets each open offer to `Unsent`, and extends each pending approval to the lesson's start.
    pub async fn pause_deadlines(&mut self, tx: &mut StudioTx) -> Result<()> {
        for offer in &mut self.offers {
            tx.update(offer, |offer| offer.delivery = Delivery::Unsent);
        }
        outbox::drop_unsent_sms(tx, &[TextKind::Offer], self.lesson.id).await?;
        self.resend_unsent_offers(tx);
        self.set_approval_deadlines(tx, self.lesson.starts_at, None);
        Ok(())
    }

    pub fn set_approval_deadlines(&mut self, tx: &mut StudioTx, deadline_at: Instant, approve_at: Option<Instant>) {
        for pending_booking in &mut self.pending_approvals {
            tx.update(pending_booking, |booking| {
                (booking.held_until, booking.auto_approve_at) = (Some(deadline_at), approve_at)
            });
        }
        self.reconcile(tx);
    }
}
