//! Row builders for unit tests. Override fields with struct update syntax.

use binjari_entity::*;
use chrono::{NaiveDate, NaiveDateTime, TimeDelta};
use chrono_tz::Asia::Seoul;

/// Parses a time such as `2027-08-31 19:00`.
pub(crate) fn parse_seoul_time(text: &str) -> Instant {
    NaiveDateTime::parse_from_str(text, "%Y-%m-%d %H:%M").unwrap().and_local_timezone(Seoul).unwrap().to_utc()
}

/// Parses a date such as `2027-08-31`.
pub(crate) fn parse_date(text: &str) -> NaiveDate {
    text.parse().unwrap()
}

pub(crate) fn parse_date_range(from: &str, through: &str) -> DateRange {
    DateRange { from: parse_date(from), through: parse_date(through) }
}

/// Returns an empty, open group class of 50 minutes with 4 seats.
pub(crate) fn build_lesson(starts_at: &str) -> lesson::Model {
    let starts_at = parse_seoul_time(starts_at);
    lesson::Model {
        studio_id: StudioId::generate(),
        id: ClassId::generate(),
        kind: LessonKind::Group,
        name: "Reformer".into(),
        starts_at,
        ends_at: starts_at + TimeDelta::minutes(50),
        instructor_id: None,
        room_id: None,
        booking_open: true,
        waitlist_open: true,
        capacity: 4,
        confirmed: 0,
        awaiting_approval: 0,
        offered: 0,
        waiting: 0,
        due_at: None,
        rescheduled_at: None,
        previous_starts_at: None,
        cancelled_at: None,
        is_listed: true,
        awaits_reopening: false,
        missed_series_edit: false,
        slot_id: None,
        original_on: None,
        overrides: Vec::new(),
        ignores_holiday: false,
        service_id: None,
        channel: None,
        at_once: 1,
        regular_instructor_id: None,
        substitution_id: None,
        category_id: None,
        min_head_count: None,
        required_count: 0,
        head_count_at: None,
        has_missed_minimum: false,
    }
}

/// Returns a substitution for the lessons of `instructor_id` on `dates`.
pub(crate) fn build_substitution(
    instructor_id: ResourceId,
    substitute_id: ResourceId,
    dates: DateRange,
) -> substitution::Model {
    substitution::Model {
        studio_id: StudioId::generate(),
        id: SubstitutionId::generate(),
        instructor_id,
        substitute_id,
        lesson_id: None,
        starts_on: Some(dates.from),
        ends_on: Some(dates.through),
        is_removed: false,
    }
}

/// Returns an unused pass of 10 uses for any kind of lesson, without a price.
pub(crate) fn build_pass(starts_on: &str, ends_on: &str) -> pass::Model {
    let (id, starts_on, ends_on) = (PassId::generate(), parse_date(starts_on), parse_date(ends_on));
    pass::Model {
        studio_id: StudioId::generate(),
        id,
        purchase_id: id,
        member_id: PersonId::generate(),
        name: "10 classes".into(),
        kind: None,
        category_ids: Vec::new(),
        total: Some(10),
        is_total_known: true,
        balance: 10,
        entries: 1,
        posted_at: None,
        starts_on,
        ends_on,
        days: i32::try_from((ends_on - starts_on).num_days() + 1).unwrap(),
        is_renewable: true,
        price: None,
        per_day: None,
        per_week: None,
        holds: pass::Holds::default(),
        closed_on: None,
        refund: None,
        moved_to: None,
        is_voided: false,
    }
}

/// Returns a confirmed booking without a deduction. It was made a week before `lesson`, and cancellation is free until
/// 3 hours before it.
pub(crate) fn build_booking(lesson: &lesson::Model) -> booking::Model {
    let created_at = lesson.starts_at - TimeDelta::weeks(1);
    booking::Model {
        studio_id: lesson.studio_id,
        id: BookingId::generate(),
        lesson_id: lesson.id,
        member_id: PersonId::generate(),
        status: BookingStatus::Confirmed,
        starts_at: lesson.starts_at,
        ends_at: lesson.ends_at,
        free_cancel_until: lesson.starts_at - TimeDelta::hours(3),
        charge: Charge::None,
        pass_id: None,
        deduction_id: None,
        offer_id: None,
        series_id: None,
        in_place_of: None,
        held_until: None,
        auto_approve_at: None,
        by_exception: false,
        ruling: None,
        ruling_note_id: None,
        attendance: None,
        cancel_reason: None,
        note_id: None,
        created_at,
        confirmed_at: Some(created_at),
        ended_at: None,
    }
}

/// Returns an active entry of a new member, requested a week before `lesson`.
pub(crate) fn build_waitlist_entry(lesson: &lesson::Model, sequence: i32) -> waitlist_entry::Model {
    waitlist_entry::Model {
        studio_id: lesson.studio_id,
        id: EntryId::generate(),
        lesson_id: lesson.id,
        member_id: PersonId::generate(),
        requested_at: lesson.starts_at - TimeDelta::weeks(1),
        sequence,
        corrected_at: None,
        is_auto_accepted: false,
        status: EntryStatus::Waiting,
        ended_at: None,
    }
}

/// Returns an open offer that was sent an hour before `deadline`.
pub(crate) fn build_offer(entry: &waitlist_entry::Model, deadline: &str) -> offer::Model {
    let deadline = parse_seoul_time(deadline);
    offer::Model {
        studio_id: entry.studio_id,
        id: OfferId::generate(),
        entry_id: entry.id,
        lesson_id: entry.lesson_id,
        member_id: entry.member_id,
        status: OfferStatus::Open,
        delivery: Delivery::Sent,
        made_at: deadline - TimeDelta::hours(1),
        deadline,
        ended_at: None,
    }
}

/// Returns an adjustment without days, uses, dates or target.
pub(crate) fn build_adjustment(kind: AdjustmentKind) -> pass_adjustment::Model {
    pass_adjustment::Model {
        studio_id: StudioId::generate(),
        id: AdjustmentId::generate(),
        purchase_id: PassId::generate(),
        position: 1,
        kind,
        days: 0,
        uses: 0,
        starts_on: None,
        ends_on: None,
        target_id: None,
        ledger_id: None,
        previous_ends_on: NaiveDate::default(),
        previous_terms: None,
        batch_id: None,
        at: Instant::default(),
    }
}

/// Returns an active member without a phone number.
pub(crate) fn build_member(name: &str) -> person::Model {
    person::Model {
        studio_id: StudioId::generate(),
        id: PersonId::generate(),
        name: name.into(),
        initials: String::new(),
        phone: None,
        memo: None,
        imported_as: None,
        is_active: true,
        is_member: true,
        is_guest: false,
        is_owner: false,
        staff_role: None,
        resource_id: None,
        grants: Vec::new(),
        language: Language::Ko,
        is_language_chosen: false,
        created_at: Instant::default(),
        has_read_privacy: false,
        feed_resets: 0,
        erasure_asked_at: None,
        is_erased: false,
        instructor_id: None,
        merged_into: None,
    }
}

pub(crate) fn build_service() -> service::Model {
    service::Model {
        studio_id: StudioId::generate(),
        id: ServiceId::generate(),
        name: "Private".into(),
        minutes: 50,
        seat_count: 1,
        room_id: None,
        colour: 0,
        category_id: None,
        is_retired: false,
    }
}
