//! The dates of a series, and why one is skipped.

use poem_openapi::Enum;

use crate::{
    appointments::availability::{Availability, Claim},
    booking::{
        BookingOutcome,
        violations::{ALREADY_BOOKED, DAILY_LIMIT, NO_USABLE_PASS, OVERLAPPING_BOOKING, WEEKLY_LIMIT},
    },
    kernel::{Calendar, Span},
    prelude::*,
    schedule::violations::ROOM_TAKEN,
};

/// Contains no generated id, so the same request always gives the same value.
#[derive(Clone, Debug, Serialize, Object)]
pub struct SeriesDate {
    pub starts_at: Instant,
    /// Null if the date is booked.
    pub skip_reason: Option<SkipReason>,
    /// The member to whom `skip_reason` applies, if it applies to one.
    pub member_id: Option<PersonId>,
    /// True if the members join an existing lesson.
    pub is_joined: bool,
    /// For `member_id` and then each partner of the request. Empty if the date is skipped.
    pub outcomes: Vec<BookingOutcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
pub enum SkipReason {
    Closed,
    /// The date is a holiday, and the resource has no hours at that time.
    Holiday,
    /// A substitute covers the instructor at that time.
    InstructorAway,
    ResourceTaken,
    RoomTaken,
    /// The member has a booking at that time.
    MemberBusy,
    NoPass,
    /// The pass has reached its daily or weekly limit.
    PassLimit,
}

impl SeriesDate {
    pub(super) fn new_skipped(starts_at: Instant, skip_reason: SkipReason, member_id: Option<PersonId>) -> Self {
        Self { starts_at, skip_reason: Some(skip_reason), member_id, is_joined: false, outcomes: Vec::new() }
    }
}

impl SkipReason {
    /// Returns `None` for an error that fails the whole request.
    pub(super) fn from_error(error: &Error) -> Option<Self> {
        match error {
            Error::RuleViolation(ALREADY_BOOKED | OVERLAPPING_BOOKING) => Some(Self::MemberBusy),
            Error::RuleViolation(NO_USABLE_PASS) => Some(Self::NoPass),
            Error::RuleViolation(DAILY_LIMIT | WEEKLY_LIMIT) => Some(Self::PassLimit),
            _ => None,
        }
    }
}

/// Returns `first` and the slots at the same local time in the following weeks.
pub(super) fn list_weekly_slots(calendar: Calendar, first: Span, week_count: i32) -> Vec<Span> {
    let (local_start, length) = (calendar.to_local(first.starts_at), first.ends_at - first.starts_at);
    let later_days = (1..week_count).map(|week| local_start.date() + TimeDelta::weeks(week.into()));
    let later_slots = later_days.map(|day| Span::from_duration(calendar.to_instant(day, local_start.time()), length));
    [first].into_iter().chain(later_slots).collect()
}

pub(super) fn claim_date(
    calendar: Calendar,
    availability: &Availability,
    new_lesson: lesson::Model,
    seat_count: i32,
) -> Result<Claim, SkipReason> {
    let (schedule, slot) = (&availability.schedule, Span::from(&new_lesson));
    if schedule.is_closed(calendar.to_local_date(slot.starts_at)) {
        Err(SkipReason::Closed)
    } else if availability.resource_ids.iter().any(|id| schedule.is_off_for_holiday(*id, slot)) {
        Err(SkipReason::Holiday)
    } else if new_lesson.instructor_id.is_some_and(|id| availability.absences.overlaps(id, slot)) {
        Err(SkipReason::InstructorAway)
    } else {
        availability.claim_seats(new_lesson, seat_count).map_err(|violation| match violation {
            ROOM_TAKEN => SkipReason::RoomTaken,
            _ => SkipReason::ResourceTaken,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weekly_slots_keep_the_local_time_across_a_change_of_offset() {
        let calendar = Calendar(chrono_tz::Europe::London);
        let first = Span::from_duration("2027-03-23T10:00:00Z".parse().unwrap(), TimeDelta::minutes(50));

        let starts: Vec<_> =
            list_weekly_slots(calendar, first, 2).iter().map(|slot| slot.starts_at.to_rfc3339()).collect();

        assert_eq!(starts, ["2027-03-23T10:00:00+00:00", "2027-03-30T09:00:00+00:00"]);
    }
}
