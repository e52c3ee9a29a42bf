use std::collections::HashMap;

use chrono::{Datelike, NaiveTime};
use poem_openapi::Enum;
use sea_orm::{Condition, Order};
use weekly_slot::{Column, Entity};

use crate::{
    kernel::{List, PageRequest, serialize_hours_and_minutes},
    prelude::*,
    schedule::{Rule, ScheduleNames, list_named_rule_ids},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
pub enum Day {
    Mon,
    Tue,
    Wed,
    Thu,
    Fri,
    Sat,
    Sun,
}

/// The fields that each occurrence inherits from its rule.
#[derive(Clone, Debug, Serialize, Object)]
pub struct RuleFields {
    pub name: String,
    pub day: Day,
    #[serde(serialize_with = "serialize_hours_and_minutes")]
    pub time: NaiveTime,
    pub minutes: i32,
    pub capacity: i32,
    pub instructor: Option<String>,
    pub room: Option<String>,
    pub category_id: Option<CategoryId>,
    /// The name of the category.
    pub category: Option<String>,
    pub min_head_count: Option<i32>,
    pub booking_open: bool,
    pub waitlist_open: bool,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct SlotView {
    pub id: SlotId,
    #[serde(flatten)]
    #[oai(flatten)]
    pub fields: RuleFields,
    pub skips_holidays: bool,
    /// The original date of its first occurrence.
    pub starts_on: NaiveDate,
    /// The first day on which it no longer runs.
    pub ends_before: Option<NaiveDate>,
    /// Its next class that takes place. Changing that one with `and_later` changes the rule.
    pub next_class_id: Option<ClassId>,
    /// The upcoming occurrence from which a series edit applies to all others. A holiday or a closure may exclude it.
    pub first_occurrence_id: Option<ClassId>,
}

/// Lists the active weekly slots by time of day.
pub async fn list_weekly_slots(
    tx: &mut StudioTx,
    _: Authorized<ViewSchedule>,
    paging: PageRequest,
) -> Result<List<SlotView>> {
    let page = paging.fetch_page(tx, select_active_slots(tx), Column::Time, Order::Asc).await?;
    Ok(List { items: load_slot_views(tx, page.rows).await?, next: page.next })
}

pub(super) fn select_active_slots(tx: &StudioTx) -> sea_orm::Select<Entity> {
    let today = tx.today();
    Entity::find().filter(Condition::any().add(Column::EndsBefore.is_null()).add(Column::EndsBefore.gt(today)))
}

pub(super) async fn load_slot_views(tx: &mut StudioTx, slots: Vec<Rule>) -> Result<Vec<SlotView>> {
    let named_ids = slots.iter().flat_map(list_named_rule_ids);
    let names = ScheduleNames::from(tx.fetch(ScheduleNames::select_by_ids(tx, named_ids)).await?);
    let upcoming = lesson::Entity::find().filter(lesson::Column::StartsAt.gt(tx.now()));
    let upcoming =
        tx.fetch_by_ids(upcoming, lesson::Column::SlotId, slots.iter().map(|slot| slot.id).collect()).await?;
    let mut by_rule: HashMap<_, Vec<_>> = HashMap::new();
    for lesson in upcoming {
        by_rule.entry(lesson.slot_id).or_default().push(lesson);
    }

    let build_view = |rule: Rule| {
        let upcoming = by_rule.get(&Some(rule.id)).map_or(&[][..], Vec::as_slice);
        let scheduled = upcoming.iter().filter(|lesson| lesson.cancelled_at.is_none());
        let editable = upcoming.iter().filter(|lesson| lesson.cancelled_at.is_none() || lesson.is_restorable());
        SlotView {
            id: rule.id,
            fields: RuleFields::new(&rule, &names),
            skips_holidays: rule.skips_holidays,
            starts_on: rule.starts_on,
            ends_before: rule.ends_before,
            next_class_id: scheduled.min_by_key(|lesson| lesson.starts_at).map(|lesson| lesson.id),
            first_occurrence_id: editable.min_by_key(|lesson| lesson.original_on).map(|lesson| lesson.id),
        }
    };
    Ok(slots.into_iter().map(build_view).collect())
}

impl RuleFields {
    pub(super) fn new(rule: &Rule, names: &ScheduleNames) -> Self {
        Self {
            name: rule.name.clone(),
            day: Day::from_date(rule.next_on),
            time: rule.time,
            minutes: rule.minutes,
            capacity: rule.capacity,
            instructor: names.get(rule.instructor_id),
            room: names.get(rule.room_id),
            category_id: rule.category_id,
            category: names.get(rule.category_id),
            min_head_count: rule.min_head_count,
            booking_open: rule.booking_open,
            waitlist_open: rule.waitlist_open,
        }
    }
}

impl Day {
    pub const ALL: [Self; 7] = [Self::Mon, Self::Tue, Self::Wed, Self::Thu, Self::Fri, Self::Sat, Self::Sun];

    pub(super) fn from_date(date: NaiveDate) -> Self {
        Self::ALL[date.weekday().num_days_from_monday() as usize]
    }
}
