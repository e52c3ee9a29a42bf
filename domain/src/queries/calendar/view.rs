use std::collections::HashSet;

use sea_orm::{QueryTrait, Select};

use super::{
    bookings::{BookingSummary, load_booking_summaries},
    days::{CalendarDay, load_calendar_days},
};
use crate::{
    booking::{
        LessonState,
        timetable::{OwnerClass, load_owner_views},
    },
    prelude::*,
    schedule::{Substitutions, list_resource_ids},
};

const MAX_CALENDAR_DAYS: i64 = 31;
const COLOUR_COUNT: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct CalendarFilter {
    pub dates: DateRange,
    /// The instructor who teaches, which may be a substitute.
    pub instructor_id: Option<ResourceId>,
    pub room_id: Option<ResourceId>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct CalendarView {
    /// By start time. A cancelled private lesson is included only while its charge is undecided.
    pub items: Vec<CalendarEntry>,
    pub days: Vec<CalendarDay>,
    /// Instructors, then rooms, each oldest first.
    pub resources: Vec<CalendarResource>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct CalendarEntry {
    #[serde(flatten)]
    #[oai(flatten)]
    pub class: OwnerClass,
    /// The members of a private lesson. Empty for a class.
    pub member_names: Vec<String>,
    /// The bookings that still need an attendance mark. It is 0 until the lesson starts.
    pub unmarked_count: i32,
    /// The approvals, late cancellations and owed uses that await a decision.
    pub decision_count: i32,
    /// Whether it has not started, and its instructor is away on its date.
    pub needs_substitute: bool,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct CalendarResource {
    pub id: ResourceId,
    pub kind: ResourceKind,
    pub name: String,
    /// 0 to 7. It does not change when resources are added or renamed.
    pub colour: usize,
    /// Whether it has a lesson on the dates, whatever the filter.
    pub has_lessons: bool,
}

/// An instructor gets only the lessons that the instructor teaches, and their rooms.
pub async fn get_calendar(
    tx: &mut StudioTx,
    staff: Scoped<ViewSchedule>,
    filter: CalendarFilter,
) -> Result<CalendarView> {
    let from = validation::check_date("from", filter.dates.from)?;
    let through = validation::check_date("through", filter.dates.through)?;
    validation::check_day_count("through", from, through, MAX_CALENDAR_DAYS)?;

    let lessons = tx.select(select_lessons(tx, filter.dates, staff.instructor_id()));
    let resources =
        tx.select(resource::Entity::find().order_by_asc(resource::Column::Kind).order_by_asc(resource::Column::Id));
    let ranges = tx.select(Substitutions::select_ranges_since(from));
    let (mut lessons, (resources, ranges)) = tx.fetch((lessons, (resources, ranges))).await?;
    let substitutions = Substitutions::new(ranges, tx.calendar());

    let mut resources = build_resources(&resources, &lessons);
    resources
        .retain(|resource| staff.instructor_id().is_none_or(|own_id| own_id == resource.id || resource.has_lessons));
    filter.check_resources(&resources)?;
    lessons.retain(|lesson| filter.matches(lesson));

    let resource_ids: Vec<_> = resources.iter().map(|resource| resource.id).collect();
    Ok(CalendarView {
        items: load_entries(tx, staff, lessons, &substitutions).await?,
        days: load_calendar_days(tx, filter.dates, &resource_ids, &substitutions).await?,
        resources,
    })
}

fn select_lessons(tx: &StudioTx, dates: DateRange, instructor_id: Option<ResourceId>) -> Select<lesson::Entity> {
    use lesson::{Column, Entity};
    Entity::find()
        .filter(Column::IsListed.into_expr())
        .filter(Column::StartsAt.gte(tx.calendar().start_of_day(dates.from)))
        .filter(Column::StartsAt.lt(tx.calendar().end_of_day(dates.through)))
        .apply_if(instructor_id, |lessons, id| lessons.filter(Column::InstructorId.eq(id)))
        .order_by_asc(Column::StartsAt)
        .order_by_asc(Column::InstructorId)
        .order_by_asc(Column::Id)
}

/// `rows` are sorted by kind, and then by id.
fn build_resources(rows: &[resource::Model], lessons: &[lesson::Model]) -> Vec<CalendarResource> {
    let used_ids: HashSet<_> = lessons.iter().flat_map(list_resource_ids).collect();
    let build_resource = |(index, row): (usize, &resource::Model)| CalendarResource {
        id: row.id,
        kind: row.kind,
        name: row.name.clone(),
        colour: index % COLOUR_COUNT,
        has_lessons: used_ids.contains(&row.id),
    };
    rows.chunk_by(|row, next| row.kind == next.kind)
        .flat_map(|rows| rows.iter().enumerate())
        .map(build_resource)
        .collect()
}

async fn load_entries(
    tx: &mut StudioTx,
    staff: Scoped<ViewSchedule>,
    lessons: Vec<lesson::Model>,
    substitutions: &Substitutions,
) -> Result<Vec<CalendarEntry>> {
    let mut summaries = load_booking_summaries(tx, &lessons).await?;
    let states = LessonState::load_snapshots(tx, lessons, tx.now()).await?;
    let classes = load_owner_views(tx, staff, &states).await?;
    let build_entry = |(state, class): (&LessonState, OwnerClass)| {
        let BookingSummary { unmarked_count, undecided_count, member_names } =
            summaries.remove(&state.lesson.id).unwrap_or_default();
        let is_shown = class.service_id.is_none() || !member_names.is_empty();
        is_shown.then(|| CalendarEntry {
            member_names,
            unmarked_count: if state.has_started() { unmarked_count } else { 0 },
            decision_count: class.awaiting_approval + undecided_count,
            needs_substitute: !state.has_started() && substitutions.is_uncovered(&state.lesson),
            class,
        })
    };
    Ok(states.iter().zip(classes).filter_map(build_entry).collect())
}

impl CalendarFilter {
    fn check_resources(&self, resources: &[CalendarResource]) -> Result<()> {
        for (field, kind, id) in [
            ("instructor_id", ResourceKind::Instructor, self.instructor_id),
            ("room_id", ResourceKind::Room, self.room_id),
        ] {
            if id.is_some_and(|id| !resources.iter().any(|resource| (resource.id, resource.kind) == (id, kind))) {
                return Err(ValidationErrorKind::Unknown.at(field));
            }
        }
        Ok(())
    }

    fn matches(&self, lesson: &lesson::Model) -> bool {
        self.instructor_id.is_none_or(|id| lesson.instructor_id == Some(id))
            && self.room_id.is_none_or(|id| lesson.room_id == Some(id))
    }
}
