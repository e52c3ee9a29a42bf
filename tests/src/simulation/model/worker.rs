//! The effects of elapsed time, the worker and the SMS provider.

use std::collections::BTreeSet;

use super::{Model, Offer, OfferKey, Status, WaitlistEntry};
use crate::simulation::{HOUR, MINUTE};

/// A job of the worker.
#[derive(Clone, Copy)]
enum Job {
    Generate { series: usize },
    BookStandings { class: usize },
    CancelBelowMinimum { class: usize },
    Accept(OfferKey),
    Approve { booking: usize },
}

pub(super) fn round_up_to_minute(time: i64) -> i64 {
    (time + MINUTE - 1) / MINUTE * MINUTE
}

impl Model {
    /// Expires overdue offers and acceptances, and then offers each free seat in waitlist order.
    pub(super) fn reconcile(&mut self, index: usize) {
        self.end_passed_head_count_check(index);
        let (now, starts_at) = (self.now, self.classes[index].starts_at);
        let (waitlist, allows_offers) =
            (&mut self.classes[index].waitlist, now < starts_at - self.rules.offer_cutoff_minutes * MINUTE);
        waitlist.retain(|entry| now < entry.offer.and_then(|offer| offer.deadline).unwrap_or(starts_at).min(starts_at));
        for entry in waitlist.iter_mut().filter(|_| !allows_offers) {
            entry.offer.take_if(|offer| offer.deadline.is_none());
        }
        for booking in self.bookings.iter_mut().filter(|booking| booking.class == index && starts_at <= now) {
            if booking.status == Status::AwaitingApproval {
                (booking.status, booking.approve_at) = (Status::Lapsed, None);
            }
        }

        let seat_count = if allows_offers { self.count_free_seats(index) } else { 0 };
        for entry in self.classes[index].waitlist.iter_mut().filter(|entry| entry.offer.is_none()).take(seat_count) {
            entry.offer =
                Some(Offer { offered_at: now, deadline: None, is_auto_accept_pending: entry.wants_auto_accept });
            self.offers.push(OfferKey { class: index, member: entry.member, offered_at: now });
        }
    }

    pub(super) fn count_taken_seats(&self, class: usize) -> usize {
        let offered = self.classes[class].waitlist.iter().filter(|entry| entry.offer.is_some()).count();
        offered + self.filter_bookings(|booking| booking.class == class && booking.is_active()).len()
    }

    pub fn count_free_seats(&self, class: usize) -> usize {
        self.classes[class].capacity - self.count_taken_seats(class)
    }

    /// Returns the state that a read at `now` would show, whether or not the worker has run.
    pub fn to_reconciled(&self, now: i64) -> Self {
        let mut reconciled = Self { now, ..self.clone() };
        (0..reconciled.classes.len()).for_each(|class| reconciled.reconcile(class));
        reconciled
    }

    pub fn list_open_offers(&self) -> impl Iterator<Item = (OfferKey, Offer)> {
        self.classes.iter().enumerate().flat_map(|(class, lesson)| {
            let get_offer = move |&WaitlistEntry { member, offer, .. }| {
                offer.map(|it: Offer| (OfferKey { class, member, offered_at: it.offered_at }, it))
            };
            lesson.waitlist.iter().filter_map(get_offer)
        })
    }

    /// Runs all due jobs. `get_accepted_at` returns when the provider accepted an offer's SMS, if that is known.
    pub fn run_due_jobs(&mut self, now: i64, get_accepted_at: impl Fn(&str, OfferKey) -> Option<i64>) {
        *self = self.to_reconciled(now);
        while let jobs @ [_, ..] = self.list_due_jobs().as_slice() {
            match jobs[self.choose_unspecified(jobs.len())] {
                Job::Generate { series } => self.generate_occurrences(series),
                Job::BookStandings { class } => self.book_standings(class),
                Job::CancelBelowMinimum { class } => self.cancel_class(class),
                Job::Accept(offer) => self.auto_accept(offer),
                Job::Approve { booking } => self.auto_approve(booking),
            }
        }
        for (name, _) in self.list_open_offers().filter(|(_, offer)| offer.deadline.is_none()).collect::<Vec<_>>() {
            let starts_at = self.classes[name.class].starts_at;
            let is_short_notice = starts_at - name.offered_at < self.rules.short_notice_minutes * MINUTE;
            let window = if is_short_notice { self.rules.short_offer_minutes } else { self.rules.offer_minutes };
            let accepted_at = get_accepted_at(&self.get_offer_name(name), name);
            self.offer_mut(name).deadline =
                accepted_at.map(|at| round_up_to_minute(at + window * MINUTE).min(starts_at));
        }
    }

    /// The jobs that can run next, in any order. Acceptances and approvals run in the order in which they fell due,
    /// and a rule's standing bookings the soonest first.
    fn list_due_jobs(&self) -> Vec<Job> {
        let due_series = (0..self.series.len()).filter(|series| self.is_generation_due(*series));
        let mut jobs: Vec<_> = due_series.map(|series| Job::Generate { series }).collect();
        let mut seen_series = BTreeSet::new();
        let due_classes = self.list_due_standing_classes().into_iter();
        let soonest_classes = due_classes.filter(|class| seen_series.insert(self.classes[*class].series));
        jobs.extend(soonest_classes.map(|class| Job::BookStandings { class }));
        let failed_classes = (0..self.classes.len()).filter(|class| self.is_cancellation_due(*class));
        jobs.extend(failed_classes.map(|class| Job::CancelBelowMinimum { class }));

        let approvals =
            self.bookings.iter().enumerate().filter_map(|(index, booking)| Some((booking.approve_at?, index)));
        let approval = approvals.filter(|(at, _)| *at <= self.now).min();
        let auto_accepted =
            self.list_open_offers().filter(|(_, offer)| offer.is_auto_accept_pending).map(|(name, _)| name);
        jobs.extend(match auto_accepted.min_by_key(|offer| offer.offered_at) {
            Some(offer) if approval.is_none_or(|(at, _)| offer.offered_at < at) => Some(Job::Accept(offer)),
            _ => approval.map(|(_, booking)| Job::Approve { booking }),
        });
        jobs
    }

    /// Returns true if reconciling a class would change it.
    pub fn has_overdue_class(&self, now: i64) -> bool {
        self.to_reconciled(now).describe_records() != self.describe_records()
    }

    fn auto_accept(&mut self, offer: OfferKey) {
        self.offer_mut(offer).is_auto_accept_pending = false;
        let overlapping = self.filter_bookings(|booking| {
            booking.member == offer.member && booking.is_active() && self.are_overlapping(booking.class, offer.class)
        });
        if overlapping.is_empty()
            && self.now < self.classes[offer.class].starts_at - self.rules.free_cancel_hours * HOUR
        {
            self.accept_offer(offer, None, false).unwrap();
        }
    }

    fn offer_mut(&mut self, name: OfferKey) -> &mut Offer {
        self.find_waitlist_entry(name.member, name.class).unwrap().offer.as_mut().unwrap()
    }

    /// Lists the instants at which elapsed time alone changes a response.
    pub fn list_deadlines(&self) -> Vec<i64> {
        let classes = self.classes.iter().filter(|class| !class.is_unscheduled());
        let classes =
            classes.flat_map(|class| [class.starts_at, class.starts_at - self.rules.offer_cutoff_minutes * MINUTE]);
        let bookings = self.bookings.iter().filter(|booking| booking.is_active());
        let bookings = bookings.flat_map(|booking| booking.approve_at.into_iter().chain([booking.free_until]));
        let openings = (0..self.classes.len()).map(|class| self.get_opening(class) - MINUTE);
        let deadlines = self.list_open_offers().filter_map(|(_, offer)| offer.deadline);
        deadlines
            .chain(classes)
            .chain(bookings)
            .chain(openings)
            .chain(self.classes.iter().filter_map(|class| Some(class.head_count_check?.at)))
            .chain([self.get_midnight(self.get_today() + 1)])
            .collect()
    }
}
