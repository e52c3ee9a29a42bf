//! What cancelling a booking does. Like `outcome`, it is pure, so a preview and the write share it.

use std::borrow::Borrow;

use binjari_entity::booking::Model as Booking;

use super::{cost::Cost, status::is_undecided, violations::NO_LONGER_FREE};
use crate::{passes::find_pass, prelude::*};

/// The outcome of cancelling a booking.
#[derive(Clone, Debug, Serialize, Object)]
pub struct CancellationOutcome {
    pub booking_id: BookingId,
    pub class_name: String,
    pub starts_at: Instant,
    /// True for an acceptance that is not approved yet. Withdrawing it is never late.
    pub is_withdrawal: bool,
    /// If true, `cost` stays charged until the owner decides. If false, `cost` is cleared.
    pub is_late: bool,
    pub cost: Cost,
    /// The pass that paid.
    pub pass_id: Option<PassId>,
    pub pass_name: Option<String>,
    pub free_cancel_until: Instant,
}

/// `decided_at` is the time of the member's decision: the current time, or that of the acceptance which replaces
/// `booking`. `passes` includes the pass that paid.
pub(crate) fn calculate_cancellation(
    booking: &Booking,
    class_name: &str,
    passes: &[impl Borrow<pass::Model>],
    decided_at: Instant,
) -> CancellationOutcome {
    let (pass, is_withdrawal) = (find_pass(passes, booking.pass_id), is_undecided(booking));
    CancellationOutcome {
        booking_id: booking.id,
        class_name: class_name.into(),
        starts_at: booking.starts_at,
        is_withdrawal,
        is_late: !is_withdrawal && booking.free_cancel_until <= decided_at,
        cost: Cost::from_booking(booking, pass),
        pass_id: booking.pass_id,
        pass_name: pass.map(|pass| pass.name.clone()),
        free_cancel_until: booking.free_cancel_until,
    }
}

/// Returns the cancellation that approving `acceptance` applies to `replaced`, its `in_place_of`. `None` if `replaced`
/// has ended, or if the member attended it.
pub(crate) fn calculate_replacement(
    acceptance: &Booking,
    replaced: &Booking,
    class_name: &str,
    passes: &[impl Borrow<pass::Model>],
) -> Option<CancellationOutcome> {
    let was_attended = matches!(replaced.attendance, Some(Attendance::Attended | Attendance::Late));
    (is_undecided(acceptance) && replaced.status == BookingStatus::Confirmed && !was_attended)
        .then(|| calculate_cancellation(replaced, class_name, passes, acceptance.created_at))
}

impl CancellationOutcome {
    /// Fails if the cancellation is late and `expect_free` is set.
    pub(crate) fn check_expected(&self, expect_free: bool) -> Result<(), RuleViolation> {
        if expect_free && self.is_late { Err(NO_LONGER_FREE) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::{build_booking, build_lesson, build_pass, parse_seoul_time};

    const NO_PASSES: &[pass::Model] = &[];

    /// Cancellation is free until 16:00.
    fn build_confirmed() -> Booking {
        build_booking(&build_lesson("2027-09-15 19:00"))
    }

    fn build_acceptance(accepted_at: &str) -> Booking {
        let booking = build_confirmed();
        Booking {
            status: BookingStatus::AwaitingApproval,
            held_until: Some(booking.starts_at),
            created_at: parse_seoul_time(accepted_at),
            ..booking
        }
    }

    fn cancel_at(booking: &Booking, passes: &[pass::Model], decided_at: &str) -> CancellationOutcome {
        calculate_cancellation(booking, "Reformer", passes, parse_seoul_time(decided_at))
    }

    #[test]
    fn cancellation_is_late_from_free_deadline() {
        let [free, late] =
            ["2027-09-15 15:59", "2027-09-15 16:00"].map(|at| cancel_at(&build_confirmed(), NO_PASSES, at));
        assert_eq!((free.is_late, late.is_late), (false, true));
        assert_eq!(free.check_expected(true), Ok(()));
        assert_eq!(late.check_expected(false), Ok(()));
        assert_eq!(late.check_expected(true), Err(NO_LONGER_FREE));
    }

    #[test]
    fn withdrawal_is_never_late() {
        let outcome = cancel_at(&build_acceptance("2027-09-15 17:00"), NO_PASSES, "2027-09-15 18:59");
        assert_eq!((outcome.is_withdrawal, outcome.is_late, outcome.cost), (true, false, Cost::None));
    }

    #[test]
    fn cost_follows_pass_that_paid() {
        let passes = [
            build_pass("2027-09-01", "2027-09-30"),
            pass::Model { total: None, ..build_pass("2027-09-01", "2027-09-30") },
        ];
        let get_cost = |pass: &pass::Model| {
            let booking = Booking { charge: Charge::Deducted, pass_id: Some(pass.id), ..build_confirmed() };
            cancel_at(&booking, &passes, "2027-09-15 18:00").cost
        };
        assert_eq!(passes.each_ref().map(get_cost), [Cost::OneUse, Cost::Unlimited]);
    }

    #[test]
    fn replacement_is_judged_at_time_of_acceptance() {
        let is_late = |accepted_at| {
            calculate_replacement(&build_acceptance(accepted_at), &build_confirmed(), "Reformer", NO_PASSES)
                .unwrap()
                .is_late
        };
        assert_eq!(["2027-09-15 15:59", "2027-09-15 16:00"].map(is_late), [false, true]);
    }

    #[test]
    fn attended_or_ended_booking_is_not_replaced() {
        let acceptance = build_acceptance("2027-09-15 09:00");
        let is_replaced = |booking| calculate_replacement(&acceptance, &booking, "Reformer", NO_PASSES).is_some();
        assert!(is_replaced(Booking { attendance: Some(Attendance::NoShow), ..build_confirmed() }));
        assert!(!is_replaced(Booking { attendance: Some(Attendance::Late), ..build_confirmed() }));
        assert!(!is_replaced(Booking { status: BookingStatus::Cancelled, ..build_confirmed() }));
    }
}
