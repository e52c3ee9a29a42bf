//! The member and owner views of a class. The member's type has no field for data that only the owner may read.

use std::collections::HashMap;

use lesson::HeadCountCheck;
use poem_openapi::Union;

use crate::{
    booking::{
        lesson_state::{row::LessonRow, state::LessonState},
        status::get_effective_status,
        waitlist::build_offer_view,
    },
    kernel::count_rows,
    prelude::*,
    schedule::ScheduleNames,
};

/// How long before its head count check a class can be at risk. Most classes are empty when they open.
pub(super) const AT_RISK_WINDOW: TimeDelta = TimeDelta::hours(24);

/// The fields of a class that are visible to every role.
#[derive(Clone, Debug, Serialize, Object)]
pub struct ClassFacts {
    pub id: ClassId,
    pub name: String,
    pub starts_at: Instant,
    pub ends_at: Instant,
    /// The instructor who teaches it.
    pub instructor: Option<String>,
    /// Null unless `instructor` is a substitute.
    pub regular_instructor: Option<String>,
    pub room: Option<String>,
    pub category_id: Option<CategoryId>,
    /// The name of its category.
    pub category: Option<String>,
    pub capacity: i32,
    /// The number of seats that any member can book.
    pub free: i32,
    /// The length of the waitlist, including entries with an open offer.
    pub waiting: i32,
    pub booking_open: bool,
    pub waitlist_open: bool,
    /// When booking opens, if that is in the future.
    pub opens_at: Option<Instant>,
    /// Whether it is too close to its start for a member to book.
    pub has_closed: bool,
    pub has_started: bool,
    pub is_cancelled: bool,
    /// The check of its minimum head count, while that is in the future.
    pub head_count_check: Option<HeadCountCheck>,
    /// Whether it is cancelled because it failed that check.
    pub has_missed_minimum: bool,
    /// The caller's 1-based waitlist position. Null if the caller is not waitlisted.
    pub my_position: Option<i32>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct MemberClass {
    #[serde(flatten)]
    #[oai(flatten)]
    pub facts: ClassFacts,
    /// The member's booking, while it is confirmed or awaits approval.
    pub my_booking_id: Option<BookingId>,
    pub my_status: Option<BookingStatus>,
    /// The path of the page for the member's open offer.
    pub my_offer_path: Option<String>,
    /// Whether a correction inserted a waitlist entry ahead of the member's.
    pub queue_was_corrected: bool,
    /// Whether the member has enabled automatic acceptance of an offer.
    pub accepts_for_me: bool,
}

/// `confirmed`, `awaiting_approval`, `offered` and `free` add up to the capacity.
#[derive(Clone, Debug, Serialize, Object)]
pub struct OwnerClass {
    #[serde(flatten)]
    #[oai(flatten)]
    pub facts: ClassFacts,
    pub confirmed: i32,
    pub awaiting_approval: i32,
    pub offered: i32,
    /// The class's own minimum head count. Null if the studio's applies, and 0 if the class is exempt.
    pub min_head_count: Option<i32>,
    /// Whether its head count check is within 24 hours, and it has too few members so far.
    pub is_at_risk: bool,
    /// The weekly slot that generated the class.
    pub slot_id: Option<SlotId>,
    /// A weekly class's identity within its rule. It does not change when the class is moved.
    pub original_on: Option<NaiveDate>,
    /// The fields of a weekly class that a series edit does not change.
    pub overrides: Vec<String>,
    pub instructor_id: Option<ResourceId>,
    /// The substitution that assigned `instructor_id`.
    pub substitution_id: Option<SubstitutionId>,
    pub room_id: Option<ResourceId>,
    /// `service_id` and `channel` are null unless the lesson is an appointment.
    pub service_id: Option<ServiceId>,
    pub channel: Option<Channel>,
}

#[derive(Clone, Debug, Serialize, Union)]
#[serde(untagged)]
pub enum ClassView {
    Owner(OwnerClass),
    Member(MemberClass),
}

impl ClassFacts {
    /// Returns true if a member can book a seat now.
    pub fn can_be_booked(&self) -> bool {
        self.free > 0
            && self.booking_open
            && self.opens_at.is_none()
            && !(self.has_closed || self.has_started || self.is_cancelled)
    }
}

pub(crate) async fn load_owner_view(
    tx: &mut StudioTx,
    staff: impl Into<Scoped<ViewSchedule>>,
    class: LessonState<impl LessonRow>,
) -> Result<OwnerClass> {
    load_owner_views(tx, staff, &[class]).await?.into_single("load_owner_views")
}

/// Fails with `NotFound` if one of `classes` is outside the scope.
pub(crate) async fn load_owner_views<L: LessonRow>(
    tx: &mut StudioTx,
    staff: impl Into<Scoped<ViewSchedule>>,
    classes: &[LessonState<L>],
) -> Result<Vec<OwnerClass>> {
    let staff = staff.into();
    classes.iter().try_for_each(|class| staff.ensure_lesson(class.lesson()))?;
    let names =
        tx.fetch(ScheduleNames::select_for_lessons(tx, classes.iter().map(|class| class.lesson()))).await?.into();
    let build_view = |class: &LessonState<L>| {
        let facts = build_class_facts(tx.settings(), class, &names, staff.id());
        let (confirmed, awaiting_approval) = (class.confirmed_count, count_rows(&class.pending_approvals));
        // A seat that is due to the waitlist counts as offered, even before the worker creates the offer.
        let offered = facts.capacity - confirmed - awaiting_approval - facts.free;
        let lesson::Model { slot_id, original_on, instructor_id, room_id, service_id, channel, .. } = *class.lesson();
        OwnerClass {
            facts,
            confirmed,
            awaiting_approval,
            offered,
            min_head_count: class.lesson().min_head_count,
            is_at_risk: is_at_risk(class.lesson(), class.now),
            slot_id,
            original_on,
            overrides: class.lesson().overrides.clone(),
            instructor_id,
            substitution_id: class.lesson().substitution_id,
            room_id,
            service_id,
            channel,
        }
    };
    Ok(classes.iter().map(build_view).collect())
}

/// `classes` must be sorted by start time.
pub(super) async fn load_member_views(
    tx: &mut StudioTx,
    member: Member,
    classes: &[LessonState],
) -> Result<Vec<MemberClass>> {
    let Some((first, last)) = classes.first().zip(classes.last()) else { return Ok(Vec::new()) };
    let member_bookings = booking::Entity::find()
        .filter(booking::Column::MemberId.eq(member.id()))
        .filter(booking::Column::StartsAt.between(first.lesson.starts_at, last.lesson.starts_at))
        .filter(booking::Column::EndedAt.is_null());
    let (resources, member_bookings) = tx
        .fetch((
            ScheduleNames::select_for_lessons(tx, classes.iter().map(|class| &class.lesson)),
            tx.select(member_bookings),
        ))
        .await?;
    let names = resources.into();
    let active_bookings =
        member_bookings.into_iter().filter(|booking| get_effective_status(booking, first.now) == booking.status);
    let bookings: HashMap<_, _> = active_bookings.map(|booking| (booking.lesson_id, booking)).collect();

    let build_view = |class: &LessonState| {
        let booking = bookings.get(&class.lesson.id);
        MemberClass {
            facts: build_class_facts(tx.settings(), class, &names, member.id()),
            my_booking_id: booking.map(|booking| booking.id),
            queue_was_corrected: class.has_correction_ahead_of(member.id()),
            accepts_for_me: class.waitlist.iter().any(|entry| entry.member_id == member.id() && entry.is_auto_accepted),
            my_status: booking.map(|booking| booking.status),
            my_offer_path: class
                .find_offer(member.id())
                .and_then(|offer| build_offer_view(tx, offer, &class.lesson, class.now).path),
        }
    };
    Ok(classes.iter().map(build_view).collect())
}

pub(super) fn is_at_risk(lesson: &lesson::Model, now: Instant) -> bool {
    lesson.is_below_minimum() && lesson.head_count_at.is_some_and(|at| now < at && at <= now + AT_RISK_WINDOW)
}

fn build_class_facts(
    settings: &Settings,
    class: &LessonState<impl LessonRow>,
    names: &ScheduleNames,
    caller_id: PersonId,
) -> ClassFacts {
    let lesson = class.lesson();
    ClassFacts {
        id: lesson.id,
        name: lesson.name.clone(),
        starts_at: lesson.starts_at,
        ends_at: lesson.ends_at,
        instructor: names.get(lesson.instructor_id),
        regular_instructor: names.get(lesson.regular_instructor_id),
        room: names.get(lesson.room_id),
        category_id: lesson.category_id,
        category: names.get(lesson.category_id),
        capacity: lesson.capacity,
        free: class.count_free_seats(settings),
        waiting: count_rows(&class.waitlist),
        booking_open: lesson.booking_open,
        waitlist_open: lesson.waitlist_open,
        opens_at: settings.get_future_opening(lesson, class.now),
        has_closed: settings.is_booking_closed(lesson, class.now),
        has_started: class.has_started(),
        is_cancelled: lesson.is_cancelled(class.now),
        head_count_check: lesson.get_head_count_check().filter(|check| class.now < check.at),
        has_missed_minimum: lesson.is_cancelled_below_minimum(class.now),
        my_position: class.find_position(caller_id),
    }
}
