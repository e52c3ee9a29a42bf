//! The lessons that the viewer teaches: a day, a week, and one lesson.

use std::collections::HashMap;

use binjari_domain::{
    booking::{self, CancellationOutcome, timetable::DateFilter},
    kernel::permission::{ManageBookings, MarkAttendance, WriteLessonNotes},
    queries::roster::{self, Roster},
    teaching::{self, TeachingFeed},
};
use binjari_entity::{BookingStatus, Instant};

use crate::routes::{
    page_prelude::*,
    shared::week::{Week, parse_selected_day},
};

/// How long a lesson stays open on the day page after its end, for writing its notes.
const NOTE_WINDOW: TimeDelta = TimeDelta::minutes(30);

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/teaching", get(render_day))
        .at("/owner/teaching/week", get(render_week))
        .at("/owner/teaching/lessons/:id", get(render_lesson))
}

#[derive(Serialize)]
struct TeachingDayPage {
    day: NaiveDate,
    tomorrow: Option<NaiveDate>,
    week: Week,
    lessons: Vec<DayLesson>,
}

impl Template for TeachingDayPage {
    const PATH: &str = "pages/teaching/day.html";
}

#[derive(Serialize)]
struct DayLesson {
    roster: Roster,
    is_collapsed: bool,
}

#[handler]
async fn render_day(page: Page<Staff>) -> Result<Response> {
    let (staff, day) = (page.principal, parse_selected_day(&page)?);
    page.load_and_render(async |tx| {
        let days = DateFilter { from: Some(day), to: Some(day) };
        let rosters =
            teaching::list_own_rosters(tx, staff.authorize_scoped()?, days, PageRequest::MAX_SIZE).await?.items;
        let collapsible_count =
            if day == page.context.today() { count_finished_lessons(&rosters, tx.now()) } else { 0 };
        let build_lesson = |(index, roster): (usize, Roster)| DayLesson {
            is_collapsed: index < collapsible_count && roster.unmarked == 0,
            roster,
        };
        Ok(TeachingDayPage {
            day,
            tomorrow: day.succ_opt(),
            week: Week::containing(day),
            lessons: rosters.into_iter().enumerate().map(build_lesson).collect(),
        })
    })
    .await
}

/// Counts the leading lessons that are over: a later one has started, or `NOTE_WINDOW` has passed since their end.
fn count_finished_lessons(rosters: &[Roster], now: Instant) -> usize {
    let started = &rosters[..rosters.partition_point(|roster| roster.class.facts.starts_at <= now)];
    let is_last_open = started.last().is_some_and(|last| now < last.class.facts.ends_at + NOTE_WINDOW);
    started.len() - usize::from(is_last_open)
}

#[derive(Serialize)]
struct TeachingWeekPage {
    week: Week,
    columns: [DayColumn; 7],
    feed: TeachingFeed,
}

impl Template for TeachingWeekPage {
    const PATH: &str = "pages/teaching/week.html";
}

#[derive(Serialize)]
struct DayColumn {
    day: NaiveDate,
    rosters: Vec<Roster>,
}

#[handler]
async fn render_week(page: Page<Staff>) -> Result<Response> {
    let (staff, week) = (page.principal.authorize_scoped()?, Week::containing(parse_selected_day(&page)?));
    let calendar = page.context.studio.settings.calendar();
    page.load_and_render(async |tx| {
        let mut rosters = teaching::list_own_rosters(tx, staff, week.range(), PageRequest::MAX_SIZE).await?.items;
        let columns = week.days.map(|day| DayColumn {
            day,
            rosters: rosters
                .extract_if(.., |roster| calendar.to_local_date(roster.class.facts.starts_at) == day)
                .collect(),
        });
        Ok(TeachingWeekPage { week, columns, feed: teaching::get_teaching_feed(tx, staff).await? })
    })
    .await
}

#[derive(Serialize)]
struct TeachingLessonPage {
    roster: Roster,
    /// What cancelling each booking now would do. Empty unless the viewer may change this private lesson.
    cancellations: HashMap<BookingId, CancellationOutcome>,
    /// Either can be false for another instructor's lesson, which a grant can make visible.
    can_write_notes: bool,
    can_mark_attendance: bool,
}

impl Template for TeachingLessonPage {
    const PATH: &str = "pages/teaching/lesson.html";
}

#[handler]
async fn render_lesson(page: Page<Staff>, Path(id): Path<ClassId>) -> Result<Response> {
    let staff = page.principal;
    page.load_and_render(async |tx| {
        let roster = roster::get_roster(tx, staff.authorize_scoped()?, id).await?;
        let (class, mut cancellations) = (&roster.class, HashMap::new());
        if class.service_id.is_some()
            && !class.facts.has_started
            && staff.can_for::<ManageBookings>(class.instructor_id)
        {
            for row in roster.bookings.iter().filter(|row| row.status == BookingStatus::Confirmed) {
                let ids = (row.member_id, row.id);
                let terms = booking::get_cancellation_terms_for_member(tx, staff.authorize_scoped()?, ids).await?;
                cancellations.insert(row.id, terms.outcome);
            }
        }
        Ok(TeachingLessonPage {
            cancellations,
            can_write_notes: staff.can_for::<WriteLessonNotes>(class.instructor_id),
            can_mark_attendance: staff.can_for::<MarkAttendance>(class.instructor_id),
            roster,
        })
    })
    .await
}
