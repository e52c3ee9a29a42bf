//! The member's upcoming and past bookings.

use binjari_domain as domain;
use binjari_domain::{
    booking,
    booking::{
        BookingView, waitlist,
        waitlist::{OfferView, WaitlistPosition},
    },
    kernel::{List, StudioTx},
    passes::PassView,
};

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/me", get(render_bookings)).at("/me/past", get(render_past_bookings))
}

#[derive(Serialize)]
struct BookingsPage {
    offers: Vec<OfferView>,
    passes: Vec<PassView>,
    /// Excludes the classes in `offers`.
    waitlist_entries: Vec<WaitlistPosition>,
    active_bookings: Vec<BookingView>,
    /// Excludes the classes in `waitlist_entries` and `active_bookings`.
    expired_offers: Vec<OfferView>,
    /// The bookings of upcoming classes that were cancelled or rejected.
    ended_bookings: Vec<BookingView>,
}

impl Template for BookingsPage {
    const PATH: &str = "pages/member/bookings.html";
}

#[derive(Serialize)]
struct PastBookingsPage {
    bookings: List<BookingView>,
}

impl Template for PastBookingsPage {
    const PATH: &str = "pages/member/past.html";
}

#[handler]
async fn render_bookings(page: Page<Member>) -> Result<Response> {
    page.render(&page.context.read(async |tx| load_bookings_page(tx, page.principal).await).await?)
}

async fn load_bookings_page(tx: &mut StudioTx, member: Member) -> domain::Result<BookingsPage> {
    let (offers, passes) = waitlist::load_offers_and_passes(tx, member).await?;
    let mut waitlist_entries =
        waitlist::list_waitlist_entries(tx, member.as_self(), PageRequest::default()).await?.items;
    waitlist_entries.retain(|entry| offers.iter().all(|offer| offer.class_id != entry.class_id));

    let bookings = booking::list_upcoming_bookings(tx, member.as_self(), PageRequest::MAX_SIZE).await?.items;
    let (active_bookings, ended_bookings): (Vec<_>, Vec<_>) =
        bookings.into_iter().partition(|booking| booking.ended_at.is_none());

    let mut expired_offers = waitlist::list_expired_offers(tx, member).await?;
    expired_offers.retain(|offer| {
        waitlist_entries.iter().all(|entry| entry.class_id != offer.class_id)
            && active_bookings.iter().all(|booking| booking.class_id != offer.class_id)
    });
    Ok(BookingsPage { offers, passes, waitlist_entries, active_bookings, expired_offers, ended_bookings })
}

#[handler]
async fn render_past_bookings(page: Page<Member>) -> Result<Response> {
    let (scope, paging) = (page.principal.as_self(), page.paging()?);
    let bookings = page.context.read(async |tx| booking::list_past_bookings(tx, scope, paging).await).await?;
    page.render(&PastBookingsPage { bookings })
}
