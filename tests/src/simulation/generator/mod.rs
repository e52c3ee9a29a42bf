//! The operation generator. It usually picks an operation that can succeed, and occasionally an arbitrary one.

mod appointments;
mod passes;
mod timetable;

use rand::{
    RngExt,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{
    HOUR, MEMBER_COUNT, MINUTE,
    model::{Booking, Charge, Model, Rules, Status},
    operation::{Exception, Operation},
};

const MARKS: [&str; 4] = ["attended", "late", "no_show", "on_hold"];
const ZONES: [(&str, i64); 3] =
    [("Asia/Seoul", 9 * HOUR), ("Pacific/Honolulu", -10 * HOUR), ("Asia/Kolkata", 330 * MINUTE)];
/// The number of classes kept within `NEAR_FUTURE`. Most operations target these, so that they fill up.
const MIN_NEAR_CLASS_COUNT: usize = 4;
const NEAR_FUTURE: i64 = 36 * HOUR;
const MAX_PREFERENCE_DRAWS: usize = 100;

pub fn generate_rules(rng: &mut StdRng) -> Rules {
    Rules {
        zone: choose_one(rng, &ZONES),
        free_cancel_hours: choose_one(rng, &[1, 3, 12]),
        grace_minutes: choose_one(rng, &[None, Some(10)]),
        offer_minutes: choose_one(rng, &[15, 30, 60]),
        short_offer_minutes: choose_one(rng, &[3, 10]),
        short_notice_minutes: choose_one(rng, &[60, 120]),
        offer_cutoff_minutes: choose_one(rng, &[5, 10, 30]),
        auto_approve_minutes: choose_one(rng, &[None, Some(0), Some(3), Some(10)]),
        opens_days_ahead: choose_one(rng, &[None, None, None, Some(1)]),
        closes_minutes: choose_one(rng, &[None, Some(45)]),
        min_head_count: Some(choose_one(rng, &[1, 2])),
        head_count_hours: choose_one(rng, &[1, 2]),
        max_waits: choose_one(rng, &[None, Some(2)]),
        max_queue: choose_one(rng, &[None, Some(3)]),
        allows_auto_accept: true,
        weeks_ahead: choose_one(rng, &[1, 2]),
        standing_percent: choose_one(rng, &[50, 100]),
        returned_use_days: choose_one(rng, &[2, 7]),
        lesson_notice_minutes: choose_one(rng, &[None, Some(120)]),
        lesson_horizon_days: choose_one(rng, &[None, Some(1)]),
    }
}

/// Returns an idle duration in seconds. It usually ends at a deadline, or just before one.
pub fn generate_pause(rng: &mut StdRng, model: &Model, now: i64) -> i64 {
    match model.list_deadlines().into_iter().filter(|deadline| *deadline > now + 20).min() {
        Some(deadline) if rng.random_ratio(2, 3) => deadline - now - choose_one(rng, &[0, 0, 1, 10, 20]),
        _ => rng.random_range(MINUTE..HOUR),
    }
}

/// Prefers an operation that would succeed and whose name is in `preferred_names`, for `MAX_PREFERENCE_DRAWS` draws.
pub fn generate_operation(rng: &mut StdRng, model: &Model, now: i64, preferred_names: &[&str]) -> Operation {
    let model = &Model { now, ..model.clone() };
    let mut generator = Generator { rng, model, now };
    let mut remaining_draws = if preferred_names.is_empty() { 0 } else { MAX_PREFERENCE_DRAWS };
    loop {
        let Some(operation) = generator.choose_operation().filter(|operation| is_specified(model, operation)) else {
            continue;
        };
        let is_preferred = preferred_names.contains(&(&operation).into());
        if remaining_draws == 0 || is_preferred && model.clone().apply(&operation, now).is_ok() {
            return operation;
        }
        remaining_draws -= 1;
    }
}

/// Returns false for an operation whose result the manual does not specify.
fn is_specified(model: &Model, operation: &Operation) -> bool {
    let is_merged = |member| model.merged_into.contains_key(&member);
    let is_current = |booking: usize| !is_merged(model.bookings[booking].member);
    match *operation {
        Operation::Waive { booking } | Operation::Charge { booking, .. } if model.bookings[booking].is_paid_at_desk => {
            false
        }
        Operation::Cancel { booking, .. }
        | Operation::Swap { booking, .. }
        | Operation::Approve { booking, .. }
        | Operation::Charge { booking, .. }
        | Operation::CorrectPass { booking, .. }
        | Operation::MoveAppointment { booking, .. } => is_current(booking),
        Operation::Accept { offer, .. } | Operation::Decline { offer, .. } => !is_merged(offer.member),
        // A late cancellation "moves with its charge", but a refunded pass "stays behind".
        Operation::Merge { duplicate, .. } => model.list_movable_late_cancellations(duplicate).iter().all(
            |booking| !matches!(model.bookings[*booking].charge, Charge::Paid(pass) if model.passes[pass].is_closed()),
        ),
        // Whether a failure that is due for a retry is still listed depends on the worker.
        Operation::ListStandingFailures => model.list_due_standing_classes().is_empty(),
        _ => true,
    }
}

fn choose_one<T: Copy>(rng: &mut StdRng, choices: &[T]) -> T {
    *choices.choose(rng).unwrap()
}

struct Generator<'a> {
    rng: &'a mut StdRng,
    model: &'a Model,
    now: i64,
}

impl Generator<'_> {
    /// Returns `None` if the drawn operation has no target.
    fn choose_operation(&mut self) -> Option<Operation> {
        let (model, members) = (self.model, self.list_members());
        let (member, by_owner, coin_flip) = (choose_one(self.rng, &members), self.one_in(6), self.one_in(2));
        if members.len() < MEMBER_COUNT {
            return Some(Operation::AddMember);
        }
        let is_future = |class: usize| !model.has_started(class) && !model.classes[class].is_unscheduled();
        let listed: Vec<_> = (0..model.classes.len())
            .filter(|class| model.classes[*class].service.is_none() && model.classes[*class].is_listed())
            .collect();
        let is_near = |class: &usize| is_future(*class) && model.classes[*class].starts_at < self.now + NEAR_FUTURE;
        let near: Vec<_> = listed.iter().copied().filter(is_near).collect();
        if near.len() < MIN_NEAR_CLASS_COUNT {
            return Some(Operation::AddClass(self.choose_new_class(1..=3)));
        }
        if let Some(&member) = members.iter().find(|member| !model.is_active[**member]).filter(|_| self.one_in(10)) {
            return Some(Operation::SetActive { member, is_active: true });
        }
        let class = self.choose_biased(&near, &listed)?;
        let entry = model.classes[class].waitlist.choose(self.rng).filter(|_| !self.one_in(8));
        if self.list_member_passes(member).iter().all(|pass| model.passes[*pass].is_closed()) {
            return Some(self.choose_new_pass(member));
        }
        let is_upcoming = |booking: &Booking| booking.is_active() && is_future(booking.class);
        let has_taken_place = |booking: &Booking| booking.status == Status::Confirmed && !is_future(booking.class);
        let is_decidable = |booking: &Booking| {
            booking.late_decision.is_some() || booking.charge == Charge::Owed || booking.mark == Some("no_show")
        };

        Some(match self.rng.random_range(0..300) {
            0..6 => Operation::GetClass { member, class },
            6..16 => Operation::Book { member, class },
            16..22 => Operation::BookFor { member, class, exception: self.choose_exception(member) },
            22..46 => {
                let has_waitlist =
                    |booking: &Booking| is_upcoming(booking) && !model.classes[booking.class].waitlist.is_empty();
                Operation::Cancel { booking: self.choose_booking(has_waitlist)?, by_owner, expect_free: self.one_in(8) }
            }
            46..50 => {
                Operation::Swap { booking: self.choose_booking(is_upcoming)?, class, expect_free: self.one_in(4) }
            }
            50..100 if model.count_free_seats(class) > 0 => Operation::Book { member, class },
            50..104 => Operation::JoinWaitlist { member, class, by_owner },
            104..107 => {
                Operation::LeaveWaitlist { member: entry.map_or(member, |entry| entry.member), class, by_owner }
            }
            107..112 => {
                // Two automatic acceptances for one member could run in either order.
                let member = entry.map_or(member, |entry| entry.member);
                let mut entries = model.classes.iter().flat_map(|class| &class.waitlist);
                entries
                    .all(|entry| entry.member != member || !entry.wants_auto_accept)
                    .then_some(Operation::EnableAutoAccept { member, class })?
            }
            112..134 => {
                let open = model.list_open_offers().map(|(name, _)| name).choose(self.rng);
                let offer = if self.one_in(25) { *model.offers.last()? } else { open? };
                let is_replaceable = |booking: &Booking| booking.member == offer.member && booking.class != offer.class;
                let in_place_of = model.filter_bookings(is_replaceable).pop().filter(|_| self.one_in(3));
                if self.one_in(5) {
                    Operation::Decline { offer, by_owner }
                } else {
                    Operation::Accept { offer, in_place_of, by_owner, expect_free: self.one_in(4) }
                }
            }
            134..146 => {
                let booking = self.choose_booking(|booking| booking.is_undecided)?;
                let exception = self.choose_exception(model.bookings[booking].member);
                if self.one_in(5) { Operation::Reject { booking } } else { Operation::Approve { booking, exception } }
            }
            146..156 => {
                let booking = self.choose_booking(is_decidable)?;
                let pass = self.choose_exception(model.bookings[booking].member).pass;
                if coin_flip { Operation::Waive { booking } } else { Operation::Charge { booking, pass } }
            }
            156..161 => {
                Operation::Mark { booking: self.choose_booking(has_taken_place)?, mark: choose_one(self.rng, &MARKS) }
            }
            161..162 => {
                Operation::MarkRemainingAttended { class: model.bookings[self.choose_booking(has_taken_place)?].class }
            }
            162..172 => self.choose_class_edit(class),
            172..173 => Operation::CancelClass { class },
            173..186 => self.choose_new_pass(member),
            186..191 => Operation::Cancel { booking: self.choose_booking(is_upcoming)?, by_owner, expect_free: false },
            191..193 => {
                let booking = self.choose_booking(|booking| matches!(booking.charge, Charge::Paid(_)))?;
                let Booking { charge: Charge::Paid(before), member, .. } = model.bookings[booking] else { return None };
                Operation::CorrectPass { booking, before, after: *self.list_member_passes(member).choose(self.rng)? }
            }
            193..195 => Operation::RemoveDuplicateBooking {
                booking: self.choose_booking(|booking| booking.charge != Charge::None)?,
                was_late: coin_flip,
            },
            195..196 => {
                let booking = self.choose_booking(|booking| booking.mark.is_some())?;
                let (before, after) = (model.bookings[booking].mark?, choose_one(self.rng, &MARKS));
                (before != after).then_some(Operation::CorrectAttendance { booking, before, after })?
            }
            196..198 => {
                let (member, before) = entry
                    .filter(|_| coin_flip)
                    .map_or((member, None), |entry| (entry.member, Some(entry.requested_at)));
                let requested_at = before.unwrap_or(self.now) - self.rng.random_range(1..HOUR);
                Operation::CorrectWaitlistPosition { member, class, before, requested_at }
            }
            198..200 => Operation::SetActive { member, is_active: false },
            200..206 => self.prefer_success(|generator| generator.choose_merge())?,
            206..238 => self.prefer_success(|generator| generator.choose_pass_change())?,
            238..258 => self.prefer_success(|generator| generator.choose_appointment_operation(member))?,
            _ => self.prefer_success(|generator| generator.choose_timetable_operation(member))?,
        })
    }

    /// While the model would reject the drawn operation, redraws it with probability 1/2.
    fn prefer_success(&mut self, draw_operation: impl Fn(&mut Self) -> Option<Operation>) -> Option<Operation> {
        loop {
            let operation = draw_operation(self)?;
            if self.one_in(2) || self.model.clone().apply(&operation, self.now).is_ok() {
                return Some(operation);
            }
        }
    }

    /// Prefers two records with bookings at the same time, which the merge has to resolve.
    fn choose_merge(&mut self) -> Option<Operation> {
        let (model, members) = (self.model, self.list_members());
        let duplicate = choose_one(self.rng, &members);
        let is_shared = |class| {
            model.bookings.iter().any(|it| (it.class, it.member) == (class, duplicate) && it.charge != Charge::None)
        };
        let classmates = model.bookings.iter().rev().filter(|it| it.member != duplicate && is_shared(it.class));
        let classmate =
            classmates.map(|it| it.member).filter(|member| members.contains(member)).take(4).choose(self.rng);
        let kept = classmate.filter(|_| !self.one_in(3)).or(members.choose(self.rng).copied())?;
        (kept != duplicate).then_some(Operation::Merge { kept, duplicate })
    }

    /// The records that have not been merged into another.
    fn list_members(&self) -> Vec<usize> {
        (0..self.model.is_active.len()).filter(|member| !self.model.merged_into.contains_key(member)).collect()
    }

    fn one_in(&mut self, denominator: u32) -> bool {
        self.rng.random_ratio(1, denominator)
    }

    /// Chooses among the latest of `likely`, or with probability 1/12 among the latest of `all`.
    fn choose_biased(&mut self, likely: &[usize], all: &[usize]) -> Option<usize> {
        let candidates = if self.one_in(12) { all } else { likely };
        candidates.iter().rev().take(12).copied().choose(self.rng)
    }

    fn choose_booking(&mut self, is_likely: impl Fn(&Booking) -> bool) -> Option<usize> {
        let model = self.model;
        let is_visible = |booking: &Booking| !booking.is_transferred && model.classes[booking.class].is_listed();
        self.choose_biased(
            &model.filter_bookings(|it| is_visible(it) && is_likely(it)),
            &model.filter_bookings(is_visible),
        )
    }

    fn list_member_passes(&self, member: usize) -> Vec<usize> {
        (0..self.model.passes.len()).filter(|pass| self.model.passes[*pass].terms.member == member).collect()
    }

    fn choose_exception(&mut self, member: usize) -> Exception {
        let pass = self.list_member_passes(member).choose(self.rng).copied();
        Exception { has_reason: self.one_in(2), pass: pass.filter(|_| self.one_in(4)) }
    }

    /// Returns a time on the half hour, so that classes overlap.
    fn choose_start_time(&mut self) -> i64 {
        let max_half_hours = choose_one(self.rng, &[6, 20, 70]);
        (self.now / (30 * MINUTE) + self.rng.random_range(1..max_half_hours)) * 30 * MINUTE
    }
}
