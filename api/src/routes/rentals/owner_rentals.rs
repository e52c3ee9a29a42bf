//! The owner's list of rentals, and each step from confirmation to refund.

use binjari_domain::{
    kernel::{Cursor, List},
    rentals,
    rentals::{NewRental, RentalConfirmation, RentalFilter, RentalRefund, RentalTypeView, RentalView},
};
use binjari_entity::RentalId;

use super::flash::RentalFlash;
use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/rentals", get(render_rentals))
        .at("/owner/rentals/:id/confirmation", post(confirm_rental))
        .at("/owner/rentals/:id/check-in", post(check_in_rental))
        .at("/owner/rentals/:id/check-out", post(check_out_rental))
        .at("/owner/rentals/:id/check-out-reversal", post(undo_check_out))
        .at("/owner/rentals/:id/refund", post(record_refund))
        .at("/owner/members/:id/rentals", post(create_member_rental))
}

#[derive(Serialize)]
struct RentalsPage {
    open_rentals: List<RentalView>,
    refunds: Vec<RentalView>,
    returned: Vec<RentalView>,
    retired_types: Vec<RentalTypeView>,
    types: Vec<RentalTypeView>,
    /// The cursor of `open_rentals`, which a link that expands a group keeps.
    after: Option<Cursor>,
    expanded_group: Option<String>,
}

impl Template for RentalsPage {
    const PATH: &str = "pages/owner/rentals.html";
}

#[derive(Deserialize)]
struct RentalsQuery {
    /// The group that is shown without truncation.
    #[serde(rename = "whole")]
    expanded_group: Option<String>,
}

#[handler]
async fn render_rentals(page: Page<Staff>) -> Result<Response> {
    let caller: Caller = page.context.require_role()?;
    let PageRequest { after, .. } = page.query()?;
    let RentalsQuery { expanded_group } = page.query()?;
    let (staff, first_page) = (page.principal, PageRequest::MAX_SIZE);
    page.load_and_render(async |tx| {
        let current_page = PageRequest { after, ..first_page };
        Ok(RentalsPage {
            open_rentals: rentals::list_rentals(tx, staff.authorize()?, RentalFilter::Unended, current_page).await?,
            refunds: rentals::list_rentals(tx, staff.authorize()?, RentalFilter::RefundDue, first_page).await?.items,
            returned: rentals::list_rentals(tx, staff.authorize()?, RentalFilter::Returned, first_page).await?.items,
            retired_types: match staff.authorize() {
                Ok(staff) => rentals::list_retired_rental_types(tx, staff).await?.items,
                Err(_) => Vec::new(),
            },
            types: rentals::list_rental_types(tx, &caller).await?.items,
            after,
            expanded_group,
        })
    })
    .await
}

#[handler]
async fn confirm_rental(form: Form<Staff, NoFields>, Path(id): Path<RentalId>) -> Result<Response> {
    let (caller, staff) = (form.context.require_role::<Caller>()?, form.principal.authorize()?);
    form.run_confirmed(async |tx| {
        // The outcome is the request's own price. That of the confirmed rental may include the rental that it renews.
        let request = rentals::get_rental(tx, &caller, id).await?;
        let confirmation = RentalConfirmation { expected_price: Some(request.price) };
        rentals::confirm_rental(tx, staff, id, &confirmation).await?;
        Ok((request.price, form.redirect_back(RentalFlash::RentalConfirmed(request.into()))))
    })
    .await
}

#[handler]
async fn check_in_rental(form: Form<Staff, NoFields>, Path(id): Path<RentalId>) -> Result<Response> {
    form.run(async |tx| {
        let rental = rentals::check_in_rental(tx, form.principal.authorize()?, id).await?;
        Ok(form.redirect_back(RentalFlash::CheckedIn(rental.into())))
    })
    .await
}

#[handler]
async fn check_out_rental(form: Form<Staff, NoFields>, Path(id): Path<RentalId>) -> Result<Response> {
    form.run(async |tx| {
        let rental = rentals::check_out_rental(tx, form.principal.authorize()?, id).await?;
        let undo = format!("/owner/rentals/{id}/check-out-reversal");
        Ok(form.redirect_back(RentalFlash::CheckedOut { rental: rental.into(), undo }))
    })
    .await
}

#[handler]
async fn undo_check_out(form: Form<Staff, NoFields>, Path(id): Path<RentalId>) -> Result<Response> {
    form.run(async |tx| {
        let rental = rentals::undo_rental_check_out(tx, form.principal.authorize()?, id).await?;
        Ok(form.redirect_back(RentalFlash::CheckOutUndone(rental.into())))
    })
    .await
}

#[handler]
async fn record_refund(form: Form<Staff, RentalRefund>, Path(id): Path<RentalId>) -> Result<Response> {
    form.run(async |tx| {
        let rental = rentals::record_rental_refund(tx, form.principal.authorize()?, id, &form.input).await?;
        Ok(form.redirect_back(RentalFlash::RentalRefunded(rental.into())))
    })
    .await
}

#[handler]
async fn create_member_rental(form: Form<Staff, NewRental>, Path(id): Path<PersonId>) -> Result<Response> {
    form.run(async |tx| {
        let rental = rentals::rent_to_member(tx, form.principal.authorize()?, id, &form.input).await?;
        Ok(Redirect::to("/owner/rentals").with_flash(RentalFlash::RentalConfirmed(rental.into())))
    })
    .await
}
