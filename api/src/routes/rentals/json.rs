use binjari_domain::{
    rentals,
    rentals::{
        Availability, DatesChange, ExtendedRental, Extension, NewRental, NewRentalType, RentalConfirmation,
        RentalFilter, RentalRefund, RentalTypeChanges, RentalTypeView, RentalView,
    },
};
use binjari_entity::{RentalId, RentalTypeId};
use chrono::NaiveDate;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Rentals")]
impl Api {
    /// The rental types
    #[oai(path = "/rental-types", method = "get")]
    async fn list_rental_types(&self, auth: Bearer<Caller>) -> Reply<List<RentalTypeView>> {
        auth.read(async |tx| rentals::list_rental_types(tx, &auth.principal).await).await
    }

    /// Add a rental type (owner)
    #[oai(path = "/rental-types", method = "post")]
    async fn add_rental_type(
        &self,
        auth: Bearer<Staff>,
        write: WriteRequest<NewRentalType>,
    ) -> Created<RentalTypeView> {
        write.run(async |tx| rentals::create_rental_type(tx, auth.principal.authorize()?, &write.input).await).await
    }

    /// Change a type's name or its default stock and price, or retire it (owner)
    #[oai(path = "/rental-types/:id", method = "patch")]
    async fn update_rental_type(
        &self,
        auth: Bearer<Staff>,
        id: Path<RentalTypeId>,
        write: WriteRequest<RentalTypeChanges>,
    ) -> Reply<RentalTypeView> {
        write
            .run(async |tx| rentals::update_rental_type(tx, auth.principal.authorize()?, *id, &write.input).await)
            .await
    }

    /// The remaining stock on each day up to a return day, and the total price
    #[oai(path = "/rental-types/:id/availability", method = "get")]
    async fn get_availability(
        &self,
        auth: Bearer<Caller>,
        id: Path<RentalTypeId>,
        from: Query<NaiveDate>,
        to: Query<NaiveDate>,
    ) -> Reply<Availability> {
        auth.read(async |tx| rentals::get_rental_availability(tx, &auth.principal, *id, (*from, *to)).await).await
    }

    /// Set or reset the stock or the price of a range of dates (owner)
    #[oai(path = "/rental-types/:id/dates", method = "patch")]
    async fn update_rental_dates(
        &self,
        auth: Bearer<Staff>,
        id: Path<RentalTypeId>,
        write: WriteRequest<DatesChange>,
    ) -> Reply<Availability> {
        write
            .run(async |tx| rentals::update_rental_days(tx, auth.principal.authorize()?, *id, &write.input).await)
            .await
    }

    /// Request a rental (member)
    ///
    /// The request reserves its days immediately, and expires unless the owner confirms it in time.
    #[oai(path = "/rentals", method = "post")]
    async fn request_rental(&self, auth: Bearer<Member>, write: WriteRequest<NewRental>) -> Created<RentalView> {
        write.run(async |tx| rentals::request_rental(tx, auth.principal.as_self(), &write.input).await).await
    }

    /// Rent to a member, confirmed immediately (owner)
    #[oai(path = "/members/:id/rentals", method = "post")]
    async fn create_member_rental(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        write: WriteRequest<NewRental>,
    ) -> Created<RentalView> {
        write.run(async |tx| rentals::rent_to_member(tx, auth.principal.authorize()?, *id, &write.input).await).await
    }

    /// The rentals that have not ended, that have a refund due, or that were just returned (owner)
    #[oai(path = "/rentals", method = "get")]
    async fn list_rentals(
        &self,
        auth: Bearer<Staff>,
        filter: Query<Option<RentalFilter>>,
        Pagination(paging): Pagination,
    ) -> Reply<List<RentalView>> {
        auth.read(async |tx| {
            rentals::list_rentals(tx, auth.principal.authorize()?, filter.unwrap_or_default(), paging).await
        })
        .await
    }

    /// My rentals (member)
    #[oai(path = "/me/rentals", method = "get")]
    async fn list_member_rentals(
        &self,
        auth: Bearer<Member>,
        Pagination(paging): Pagination,
    ) -> Reply<List<RentalView>> {
        auth.read(async |tx| rentals::list_member_rentals(tx, auth.principal.as_self(), paging).await).await
    }

    /// One rental
    #[oai(path = "/rentals/:id", method = "get")]
    async fn get_rental(&self, auth: Bearer<Caller>, id: Path<RentalId>) -> Reply<RentalView> {
        auth.read(async |tx| rentals::get_rental(tx, &auth.principal, *id).await).await
    }

    /// Confirm a request (owner)
    ///
    /// A renewal is merged into the rental that it continues, which is returned.
    #[oai(path = "/rentals/:id/confirmation", method = "post")]
    async fn confirm_rental(
        &self,
        auth: Bearer<Staff>,
        id: Path<RentalId>,
        write: WriteRequest<RentalConfirmation>,
    ) -> Reply<RentalView> {
        write.run(async |tx| rentals::confirm_rental(tx, auth.principal.authorize()?, *id, &write.input).await).await
    }

    /// Check a rental in, on one of its days (owner)
    #[oai(path = "/rentals/:id/check-in", method = "post")]
    async fn check_in_rental(
        &self,
        auth: Bearer<Staff>,
        id: Path<RentalId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<RentalView> {
        write.run(async |tx| rentals::check_in_rental(tx, auth.principal.authorize()?, *id).await).await
    }

    /// Check a rental out, which releases its remaining days (owner)
    #[oai(path = "/rentals/:id/check-out", method = "post")]
    async fn check_out_rental(
        &self,
        auth: Bearer<Staff>,
        id: Path<RentalId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<RentalView> {
        write.run(async |tx| rentals::check_out_rental(tx, auth.principal.authorize()?, *id).await).await
    }

    /// Undo a check-out of the last 7 days (owner)
    #[oai(path = "/rentals/:id/check-out-reversal", method = "post")]
    async fn undo_check_out(
        &self,
        auth: Bearer<Staff>,
        id: Path<RentalId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<RentalView> {
        write.run(async |tx| rentals::undo_rental_check_out(tx, auth.principal.authorize()?, *id).await).await
    }

    /// Record the refund of a cancelled rental (owner)
    #[oai(path = "/rentals/:id/refund", method = "post")]
    async fn record_refund(
        &self,
        auth: Bearer<Staff>,
        id: Path<RentalId>,
        write: WriteRequest<RentalRefund>,
    ) -> Reply<RentalView> {
        write
            .run(async |tx| rentals::record_rental_refund(tx, auth.principal.authorize()?, *id, &write.input).await)
            .await
    }

    /// Move the return day later
    ///
    /// A member can extend a pending rental. The owner can extend a rental until it ends.
    #[oai(path = "/rentals/:id/extension", method = "post")]
    async fn extend_rental(
        &self,
        auth: Bearer<Caller>,
        id: Path<RentalId>,
        write: WriteRequest<Extension>,
    ) -> Reply<ExtendedRental> {
        write.run(async |tx| rentals::extend_rental(tx, &auth.principal, *id, &write.input).await).await
    }

    /// Cancel a rental that is not yet checked in
    #[oai(path = "/rentals/:id/cancellation", method = "post")]
    async fn cancel_rental(
        &self,
        auth: Bearer<Caller>,
        id: Path<RentalId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<RentalView> {
        write.run(async |tx| rentals::cancel_rental(tx, &auth.principal, *id).await).await
    }
}
