//! The model's state in the format of `snapshot.sql`: a description of each record, keyed by its name.

use std::collections::BTreeMap;

use super::{
    Booking, Charge, Class, ClassState, Model, Offer, OfferKey, Pass, PassState, Standing, Status, WaitlistEntry,
};

/// Matches any description of a record that exists.
pub const ANY_DESCRIPTION: &str = "*";

impl Model {
    pub fn describe_records(&self) -> BTreeMap<String, String> {
        let mut descriptions = BTreeMap::new();
        for (index, class) in self.classes.iter().enumerate() {
            descriptions.extend(describe_class(class).map(|description| (self.get_class_name(index), description)));
        }
        for (index, booking) in self.bookings.iter().enumerate() {
            descriptions.insert(self.get_booking_name(index), self.describe_booking(booking));
        }
        for (index, pass) in self.passes.iter().enumerate() {
            descriptions.extend(describe_pass(pass).map(|description| (self.get_pass_name(index), description)));
        }
        descriptions.extend(self.offers.iter().map(|offer| (self.get_offer_name(*offer), String::new())));
        descriptions.extend(self.standings.iter().map(|standing| (standing.get_name(), String::new())));
        descriptions.extend(
            self.is_active.iter().enumerate().map(|(member, is_active)| (format!("M{member}"), is_active.to_string())),
        );
        descriptions
    }

    fn describe_booking(&self, booking: &Booking) -> String {
        let Booking { class, status, charge, late_decision, mark, free_until, is_transferred, .. } = *booking;
        if is_transferred {
            // The manual does not say what a merge leaves of a booking that it moves.
            return ANY_DESCRIPTION.into();
        }
        let charge = match charge {
            Charge::None => "none".into(),
            Charge::Owed => "owed".into(),
            Charge::Paid(pass) => self.get_pass_name(pass),
        };
        let (late_decision, mark) = (late_decision.unwrap_or("-"), mark.unwrap_or("-"));
        let has_private_lesson = status == Status::Confirmed && self.classes[class].service.is_some();
        let lesson =
            if has_private_lesson { format!(", {}", describe_time(&self.classes[class])) } else { String::new() };
        format!("{status}, {charge}, {late_decision}, {mark}, free until {free_until}{lesson}")
    }

    /// All private lessons share one name. Each is identified by its booking.
    pub fn get_class_name(&self, class: usize) -> String {
        match self.classes[class] {
            Class { service: Some(_), .. } => "private".into(),
            Class { series: Some(series), original_on, .. } => format!("W{series}@{original_on}"),
            _ => format!("C{class}"),
        }
    }

    pub fn get_booking_name(&self, index: usize) -> String {
        let Booking { class, member, .. } = self.bookings[index];
        let is_private = |class: usize| self.classes[class].service.is_some();
        let earlier = self.bookings[..index].iter().filter(|other| {
            other.member == member && (other.class == class || is_private(class) && is_private(other.class))
        });
        format!("booking {} {} M{member}", earlier.count() + 1, self.get_class_name(class))
    }

    pub fn get_pass_name(&self, index: usize) -> String {
        let member = self.passes[index].terms.member;
        let earlier = self.passes[..index].iter().filter(|other| other.terms.member == member);
        format!("pass {} M{member}", earlier.count() + 1)
    }

    pub fn get_adjustment_name(&self, pass: usize, adjustment: usize) -> String {
        let kinds = self.passes[pass].adjustments[..=adjustment].iter().map(|it| <&str>::from(it.kind));
        let kind = kinds.clone().next_back().unwrap();
        format!("{kind} {} of {}", kinds.filter(|other| *other == kind).count(), self.get_pass_name(pass))
    }

    pub fn get_offer_name(&self, OfferKey { class, member, offered_at }: OfferKey) -> String {
        format!("offer {} M{member} at {offered_at}", self.get_class_name(class))
    }
}

impl Standing {
    pub fn get_name(&self) -> String {
        format!("standing W{} M{}", self.series, self.member)
    }
}

/// `None` for a lesson that is not on the timetable.
fn describe_class(class: &Class) -> Option<String> {
    let describe_entry = |WaitlistEntry { member, offer, .. }: &WaitlistEntry| match offer {
        Some(Offer { offered_at, deadline: Some(until), .. }) => {
            format!(" M{member}(offered {offered_at} until {until})")
        }
        Some(Offer { offered_at, .. }) => format!(" M{member}(offered {offered_at})"),
        None => format!(" M{member}"),
    };
    let waitlist: String = class.waitlist.iter().map(describe_entry).collect();
    let category = class.category.map_or("-".into(), |category| format!("K{category}"));
    let Class { capacity, starts_at, booking_closed, waitlist_closed, .. } = class;
    match class.state {
        _ if class.service.is_some() => None,
        ClassState::Unlisted | ClassState::Displaced => None,
        ClassState::Cancelled | ClassState::Closed => Some(format!("cancelled at {starts_at}, queue{waitlist}")),
        ClassState::Scheduled => Some(format!(
            "{capacity} seats {}, booking closed {booking_closed}, waitlist closed {waitlist_closed}, category {category}, queue{waitlist}",
            describe_time(class)
        )),
    }
}

fn describe_time(Class { starts_at, ends_at, instructor, .. }: &Class) -> String {
    let instructor = instructor.map_or("-".into(), |instructor| format!("I{instructor}"));
    format!("from {starts_at} to {ends_at} with {instructor}")
}

/// `None` for a pass that a merge has emptied. A make-up pass can be opened and moved within one merge.
fn describe_pass(pass: &Pass) -> Option<String> {
    let balance = pass.uses.unwrap_or_default();
    Some(match pass.state {
        PassState::Open => format!("{balance} left, from {} through {}", pass.terms.starts_on, pass.get_last_day()),
        PassState::Refunded { amount } => format!("{balance} left, refunded {amount}"),
        PassState::Voided => format!("{balance} left, closed"),
        PassState::Merged { .. } => return None,
    })
}
