use binjari_domain::{
    kernel::{List, permission::ManageRentals},
    rentals,
    rentals::{NewRental, RentalTypeView, RentalView},
};
use binjari_entity::RentalTypeId;

use super::{
    calendar::{CalendarSelection, RentalCalendar},
    flash::RentalFlash,
};
use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/rentals", get(render_rentals).post(request_rental))
        .at("/rentals/types/:id", get(render_rental_calendar))
}

#[derive(Serialize)]
struct RentalsPage {
    rentals: List<RentalView>,
    types: Vec<RentalTypeView>,
}

impl Template for RentalsPage {
    const PATH: &str = "pages/member/rentals.html";
}

#[derive(Serialize)]
struct RentalCalendarPage {
    #[serde(flatten)]
    calendar: RentalCalendar,
}

impl Template for RentalCalendarPage {
    const PATH: &str = "pages/member/rental_calendar.html";
}

#[handler]
async fn render_rentals(page: Page<Caller>) -> Result<Response> {
    let Some(member) = page.principal.as_member() else {
        page.principal.authorize::<ManageRentals>()?;
        return Ok(Redirect::to("/owner/rentals").into_response());
    };
    let paging = page.paging()?;
    let rentals_page = page.context.read(async |tx| {
        Ok(RentalsPage {
            rentals: rentals::list_member_rentals(tx, member.as_self(), paging).await?,
            types: rentals::list_rental_types(tx, &page.principal).await?.items,
        })
    });
    page.render(&rentals_page.await?)
}

#[handler]
async fn render_rental_calendar(page: Page<Caller>, Path(id): Path<RentalTypeId>) -> Result<Response> {
    let selection: CalendarSelection = page.query()?;
    let today = page.context.today();
    let calendar = page.context.read(async |tx| selection.load_calendar(tx, &page.principal, id, today).await).await?;
    page.render(&RentalCalendarPage { calendar })
}

#[handler]
async fn request_rental(form: Form<Member, NewRental>) -> Result<Response> {
    form.run(async |tx| {
        let rental = rentals::request_rental(tx, form.principal.as_self(), &form.input).await?;
        Ok(Redirect::to("/rentals").with_flash(RentalFlash::RentalRequested(rental.into())))
    })
    .await
}
