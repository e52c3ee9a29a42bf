use std::{borrow::Borrow, collections::HashMap, ops::RangeInclusive};

use binjari_entity::booking::{Column, Entity, Model as Booking};
use chrono::Weekday;

use super::{
    cancellation_outcome::CancellationOutcome,
    cost::PassLimit,
    lesson_state::{row::LessonRow, state::LessonState},
    status::{get_effective_status, is_undecided},
    violations::{ALREADY_BOOKED, CLASS_CANCELLED, CLASS_STARTED, OVERLAPPING_BOOKING, REJECTED_FROM_CLASS},
};
use crate::{
    kernel::{Calendar, Span},
    passes::{query_member_passes, sort_passes_by_expiry},
    prelude::*,
};

/// Covers the whole week that a weekly pass limit counts.
const LOOKUP_WINDOW: TimeDelta = TimeDelta::days(8);

/// One member's passes and bookings around a lesson: the member's inputs to the booking rules.
pub(crate) struct MemberBookingContext<P = pass::Model> {
    pub passes: Vec<P>,
    /// They belong to many lessons, so no lock covers them all.
    pub bookings: Vec<Booking>,
    /// For a private lesson, the member's other lessons with the same service and start. They count as one seat.
    same_seat_lesson_ids: Vec<ClassId>,
    /// The result of [`Self::find_late_cancellation`], locked for a rebooking. Only `load_locked` sets it.
    pub(super) locked_late_cancellation: Option<Locked<Booking>>,
}

pub(crate) type LockedMemberContext = MemberBookingContext<Locked<pass::Model>>;

impl Default for MemberBookingContext {
    fn default() -> Self {
        Self {
            passes: Vec::new(),
            bookings: Vec::new(),
            same_seat_lesson_ids: Vec::new(),
            locked_late_cancellation: None,
        }
    }
}

impl LockedMemberContext {
    /// Also locks the late cancellation whose charge `confirm_booking` reverses.
    pub async fn load_locked(
        tx: &mut StudioTx,
        member: &Locked<impl MemberRow>,
        lesson: &Locked<lesson::Model>,
    ) -> Result<Self> {
        let mut context = Self::load_without_rebooking(tx, member, lesson).await?;
        context.locked_late_cancellation = match context.find_late_cancellation(lesson) {
            Some(booking) if booking.lesson_id == lesson.id => Some(lesson.cover(booking.clone())?),
            // Its lesson is one of `same_seat_lesson_ids`, and locking that after `member` could deadlock.
            Some(booking) => Some(lock::row(tx, Entity, booking.id).await?),
            None => None,
        };
        Ok(context)
    }

    /// For an operation that never calls `confirm_booking`.
    pub(super) async fn load_without_rebooking(
        tx: &mut StudioTx,
        member: &Locked<impl MemberRow>,
        lesson: &Locked<lesson::Model>,
    ) -> Result<Self> {
        let context = MemberBookingContext::load_for_lesson(tx, member.get_member_id(), lesson).await?;
        let MemberBookingContext { passes, bookings, same_seat_lesson_ids, .. } = context;
        let passes = Locked::cover_all([member], passes)?;
        Ok(Self { passes, bookings, same_seat_lesson_ids, locked_late_cancellation: None })
    }
}

impl MemberBookingContext {
    pub async fn load_for_lesson(tx: &mut StudioTx, member_id: PersonId, lesson: &lesson::Model) -> Result<Self> {
        let mut member_contexts = Self::load_for_members(tx, vec![member_id], lesson.starts_at, lesson.ends_at).await?;
        let mut member_context = member_contexts.remove(&member_id).unwrap_or_default();
        if let Some(service_id) = lesson.service_id {
            let simultaneous = member_context.bookings.iter().filter(|booking| booking.starts_at == lesson.starts_at);
            let ids = simultaneous.map(|booking| booking.lesson_id).filter(|id| *id != lesson.id).collect();
            let lessons = tx.fetch_by_ids(lesson::Entity::find(), lesson::Column::Id, ids).await?;
            let same_service = lessons.iter().filter(|other| other.service_id == Some(service_id));
            member_context.same_seat_lesson_ids = same_service.map(|other| other.id).collect();
        }
        Ok(member_context)
    }

    /// Loads each member's passes, and the bookings within [`LOOKUP_WINDOW`] of the range `from` to `to`.
    pub async fn load_for_members(
        tx: &mut StudioTx,
        ids: Vec<PersonId>,
        from: Instant,
        to: Instant,
    ) -> Result<HashMap<PersonId, Self>> {
        let mut member_contexts: HashMap<_, _> = ids.iter().map(|id| (*id, Self::default())).collect();
        let in_window = Entity::find().filter(Column::StartsAt.between(from - LOOKUP_WINDOW, to + LOOKUP_WINDOW));
        let (passes, bookings) = tx
            .fetch((query_member_passes(tx, ids.clone()), tx.select_by_ids(in_window, Column::MemberId, ids)))
            .await?;
        for pass in sort_passes_by_expiry(passes) {
            member_contexts.entry(pass.member_id).or_default().passes.push(pass);
        }
        for booking in bookings {
            member_contexts.entry(booking.member_id).or_default().bookings.push(booking);
        }
        Ok(member_contexts)
    }
}

impl<P: Borrow<pass::Model>> MemberBookingContext<P> {
    /// Checks the rules that a new booking and a new waitlist entry share.
    pub fn check_eligible(&self, class: &LessonState<impl LessonRow>, actor: Actor) -> Result<(), RuleViolation> {
        let has_status = |status| {
            self.list_lesson_bookings(class.lesson()).any(|booking| get_effective_status(booking, class.now) == status)
        };
        if class.lesson().is_cancelled(class.now) {
            Err(CLASS_CANCELLED)
        // The owner can still add a walk-in after the start.
        } else if class.has_started() && !actor.can::<BypassMemberRestrictions>() {
            Err(CLASS_STARTED)
        } else if has_status(BookingStatus::Confirmed) || has_status(BookingStatus::AwaitingApproval) {
            Err(ALREADY_BOOKED)
        } else if has_status(BookingStatus::Rejected) && !actor.can::<OverrideBookingRules>() {
            Err(REJECTED_FROM_CLASS)
        } else {
            Ok(())
        }
    }

    pub fn list_lesson_bookings(&self, lesson: &lesson::Model) -> impl Iterator<Item = &Booking> {
        self.bookings.iter().filter(|booking| booking.lesson_id == lesson.id)
    }

    /// Closes the lapsed approvals in `lesson` that `new_booking_id` supersedes, so that they cannot be approved.
    pub fn close_lapsed_approvals(
        &self,
        tx: &mut StudioTx,
        lesson: &Locked<lesson::Model>,
        new_booking_id: BookingId,
    ) -> Result<()> {
        let is_superseded = |booking: &&Booking| is_undecided(booking) && booking.id != new_booking_id;
        for older in self.list_lesson_bookings(lesson).filter(is_superseded) {
            tx.update(&mut lesson.cover(older.clone())?, |older| older.held_until = None);
        }
        Ok(())
    }

    /// Returns a confirmed booking in another lesson that overlaps `lesson`, other than `ignored_id`.
    pub fn find_confirmed_overlap(&self, lesson: &lesson::Model, ignored_id: Option<BookingId>) -> Option<&Booking> {
        self.list_overlapping(lesson, ignored_id).find(|booking| booking.status == BookingStatus::Confirmed)
    }

    /// Like [`Self::find_confirmed_overlap`], but includes bookings that await approval at `now`.
    pub fn find_overlap(
        &self,
        lesson: &lesson::Model,
        ignored_id: Option<BookingId>,
        now: Instant,
    ) -> Option<&Booking> {
        self.list_overlapping(lesson, ignored_id).find(|booking| {
            matches!(get_effective_status(booking, now), BookingStatus::Confirmed | BookingStatus::AwaitingApproval)
        })
    }

    /// Fails if `class` overlaps an active booking other than `ignored_id`.
    pub fn check_overlap(
        &self,
        class: &LessonState<impl LessonRow>,
        ignored_id: Option<BookingId>,
    ) -> Result<(), RuleViolation> {
        self.find_overlap(class.lesson(), ignored_id, class.now).map_or(Ok(()), |_| Err(OVERLAPPING_BOOKING))
    }

    fn list_overlapping(
        &self,
        lesson: &lesson::Model,
        ignored_id: Option<BookingId>,
    ) -> impl Iterator<Item = &Booking> + use<'_, P> {
        let (lesson_id, span) = (lesson.id, Span::from(lesson));
        self.bookings.iter().filter(move |booking| {
            booking.lesson_id != lesson_id && Some(booking.id) != ignored_id && Span::from(*booking).overlaps(span)
        })
    }

    /// Returns the bookings that are charged for a seat in `lesson` or in one of `same_seat_lesson_ids`.
    pub fn list_seat_charges(&self, lesson: &lesson::Model) -> impl Iterator<Item = &Booking> + use<'_, P> {
        let lesson_id = lesson.id;
        self.bookings.iter().filter(move |booking| {
            booking.charge != Charge::None
                && (booking.lesson_id == lesson_id || self.same_seat_lesson_ids.contains(&booking.lesson_id))
        })
    }

    /// Returns the member's late cancellation of this seat, while it is still charged.
    pub fn find_late_cancellation(&self, lesson: &lesson::Model) -> Option<&Booking> {
        self.list_seat_charges(lesson).find(|booking| booking.status == BookingStatus::LateCancelled)
    }

    /// Returns `passes` after the credits that precede a booking in `lesson`: for a rebooked late cancellation, and
    /// for a free `replaced_cancellation`.
    pub fn project_passes(
        &self,
        lesson: &lesson::Model,
        replaced_cancellation: Option<&CancellationOutcome>,
    ) -> Vec<pass::Model> {
        let rebooked_pass_id = self.find_late_cancellation(lesson).and_then(|booking| booking.pass_id);
        let replaced_pass_id =
            replaced_cancellation.filter(|cancellation| !cancellation.is_late).and_then(|free| free.pass_id);
        let mut passes: Vec<_> = self.passes.iter().map(P::borrow).cloned().collect();
        for id in rebooked_pass_id.into_iter().chain(replaced_pass_id) {
            let counted = passes.iter_mut().filter(|pass| pass.id == id && pass.total.is_some());
            counted.for_each(|pass| pass.balance += 1);
        }
        passes
    }

    /// Returns the limit of `pass` that one more booking on the day of `lesson` exceeds. `ignored_id` is not counted.
    pub fn find_exceeded_limit(
        &self,
        calendar: Calendar,
        lesson: &lesson::Model,
        pass: &pass::Model,
        ignored_id: Option<BookingId>,
    ) -> Option<PassLimit> {
        let day = calendar.to_local_date(lesson.starts_at);
        let is_reached = |limit: Option<i32>, days: RangeInclusive<NaiveDate>| {
            let counted = self.bookings.iter().filter(|booking| {
                (booking.status, booking.pass_id) == (BookingStatus::Confirmed, Some(pass.id))
                    && Some(booking.id) != ignored_id
                    && days.contains(&calendar.to_local_date(booking.starts_at))
            });
            limit.is_some_and(|limit| counted.count() >= limit.unsigned_abs() as usize)
        };
        if is_reached(pass.per_day, day..=day) {
            Some(PassLimit::DailyLimit)
        } else {
            is_reached(pass.per_week, day.week(Weekday::Mon).days()).then_some(PassLimit::WeeklyLimit)
        }
    }
}
