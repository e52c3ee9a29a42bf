use binjari_domain::{
    booking,
    booking::{
        BookingTerms, BookingView, Cancellation, CancellationTerms, Swap, SwapOption, feed, feed::Feed,
        timetable::DateFilter,
    },
};
use chrono::NaiveDate;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Bookings")]
impl Api {
    /// Book a seat (member)
    ///
    /// The booking is confirmed immediately, and one use is deducted from the usable pass that expires first.
    #[oai(path = "/classes/:id/bookings", method = "post")]
    async fn book_class(
        &self,
        auth: Bearer<Member>,
        id: Path<ClassId>,
        write: WriteRequest<NoFields>,
    ) -> Created<BookingView> {
        write.run(async |tx| booking::book_class(tx, auth.principal.as_self(), *id).await).await
    }

    /// Whether I can book or join the waitlist now, and on what terms (member)
    #[oai(path = "/classes/:id/terms", method = "get")]
    async fn get_booking_terms(&self, auth: Bearer<Member>, id: Path<ClassId>) -> Reply<BookingTerms> {
        auth.read(async |tx| booking::get_booking_terms(tx, auth.principal, *id).await).await
    }

    /// One booking
    #[oai(path = "/bookings/:id", method = "get")]
    async fn get_booking(&self, auth: Bearer<Caller>, id: Path<BookingId>) -> Reply<BookingView> {
        auth.read(async |tx| booking::get_booking(tx, &auth.principal, *id).await).await
    }

    /// Whether cancelling now would be free (member)
    #[oai(path = "/bookings/:id/cancellation", method = "get")]
    async fn get_cancellation_terms(&self, auth: Bearer<Member>, id: Path<BookingId>) -> Reply<CancellationTerms> {
        auth.read(async |tx| booking::get_cancellation_terms(tx, auth.principal.as_self(), *id).await).await
    }

    /// Cancel a booking, or withdraw an acceptance (member)
    ///
    /// Before `free_cancel_until` the use is returned to the pass. From then on the deduction remains.
    #[oai(path = "/bookings/:id/cancellation", method = "post")]
    async fn cancel_booking(
        &self,
        auth: Bearer<Member>,
        id: Path<BookingId>,
        write: WriteRequest<Cancellation>,
    ) -> Reply<BookingView> {
        write
            .run(async |tx| {
                Ok(booking::cancel_member_booking(tx, auth.principal.as_self(), *id, &write.input).await?.booking)
            })
            .await
    }

    /// My bookings of classes that have not started, the earliest first (member)
    #[oai(path = "/me/bookings", method = "get")]
    async fn list_upcoming_bookings(
        &self,
        auth: Bearer<Member>,
        Pagination(paging): Pagination,
    ) -> Reply<List<BookingView>> {
        auth.read(async |tx| booking::list_upcoming_bookings(tx, auth.principal.as_self(), paging).await).await
    }

    /// My bookings of classes that have started, the latest first (member)
    #[oai(path = "/me/past-bookings", method = "get")]
    async fn list_past_bookings(
        &self,
        auth: Bearer<Member>,
        Pagination(paging): Pagination,
    ) -> Reply<List<BookingView>> {
        auth.read(async |tx| booking::list_past_bookings(tx, auth.principal.as_self(), paging).await).await
    }

    /// The classes that I could move to, each with its outcome (member)
    ///
    /// Both days are inclusive. `from` defaults to today.
    #[oai(path = "/bookings/:id/swap", method = "get")]
    async fn list_swap_options(
        &self,
        auth: Bearer<Member>,
        id: Path<BookingId>,
        from: Query<Option<NaiveDate>>,
        to: Query<Option<NaiveDate>>,
    ) -> Reply<List<SwapOption>> {
        auth.read(async |tx| {
            booking::list_swap_options(tx, auth.principal, *id, DateFilter { from: *from, to: *to }).await
        })
        .await
    }

    /// Move to another class atomically (member)
    ///
    /// The replaced booking follows the ordinary cancellation rules.
    #[oai(path = "/bookings/:id/swap", method = "post")]
    async fn swap_booking(
        &self,
        auth: Bearer<Member>,
        id: Path<BookingId>,
        write: WriteRequest<Swap>,
    ) -> Created<BookingView> {
        write
            .run(async |tx| Ok(booking::swap_booking(tx, auth.principal.as_self(), *id, &write.input).await?.booking))
            .await
    }

    /// The URL of my calendar feed (member)
    #[oai(path = "/me/calendar", method = "get")]
    async fn get_calendar_feed(&self, auth: Bearer<Member>) -> Reply<Feed> {
        auth.read(async |tx| feed::get_calendar_feed(tx, auth.principal).await).await
    }

    /// Generate a new calendar feed URL, and revoke the old one (member)
    ///
    /// A retry with the same idempotency key fails with `already_shown`.
    #[oai(path = "/me/calendar/reset", method = "post")]
    async fn reset_calendar_feed(&self, auth: Bearer<Member>, write: WriteRequest<NoFields>) -> Reply<Feed> {
        write.run_without_replay(async |tx| feed::reset_calendar_feed(tx, auth.principal).await).await
    }
}
