//! A locked pass with the upcoming bookings that it pays for, for changes that may cancel them.

use std::{mem, slice};

use binjari_entity::booking::{Column, Model as Booking};

use crate::{
    booking::{BookingEnd, LockedLessonState, Reversal, reverse_charge, select_confirmed_after},
    kernel::{Calendar, outbox},
    passes::{
        Adjustment, AdjustmentEntry, LockedPurchase, PassView, PendingRenewals, Purchase, covers_lesson,
        is_pass_valid_on,
        violations::{HAS_BOOKINGS_BEYOND, HAS_BOOKINGS_INSIDE, PASS_CLOSED},
    },
    prelude::*,
};

/// The result of a change to a pass. It is deterministic, so a page can preview it.
#[derive(Clone, Debug, Serialize)]
pub struct PassChange {
    pub pass: PassView,
    pub cancelled_bookings: Vec<CancelledBooking>,
    pub moved_renewals: Vec<PassView>,
}

#[derive(Clone, Debug, Serialize)]
pub struct CancelledBooking {
    pub class_name: String,
    pub starts_at: Instant,
}

pub(super) struct PassContext {
    pub purchase: LockedPurchase,
    /// The upcoming confirmed bookings, earliest first.
    pub upcoming_bookings: Vec<Booking>,
    /// The pass as it was when it was locked.
    original: pass::Model,
    member: Locked<person::Model>,
    lessons: Vec<Locked<lesson::Model>>,
    cancelled_bookings: Vec<CancelledBooking>,
    moved_renewals: Vec<PassView>,
}

/// Loads the upcoming confirmed bookings that `pass` pays for, earliest first.
pub(super) async fn load_upcoming_bookings(tx: &mut StudioTx, pass: &pass::Model) -> Result<Vec<Booking>> {
    tx.fetch_all(select_confirmed_after(pass.member_id, tx.now()).filter(Column::PassId.eq(pass.id))).await
}

/// Loads the bookings that are charged to `pass` or to a pass that was merged into it, and its member's owed uses.
pub(super) async fn load_charged_bookings(tx: &mut StudioTx, pass: &pass::Model) -> Result<Vec<Booking>> {
    let merge_chain = tx.fetch_all(pass::Entity::find().filter(pass::Column::PurchaseId.eq(pass.purchase_id))).await?;
    let charged = booking::Entity::find().filter(Column::Charge.ne(Charge::None));
    let mut bookings = tx
        .fetch_by_ids(charged, Column::MemberId, merge_chain.iter().map(|linked_pass| linked_pass.member_id).collect())
        .await?;
    bookings
        .retain(|booking| booking.pass_id.is_none_or(|id| merge_chain.iter().any(|linked_pass| linked_pass.id == id)));
    Ok(bookings)
}

/// Locks the lessons of the pass's upcoming bookings, then its member. Fails with `pass_closed` for a closed pass.
pub(super) async fn lock_pass(tx: &mut StudioTx, id: PassId) -> Result<PassContext> {
    let unlocked_pass = tx.get(pass::Entity, id).await?;
    let lesson_ids: Vec<_> =
        load_upcoming_bookings(tx, &unlocked_pass).await?.iter().map(|booking| booking.lesson_id).collect();
    let lessons = lock::lessons_by_id(tx, lesson_ids.clone()).await?;
    let member = lock::member(tx, unlocked_pass.member_id).await?;
    let pass = tx.get(pass::Entity, id).await?;
    let upcoming_bookings = load_upcoming_bookings(tx, &pass).await?;
    if upcoming_bookings.iter().any(|booking| !lesson_ids.contains(&booking.lesson_id)) {
        return Err(Error::TransactionConflict);
    }
    if pass.closed_on.is_some() {
        return Err(PASS_CLOSED.into());
    }
    Ok(PassContext {
        original: pass.clone(),
        purchase: Purchase::load(tx, member.cover(pass)?).await?,
        upcoming_bookings,
        member,
        lessons,
        cancelled_bookings: Vec::new(),
        moved_renewals: Vec::new(),
    })
}

impl PassContext {
    /// Stores `adjustment`, cancels the upcoming bookings that it invalidates, and shifts later renewals.
    /// Fails if there is such a booking and `cancel_bookings` is false.
    pub async fn apply_adjustment(
        mut self,
        tx: &mut StudioTx,
        adjustment: Adjustment,
        entry: AdjustmentEntry,
        cancel_bookings: bool,
        audit: AuditContext,
    ) -> Result<PassChange> {
        let (projected, calendar) = (self.purchase.project(&adjustment), tx.calendar());
        let new_hold = adjustment.dates().filter(|_| adjustment.kind == AdjustmentKind::Hold);
        let change = ValidityChange { before: &self.original, after: &projected, new_hold };
        self.upcoming_bookings.retain(|booking| {
            change.is_cancelling(booking, calendar)
                || self.lessons.iter().any(|lesson| lesson.id == booking.lesson_id && change.ends_coverage(lesson))
        });
        if !self.upcoming_bookings.is_empty() && !cancel_bookings {
            return Err(if new_hold.is_some() { HAS_BOOKINGS_INSIDE } else { HAS_BOOKINGS_BEYOND }.into());
        }
        self.cancel_upcoming_bookings(tx, entry.reason.as_deref(), audit).await?;

        let kind = adjustment.kind;
        self.purchase.append_with_entry(tx, adjustment, entry, audit);
        if self.purchase.pass.ends_on != self.original.ends_on {
            let mut renewals = PendingRenewals::load(tx, slice::from_ref(&self.member)).await?;
            self.moved_renewals = renewals.move_following(tx, &self.original, self.purchase.pass.ends_on, kind, audit);
        }
        Ok(self.into_change(tx))
    }

    /// Cancels `upcoming_bookings` without charge, offers their seats to the waitlist, and sends the member an SMS.
    pub async fn cancel_upcoming_bookings(
        &mut self,
        tx: &mut StudioTx,
        reason: Option<&str>,
        audit: AuditContext,
    ) -> Result<()> {
        for booking in mem::take(&mut self.upcoming_bookings) {
            let lesson = self.lessons.extract_if(.., |lesson| lesson.id == booking.lesson_id).next();
            let mut class =
                LockedLessonState::load_and_reconcile(tx, lesson.ok_or(Error::TransactionConflict)?, audit.at).await?;
            let mut booking = class.lesson.cover(booking)?;
            let passes = slice::from_mut(&mut self.purchase.pass);
            reverse_charge(tx, passes, &mut booking, Reversal::new(LedgerKind::FreeCancellation), audit);
            let end =
                BookingEnd { status: BookingStatus::Cancelled, event: Event::Cancelled, note: reason.map(Into::into) };
            class.end_booking(tx, &mut booking, end, audit);
            outbox::enqueue_lesson_sms(
                tx,
                TextKind::CancelledByOwner,
                booking.member_id,
                &class.lesson,
                booking.id,
                audit.at,
            );
            class.reconcile(tx);
            self.cancelled_bookings
                .push(CancelledBooking { class_name: class.lesson.name.clone(), starts_at: booking.starts_at });
        }
        Ok(())
    }

    pub fn into_change(self, tx: &StudioTx) -> PassChange {
        let Self { purchase, cancelled_bookings, moved_renewals, .. } = self;
        PassChange { pass: PassView::from_model_on(tx.today(), &purchase.pass), cancelled_bookings, moved_renewals }
    }
}

/// The effect of an adjustment on the dates and the coverage of a pass.
pub(super) struct ValidityChange<'a> {
    pub before: &'a pass::Model,
    pub after: &'a pass::Model,
    pub new_hold: Option<DateRange>,
}

impl ValidityChange<'_> {
    fn ends_coverage(&self, lesson: &lesson::Model) -> bool {
        covers_lesson(self.before, lesson) && !covers_lesson(self.after, lesson)
    }

    /// A hold cancels every booking within it. Any other change keeps a booking that the owner made by exception.
    pub fn is_cancelling(&self, booking: &Booking, calendar: Calendar) -> bool {
        let day = calendar.to_local_date(booking.starts_at);
        match self.new_hold {
            Some(dates) => dates.contains(day),
            None => !booking.by_exception && is_pass_valid_on(self.before, day) && !is_pass_valid_on(self.after, day),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_booking, build_lesson, build_pass, parse_date};

    fn is_cancelled(change: &ValidityChange, starts_at: &str, by_exception: bool) -> bool {
        let booking = Booking { by_exception, ..build_booking(&build_lesson(starts_at)) };
        change.is_cancelling(&booking, Settings::default().calendar())
    }

    #[test]
    fn earlier_expiry_cancels_only_regular_bookings_on_the_removed_days() {
        let (before, after) = (build_pass("2027-08-01", "2027-08-31"), build_pass("2027-08-01", "2027-08-20"));
        let change = ValidityChange { before: &before, after: &after, new_hold: None };
        assert!(!is_cancelled(&change, "2027-08-20 23:00", false));
        assert!(is_cancelled(&change, "2027-08-21 00:00", false));
        assert!(!is_cancelled(&change, "2027-08-21 00:00", true));
        assert!(!is_cancelled(&change, "2027-09-01 00:00", false));
    }

    #[test]
    fn hold_cancels_every_booking_within_it() {
        let pass = build_pass("2027-08-01", "2027-08-31");
        let new_hold = Some(DateRange { from: parse_date("2027-08-10"), through: parse_date("2027-08-12") });
        let change = ValidityChange { before: &pass, after: &pass, new_hold };
        assert!(is_cancelled(&change, "2027-08-12 23:00", true));
        assert!(!is_cancelled(&change, "2027-08-13 00:00", false));
    }
}
