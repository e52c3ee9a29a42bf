use binjari_domain::{
    booking::{timetable, timetable::MemberClass, waitlist},
    kernel::Calendar,
    passes::PassView,
};
use binjari_entity::{BookingStatus, Instant};

use crate::routes::{
    page_prelude::*,
    shared::week::{Week, parse_selected_day},
};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/", get(render_timetable))
}

#[derive(Serialize)]
struct TimetablePage<'a> {
    week: Week,
    days: [TimetableDay<'a>; 7],
    passes: Vec<PassView>,
    /// The path of the member's first open offer.
    offer_path: Option<&'a str>,
    notice: Option<&'a str>,
}

impl Template for TimetablePage<'_> {
    const PATH: &str = "pages/member/timetable.html";
}

#[derive(Serialize)]
struct TimetableDay<'a> {
    day: NaiveDate,
    classes: Vec<ClassRow<'a>>,
    is_booked_or_waitlisted: bool,
}

/// Only the fields that a row shows, because every template value is copied field by field.
#[derive(Serialize)]
struct ClassRow<'a> {
    path: String,
    starts_at: Instant,
    name: &'a str,
    category: Option<&'a str>,
    instructor: Option<&'a str>,
    has_substitute: bool,
    state: RowState,
}

#[derive(Serialize)]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
enum RowState {
    Cancelled,
    Booked(BookingStatus),
    Offered,
    /// The member's waitlist position.
    Waiting(i32),
    /// When booking opens.
    Opening(Instant),
    /// The number of free seats.
    Free(i32),
    /// The length of the waitlist.
    Full(i32),
    Closed,
}

impl<'a> From<&'a MemberClass> for ClassRow<'a> {
    fn from(MemberClass { facts, my_status, my_offer_path, .. }: &'a MemberClass) -> Self {
        let state = match (my_status, facts.my_position, facts.opens_at) {
            _ if facts.is_cancelled => RowState::Cancelled,
            (Some(status), ..) => RowState::Booked(*status),
            _ if my_offer_path.is_some() => RowState::Offered,
            (_, Some(position), _) => RowState::Waiting(position),
            (.., Some(opens_at)) => RowState::Opening(opens_at),
            _ if facts.can_be_booked() => RowState::Free(facts.free),
            _ if facts.free == 0 && facts.waitlist_open => RowState::Full(facts.waiting),
            _ => RowState::Closed,
        };
        let path = my_offer_path.clone().unwrap_or_else(|| format!("/classes/{}", facts.id));
        Self {
            path,
            starts_at: facts.starts_at,
            name: &facts.name,
            category: facts.category.as_deref(),
            instructor: facts.instructor.as_deref(),
            has_substitute: facts.regular_instructor.is_some(),
            state,
        }
    }
}

#[handler]
async fn render_timetable(page: Page<Caller>) -> Result<Response> {
    let Some(member) = page.principal.as_member() else { return Ok(Redirect::to("/owner").into_response()) };
    let week = Week::starting_on(parse_selected_day(&page)?);
    let loaded = page.context.read(async |tx| {
        let classes = timetable::list_member_classes(tx, member, week.range()).await?;
        Ok((classes, waitlist::load_offers_and_passes(tx, member).await?))
    });
    let (classes, (offers, passes)) = loaded.await?;

    let settings = &page.context.studio.settings;
    page.render(&TimetablePage {
        days: group_by_day(&classes, &week, settings.calendar()),
        week,
        passes,
        offer_path: offers.iter().find_map(|offer| offer.path.as_deref()),
        notice: settings.notice.as_deref(),
    })
}

/// Omits the classes that have started.
fn group_by_day<'a>(classes: &'a [MemberClass], week: &Week, calendar: Calendar) -> [TimetableDay<'a>; 7] {
    let mut days = week.days.map(|day| TimetableDay { day, classes: Vec::new(), is_booked_or_waitlisted: false });
    for class in classes.iter().filter(|class| !class.facts.has_started) {
        let class_day = calendar.to_local_date(class.facts.starts_at);
        if let Some(day) = days.iter_mut().find(|day| day.day == class_day) {
            day.classes.push(class.into());
            day.is_booked_or_waitlisted |= class.my_status.is_some() || class.facts.my_position.is_some();
        }
    }
    days
}
