use crate::{
    kernel::NoteLookup,
    prelude::*,
    schedule::{HolidayView, Substitutions, load_closures_since, load_holidays_between},
};

#[derive(Clone, Debug, Serialize, Object)]
pub struct CalendarDay {
    pub day: NaiveDate,
    pub holiday: Option<HolidayView>,
    /// Null unless the studio is closed.
    pub closure_reason: Option<String>,
    /// The instructors who are away for the whole day.
    pub absent_instructor_ids: Vec<ResourceId>,
}

/// Describes each of `dates`. Only those of `resource_ids` can be listed as absent.
pub(super) async fn load_calendar_days(
    tx: &mut StudioTx,
    dates: DateRange,
    resource_ids: &[ResourceId],
    substitutions: &Substitutions,
) -> Result<Vec<CalendarDay>> {
    let holidays = load_holidays_between(tx, dates.from, dates.through).await?;
    let mut closures = load_closures_since(tx, dates.from).await?;
    closures.retain(|closure| closure.starts_on <= dates.through);
    let reasons = NoteLookup::load(tx, closures.iter().map(|closure| closure.note_id).collect()).await?;
    let build_day = |day| CalendarDay {
        day,
        holiday: holidays.iter().find(|holiday| holiday.day == day).cloned(),
        closure_reason: reasons
            .get(closures.iter().find(|closure| closure.dates().contains(day)).map(|closure| closure.note_id)),
        absent_instructor_ids: resource_ids.iter().copied().filter(|id| substitutions.is_away(*id, day)).collect(),
    };
    Ok(dates.from.iter_days().take_while(|day| *day <= dates.through).map(build_day).collect())
}
