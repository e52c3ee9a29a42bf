use binjari_domain::{
    booking,
    booking::{
        BookingView, Cancellation, CancellationTerms, Exception, waitlist,
        waitlist::{Acceptance, OfferView, WaitlistPosition},
    },
};

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::OnBehalf")]
impl Api {
    /// The member's bookings of classes that have not started
    #[oai(path = "/members/:id/bookings", method = "get")]
    async fn list_upcoming_bookings(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        Pagination(paging): Pagination,
    ) -> Reply<List<BookingView>> {
        auth.read(async |tx| booking::list_upcoming_bookings(tx, auth.principal.on_behalf_of(*id)?, paging).await).await
    }

    /// Book a seat for the member
    ///
    /// A `reason` overrides a missing pass. Nothing overrides the capacity or the waitlist.
    #[oai(path = "/members/:id/classes/:class_id/bookings", method = "post")]
    async fn book_class(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        class_id: Path<ClassId>,
        write: WriteRequest<Exception>,
    ) -> Created<BookingView> {
        write
            .run(async |tx| {
                booking::book_for_member(tx, auth.principal.authorize()?, (*id, *class_id), &write.input).await
            })
            .await
    }

    /// What cancelling the member's booking now would do
    #[oai(path = "/members/:id/bookings/:booking_id/cancellation", method = "get")]
    async fn get_cancellation_terms(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        booking_id: Path<BookingId>,
    ) -> Reply<CancellationTerms> {
        auth.read(async |tx| {
            booking::get_cancellation_terms_for_member(tx, auth.principal.authorize_scoped()?, (*id, *booking_id)).await
        })
        .await
    }

    /// Cancel the member's booking, under the ordinary cancellation rules
    ///
    /// An instructor can cancel only a booking of an own private lesson that has not started.
    #[oai(path = "/members/:id/bookings/:booking_id/cancellation", method = "post")]
    async fn cancel_booking(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        booking_id: Path<BookingId>,
        write: WriteRequest<Cancellation>,
    ) -> Reply<BookingView> {
        write
            .run(async |tx| {
                let staff = auth.principal.authorize_scoped()?;
                Ok(booking::cancel_for_member(tx, staff, (*id, *booking_id), &write.input).await?.booking)
            })
            .await
    }

    /// The member's waitlist entries
    #[oai(path = "/members/:id/waitlist", method = "get")]
    async fn list_waitlist_entries(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        Pagination(paging): Pagination,
    ) -> Reply<List<WaitlistPosition>> {
        auth.read(async |tx| waitlist::list_waitlist_entries(tx, auth.principal.on_behalf_of(*id)?, paging).await).await
    }

    /// Add the member to the end of a waitlist
    #[oai(path = "/members/:id/classes/:class_id/waitlist", method = "post")]
    async fn join_waitlist(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        class_id: Path<ClassId>,
        write: WriteRequest<NoFields>,
    ) -> Created<WaitlistPosition> {
        write.run(async |tx| waitlist::join_waitlist(tx, auth.principal.on_behalf_of(*id)?, *class_id).await).await
    }

    /// Remove the member from a waitlist
    #[oai(path = "/members/:id/classes/:class_id/waitlist/departure", method = "post")]
    async fn leave_waitlist(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        class_id: Path<ClassId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<WaitlistPosition> {
        write.run(async |tx| waitlist::leave_waitlist(tx, auth.principal.on_behalf_of(*id)?, *class_id).await).await
    }

    /// Accept the member's offer
    #[oai(path = "/members/:id/offers/:offer_id/acceptance", method = "post")]
    async fn accept_offer(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        offer_id: Path<OfferId>,
        write: WriteRequest<Acceptance>,
    ) -> Created<BookingView> {
        write
            .run(async |tx| {
                Ok(waitlist::accept_offer(tx, auth.principal.on_behalf_of(*id)?, *offer_id, &write.input)
                    .await?
                    .booking)
            })
            .await
    }

    /// Decline the member's offer
    #[oai(path = "/members/:id/offers/:offer_id/decline", method = "post")]
    async fn decline_offer(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        offer_id: Path<OfferId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<OfferView> {
        write.run(async |tx| waitlist::decline_offer(tx, auth.principal.on_behalf_of(*id)?, *offer_id).await).await
    }
}
