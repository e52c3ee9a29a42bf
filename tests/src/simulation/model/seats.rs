//! Booking, waitlists, offers, approvals and cancellation.

use super::{
    Booking, Charge, Exception, Model, OfferKey, Outcome, ReturnCause, Status, Violations, WaitlistEntry,
    charges::Cancellation, check_rules, worker::round_up_to_minute,
};
use crate::simulation::{HOUR, MINUTE};

pub const OPENS_AT_HOUR: i64 = 10;

/// Combines the violations of `first` and `second`.
fn combine_violations(first: Outcome, second: Outcome) -> Outcome {
    let codes: Violations = first.err().into_iter().chain(second.err()).flatten().collect();
    if codes.is_empty() { Ok(()) } else { Err(codes) }
}

impl Model {
    /// `by_owner` is `Some` if the owner makes the request.
    pub(super) fn book_class(&mut self, member: usize, class: usize, by_owner: Option<Exception>) -> Outcome {
        self.reconcile(class);
        combine_violations(
            self.check_eligible(member, class, by_owner.is_some()),
            check_rules([
                (self.count_free_seats(class) == 0, "class_full"),
                (self.is_booking_closed(class) && by_owner.is_none(), "booking_closed"),
                (self.has_overlapping_booking(member, class, None), "overlapping_booking"),
            ]),
        )?;
        self.create_booking(member, class, by_owner.unwrap_or_default())
    }

    /// Selects the pass to charge, and confirms a booking in a seat that is known to be free.
    pub(super) fn create_booking(&mut self, member: usize, class: usize, exception: Exception) -> Outcome {
        let (charge, by_exception) = self.select_charge(member, class, None, exception)?;
        if !exception.has_reason {
            self.check_limits(charge, class, None)?;
        }
        self.bookings.push(Booking { class, member, by_exception, ..Booking::default() });
        self.confirm_booking(self.bookings.len() - 1, charge);
        Ok(())
    }

    pub(super) fn cancel_booking(&mut self, index: usize, by_owner: bool, expect_free: bool) -> Outcome {
        self.reconcile(self.bookings[index].class);
        let booking = self.bookings[index];
        check_rules([
            (booking.status != Status::Confirmed && !booking.is_undecided, "booking_ended"),
            (self.has_started(booking.class) && !by_owner, "class_started"),
            (booking.mark.is_some(), "already_marked"),
            (expect_free && !self.is_free_to_cancel(index), "no_longer_free"),
        ])?;
        self.apply_cancellation(Cancellation { booking: index, is_free: self.is_free_to_cancel(index) });
        Ok(())
    }

    pub(super) fn join_waitlist(&mut self, member: usize, class: usize, by_owner: bool) -> Outcome {
        self.reconcile(class);
        let is_waiting = |class: &&super::Class| class.waitlist.iter().any(|entry| entry.member == member);
        let waitlist_count = self.to_reconciled(self.now).classes.iter().filter(is_waiting).count();
        combine_violations(
            self.check_can_join_waitlist(member, class, by_owner),
            check_rules([
                (self.rules.max_queue.is_some_and(|limit| self.classes[class].waitlist.len() >= limit), "queue_full"),
                (self.rules.max_waits.is_some_and(|limit| waitlist_count >= limit), "too_many_waits"),
            ]),
        )?;
        self.enqueue(member, class, self.now);
        Ok(())
    }

    pub(super) fn correct_waitlist_position(
        &mut self,
        member: usize,
        class: usize,
        before: Option<i64>,
        requested_at: i64,
    ) -> Outcome {
        self.reconcile(class);
        let entry = self.find_waitlist_entry(member, class).cloned();
        let has_changed = entry.as_ref().map(|entry| entry.requested_at) != before
            || entry.is_some_and(|entry| entry.offer.is_some());
        self.classes[class].waitlist.retain(|entry| entry.member != member);
        combine_violations(
            check_rules([(has_changed, "changed_since")]),
            self.check_can_join_waitlist(member, class, true),
        )?;
        self.enqueue(member, class, requested_at);
        Ok(())
    }

    pub(super) fn leave_waitlist(&mut self, member: usize, class: usize) -> Outcome {
        self.reconcile(class);
        check_rules([(self.find_waitlist_entry(member, class).is_none(), "not_waiting")])?;
        self.classes[class].waitlist.retain(|entry| entry.member != member);
        self.reconcile(class);
        Ok(())
    }

    pub(super) fn enable_auto_accept(&mut self, member: usize, class: usize) -> Outcome {
        check_rules([(!self.rules.allows_auto_accept, "not_offered")])?;
        self.reconcile(class);
        self.find_waitlist_entry(member, class).map(|entry| entry.wants_auto_accept = true).ok_or(vec!["not_waiting"])
    }

    pub(super) fn check_offer_open(&mut self, offer: OfferKey) -> Outcome {
        self.reconcile(offer.class);
        check_rules([(self.list_open_offers().all(|(open, _)| open != offer), "offer_ended")])
    }

    pub(super) fn accept_offer(&mut self, offer: OfferKey, in_place_of: Option<usize>, expect_free: bool) -> Outcome {
        let OfferKey { class, member, .. } = offer;
        self.check_offer_open(offer)?;
        check_rules([
            (in_place_of.is_some_and(|other| !self.can_replace(other)), "booking_ended"),
            (self.has_overlapping_booking(member, class, in_place_of), "overlapping_booking"),
            (expect_free && in_place_of.is_some_and(|other| !self.is_free_to_cancel(other)), "no_longer_free"),
        ])?;
        self.classes[class].waitlist.retain(|entry| entry.member != member);
        self.bookings.push(Booking {
            class,
            member,
            in_place_of,
            is_undecided: true,
            accepted_at: self.now,
            free_until: self.calculate_free_cancel_deadline(member, class),
            approve_at: self.rules.auto_approve_minutes.map(|delay| self.now + delay * MINUTE),
            ..Booking::default()
        });
        if self.rules.auto_approve_minutes == Some(0) {
            self.auto_approve(self.bookings.len() - 1);
        }
        Ok(())
    }

    pub(super) fn auto_approve(&mut self, index: usize) {
        self.prepare_approval(index);
        self.bookings[index].approve_at = None;
        let _ = self.approve_booking(index, None);
    }

    /// If `by_owner` is `None`, the approval is automatic and must not exceed a pass limit.
    pub(super) fn approve_booking(&mut self, index: usize, by_owner: Option<Exception>) -> Outcome {
        let cancellation = self.prepare_approval(index);
        let replaced = cancellation.map(|it| it.booking);
        let Booking { class, member, status, is_undecided, .. } = self.bookings[index];
        check_rules([
            (self.classes[class].is_unscheduled() || self.is_cancellation_due(class), "class_cancelled"),
            (!is_undecided, "already_decided"),
            (self.classes[class].ends_at <= self.now, "class_ended"),
            (!self.is_active[member], "member_inactive"),
            (status == Status::Lapsed && self.count_free_seats(class) == 0, "class_full"),
            (self.has_confirmed_overlap(member, class, replaced), "overlapping_booking"),
        ])?;
        let (charge, by_exception) = self.select_charge(member, class, cancellation, by_owner.unwrap_or_default())?;
        if by_owner.is_none() {
            self.check_limits(charge, class, replaced)?;
        }
        cancellation.into_iter().for_each(|cancellation| self.apply_cancellation(cancellation));
        self.bookings[index].by_exception = by_exception;
        self.confirm_booking(index, charge);
        Ok(())
    }

    pub(super) fn reject_booking(&mut self, index: usize) -> Outcome {
        self.prepare_approval(index);
        let Booking { class, is_undecided, .. } = self.bookings[index];
        check_rules([(!is_undecided, "already_decided"), (self.classes[class].ends_at <= self.now, "class_ended")])?;
        self.end_booking(index, Status::Rejected);
        Ok(())
    }

    /// Reconciles the classes that a decision affects, and returns the booking that an approval would cancel.
    fn prepare_approval(&mut self, index: usize) -> Option<Cancellation> {
        let Booking { in_place_of, accepted_at, .. } = self.bookings[index];
        let replaced = in_place_of.filter(|other| {
            let Booking { status, mark, .. } = self.bookings[*other];
            status == Status::Confirmed && !matches!(mark, Some("attended" | "late"))
        });
        replaced.into_iter().chain([index]).for_each(|booking| self.reconcile(self.bookings[booking].class));
        replaced.map(|booking| Cancellation { booking, is_free: accepted_at < self.bookings[booking].free_until })
    }

    pub(super) fn confirm_booking(&mut self, index: usize, charge: Charge) {
        let Booking { class, member, free_until, .. } = self.bookings[index];
        let free_until = free_until.max(self.calculate_free_cancel_deadline(member, class));
        if let Some(earlier) = self.find_late_cancellation(member, class) {
            self.reverse_charge(earlier, ReturnCause::FreeCancellation);
        }
        for booking in self.bookings.iter_mut().filter(|booking| (booking.class, booking.member) == (class, member)) {
            booking.is_undecided = false;
        }
        self.bookings[index] = Booking {
            status: Status::Confirmed,
            was_confirmed: true,
            free_until,
            approve_at: None,
            ..self.bookings[index]
        };
        self.apply_charge(index, charge);
        self.classes[class].waitlist.retain(|entry| entry.member != member);
        self.reconcile(class);
    }

    fn apply_cancellation(&mut self, Cancellation { booking: index, is_free }: Cancellation) {
        if is_free {
            self.reverse_charge(index, ReturnCause::FreeCancellation);
            return self.end_booking(index, Status::Cancelled);
        }
        if self.bookings[index].charge != Charge::None {
            self.bookings[index].late_decision = Some("pending");
        }
        self.end_booking(index, Status::LateCancelled);
    }

    pub(super) fn end_booking(&mut self, index: usize, status: Status) {
        let booking = self.bookings[index];
        self.bookings[index] = Booking { status, is_undecided: false, approve_at: None, mark: None, ..booking };
        self.reconcile(booking.class);
    }

    fn enqueue(&mut self, member: usize, class: usize, requested_at: i64) {
        let waitlist = &mut self.classes[class].waitlist;
        waitlist.push(WaitlistEntry { member, requested_at, wants_auto_accept: false, offer: None });
        waitlist.sort_by_key(|entry| entry.requested_at);
    }

    fn check_eligible(&self, member: usize, class: usize, by_owner: bool) -> Outcome {
        check_rules([
            (!self.is_active[member], "member_inactive"),
            (self.classes[class].is_unscheduled() || self.is_cancellation_due(class), "class_cancelled"),
            (self.has_started(class) && !by_owner, "class_started"),
            (self.has_active_booking(member, class), "already_booked"),
            (self.was_rejected(member, class) && !by_owner, "rejected_from_class"),
            (self.now < self.get_opening(class), "not_open_yet"),
        ])
    }

    /// The instant at which `class` opens, or 0 if the studio has no opening rule.
    pub(super) fn get_opening(&self, class: usize) -> i64 {
        let opening_day = self.rules.opens_days_ahead.map(|days| self.get_class_day(class) - days);
        opening_day.map_or(0, |day| self.get_midnight(day) + OPENS_AT_HOUR * HOUR)
    }

    pub(super) fn is_booking_closed(&self, class: usize) -> bool {
        let class = &self.classes[class];
        class.booking_closed
            || self.rules.closes_minutes.is_some_and(|minutes| class.starts_at - minutes * MINUTE <= self.now)
    }

    pub(super) fn has_active_booking(&self, member: usize, class: usize) -> bool {
        self.bookings.iter().any(|booking| (booking.class, booking.member) == (class, member) && booking.is_active())
    }

    pub(super) fn was_rejected(&self, member: usize, class: usize) -> bool {
        self.bookings.iter().any(|it| (it.class, it.member, it.status) == (class, member, Status::Rejected))
    }

    fn check_can_join_waitlist(&mut self, member: usize, class: usize, by_owner: bool) -> Outcome {
        combine_violations(
            self.check_eligible(member, class, by_owner),
            check_rules([
                (self.has_started(class), "class_started"),
                (self.find_waitlist_entry(member, class).is_some(), "already_waiting"),
                (self.count_free_seats(class) > 0, "class_not_full"),
                (self.classes[class].waitlist_closed && !by_owner, "waitlist_closed"),
            ]),
        )
    }

    pub(super) fn find_waitlist_entry(&mut self, member: usize, class: usize) -> Option<&mut WaitlistEntry> {
        self.classes[class].waitlist.iter_mut().find(|entry| entry.member == member)
    }

    /// Returns true if `class` overlaps another of the member's confirmed bookings.
    pub(super) fn has_confirmed_overlap(&self, member: usize, class: usize, replaced_booking: Option<usize>) -> bool {
        self.list_overlapping_bookings(member, class, replaced_booking)
            .any(|booking| booking.status == Status::Confirmed)
    }

    /// Like `has_confirmed_overlap`, but also counts an acceptance that awaits approval.
    pub(super) fn has_overlapping_booking(&self, member: usize, class: usize, replaced_booking: Option<usize>) -> bool {
        self.list_overlapping_bookings(member, class, replaced_booking).any(|booking| self.holds_seat(&booking))
    }

    fn list_overlapping_bookings(
        &self,
        member: usize,
        class: usize,
        replaced_booking: Option<usize>,
    ) -> impl Iterator<Item = Booking> {
        let overlapping = self
            .filter_bookings(|it| it.member == member && it.class != class && self.are_overlapping(it.class, class));
        overlapping.into_iter().filter(move |index| Some(*index) != replaced_booking).map(|index| self.bookings[index])
    }

    /// An acceptance lapses at the start, whether or not its class has been reconciled since.
    pub(super) fn holds_seat(&self, booking: &Booking) -> bool {
        booking.status == Status::Confirmed || booking.is_active() && !self.has_started(booking.class)
    }

    fn can_replace(&self, index: usize) -> bool {
        self.bookings[index].status == Status::Confirmed && !self.has_started(self.bookings[index].class)
    }

    fn is_free_to_cancel(&self, index: usize) -> bool {
        self.bookings[index].is_undecided || self.now < self.bookings[index].free_until
    }

    fn calculate_free_cancel_deadline(&self, member: usize, class: usize) -> i64 {
        let starts_at = self.classes[class].starts_at;
        let with_grace = self.rules.grace_minutes.map_or(0, |grace| round_up_to_minute(self.now + grace * MINUTE));
        let new_deadline = (starts_at - self.rules.free_cancel_hours * HOUR).max(with_grace).min(starts_at);
        self.find_late_cancellation(member, class).map_or(new_deadline, |earlier| self.bookings[earlier].free_until)
    }
}
