//! The calendar of classes and private lessons, with a lesson's roster or an empty slot beside it.

use binjari_domain::{
    appointments,
    kernel::{permission::ViewSchedule, validation},
    queries::{
        calendar::{self, CalendarFilter},
        roster::{self, Roster},
    },
};
use binjari_entity::{DateRange, ResourceKind};

use super::{
    columns::{Grid, GridBuilder},
    query::{CALENDAR_PATH, CalendarQuery, Navigation, Selection, View},
};
use crate::routes::{page_prelude::*, shared::week::Week};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at(CALENDAR_PATH, get(render_calendar))
}

#[derive(Serialize)]
struct CalendarPage {
    query: CalendarQuery,
    view: View,
    grouping: ResourceKind,
    day: NaiveDate,
    week: Week,
    navigation: Navigation,
    grid: Grid,
    selection: Selection,
    roster: Option<Roster>,
}

impl Template for CalendarPage {
    const PATH: &str = "pages/owner/calendar.html";
}

#[handler]
async fn render_calendar(page: Page<Staff>) -> Result<Response> {
    let staff = page.principal.authorize_scoped::<ViewSchedule>()?;
    let (query, selection): (CalendarQuery, Selection) = (page.query()?, page.query()?);
    let requested_day = query.day.map(|day| validation::check_date("day", day)).transpose()?;
    if staff.instructor_id().is_some() {
        let day = requested_day.unwrap_or(page.context.today());
        return Ok(Redirect::to(format!("/owner/teaching?day={day}")).into_response());
    }
    let settings = &page.context.studio.settings;
    page.load_and_render(async |tx| {
        let roster = match selection.lesson {
            Some(id) => Some(roster::get_roster(tx, staff, id).await?),
            None => None,
        };
        let lesson_day = roster.as_ref().map(|roster| settings.calendar().to_local_date(roster.class.facts.starts_at));
        let query = CalendarQuery { day: requested_day.or(lesson_day), ..query };
        let day = query.day.unwrap_or(page.context.today());

        // The day view loads the week too, which decides its columns and filters.
        let week = Week::containing(day);
        let dates = DateRange { from: week.days[0], through: week.days[6] };
        let filter = CalendarFilter { dates, instructor_id: query.instructor_id, room_id: query.room_id };
        let view = calendar::get_calendar(tx, staff, filter).await?;
        let agendas = match query.get_view() {
            View::Day if settings.uses_appointments => appointments::list_agendas(tx, staff, day).await?.items,
            _ => Vec::new(),
        };
        let builder =
            GridBuilder { query, day, view: &view, agendas: &agendas, calendar: settings.calendar(), now: tx.now() };
        Ok(CalendarPage {
            query,
            view: query.get_view(),
            grouping: query.get_grouping(),
            day,
            week,
            navigation: query.build_navigation(day, &view.resources),
            grid: builder.build_grid(),
            selection,
            roster,
        })
    })
    .await
}
