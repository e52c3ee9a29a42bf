//! The editor of a resource's hours: its weekly template, or one week.

use binjari_domain::{
    appointments::{self, Appointment, Band, BandDay, HoursView, ServiceView, violations::STALE_VERSION},
    kernel::permission::ManageSchedule,
};
use binjari_entity::ResourceId;

use super::hours_edit::EditForm;
use crate::{
    routes::{page_prelude::*, shared::week::Week},
    web::parse_fields,
};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/owner/lessons/hours/:id", get(render_hours).post(save_hours))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum HoursFlash {
    HoursSaved { name: String },
}

impl FlashMessage for HoursFlash {}

#[derive(Serialize)]
struct HoursPage {
    /// Each form posts these, so that a version conflict can show its bands beside the newer ones.
    bands_json: String,
    conflict: Option<VersionConflict>,
    days: &'static [BandDay],
    /// `None` for the template.
    week: Option<Week>,
    /// The index in `hours.bands` of the band that is being edited.
    band_index: Option<usize>,
    selected_day: Option<BandDay>,
    hours: HoursView,
    services: Vec<ServiceView>,
    retired_services: Vec<ServiceView>,
    conflicting_appointments: Vec<Appointment>,
}

impl Template for HoursPage {
    const PATH: &str = "pages/owner/hours.html";
}

/// The hours that a form tried to save over a newer version.
#[derive(Serialize)]
struct VersionConflict {
    /// `None` if the week was to follow the template.
    bands: Option<Vec<Band>>,
    bands_json: String,
}

impl VersionConflict {
    fn from_page(page: &Page<Staff>) -> Result<Option<Self>> {
        let Some(form) = page.rejected_form.as_ref().filter(|form| form.code == STALE_VERSION.code()) else {
            return Ok(None);
        };
        let bands = parse_fields::<EditForm>(&form.body)?.build_change(&form.body)?.bands;
        let bands_json = serde_json::to_string(&bands).map_err(binjari_domain::Error::from)?;
        Ok(Some(Self { bands, bands_json }))
    }
}

/// The week that is shown, and the band or day that is being edited.
#[derive(Deserialize)]
struct EditorQuery {
    week: Option<NaiveDate>,
    band: Option<usize>,
    on: Option<BandDay>,
}

#[handler]
async fn render_hours(page: Page<Staff>, Path(id): Path<ResourceId>) -> Result<Response> {
    page.principal.authorize::<ManageSchedule>()?;
    let caller: Caller = page.context.require_role()?;
    let EditorQuery { week, band, on } = page.query()?;
    let (staff, conflict) = (page.principal, VersionConflict::from_page(&page)?);
    page.load_and_render(async |tx| {
        let hours = appointments::get_hours(tx, staff.authorize()?, id, week).await?;
        Ok(HoursPage {
            bands_json: serde_json::to_string(&hours.bands)?,
            conflict,
            // Only the template has a row for holidays, which is the last.
            days: if week.is_some() { &BandDay::ALL[..7] } else { &BandDay::ALL },
            week: hours.week_of.map(Week::starting_on),
            band_index: band.filter(|index| *index < hours.bands.len()),
            selected_day: on,
            hours,
            services: appointments::list_services(tx, &caller).await?.items,
            retired_services: appointments::list_retired_services(tx, staff.authorize()?).await?.items,
            conflicting_appointments: appointments::list_conflicting_appointments(tx, staff.authorize()?, Some(id))
                .await?
                .items,
        })
    })
    .await
}

#[handler]
async fn save_hours(form: Form<Staff, EditForm>, Path(id): Path<ResourceId>) -> Result<Response> {
    let (change, week) = (form.input.build_change(form.body())?, form.input.week);
    form.run(async |tx| {
        let saved = appointments::save_hours(tx, form.principal.authorize()?, (id, week), &change).await?;
        let query = week.map(|week| format!("?week={week}")).unwrap_or_default();
        let flash = HoursFlash::HoursSaved { name: saved.hours.resource.name };
        Ok(Redirect::to(format!("/owner/lessons/hours/{id}{query}")).with_flash(flash))
    })
    .await
}
