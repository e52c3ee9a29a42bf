//! A member's search for a free slot, and its booking.

use binjari_domain::{
    appointments,
    appointments::{BookingWindow, NewAppointment, ServiceView, Slot, SlotQuery, SlotTerms},
    kernel::{Calendar, permission::ViewSchedule},
    schedule::ResourceView,
};
use binjari_entity::{Instant, ResourceId, ServiceId};

use crate::routes::{
    page_prelude::*,
    shared::week::{Week, parse_selected_day},
};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/lessons", get(render_slots).post(book_appointment)).at("/lessons/new", get(render_slot_terms))
}

#[derive(Serialize)]
struct SlotsPage {
    services: Vec<ServiceView>,
    /// `None` if `services` is empty.
    #[serde(flatten)]
    slots: Option<ServiceSlots>,
}

impl Template for SlotsPage {
    const PATH: &str = "pages/member/lessons.html";
}

/// One week of free slots for the selected service.
#[derive(Serialize)]
struct ServiceSlots {
    service: ServiceView,
    resources: Vec<ResourceView>,
    /// `None` selects all of `resources`.
    resource_id: Option<ResourceId>,
    week: Week,
    days: [SlotDay; 7],
    notice_minutes: Option<i32>,
    /// The last day of the booking window, if it is limited.
    last_day: Option<NaiveDate>,
}

#[derive(Serialize)]
struct SlotDay {
    day: NaiveDate,
    times: Vec<Instant>,
}

#[derive(Serialize)]
struct SlotTermsPage {
    terms: SlotTerms,
    service_id: ServiceId,
    /// `None` if the member accepts any free instructor or room.
    resource: Option<ResourceView>,
}

impl Template for SlotTermsPage {
    const PATH: &str = "pages/member/lesson.html";
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum AppointmentFlash {
    LessonBooked { name: String },
}

impl FlashMessage for AppointmentFlash {}

#[derive(Deserialize)]
struct SlotFilter {
    service_id: Option<ServiceId>,
    resource_id: Option<ResourceId>,
}

#[handler]
async fn render_slots(page: Page<Caller>) -> Result<Response> {
    if !page.principal.is_member {
        page.principal.authorize::<ViewSchedule>()?;
    }
    let SlotFilter { service_id, resource_id } = page.query()?;
    let week = Week::starting_on(parse_selected_day(&page)?);
    let (caller, settings) = (&page.principal, &page.context.studio.settings);
    let slots_page = page.context.read(async |tx| {
        let services = appointments::list_services(tx, caller).await?.items;
        let Some(service) = services.iter().find(|service| Some(service.id) == service_id).or(services.first()) else {
            return Ok(SlotsPage { services, slots: None });
        };
        let [from, .., to] = week.days;
        let resources = appointments::list_service_resources(tx, caller, service.id, from).await?.items;
        let resource_id = resource_id.filter(|id| resources.iter().any(|resource| resource.id == *id));
        let query = SlotQuery { service_id: service.id, resource_id, from, to };
        let free_slots = appointments::list_free_slots(tx, caller, query).await?.items;
        let slots = ServiceSlots {
            service: service.clone(),
            resources,
            resource_id,
            days: group_by_day(&free_slots, &week, settings.calendar()),
            week,
            notice_minutes: settings.lesson_notice_minutes,
            last_day: BookingWindow::new(settings, tx.now()).last_day,
        };
        Ok(SlotsPage { services, slots: Some(slots) })
    });
    page.render(&slots_page.await?)
}

/// Lists each start time once, however many resources are free at it. `slots` must be sorted by start time.
fn group_by_day(slots: &[Slot], week: &Week, calendar: Calendar) -> [SlotDay; 7] {
    week.days.map(|day| {
        let mut times: Vec<_> =
            slots.iter().map(|slot| slot.starts_at).filter(|time| calendar.to_local_date(*time) == day).collect();
        times.dedup();
        SlotDay { day, times }
    })
}

#[handler]
async fn render_slot_terms(page: Page<Member>) -> Result<Response> {
    let caller: Caller = page.context.require_role()?;
    let requested_slot: NewAppointment = page.query()?;
    let service_id = requested_slot.service_id;
    let terms_page = page.context.read(async |tx| {
        let terms = appointments::get_slot_terms(tx, page.principal, &requested_slot).await?;
        let day = tx.studio().settings.calendar().to_local_date(requested_slot.starts_at);
        let resources = appointments::list_service_resources(tx, &caller, service_id, day).await?.items;
        let resource = resources.into_iter().find(|resource| Some(resource.id) == requested_slot.resource_id);
        Ok(SlotTermsPage { terms, service_id, resource })
    });
    page.render(&terms_page.await?)
}

#[handler]
async fn book_appointment(form: Form<Member, NewAppointment>) -> Result<Response> {
    form.run_confirmed(async |tx| {
        let booked = appointments::book_appointment(tx, form.principal, &form.input).await?;
        let name = booked.booking.resource.map(|resource| resource.name).unwrap_or_default();
        Ok((booked.outcome, Redirect::to("/me").with_flash(AppointmentFlash::LessonBooked { name })))
    })
    .await
}
