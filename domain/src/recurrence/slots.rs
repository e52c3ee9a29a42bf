//! Adding and ending weekly rules.

use chrono::NaiveTime;

use super::{
    exclusions::{RetainedClasses, exclude_empty},
    generation::{claim_planned_times, generate_occurrences},
    slot_view::{Day, SlotView, load_slot_views, select_active_slots},
    violations::TEMPLATE_FULL,
};
use crate::{
    booking::timetable::{validate_capacity, validate_class_duration},
    kernel::List,
    prelude::*,
    schedule::{Exclusion, Rule, find_or_create_resource, validate_category, validate_min_head_count},
};

/// Exceeds the number of weekly classes that fit in a few rooms.
const MAX_SLOTS: usize = 500;

/// Creates one weekly slot for each of `days`.
#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewSlots {
    pub name: String,
    pub days: Vec<Day>,
    /// `HH:MM`, in the studio's time zone.
    pub time: NaiveTime,
    pub minutes: i32,
    pub capacity: i32,
    pub instructor: Option<String>,
    pub room: Option<String>,
    /// A category of kind `group`.
    pub category_id: Option<CategoryId>,
    /// Overrides the studio's `min_head_count` while that is set. From 0, which exempts the classes, to `capacity`.
    pub min_head_count: Option<i32>,
    /// If true, no class is scheduled on a public holiday or a studio holiday.
    #[serde(default)]
    #[oai(default)]
    pub skips_holidays: bool,
    /// Defaults to today.
    pub starts_on: Option<NaiveDate>,
}

#[derive(Clone, Debug, Deserialize, Object)]
pub struct SlotEnding {
    /// The first date on which the slot no longer runs. Defaults to today.
    pub from: Option<NaiveDate>,
}

pub async fn add_weekly_slots(
    tx: &mut StudioTx,
    staff: Authorized<ManageSchedule>,
    request: &NewSlots,
) -> Result<List<SlotView>> {
    let today = tx.today();
    let first = validation::check_date("starts_on", request.starts_on.unwrap_or(today))?.max(today);
    let first_days: Vec<_> =
        first.iter_days().take(7).filter(|day| request.days.contains(&Day::from_date(*day))).collect();
    let base_rule = Rule {
        studio_id: tx.studio_id(),
        id: SlotId::generate(),
        name: validation::parse_name("name", &request.name)?,
        starts_on: *first_days.first().ok_or(ValidationErrorKind::Required.at("days"))?,
        day_offset: 0,
        next_on: first,
        time: validation::check_time_of_day("time", request.time)?,
        minutes: validate_class_duration("minutes", request.minutes)?,
        capacity: validate_capacity(tx.settings(), request.capacity)?,
        instructor_id: find_or_create_resource(tx, ResourceKind::Instructor, request.instructor.as_deref()).await?,
        room_id: find_or_create_resource(tx, ResourceKind::Room, request.room.as_deref()).await?,
        category_id: validate_category(tx, LessonKind::Group, request.category_id, None).await?,
        min_head_count: validate_min_head_count(request.min_head_count, request.capacity)?,
        booking_open: true,
        waitlist_open: true,
        skips_holidays: request.skips_holidays,
        ends_before: None,
        due_at: None,
    };
    // Serializes with `apply_holiday`, so that either the holiday sees these slots or the slots see the holiday.
    lock::studio(tx).await?;
    if tx.fetch_all(select_active_slots(tx)).await?.len() + first_days.len() > MAX_SLOTS {
        return Err(TEMPLATE_FULL.into());
    }

    let mut slots = Vec::new();
    for next_on in first_days {
        let slot = Rule { id: SlotId::generate(), starts_on: next_on, next_on, ..base_rule.clone() };
        claim_planned_times(tx, &slot).await?;
        let mut slot = tx.insert(slot);
        generate_occurrences(tx, &mut slot).await?;
        slots.push(slot.into_inner());
    }
    audit_log::record_event(tx, Event::TemplateChanged, audit_log::EventSubject::default(), staff.actor().at(tx.now()));
    Ok(List { items: load_slot_views(tx, slots).await?, next: None })
}

/// Ends a weekly slot on `request.from`, and unlists its empty classes from that date on.
pub async fn end_weekly_slot(
    tx: &mut StudioTx,
    staff: Authorized<ManageSchedule>,
    id: SlotId,
    request: &SlotEnding,
) -> Result<RetainedClasses> {
    let mut slot = lock::slot(tx, id).await?;
    let from = validation::check_date("from", request.from.unwrap_or(tx.today()))?;
    let later = lesson::Column::StartsAt.gte(tx.calendar().start_of_day(from).max(tx.now()));
    let lessons = lock::lessons(tx, lesson::Entity::find().filter(lesson::Column::SlotId.eq(id)).filter(later)).await?;

    tx.update(&mut slot, |slot| slot.ends_before = Some(slot.ends_before.map_or(from, |earlier| earlier.min(from))));
    audit_log::record_event(tx, Event::TemplateChanged, audit_log::EventSubject::default(), staff.actor().at(tx.now()));
    // Runs before standing bookings are created, so that none is created in an excluded occurrence.
    let kept = exclude_empty(tx, lessons, Exclusion::Ended).await?;
    generate_occurrences(tx, &mut slot).await?;
    Ok(kept)
}
