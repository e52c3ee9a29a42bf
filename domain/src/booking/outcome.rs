//! The outcome of a booking, cancellation, swap or acceptance. The functions are pure: a preview shows their result,
//! and the write applies the result of the same call under its locks.
//!
//! An outcome contains no generated id and no value derived from the current time, so a form can carry its digest.

use std::borrow::Borrow;

use binjari_entity::booking::Model as Booking;

use super::{
    cancellation_outcome::CancellationOutcome,
    cost::{Cost, PassLimit},
    lesson_state::{row::LessonRow, state::LessonState},
    member_context::MemberBookingContext,
    violations::{DAILY_LIMIT, NO_USABLE_PASS, WEEKLY_LIMIT},
};
use crate::{
    kernel::{minutes, round_up_to_minute},
    passes::{find_earliest_expiring_pass, find_selected_pass, is_pass_usable},
    prelude::*,
};

/// The outcome of confirming a booking.
#[derive(Clone, Debug, Serialize, Object)]
pub struct BookingOutcome {
    pub class_name: String,
    pub starts_at: Instant,
    pub cost: Cost,
    /// The pass that pays.
    pub pass_id: Option<PassId>,
    pub pass_name: Option<String>,
    /// True if no usable pass pays, which requires a reason from the owner.
    pub is_exception: bool,
    /// The limit of `pass_id` that this booking exceeds.
    pub breaks_limit: Option<PassLimit>,
    /// True if it replaces the charge for the member's late cancellation of the same seat.
    pub is_rebooking: bool,
    /// Null if `grace_minutes` sets the free deadline.
    pub free_cancel_until: Option<Instant>,
    /// If set, the free deadline is this long after the confirmation.
    pub grace_minutes: Option<i64>,
    /// Whether the free deadline is in the future.
    pub can_cancel_free: bool,
    /// The cancellation of the booking that this one replaces.
    pub gives_up: Option<CancellationOutcome>,
}

/// The source of payment for a booking.
#[derive(Clone, Copy, Default)]
pub(crate) enum Payer {
    /// The usable pass that expires first. Without one, the use is owed.
    #[default]
    UsablePass,
    NamedPass(PassId),
    Desk,
}

#[derive(Clone, Default)]
pub(crate) struct SeatRequest<'a> {
    pub payer: Payer,
    pub replaced_cancellation: Option<CancellationOutcome>,
    /// The acceptance that is being approved.
    pub acceptance: Option<&'a Booking>,
}

/// The time before which a booking is free to cancel.
pub(crate) struct FreeDeadline {
    pub at: Instant,
    /// Set if `at` is the end of the grace period, and so depends on the time of confirmation.
    grace_minutes: Option<i64>,
}

/// Fails only if `request.payer` names a pass that cannot pay.
pub(crate) fn calculate_booking(
    settings: &Settings,
    class: &LessonState<impl LessonRow>,
    member_context: &MemberBookingContext<impl Borrow<pass::Model>>,
    request: SeatRequest,
) -> Result<BookingOutcome> {
    let (lesson, calendar) = (class.lesson(), settings.calendar());
    let SeatRequest { payer, replaced_cancellation, acceptance } = request;
    let replaced_id = replaced_cancellation.as_ref().map(|cancellation| cancellation.booking_id);
    let find_limit = |pass: &pass::Model| member_context.find_exceeded_limit(calendar, lesson, pass, replaced_id);

    let candidates = member_context.project_passes(lesson, replaced_cancellation.as_ref());
    let pass = match payer {
        Payer::UsablePass => {
            let within_limits = candidates.iter().filter(|pass| find_limit(pass).is_none());
            find_earliest_expiring_pass(within_limits, lesson, calendar)
                .or_else(|| find_earliest_expiring_pass(&candidates, lesson, calendar))
        }
        Payer::NamedPass(id) => Some(find_selected_pass(&candidates, id, lesson)?),
        Payer::Desk => None,
    };
    let cost = match payer {
        Payer::Desk => Cost::AtDesk,
        _ => pass.map_or(Cost::OwedUse, Cost::from_pass),
    };
    let deadline = calculate_free_deadline(settings, class, member_context, acceptance);
    Ok(BookingOutcome {
        class_name: lesson.name.clone(),
        starts_at: lesson.starts_at,
        cost,
        pass_id: pass.map(|pass| pass.id),
        pass_name: pass.map(|pass| pass.name.clone()),
        is_exception: cost != Cost::AtDesk && pass.is_none_or(|pass| !is_pass_usable(pass, lesson, calendar)),
        breaks_limit: pass.and_then(find_limit),
        is_rebooking: member_context.find_late_cancellation(lesson).is_some(),
        free_cancel_until: deadline.grace_minutes.is_none().then_some(deadline.at),
        grace_minutes: deadline.grace_minutes,
        can_cancel_free: class.now < deadline.at,
        gives_up: replaced_cancellation,
    })
}

/// Returns the free deadline of a seat confirmed at `class.now`. `existing` is its booking, if that is already stored.
pub(crate) fn calculate_free_deadline(
    settings: &Settings,
    class: &LessonState<impl LessonRow>,
    member_context: &MemberBookingContext<impl Borrow<pass::Model>>,
    existing: Option<&Booking>,
) -> FreeDeadline {
    let starts_at = class.lesson().starts_at;
    let (default_deadline, grace_minutes) = match member_context.find_late_cancellation(class.lesson()) {
        // No grace period, or cancelling late and rebooking would make the cancellation free.
        Some(late_cancellation) => (late_cancellation.free_cancel_until, None),
        None => (
            round_up_to_minute(settings.get_free_cancel_deadline(starts_at)).min(starts_at),
            settings.cancel_grace_minutes.map(i64::from),
        ),
    };
    // Rescheduling the class may already have given `existing` a later deadline.
    let fixed_deadline = existing.map_or(default_deadline, |booking| default_deadline.max(booking.free_cancel_until));
    match grace_minutes
        .map(|grace| round_up_to_minute(class.now + minutes(grace)))
        .filter(|grace_end| fixed_deadline < *grace_end)
    {
        Some(grace_end) if grace_end < starts_at => FreeDeadline { at: grace_end, grace_minutes },
        Some(_) => FreeDeadline { at: starts_at.max(fixed_deadline), grace_minutes: None },
        None => FreeDeadline { at: fixed_deadline, grace_minutes: None },
    }
}

impl From<Option<PassId>> for Payer {
    fn from(pass_id: Option<PassId>) -> Self {
        pass_id.map_or(Self::UsablePass, Self::NamedPass)
    }
}

impl BookingOutcome {
    /// Fails if the booking requires an owner override: there is no usable pass, or a limit is exceeded.
    pub(crate) fn check_payable(&self) -> Result<(), RuleViolation> {
        match self.breaks_limit {
            _ if self.is_exception => Err(NO_USABLE_PASS),
            Some(PassLimit::DailyLimit) => Err(DAILY_LIMIT),
            Some(PassLimit::WeeklyLimit) => Err(WEEKLY_LIMIT),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        booking::cancellation_outcome::calculate_cancellation,
        test_rows::{build_booking, build_lesson, build_pass, parse_seoul_time},
    };

    fn build_context(passes: &[&pass::Model], bookings: Vec<Booking>) -> MemberBookingContext {
        let mut context = MemberBookingContext::default();
        (context.passes, context.bookings) = (passes.iter().copied().cloned().collect(), bookings);
        context
    }

    fn build_paid_booking(lesson: &lesson::Model, pass: &pass::Model) -> Booking {
        Booking { charge: Charge::Deducted, pass_id: Some(pass.id), ..build_booking(lesson) }
    }

    /// Books Wednesday, 2027-09-15 19:00.
    fn calculate_outcome(context: &MemberBookingContext, request: SeatRequest) -> BookingOutcome {
        calculate_booking(&Settings::default(), &LessonState::build_empty("2027-09-10 09:00"), context, request)
            .unwrap()
    }

    fn build_grace_settings() -> Settings {
        Settings { cancel_grace_minutes: Some(30), ..Settings::default() }
    }

    #[track_caller]
    fn assert_free_deadline(settings: &Settings, now: &str, expected: &str, grace_minutes: Option<i64>) {
        let deadline =
            calculate_free_deadline(settings, &LessonState::build_empty(now), &MemberBookingContext::default(), None);
        assert_eq!((deadline.at, deadline.grace_minutes), (parse_seoul_time(expected), grace_minutes));
    }

    #[test]
    fn free_deadline_is_twelve_hours_before_start_even_if_past() {
        assert_free_deadline(&Settings::default(), "2027-09-15 12:00", "2027-09-15 07:00", None);
    }

    #[test]
    fn grace_period_applies_after_fixed_deadline_and_ends_at_start() {
        let settings = build_grace_settings();
        assert_free_deadline(&settings, "2027-09-15 06:30", "2027-09-15 07:00", None);
        assert_free_deadline(&settings, "2027-09-15 06:31", "2027-09-15 07:01", Some(30));
        assert_free_deadline(&settings, "2027-09-15 18:29", "2027-09-15 18:59", Some(30));
        assert_free_deadline(&settings, "2027-09-15 18:45", "2027-09-15 19:00", None);
    }

    #[test]
    fn approval_keeps_later_deadline_of_existing_booking() {
        let class = LessonState::build_empty("2027-09-15 09:00");
        let existing = Booking { free_cancel_until: class.lesson.starts_at, ..build_booking(&class.lesson) };
        let deadline =
            calculate_free_deadline(&Settings::default(), &class, &MemberBookingContext::default(), Some(&existing));
        assert_eq!(deadline.at, class.lesson.starts_at);
    }

    #[test]
    fn rebooking_reuses_charged_use_and_gets_no_grace_period() {
        let class = LessonState::build_empty("2027-09-15 17:00");
        let pass = pass::Model { balance: 0, ..build_pass("2027-09-01", "2027-09-30") };
        let late_cancellation =
            Booking { status: BookingStatus::LateCancelled, ..build_paid_booking(&class.lesson, &pass) };
        let context = build_context(&[&pass], vec![late_cancellation]);
        let outcome = calculate_booking(&build_grace_settings(), &class, &context, SeatRequest::default()).unwrap();
        assert_eq!((outcome.is_rebooking, outcome.pass_id, outcome.can_cancel_free), (true, Some(pass.id), false));
        assert_eq!(outcome.free_cancel_until, Some(parse_seoul_time("2027-09-15 16:00")));
    }

    #[test]
    fn use_is_owed_without_usable_pass() {
        let outcome = calculate_outcome(&MemberBookingContext::default(), SeatRequest::default());
        assert_eq!((outcome.cost, outcome.check_payable()), (Cost::OwedUse, Err(NO_USABLE_PASS)));
    }

    #[test]
    fn named_expired_pass_is_exception_and_desk_payment_is_not() {
        let expired = build_pass("2027-09-01", "2027-09-14");
        let pay_with = |payer| {
            let outcome = calculate_outcome(
                &build_context(&[&expired], Vec::new()),
                SeatRequest { payer, ..SeatRequest::default() },
            );
            (outcome.cost, outcome.is_exception)
        };
        assert_eq!(pay_with(Payer::NamedPass(expired.id)), (Cost::OneUse, true));
        assert_eq!(pay_with(Payer::Desk), (Cost::AtDesk, false));
    }

    #[test]
    fn weekly_limit_counts_monday_through_sunday() {
        let pass = pass::Model { per_week: Some(1), ..build_pass("2027-09-01", "2027-09-30") };
        let check_with_booking_at = |starts_at| {
            let context = build_context(&[&pass], vec![build_paid_booking(&build_lesson(starts_at), &pass)]);
            calculate_outcome(&context, SeatRequest::default()).check_payable()
        };
        let starts = ["2027-09-12 23:00", "2027-09-13 00:00", "2027-09-19 23:00", "2027-09-20 00:00"];
        assert_eq!(starts.map(check_with_booking_at), [Ok(()), Err(WEEKLY_LIMIT), Err(WEEKLY_LIMIT), Ok(())]);
    }

    #[test]
    fn later_pass_pays_if_earlier_pass_is_at_its_limit() {
        let limited = pass::Model { per_day: Some(1), ..build_pass("2027-09-01", "2027-09-30") };
        let later = build_pass("2027-09-01", "2027-10-31");
        let bookings = vec![build_paid_booking(&build_lesson("2027-09-15 09:00"), &limited)];
        let outcome = calculate_outcome(&build_context(&[&limited], bookings.clone()), SeatRequest::default());
        assert_eq!((outcome.pass_id, outcome.check_payable()), (Some(limited.id), Err(DAILY_LIMIT)));
        let outcome = calculate_outcome(&build_context(&[&limited, &later], bookings), SeatRequest::default());
        assert_eq!((outcome.pass_id, outcome.check_payable()), (Some(later.id), Ok(())));
    }

    #[test]
    fn replaced_booking_pays_only_if_its_cancellation_is_free() {
        let pass = pass::Model { balance: 0, ..build_pass("2027-09-01", "2027-09-30") };
        let replaced = build_paid_booking(&build_lesson("2027-09-10 19:00"), &pass);
        let context = build_context(&[&pass], vec![replaced.clone()]);
        let get_cost = |decided_at| {
            let cancellation =
                calculate_cancellation(&replaced, "Reformer", &context.passes, parse_seoul_time(decided_at));
            calculate_outcome(
                &context,
                SeatRequest { replaced_cancellation: Some(cancellation), ..SeatRequest::default() },
            )
            .cost
        };
        assert_eq!(["2027-09-10 15:59", "2027-09-10 16:00"].map(get_cost), [Cost::OneUse, Cost::OwedUse]);
    }
}
