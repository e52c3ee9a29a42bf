//! A reference model of one studio's timetable, bookings, waitlists and passes, derived from the manual alone.
//! It shares no code with the product.

mod appointments;
mod calendar;
mod categories;
mod charges;
mod class_edit;
mod head_count;
mod merge;
mod owner;
mod pass_terms;
mod recurrence;
mod refunds;
mod seats;
mod snapshot;
mod standing;
mod worker;

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::Discriminant,
};

use rand::{RngExt, SeedableRng, rngs::StdRng};

pub use self::{
    appointments::{
        AppointmentMove, Band, DeskOptions, Hours, INSTRUCTOR_COUNT, NewAppointment, SERVICE_MINUTES,
        SERVICE_SEAT_COUNTS,
    },
    calendar::{DateRange, Interval},
    categories::{CATEGORY_KINDS, PassCoverage, get_service_category},
    class_edit::ClassEdit,
    pass_terms::{PassState, PassTerms, TermsCorrection},
    recurrence::NewClass,
    refunds::{RefundCause, RefundRequest},
    seats::OPENS_AT_HOUR,
    snapshot::ANY_DESCRIPTION,
    standing::Standing,
};
use self::{
    calendar::get_week,
    charges::ReturnCause,
    class_edit::Field,
    head_count::HeadCountCheck,
    pass_terms::Pass,
    recurrence::{Closure, Series},
    standing::StandingAttempt,
};
use super::{
    DAY, HOUR, MINUTE,
    operation::{Exception, OfferKey, Operation},
};

/// Every error code that applies to a rejected operation. The product may return any of them.
pub type Violations = Vec<&'static str>;
type Outcome<T = ()> = Result<T, Violations>;

/// Durations are in minutes.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The time zone's name and its UTC offset in seconds.
    pub zone: (&'static str, i64),
    pub free_cancel_hours: i64,
    pub grace_minutes: Option<i64>,
    pub offer_minutes: i64,
    pub short_offer_minutes: i64,
    pub short_notice_minutes: i64,
    pub offer_cutoff_minutes: i64,
    pub auto_approve_minutes: Option<i64>,
    pub opens_days_ahead: Option<i64>,
    pub closes_minutes: Option<i64>,
    pub min_head_count: Option<usize>,
    pub head_count_hours: i64,
    pub max_waits: Option<usize>,
    pub max_queue: Option<usize>,
    pub allows_auto_accept: bool,
    pub weeks_ahead: i64,
    pub standing_percent: usize,
    /// The open days for which a returned use lasts.
    pub returned_use_days: usize,
    pub lesson_notice_minutes: Option<i64>,
    pub lesson_horizon_days: Option<i64>,
}

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub rules: Rules,
    pub now: i64,
    pub is_active: Vec<bool>,
    pub classes: Vec<Class>,
    pub bookings: Vec<Booking>,
    pub passes: Vec<Pass>,
    /// Every offer made, including those that have ended.
    pub offers: Vec<OfferKey>,
    /// The kept record of each duplicate.
    pub merged_into: BTreeMap<usize, usize>,
    pub series: Vec<Series>,
    /// The active standing bookings, oldest first.
    pub standings: Vec<Standing>,
    pub standing_attempts: Vec<StandingAttempt>,
    pub closures: Vec<Closure>,
    pub holidays: BTreeSet<i64>,
    pub hours: [Hours; INSTRUCTOR_COUNT],
    /// Seeds [`Self::choose_unspecified`].
    pub variant: u64,
}

/// A single class, an occurrence of a `series`, or a private lesson of a `service`.
#[derive(Clone, Debug, Default)]
pub struct Class {
    pub starts_at: i64,
    pub ends_at: i64,
    pub capacity: usize,
    pub instructor: Option<usize>,
    /// An index into [`CATEGORY_KINDS`]. A private lesson has that of its service instead.
    pub category: Option<usize>,
    pub min_head_count: Option<usize>,
    pub head_count_check: Option<HeadCountCheck>,
    pub booking_closed: bool,
    pub waitlist_closed: bool,
    pub state: ClassState,
    pub waitlist: Vec<WaitlistEntry>,
    pub service: Option<usize>,
    pub series: Option<usize>,
    pub original_on: i64,
    pub overrides: Vec<Discriminant<Field>>,
    pub is_kept_on_holiday: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ClassState {
    #[default]
    Scheduled,
    /// Permanently cancelled.
    Cancelled,
    /// Shown as cancelled until its date is reopened.
    Closed,
    /// Off the timetable for a holiday, or because its rule is stopped.
    Unlisted,
    /// Off the timetable because its time is taken.
    Displaced,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum LessonKind {
    Group,
    Private,
}

#[derive(Clone, Debug)]
pub struct WaitlistEntry {
    pub member: usize,
    pub requested_at: i64,
    pub wants_auto_accept: bool,
    pub offer: Option<Offer>,
}

#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub offered_at: i64,
    /// `None` until the provider accepts the offer's SMS.
    pub deadline: Option<i64>,
    pub is_auto_accept_pending: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Booking {
    pub class: usize,
    pub member: usize,
    pub status: Status,
    pub is_undecided: bool,
    pub free_until: i64,
    pub charge: Charge,
    pub late_decision: Option<&'static str>,
    pub mark: Option<&'static str>,
    pub in_place_of: Option<usize>,
    pub approve_at: Option<i64>,
    pub by_exception: bool,
    pub accepted_at: i64,
    pub was_confirmed: bool,
    pub is_paid_at_desk: bool,
    /// A merge has moved it, and the kept record has its copy.
    pub is_transferred: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Status {
    #[default]
    AwaitingApproval,
    Confirmed,
    Cancelled,
    LateCancelled,
    Rejected,
    Lapsed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Charge {
    #[default]
    None,
    Owed,
    Paid(usize),
}

impl Rules {
    pub const SPECIFIED: Self = Self {
        zone: ("Asia/Seoul", 9 * HOUR),
        free_cancel_hours: 12,
        grace_minutes: None,
        offer_minutes: 60,
        short_offer_minutes: 10,
        short_notice_minutes: 120,
        offer_cutoff_minutes: 10,
        auto_approve_minutes: None,
        opens_days_ahead: None,
        closes_minutes: None,
        min_head_count: None,
        head_count_hours: 12,
        max_waits: None,
        max_queue: None,
        allows_auto_accept: false,
        weeks_ahead: 4,
        standing_percent: 50,
        returned_use_days: 7,
        lesson_notice_minutes: None,
        lesson_horizon_days: None,
    };
}

impl Default for Rules {
    fn default() -> Self {
        Self::SPECIFIED
    }
}

fn check_rules<const N: usize>(reasons: [(bool, &'static str); N]) -> Outcome {
    let codes: Violations = reasons.into_iter().filter_map(|(applies, code)| applies.then_some(code)).collect();
    if codes.is_empty() { Ok(()) } else { Err(codes) }
}

impl Model {
    pub fn new(rules: Rules, member_count: usize) -> Self {
        Self { rules, is_active: vec![true; member_count], ..Self::default() }
    }

    /// A rejected operation leaves the model unchanged.
    pub fn apply(&mut self, operation: &Operation, now: i64) -> Outcome {
        let mut after = Self { now, ..self.clone() };
        after.apply_unchecked(operation)?;
        *self = after;
        Ok(())
    }

    fn apply_unchecked(&mut self, operation: &Operation) -> Outcome {
        match *operation {
            Operation::GetClass { .. }
            | Operation::ListSlots { .. }
            | Operation::ListDisplacedClasses
            | Operation::ListHolidayClasses
            | Operation::ListStandingFailures => Ok(()),
            Operation::Book { member, class } => self.book_class(member, class, None),
            Operation::BookFor { member, class, exception } => self.book_class(member, class, Some(exception)),
            Operation::Cancel { booking, by_owner, expect_free } => self.cancel_booking(booking, by_owner, expect_free),
            Operation::Swap { booking, class, expect_free } => {
                check_rules([(self.bookings[booking].class == class, "already_booked")])?;
                self.cancel_booking(booking, false, expect_free)?;
                self.book_class(self.bookings[booking].member, class, None)
            }
            Operation::JoinWaitlist { member, class, by_owner } => self.join_waitlist(member, class, by_owner),
            Operation::LeaveWaitlist { member, class, .. } => self.leave_waitlist(member, class),
            Operation::EnableAutoAccept { member, class } => self.enable_auto_accept(member, class),
            Operation::Accept { offer, in_place_of, expect_free, .. } => {
                self.accept_offer(offer, in_place_of, expect_free)
            }
            Operation::Decline { offer, .. } => {
                self.check_offer_open(offer).and_then(|()| self.leave_waitlist(offer.member, offer.class))
            }
            Operation::Approve { booking, exception } => self.approve_booking(booking, Some(exception)),
            Operation::Reject { booking } => self.reject_booking(booking),
            Operation::Charge { booking, pass } => {
                self.decide_charge(booking, Some(Exception { has_reason: true, pass }))
            }
            Operation::Waive { booking } => self.decide_charge(booking, None),
            Operation::Mark { booking, mark } => self.mark_attendance(booking, mark),
            Operation::MarkRemainingAttended { class } => self.mark_remaining_attended(class),
            Operation::AddClass(class) => self.add_class(class),
            Operation::EditClass { class, edit } => self.edit_class(class, edit, false),
            Operation::EditSeries { class, edit } => self.edit_class(class, edit, true),
            Operation::PreviewEdit { class, edit, and_later } => {
                self.clone().edit_class(class, ClassEdit { accept_conflicts: true, ..edit }, and_later)
            }
            Operation::CancelClass { class } => self.cancel_scheduled_class(class),
            Operation::AddSeries { first, skips_holidays } => self.add_series(first, skips_holidays),
            Operation::StopSeries { series, from } => self.stop_series(series, from),
            Operation::AddHoliday { day } => self.add_holiday(day),
            Operation::RemoveHoliday { day } => self.remove_holiday(day),
            Operation::KeepHolidayClass { class } => self.keep_holiday_class(class),
            Operation::DecideDisplaced { class, is_held } => self.decide_displaced(class, is_held),
            Operation::Close(dates) => self.close_dates(dates),
            Operation::Reopen { closure } => self.reopen_dates(closure),
            Operation::AddStanding(standing) => self.add_standing(standing),
            Operation::EndStanding(standing) => {
                self.standings.retain(|other| *other != standing);
                Ok(())
            }
            Operation::SaveHours { instructor, ref hours } => self.save_hours(instructor, hours),
            Operation::BookAppointment(appointment) => self.book_appointment(appointment),
            Operation::BookDeskAppointment(appointment, options) => self.book_desk_appointment(appointment, options),
            Operation::MoveAppointment { booking, destination } => self.move_appointment(booking, destination),
            Operation::Issue(terms) => self.issue_pass(terms),
            Operation::Renew { pass } => self.renew_pass(pass),
            Operation::Extend { pass, days } => self.extend_passes(&[pass], days),
            Operation::ExtendAll => self.extend_passes(&self.list_running_passes(), 1),
            Operation::GrantBonus { pass, use_count } => self.grant_bonus(pass, use_count),
            Operation::Hold { pass, dates, cancel_bookings } => self.hold_pass(pass, dates, cancel_bookings),
            Operation::EndHold { pass, from, cancel_bookings } => self.end_hold(pass, from, cancel_bookings),
            Operation::Reverse { pass, adjustment, cancel_bookings } => {
                self.reverse_adjustment(pass, adjustment, cancel_bookings)
            }
            Operation::CorrectTerms { pass, correction, cancel_bookings } => {
                self.correct_terms(pass, correction, cancel_bookings)
            }
            Operation::Void { pass, cancel_bookings } => self.void_pass(pass, cancel_bookings),
            Operation::QuoteRefund { pass, cause } => self.quote_refund(pass, cause).map(drop),
            Operation::Refund { pass, request } => self.refund_pass(pass, request),
            Operation::CorrectCount { pass, before, after } => self.correct_count(pass, before, after),
            Operation::CorrectPass { booking, before, after } => self.correct_pass(booking, before, after),
            Operation::RemoveDuplicateBooking { booking, was_late } => self.remove_duplicate_booking(booking, was_late),
            Operation::CorrectAttendance { booking, before, after } => {
                check_rules([(self.bookings[booking].mark != Some(before), "changed_since")])?;
                self.mark_attendance(booking, after)
            }
            Operation::CorrectWaitlistPosition { member, class, before, requested_at } => {
                self.correct_waitlist_position(member, class, before, requested_at)
            }
            Operation::SetActive { member, is_active } => self.set_active(member, is_active),
            Operation::AddMember => {
                self.is_active.push(true);
                Ok(())
            }
            Operation::Merge { kept, duplicate } => self.merge_members(kept, duplicate),
        }
    }

    /// Picks one of `option_count` results that the manual allows equally. Variant 0 always picks the first.
    fn choose_unspecified(&mut self, option_count: usize) -> usize {
        if self.variant == 0 {
            return 0;
        }
        let mut rng = StdRng::seed_from_u64(self.variant);
        self.variant = rng.random();
        rng.random_range(0..option_count)
    }

    pub fn filter_bookings(&self, predicate: impl Fn(&Booking) -> bool) -> Vec<usize> {
        (0..self.bookings.len()).filter(|index| predicate(&self.bookings[*index])).collect()
    }

    pub fn has_started(&self, class: usize) -> bool {
        self.classes[class].starts_at <= self.now
    }

    fn are_overlapping(&self, class: usize, other_class: usize) -> bool {
        self.classes[class].get_interval().overlaps(self.classes[other_class].get_interval())
    }
}

impl Class {
    pub fn is_unscheduled(&self) -> bool {
        self.state != ClassState::Scheduled
    }

    pub fn is_listed(&self) -> bool {
        !matches!(self.state, ClassState::Unlisted | ClassState::Displaced)
    }

    pub fn get_interval(&self) -> Interval {
        Interval { starts_at: self.starts_at, ends_at: self.ends_at }
    }

    fn get_kind(&self) -> LessonKind {
        if self.service.is_some() { LessonKind::Private } else { LessonKind::Group }
    }

    fn shift(&mut self, seconds: i64) {
        (self.starts_at, self.ends_at) = (self.starts_at + seconds, self.ends_at + seconds);
    }
}

impl Booking {
    pub fn is_active(&self) -> bool {
        matches!(self.status, Status::AwaitingApproval | Status::Confirmed)
    }
}
