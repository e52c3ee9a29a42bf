//! Extending and cancelling, which both the member's and the owner's rental pages offer.

use binjari_domain::{
    rentals,
    rentals::{ExtendedRental, Extension},
};
use binjari_entity::RentalId;

use super::flash::RentalFlash;
use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/rentals/:id/extension", post(extend_rental)).at("/rentals/:id/cancellation", post(cancel_rental))
}

/// The dates and prices that the caller confirms.
#[derive(Serialize)]
struct ExtensionOutcome {
    from: NaiveDate,
    to: NaiveDate,
    price: i64,
    added_price: i64,
}

#[handler]
async fn extend_rental(form: Form<Caller, Extension>, Path(id): Path<RentalId>) -> Result<Response> {
    form.run_confirmed(async |tx| {
        let ExtendedRental { rental, added_price } =
            rentals::extend_rental(tx, &form.principal, id, &form.input).await?;
        let outcome = ExtensionOutcome { from: rental.from, to: rental.to, price: rental.price, added_price };
        Ok((outcome, form.redirect_back(RentalFlash::RentalExtended(rental.into()))))
    })
    .await
}

#[handler]
async fn cancel_rental(form: Form<Caller, NoFields>, Path(id): Path<RentalId>) -> Result<Response> {
    form.run(async |tx| {
        let rental = rentals::cancel_rental(tx, &form.principal, id).await?;
        Ok(form.redirect_back(RentalFlash::RentalCancelled(rental.into())))
    })
    .await
}
