use binjari_domain::{
    appointments::{self, AppointmentSummary, Move, MoveSlotQuery, ResourceChoices},
    queries::roster::{self, Roster},
};

use super::appointment_form::{
    AppointmentForm, RoomChoice, TimeChoices, build_day_url, build_lesson_url, redirect_with_inputs,
};
use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/owner/lessons/:id/move", get(render_move_form).post(move_appointment))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum MoveFlash {
    LessonMoved { name: String },
}

impl FlashMessage for MoveFlash {}

#[derive(Serialize)]
struct MoveAppointmentPage {
    #[serde(flatten)]
    times: TimeChoices,
    #[serde(flatten)]
    resources: ResourceChoices,
    roster: Roster,
    /// With the appointment's resources filled in.
    inputs: AppointmentForm,
    lesson_url: String,
    is_live: bool,
}

impl Template for MoveAppointmentPage {
    const PATH: &str = "pages/owner/move_lesson.html";
}

#[handler]
async fn render_move_form(page: Page<Staff>, Path(id): Path<ClassId>) -> Result<Response> {
    let (staff, inputs) = (page.principal, AppointmentForm::from_page(&page)?);
    let calendar = page.context.studio.settings.calendar();
    page.load_and_render(async |tx| {
        let roster = roster::get_roster(tx, staff.authorize_scoped()?, id).await?;
        let class = &roster.class;
        let day = inputs.day.unwrap_or(calendar.to_local_date(class.facts.starts_at));
        let query = MoveSlotQuery { resource_id: inputs.resource_id, room_id: inputs.get_requested_room(), day };
        let slots =
            appointments::list_move_slots(tx, staff.authorize_scoped()?, id, query).await.map(|slots| slots.items);
        let mut inputs = inputs.clone();
        inputs.resource_id = inputs.resource_id.or(class.instructor_id).or(class.room_id);
        inputs.room_id = inputs.room_id.or(class.instructor_id.and(class.room_id).map(RoomChoice::Room));
        Ok(MoveAppointmentPage {
            times: TimeChoices::load(tx, &page, day, slots, &inputs).await?,
            resources: appointments::list_resource_choices(tx, staff.authorize_scoped()?).await?,
            roster,
            inputs,
            lesson_url: build_lesson_url(staff, id),
            is_live: tx.studio().settings.is_live,
        })
    })
    .await
}

/// What the preview shows.
#[derive(Serialize)]
struct MoveOutcome {
    before: AppointmentSummary,
    after: AppointmentSummary,
}

#[handler]
async fn move_appointment(form: Form<Staff, AppointmentForm>, Path(id): Path<ClassId>) -> Result<Response> {
    let (staff, inputs) = (form.principal, &form.input);
    if inputs.find {
        return Ok(redirect_with_inputs(&format!("/owner/lessons/{id}/move"), &form));
    }
    let calendar = form.context.studio.settings.calendar();
    form.run_confirmed(async |tx| {
        let before = appointments::summarize_appointment(tx, staff.authorize_scoped()?, id).await?;
        let (day, starts_at) = inputs.parse_start(calendar, Some(calendar.to_local(before.starts_at).time()))?;
        let request = Move {
            resource_id: inputs.resource_id,
            room_id: inputs.get_requested_room(),
            starts_at,
            accept_conflicts: inputs.accept_conflicts,
            // The preview warns of a closed date.
            accept_closed: true,
        };
        appointments::move_appointment(tx, staff.authorize_scoped()?, id, &request).await?;
        let after = appointments::summarize_appointment(tx, staff.authorize_scoped()?, id).await?;
        let flash = MoveFlash::LessonMoved { name: after.join_member_names() };
        Ok((MoveOutcome { before, after }, Redirect::to(build_day_url(staff, day)).with_flash(flash)))
    })
    .await
}
