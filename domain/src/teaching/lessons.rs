use sea_orm::{ExprTrait, Select};

use crate::{
    booking::timetable::{DateFilter, load_lesson_page, select_lessons},
    kernel::{List, PageRequest},
    prelude::*,
    queries::roster::{Roster, load_rosters},
};

/// Lists the classes and private lessons that the caller teaches on `days`, by start time. A wider scope adds none.
pub async fn list_own_rosters(
    tx: &mut StudioTx,
    staff: Scoped<ViewSchedule>,
    days: DateFilter,
    paging: PageRequest,
) -> Result<List<Roster>> {
    let Some(instructor_id) = staff.staff().resource_id() else { return Ok(List::default()) };
    let lessons = select_taught_lessons(tx, instructor_id, days)?;
    let page = load_lesson_page(tx, lessons, paging).await?;
    Ok(List { items: load_rosters(tx, staff, &page.rows).await?, next: page.next })
}

/// A substitute is the lesson's `instructor_id`. A private lesson exists only while somebody is booked in it.
pub(super) fn select_taught_lessons(
    tx: &StudioTx,
    instructor_id: ResourceId,
    days: DateFilter,
) -> Result<Select<lesson::Entity>> {
    let is_held = lesson::Column::ServiceId.is_null().or(lesson::Column::Confirmed.gt(0));
    Ok(select_lessons(tx, days, Some(instructor_id))?.filter(is_held))
}
