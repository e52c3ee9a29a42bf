//! The form on which staff book an appointment, once or weekly.

use binjari_domain as domain;
use binjari_domain::{
    appointments::{
        self, DeskSlotQuery, MAX_WEEK_COUNT, ResourceChoices, ServiceView, ServiceWithoutSlots, Slot, SlotQuery,
    },
    kernel::StudioTx,
};
use binjari_entity::{ResourceId, ServiceId};

use super::{
    appointment_form::{AppointmentForm, RoomChoice, TimeChoices, build_day_url},
    seat_search::SeatSearch,
};
use crate::routes::page_prelude::*;

#[derive(Serialize)]
struct NewAppointmentPage {
    #[serde(flatten)]
    times: TimeChoices,
    #[serde(flatten)]
    resources: ResourceChoices,
    seat_searches: [SeatSearch; 3],
    services_without_slots: Vec<ServiceWithoutSlots>,
    services: Vec<ServiceView>,
    /// With the default service and resource filled in.
    inputs: AppointmentForm,
    max_week_count: i32,
    day_url: String,
}

impl Template for NewAppointmentPage {
    const PATH: &str = "pages/owner/new_lesson.html";
}

#[handler]
pub(super) async fn render_booking_form(page: Page<Staff>) -> Result<Response> {
    let caller: Caller = page.context.require_role()?;
    let (staff, requested) = (page.principal, AppointmentForm::from_page(&page)?);
    let day = requested.day.unwrap_or(page.context.today());
    page.load_and_render(async |tx| {
        let resources = appointments::list_resource_choices(tx, staff.authorize_scoped()?).await?;
        let services = appointments::list_services(tx, &caller).await?.items;
        let seat_searches = SeatSearch::load_all(tx, staff, &requested).await?;
        let selected_service = services.iter().find(|service| Some(service.id) == requested.service_id);
        let mut inputs = requested.clone();
        inputs.service_id = selected_service.or(services.first()).map(|service| service.id);

        let mut slots = Ok(Vec::new());
        if let Some(service_id) = inputs.service_id {
            let query = SlotQuery { service_id, resource_id: None, from: day, to: day };
            let offered_slots = appointments::list_free_slots(tx, &caller, query).await?.items;
            fill_resource(&mut inputs, &resources, &offered_slots, requested.service_id.is_none());
            slots = list_slots(tx, staff, (service_id, day), &inputs, &seat_searches).await;
        }
        let services_without_slots = match staff.authorize() {
            Ok(staff) => appointments::list_services_without_slots(tx, staff).await?.items,
            Err(_) => Vec::new(),
        };
        Ok(NewAppointmentPage {
            times: TimeChoices::load(tx, &page, day, slots, &inputs).await?,
            resources,
            seat_searches,
            services_without_slots,
            services,
            inputs,
            max_week_count: MAX_WEEK_COUNT,
            day_url: build_day_url(staff, day),
        })
    })
    .await
}

/// Defaults the resource to the one with the earliest of `offered_slots`. `is_link` is true for a link from the
/// calendar, whose resource becomes the lesson's room if it is a room without slots of its own.
fn fill_resource(inputs: &mut AppointmentForm, choices: &ResourceChoices, offered_slots: &[Slot], is_link: bool) {
    let is_additional_room = |id: &mut ResourceId| {
        is_link
            && choices.rooms.iter().any(|room| room.id == *id)
            && offered_slots.iter().all(|slot| slot.resource_id != *id)
    };
    if let Some(id) = inputs.resource_id.take_if(is_additional_room) {
        inputs.room_id = Some(RoomChoice::Room(id));
    }
    let is_room = |id: &ResourceId| choices.rooms.iter().any(|room| room.id == *id);
    let has_room = matches!(inputs.room_id, Some(RoomChoice::Room(_)));
    let offering_id = offered_slots.iter().map(|slot| slot.resource_id).find(|id| !(has_room && is_room(id)));
    let first_id = choices.resources.iter().map(|resource| resource.id).find(|id| !is_room(id));
    inputs.resource_id = inputs.resource_id.or(offering_id).or(first_id);
}

async fn list_slots(
    tx: &mut StudioTx,
    staff: Staff,
    (service_id, day): (ServiceId, NaiveDate),
    inputs: &AppointmentForm,
    seat_searches: &[SeatSearch],
) -> domain::Result<Vec<Slot>> {
    let Some(resource_id) = inputs.resource_id else { return Ok(Vec::new()) };
    let members = seat_searches.iter().filter_map(|search| search.resolve_member().ok().flatten());
    let member_ids = members.map(|member| member.id).collect();
    let query = DeskSlotQuery { service_id, resource_id, room_id: inputs.get_requested_room(), member_ids, day };
    Ok(appointments::list_desk_slots(tx, staff.authorize_scoped()?, &query).await?.items)
}
