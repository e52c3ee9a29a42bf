use poem_openapi::types::MaybeUndefined;

use super::{
    affected::{AffectedMember, LessonChange, list_affected_members, lock_booked_members},
    reschedule::reschedule_lesson,
    view::{OwnerClass, load_owner_view},
};
use crate::{
    booking::{
        lesson_state::state::LockedLessonState,
        violations::{CAPACITY_BELOW_TAKEN, CLASS_CANCELLED, MOVE_HAS_CONFLICTS},
    },
    kernel::Span,
    prelude::*,
    schedule::{
        MAX_CLASS_DURATION, build_default_lesson, claim_class_resources, find_or_create_resource,
        schedule_head_count_check, validate_category, validate_min_head_count,
    },
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewClass {
    pub name: String,
    pub starts_at: Instant,
    /// After the start, and at most 24 hours after it.
    pub ends_at: Instant,
    /// Within the studio's bounds: 5 to 15, unless it has changed them.
    pub capacity: i32,
    pub instructor: Option<String>,
    pub room: Option<String>,
    /// A category of kind `group`.
    pub category_id: Option<CategoryId>,
    /// Overrides the studio's `min_head_count` while that is set. From 0, which exempts the class, to `capacity`.
    pub min_head_count: Option<i32>,
    /// Defaults to true.
    pub booking_open: Option<bool>,
    /// Defaults to true.
    pub waitlist_open: Option<bool>,
}

/// Omitted fields are unchanged.
#[derive(Clone, Debug, Default, Deserialize, Object)]
#[serde(default)]
pub struct ClassChanges {
    pub name: Option<String>,
    pub starts_at: Option<Instant>,
    pub ends_at: Option<Instant>,
    pub capacity: Option<i32>,
    /// The regular instructor, whom a substitution may replace. Null removes the instructor.
    pub instructor: MaybeUndefined<String>,
    /// Null removes the room.
    pub room: MaybeUndefined<String>,
    /// Null removes the category. Bookings keep the passes that paid for them.
    pub category_id: MaybeUndefined<CategoryId>,
    /// Null applies the studio's `min_head_count`, and 0 exempts the class.
    pub min_head_count: MaybeUndefined<i32>,
    pub booking_open: Option<bool>,
    pub waitlist_open: Option<bool>,
    /// Saves the edit even if its preview shows a conflict.
    #[oai(default)]
    pub accept_conflicts: bool,
    /// For a weekly class: applies the fields in this request to its rule, from this class on.
    #[oai(default)]
    pub and_later: bool,
}

pub async fn create_class(
    tx: &mut StudioTx,
    staff: Authorized<ManageSchedule>,
    request: &NewClass,
) -> Result<OwnerClass> {
    let (starts_at, ends_at) = validate_times(request.starts_at, request.ends_at)?;
    let lesson = lesson::Model {
        capacity: validate_capacity(tx.settings(), request.capacity)?,
        instructor_id: find_or_create_resource(tx, ResourceKind::Instructor, request.instructor.as_deref()).await?,
        room_id: find_or_create_resource(tx, ResourceKind::Room, request.room.as_deref()).await?,
        category_id: validate_category(tx, LessonKind::Group, request.category_id, None).await?,
        min_head_count: validate_min_head_count(request.min_head_count, request.capacity)?,
        booking_open: request.booking_open.unwrap_or(true),
        waitlist_open: request.waitlist_open.unwrap_or(true),
        ..build_default_lesson(tx, validation::parse_name("name", &request.name)?, starts_at, ends_at)
    };
    claim_class_resources(tx, &lesson).await?;
    let audit = staff.actor().at(tx.now());
    let mut lesson = tx.insert(lesson);
    schedule_head_count_check(tx, &mut lesson);
    audit_log::record_event(tx, Event::ClassCreated, lesson.id, audit);
    let class = LockedLessonState::load_and_reconcile(tx, lesson, audit.at).await?;
    load_owner_view(tx, staff.authorize()?, class).await
}

/// Moves an appointment to `after`, whose time the caller has claimed.
pub(crate) async fn update_appointment_lesson(
    tx: &mut StudioTx,
    lesson: Locked<lesson::Model>,
    after: &lesson::Model,
    accept_conflicts: bool,
    audit: AuditContext,
) -> Result<LockedLessonState> {
    let members = lock_booked_members(tx, vec![lesson.id]).await?;
    let mut change = LessonChange { before: lesson::Model::clone(&lesson), after: after.clone() };
    if after.instructor_id != lesson.instructor_id {
        // The chosen instructor takes the lesson over, and is not a substitute.
        (change.after.regular_instructor_id, change.after.substitution_id) = (None, None);
    }
    let affected = list_affected_members(tx, std::slice::from_ref(&change)).await?;
    let class = update_lesson(tx, lesson, change.after, &members, audit).await?;
    if !accept_conflicts && affected.iter().flatten().any(AffectedMember::has_conflict) {
        return Err(MOVE_HAS_CONFLICTS.into());
    }
    Ok(class)
}

/// Writes `after` to `lesson`. No booking is cancelled, and an added seat is offered to the waitlist.
///
/// `members` includes everyone with a booking in `lesson`. The caller checks occupancy and conflicts.
pub(crate) async fn update_lesson(
    tx: &mut StudioTx,
    lesson: Locked<lesson::Model>,
    after: lesson::Model,
    members: &[Locked<person::Model>],
    audit: AuditContext,
) -> Result<LockedLessonState> {
    let mut class = LockedLessonState::load_and_reconcile(tx, lesson, audit.at).await?;
    let lesson::Model { id, confirmed, awaiting_approval, offered, waiting, due_at, .. } = *class.lesson;
    let lesson::Model { required_count, head_count_at, .. } = *class.lesson;
    let edited = lesson::Model {
        confirmed,
        awaiting_approval,
        offered,
        waiting,
        due_at,
        required_count,
        head_count_at,
        ..after
    };
    if edited.cancelled_at.is_some() && !edited.is_restorable() {
        return Err(CLASS_CANCELLED.into());
    }
    if edited.capacity < class.count_occupied_seats() {
        return Err(CAPACITY_BELOW_TAKEN.into());
    }

    if Span::from(&edited) != Span::from(&*class.lesson) {
        reschedule_lesson(tx, &mut class, edited, members, audit).await?;
    } else if edited != *class.lesson {
        tx.update(&mut class.lesson, |lesson| *lesson = edited);
        audit_log::record_event(tx, Event::ClassEdited, id, audit);
    }
    schedule_head_count_check(tx, &mut class.lesson);
    class.reconcile(tx);
    Ok(class)
}

impl ClassChanges {
    pub(crate) async fn apply_to(&self, tx: &mut StudioTx, mut lesson: lesson::Model) -> Result<lesson::Model> {
        if let Some(name) = &self.name {
            lesson.name = validation::parse_name("name", name)?;
        }
        (lesson.starts_at, lesson.ends_at) =
            validate_times(self.starts_at.unwrap_or(lesson.starts_at), self.ends_at.unwrap_or(lesson.ends_at))?;
        // An unchanged capacity is valid even if the studio's bounds have changed.
        if let Some(seat_count) = self.capacity.filter(|seat_count| *seat_count != lesson.capacity) {
            lesson.capacity = validate_capacity(tx.settings(), seat_count)?;
        }
        if let Some(name) = self.instructor.as_opt_deref() {
            lesson.instructor_id = find_or_create_resource(tx, ResourceKind::Instructor, name).await?;
        }
        if let Some(name) = self.room.as_opt_deref() {
            lesson.room_id = find_or_create_resource(tx, ResourceKind::Room, name).await?;
        }
        if let Some(id) = self.category_id.as_opt_ref() {
            lesson.category_id = validate_category(tx, lesson.kind, id.copied(), lesson.category_id).await?;
        }
        if let Some(head_count) = self.min_head_count.as_opt_ref() {
            lesson.min_head_count = validate_min_head_count(head_count.copied(), lesson.capacity)?;
        }
        lesson.booking_open = self.booking_open.unwrap_or(lesson.booking_open);
        lesson.waitlist_open = self.waitlist_open.unwrap_or(lesson.waitlist_open);
        Ok(lesson)
    }
}

fn validate_times(starts_at: Instant, ends_at: Instant) -> Result<(Instant, Instant)> {
    let (starts_at, ends_at) =
        (validation::check_instant("starts_at", starts_at)?, validation::check_instant("ends_at", ends_at)?);
    if ends_at <= starts_at {
        Err(ValidationErrorKind::BeforeStart.at("ends_at"))
    } else if ends_at - starts_at > MAX_CLASS_DURATION {
        Err(ValidationErrorKind::LongerThanADay.at("ends_at"))
    } else {
        Ok((starts_at, ends_at))
    }
}

pub(crate) fn validate_capacity(settings: &Settings, seat_count: i32) -> Result<i32> {
    validation::check_range("capacity", seat_count, settings.min_capacity..=settings.max_capacity)
}

/// Validates the duration of a class in minutes.
pub fn validate_class_duration(field: &'static str, minutes: i32) -> Result<i32> {
    validation::check_range(field, minutes.into(), 1..=MAX_CLASS_DURATION.num_minutes()).map(|_| minutes)
}
