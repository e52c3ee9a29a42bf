//! The operations that the model predicts.

use binjari_entity::Instant;
use chrono::{NaiveDate, TimeDelta};
use strum::{IntoStaticStr, VariantNames};

use super::model::{
    AppointmentMove, ClassEdit, DateRange, DeskOptions, Hours, NewAppointment, NewClass, PassTerms, RefundCause,
    RefundRequest, Standing, TermsCorrection,
};

/// Members, classes, bookings and passes are identified by their indexes in the model. Times are in seconds since
/// the Unix epoch, and dates in days since it.
#[derive(Clone, Debug, IntoStaticStr, VariantNames)]
pub enum Operation {
    GetClass { member: usize, class: usize },
    Book { member: usize, class: usize },
    BookFor { member: usize, class: usize, exception: Exception },
    Cancel { booking: usize, by_owner: bool, expect_free: bool },
    Swap { booking: usize, class: usize, expect_free: bool },
    JoinWaitlist { member: usize, class: usize, by_owner: bool },
    LeaveWaitlist { member: usize, class: usize, by_owner: bool },
    EnableAutoAccept { member: usize, class: usize },
    Accept { offer: OfferKey, in_place_of: Option<usize>, by_owner: bool, expect_free: bool },
    Decline { offer: OfferKey, by_owner: bool },
    Approve { booking: usize, exception: Exception },
    Reject { booking: usize },
    Charge { booking: usize, pass: Option<usize> },
    Waive { booking: usize },
    Mark { booking: usize, mark: &'static str },
    MarkRemainingAttended { class: usize },
    AddClass(NewClass),
    EditClass { class: usize, edit: ClassEdit },
    EditSeries { class: usize, edit: ClassEdit },
    PreviewEdit { class: usize, edit: ClassEdit, and_later: bool },
    CancelClass { class: usize },
    AddSeries { first: NewClass, skips_holidays: bool },
    StopSeries { series: usize, from: i64 },
    AddHoliday { day: i64 },
    RemoveHoliday { day: i64 },
    ListHolidayClasses,
    KeepHolidayClass { class: usize },
    ListDisplacedClasses,
    DecideDisplaced { class: usize, is_held: bool },
    Close(DateRange),
    Reopen { closure: usize },
    AddStanding(Standing),
    EndStanding(Standing),
    ListStandingFailures,
    SaveHours { instructor: usize, hours: Hours },
    ListSlots { member: usize, service: usize, instructor: usize, day: i64 },
    BookAppointment(NewAppointment),
    BookDeskAppointment(NewAppointment, DeskOptions),
    MoveAppointment { booking: usize, destination: AppointmentMove },
    Issue(PassTerms),
    Renew { pass: usize },
    Extend { pass: usize, days: i64 },
    ExtendAll,
    GrantBonus { pass: usize, use_count: i64 },
    Hold { pass: usize, dates: DateRange, cancel_bookings: bool },
    EndHold { pass: usize, from: i64, cancel_bookings: bool },
    Reverse { pass: usize, adjustment: usize, cancel_bookings: bool },
    CorrectTerms { pass: usize, correction: TermsCorrection, cancel_bookings: bool },
    Void { pass: usize, cancel_bookings: bool },
    QuoteRefund { pass: usize, cause: RefundCause },
    Refund { pass: usize, request: RefundRequest },
    CorrectCount { pass: usize, before: i64, after: i64 },
    CorrectPass { booking: usize, before: usize, after: usize },
    RemoveDuplicateBooking { booking: usize, was_late: bool },
    CorrectAttendance { booking: usize, before: &'static str, after: &'static str },
    CorrectWaitlistPosition { member: usize, class: usize, before: Option<i64>, requested_at: i64 },
    SetActive { member: usize, is_active: bool },
    AddMember,
    Merge { kept: usize, duplicate: usize },
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Exception {
    pub has_reason: bool,
    pub pass: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OfferKey {
    pub class: usize,
    pub member: usize,
    pub offered_at: i64,
}

pub fn to_instant(seconds: i64) -> Instant {
    Instant::from_timestamp(seconds, 0).unwrap()
}

pub fn to_date(day: i64) -> NaiveDate {
    NaiveDate::default() + TimeDelta::days(day)
}

impl Operation {
    /// Returns true if the manual does not specify which of the affected classes the operation reconciles.
    pub fn affects_many_classes(&self) -> bool {
        matches!(
            self,
            Self::EditSeries { .. }
                | Self::StopSeries { .. }
                | Self::AddHoliday { .. }
                | Self::AddStanding(_)
                | Self::Merge { .. }
        )
    }
}
