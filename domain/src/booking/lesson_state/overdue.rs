//! Time-based expiry. It is a comparison with `now`, so reads and writes agree on it.

use std::{borrow::Borrow, mem};

use super::{deadline::OfferExpiry, row::LessonRow, state::LessonState};
use crate::{booking::status::get_effective_status, prelude::*};

pub(super) struct OverdueItems<L: LessonRow> {
    pub pending_approvals: Vec<L::Child<entity::booking::Model>>,
    pub offers: Vec<(L::Child<offer::Model>, OfferExpiry)>,
    pub entries: Vec<(L::Child<waitlist_entry::Model>, EntryStatus, Instant)>,
}

impl<L: LessonRow> LessonState<L> {
    pub(super) fn take_overdue(&mut self, settings: &Settings) -> OverdueItems<L> {
        let now = self.now;
        let pending_approvals = self
            .pending_approvals
            .extract_if(.., |booking| get_effective_status((*booking).borrow(), now) == BookingStatus::Lapsed)
            .collect();
        let mut overdue = OverdueItems::<L> { pending_approvals, offers: Vec::new(), entries: Vec::new() };

        for offer in mem::take(&mut self.offers) {
            let expiry = OfferExpiry::from_offer(offer.borrow(), self.lesson(), settings);
            if now < expiry.at {
                self.offers.push(offer);
                continue;
            }
            // An offer that is withdrawn unsent leaves the waitlist entry unchanged.
            if expiry.status == OfferStatus::Expired {
                let entry_id = offer.borrow().entry_id;
                let expired_entries = self.waitlist.extract_if(.., |entry| (*entry).borrow().id == entry_id);
                overdue.entries.extend(expired_entries.map(|entry| (entry, EntryStatus::Expired, expiry.at)));
            }
            overdue.offers.push((offer, expiry));
        }

        if self.has_started() {
            let starts_at = self.lesson().starts_at;
            overdue.entries.extend(self.waitlist.drain(..).map(|entry| (entry, EntryStatus::Closed, starts_at)));
        }
        overdue
    }

    /// Returns the earliest deadline of a pending approval, an offer, the waitlist or the head count check.
    pub(super) fn find_next_deadline(&self, settings: &Settings) -> Option<Instant> {
        let lesson = self.lesson();
        let approval_deadlines = self.pending_approvals.iter().filter_map(|booking| booking.borrow().held_until);
        let offer_deadlines =
            self.offers.iter().map(|offer| OfferExpiry::from_offer(offer.borrow(), lesson, settings).at);
        let waitlist_deadline = self.waitlist.first().map(|_| lesson.starts_at);
        approval_deadlines.chain(offer_deadlines).chain(waitlist_deadline).chain(lesson.head_count_at).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_booking, build_offer, parse_seoul_time};

    /// Returns a class with two waitlist entries. The first has an offer whose deadline is 10:00.
    fn build_class_with_offer(now: &str, delivery: Delivery) -> LessonState {
        let mut class = LessonState::build_empty(now).with_waitlist(2);
        class.offers.push(offer::Model { delivery, ..build_offer(&class.waitlist[0], "2027-09-15 10:00") });
        class
    }

    #[test]
    fn sent_offer_is_open_before_deadline() {
        let mut class = build_class_with_offer("2027-09-15 09:59", Delivery::Sent);
        assert!(class.take_overdue(&Settings::default()).offers.is_empty());
        assert_eq!(class.find_next_deadline(&Settings::default()), Some(parse_seoul_time("2027-09-15 10:00")));
    }

    #[test]
    fn sent_offer_expires_with_its_entry_at_deadline() {
        let mut class = build_class_with_offer("2027-09-15 10:00", Delivery::Sent);
        let entries = class.waitlist.clone();
        let overdue = class.take_overdue(&Settings::default());
        assert_eq!(overdue.offers[0].1.status, OfferStatus::Expired);
        assert_eq!(overdue.entries, [(entries[0].clone(), EntryStatus::Expired, class.now)]);
        assert_eq!(class.waitlist, entries[1..]);
    }

    #[test]
    fn unsent_offer_is_withdrawn_at_cutoff_and_keeps_its_entry() {
        let mut class = build_class_with_offer("2027-09-15 18:49", Delivery::Unsent);
        assert!(class.take_overdue(&Settings::default()).offers.is_empty());

        class.now = parse_seoul_time("2027-09-15 18:50");
        assert_eq!(class.take_overdue(&Settings::default()).offers[0].1.status, OfferStatus::Withdrawn);
        assert_eq!(class.waitlist.len(), 2);
    }

    #[test]
    fn pending_approval_releases_seat_at_held_until() {
        let count_free_seats = |now| {
            let mut class = LessonState::build_empty(now);
            class.pending_approvals.push(entity::booking::Model {
                status: BookingStatus::AwaitingApproval,
                held_until: Some(parse_seoul_time("2027-09-15 12:00")),
                ..build_booking(&class.lesson)
            });
            class.take_overdue(&Settings::default());
            class.count_free_seats(&Settings::default())
        };
        assert_eq!(["2027-09-15 11:59", "2027-09-15 12:00"].map(count_free_seats), [3, 4]);
    }

    #[test]
    fn waitlist_closes_at_lesson_start() {
        let mut class = LessonState::build_empty("2027-09-15 19:00").with_waitlist(1);
        let entry = class.waitlist[0].clone();
        assert_eq!(class.take_overdue(&Settings::default()).entries, [(entry, EntryStatus::Closed, class.now)]);
        assert_eq!(class.find_next_deadline(&Settings::default()), None);
    }
}
