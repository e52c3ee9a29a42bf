//! A rental type's terms, and its stock and price by date.

use binjari_domain::{
    identity::members::MemberView,
    kernel::permission::ManageRentals,
    rentals,
    rentals::{DatesChange, NewRentalType, RentalTypeChanges},
};
use binjari_entity::RentalTypeId;

use super::calendar::{CalendarSelection, RentalCalendar};
use crate::routes::{page_prelude::*, shared::member_search::SearchQuery};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/rentals/types", post(add_rental_type))
        .at("/owner/rentals/types/:id", get(render_rental_type).post(update_rental_type))
        .at("/owner/rentals/types/:id/dates", post(update_rental_dates))
}

#[derive(Serialize)]
struct RentalTypePage {
    #[serde(flatten)]
    calendar: RentalCalendar,
    /// The search for a member to rent the selected dates to.
    q: Option<String>,
    matching_members: Vec<MemberView>,
}

impl Template for RentalTypePage {
    const PATH: &str = "pages/owner/rental_type.html";
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum RentalTypeFlash {
    RentalTypeAdded { item: String },
    RentalTypeChanged { item: String },
    RentalDatesChanged { item: String },
}

impl FlashMessage for RentalTypeFlash {}

#[handler]
async fn add_rental_type(form: Form<Staff, NewRentalType>) -> Result<Response> {
    form.run(async |tx| {
        let item = rentals::create_rental_type(tx, form.principal.authorize()?, &form.input).await?.name;
        Ok(form.redirect_back(RentalTypeFlash::RentalTypeAdded { item }))
    })
    .await
}

#[handler]
async fn render_rental_type(page: Page<Staff>, Path(id): Path<RentalTypeId>) -> Result<Response> {
    page.principal.authorize::<ManageRentals>()?;
    let caller: Caller = page.context.require_role()?;
    let selection: CalendarSelection = page.query()?;
    let SearchQuery { q } = page.query()?;
    page.load_and_render(async |tx| {
        let calendar = selection.load_calendar(tx, &caller, id, page.context.today()).await?;
        let matching_members = page.search_members(tx, q.as_deref()).await?.items;
        Ok(RentalTypePage { calendar, q, matching_members })
    })
    .await
}

#[handler]
async fn update_rental_type(form: Form<Staff, RentalTypeChanges>, Path(id): Path<RentalTypeId>) -> Result<Response> {
    form.run(async |tx| {
        let item = rentals::update_rental_type(tx, form.principal.authorize()?, id, &form.input).await?.name;
        Ok(form.redirect_back(RentalTypeFlash::RentalTypeChanged { item }))
    })
    .await
}

#[handler]
async fn update_rental_dates(form: Form<Staff, DatesChange>, Path(id): Path<RentalTypeId>) -> Result<Response> {
    form.run(async |tx| {
        let availability = rentals::update_rental_days(tx, form.principal.authorize()?, id, &form.input).await?;
        let flash = RentalTypeFlash::RentalDatesChanged { item: availability.rental_type.name };
        Ok(Redirect::to(format!("/owner/rentals/types/{id}?month={}", form.input.from)).with_flash(flash))
    })
    .await
}
