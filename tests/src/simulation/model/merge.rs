//! Merging a duplicate record into the kept one (docs/concepts/members.md).

use std::collections::BTreeSet;

use super::{Booking, Charge, Model, Outcome, PassState, ReturnCause, Status, check_rules};

impl Model {
    /// Follows merges to the record that now represents `member`.
    pub fn resolve_member(&self, member: usize) -> usize {
        self.merged_into.get(&member).map_or(member, |kept| self.resolve_member(*kept))
    }

    /// Returns true if `member` is `record`, or has been merged into it directly or through other records.
    fn is_merged_into(&self, member: usize, record: usize) -> bool {
        member == record || self.merged_into.get(&member).is_some_and(|kept| self.is_merged_into(*kept, record))
    }

    pub(super) fn merge_members(&mut self, kept: usize, duplicate: usize) -> Outcome {
        let reconciled = self.to_reconciled(self.now);
        let has_booking = |predicate: fn(&Booking) -> bool| {
            reconciled.bookings.iter().any(|it| it.member == duplicate && predicate(it))
        };
        let is_waitlisted =
            reconciled.classes.iter().flat_map(|class| &class.waitlist).any(|entry| entry.member == duplicate);
        check_rules([
            (kept == duplicate, "invalid_input"),
            (!self.is_active[kept], "member_inactive"),
            (
                has_booking(|booking| booking.charge == Charge::Owed || booking.late_decision == Some("pending")),
                "has_unsettled",
            ),
            (is_waitlisted || has_booking(|booking| booking.status == Status::AwaitingApproval), "has_upcoming_places"),
        ])?;
        self.merged_into.insert(duplicate, kept);
        self.is_active[duplicate] = false;

        self.merge_passes(kept, duplicate);
        let mut upcoming = self.filter_bookings(|booking| {
            (booking.member, booking.status) == (duplicate, Status::Confirmed) && !self.has_started(booking.class)
        });
        upcoming.sort_by_key(|booking| self.classes[self.bookings[*booking].class].starts_at);
        upcoming.into_iter().for_each(|booking| self.merge_confirmed_booking(kept, booking));
        self.merge_late_cancellations(kept, duplicate);
        self.remove_double_charges(kept, duplicate);
        self.merge_standings(kept, duplicate);
        Ok(())
    }

    fn merge_passes(&mut self, kept: usize, duplicate: usize) {
        let mut passes: Vec<_> = (0..self.passes.len()).collect();
        passes.retain(|pass| self.passes[*pass].terms.member == duplicate && !self.passes[*pass].is_closed());
        // Passes are named in the order of their ids, and a merge opens them in the order in which they pay.
        passes.sort_by_key(|pass| self.passes[*pass].get_last_day());
        for pass in passes {
            let (mut copy, successor) = (self.passes[pass].clone(), self.passes.len());
            copy.terms.member = kept;
            self.passes.push(copy);
            self.passes[pass].close(PassState::Merged { successor });
        }
    }

    fn merge_confirmed_booking(&mut self, kept: usize, booking: usize) {
        let class = self.bookings[booking].class;
        let list_overlapping = |status| {
            self.filter_bookings(|it| (it.member, it.status) == (kept, status) && self.are_overlapping(it.class, class))
        };
        let (confirmed, mut acceptances) =
            (list_overlapping(Status::Confirmed), list_overlapping(Status::AwaitingApproval));
        if !confirmed.is_empty() {
            self.reverse_charge(booking, ReturnCause::FreeCancellation);
            return self.end_booking(booking, Status::Cancelled);
        }
        if let Some(late_cancellation) = self.find_late_cancellation(kept, class) {
            self.reverse_charge(late_cancellation, ReturnCause::FreeCancellation);
        }
        self.classes[class].waitlist.retain(|entry| entry.member != kept);
        self.transfer_booking(kept, booking);
        acceptances.retain(|acceptance| !self.has_started(self.bookings[*acceptance].class));
        acceptances.into_iter().for_each(|acceptance| self.end_booking(acceptance, Status::Cancelled));
        self.reconcile(class);
    }

    fn merge_late_cancellations(&mut self, kept: usize, duplicate: usize) {
        for booking in self.list_movable_late_cancellations(duplicate) {
            let class = self.bookings[booking].class;
            let has_seat = self.bookings.iter().any(|other| {
                other.member == kept
                    && self.is_same_seat(other.class, class)
                    && (other.status == Status::Confirmed || other.charge != Charge::None)
            });
            if has_seat {
                self.reverse_charge(booking, ReturnCause::FreeCancellation);
            } else {
                self.transfer_booking(kept, booking);
            }
        }
    }

    /// The member's charged late cancellations of classes that are not over.
    pub fn list_movable_late_cancellations(&self, member: usize) -> Vec<usize> {
        self.filter_bookings(|booking| {
            (booking.member, booking.status) == (member, Status::LateCancelled)
                && booking.charge != Charge::None
                && self.now < self.classes[booking.class].ends_at
        })
    }

    /// Gives `kept` a copy of the booking, which takes over its seat and its charge.
    fn transfer_booking(&mut self, kept: usize, index: usize) {
        let booking = self.bookings[index];
        let charge = match booking.charge {
            Charge::Paid(pass) => Charge::Paid(self.resolve_pass(pass)),
            charge => charge,
        };
        self.bookings.push(Booking { member: kept, charge, in_place_of: None, ..booking });
        self.bookings[index] = Booking {
            status: Status::Cancelled,
            charge: Charge::None,
            late_decision: None,
            is_transferred: true,
            ..booking
        };
    }

    fn remove_double_charges(&mut self, kept: usize, duplicate: usize) {
        let mut charged = self
            .filter_bookings(|booking| booking.charge != Charge::None && self.resolve_member(booking.member) == kept);
        charged.sort_by_key(|booking| {
            let Booking { status, mark, member, .. } = self.bookings[*booking];
            let precedence = match mark {
                _ if status == Status::LateCancelled => 3,
                Some("attended" | "late") => 0,
                Some("no_show") => 2,
                _ => 1,
            };
            (precedence, self.is_merged_into(member, duplicate))
        });
        let mut charged_classes = BTreeSet::new();
        for booking in charged {
            if !charged_classes.insert(self.bookings[booking].class) {
                self.reverse_charge(booking, ReturnCause::Correction);
                self.end_booking(booking, Status::Cancelled);
            }
        }
    }

    fn merge_standings(&mut self, kept: usize, duplicate: usize) {
        let standings = self.standings.clone();
        let kept_has = |series| standings.iter().any(|standing| (standing.series, standing.member) == (series, kept));
        self.standings.retain(|standing| standing.member != duplicate || !kept_has(standing.series));
        for standing in self.standings.iter_mut().filter(|standing| standing.member == duplicate) {
            standing.member = kept;
        }
        for index in 0..self.standing_attempts.len() {
            let attempt = &self.standing_attempts[index];
            if attempt.member == duplicate && !self.has_attempted(attempt.class, kept) {
                self.standing_attempts[index].member = kept;
            }
        }
        self.retry_unpaid_standings(kept);
    }
}
