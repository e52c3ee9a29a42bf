use binjari_domain::booking::{
    BookingView, waitlist,
    waitlist::{AcceptForMe, Acceptance, OfferTerms, OfferView, Receipt, WaitlistEntryView, WaitlistPosition},
};
use binjari_entity::EntryId;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Waitlist")]
impl Api {
    /// Join the end of a full class's waitlist (member)
    #[oai(path = "/classes/:id/waitlist", method = "post")]
    async fn join_waitlist(
        &self,
        auth: Bearer<Member>,
        id: Path<ClassId>,
        write: WriteRequest<NoFields>,
    ) -> Created<WaitlistPosition> {
        write.run(async |tx| waitlist::join_waitlist(tx, auth.principal.as_self(), *id).await).await
    }

    /// Leave a waitlist (member)
    ///
    /// An open offer counts as declined.
    #[oai(path = "/classes/:id/waitlist/departure", method = "post")]
    async fn leave_waitlist(
        &self,
        auth: Bearer<Member>,
        id: Path<ClassId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<WaitlistPosition> {
        write.run(async |tx| waitlist::leave_waitlist(tx, auth.principal.as_self(), *id).await).await
    }

    /// My active waitlist entries (member)
    #[oai(path = "/me/waitlist", method = "get")]
    async fn list_waitlist_entries(
        &self,
        auth: Bearer<Member>,
        Pagination(paging): Pagination,
    ) -> Reply<List<WaitlistPosition>> {
        auth.read(async |tx| waitlist::list_waitlist_entries(tx, auth.principal.as_self(), paging).await).await
    }

    /// My offers, including ended ones, the oldest first (member)
    #[oai(path = "/me/offers", method = "get")]
    async fn list_offers(&self, auth: Bearer<Member>, Pagination(paging): Pagination) -> Reply<List<OfferView>> {
        auth.read(async |tx| waitlist::list_offers(tx, auth.principal, paging).await).await
    }

    /// One offer, with the terms of accepting it (member)
    #[oai(path = "/offers/:id", method = "get")]
    async fn get_offer_terms(&self, auth: Bearer<Member>, id: Path<OfferId>) -> Reply<OfferTerms> {
        auth.read(async |tx| waitlist::get_offer_terms(tx, auth.principal, *id).await).await
    }

    /// Accept an offer (member)
    ///
    /// The seat is held, and the booking awaits the owner's approval. Nothing is charged until then.
    #[oai(path = "/offers/:id/acceptance", method = "post")]
    async fn accept_offer(
        &self,
        auth: Bearer<Member>,
        id: Path<OfferId>,
        write: WriteRequest<Acceptance>,
    ) -> Created<BookingView> {
        write
            .run(async |tx| Ok(waitlist::accept_offer(tx, auth.principal.as_self(), *id, &write.input).await?.booking))
            .await
    }

    /// Decline an offer, and leave the waitlist (member)
    #[oai(path = "/offers/:id/decline", method = "post")]
    async fn decline_offer(
        &self,
        auth: Bearer<Member>,
        id: Path<OfferId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<OfferView> {
        write.run(async |tx| waitlist::decline_offer(tx, auth.principal.as_self(), *id).await).await
    }

    /// Enable or disable automatic acceptance of my offer (member)
    ///
    /// It applies if the offer is made before the free cancellation deadline and overlaps no other booking. The
    /// acceptance still needs approval.
    #[oai(path = "/classes/:id/waitlist/accept-for-me", method = "post")]
    async fn set_auto_accept(
        &self,
        auth: Bearer<Member>,
        id: Path<ClassId>,
        write: WriteRequest<AcceptForMe>,
    ) -> Reply<WaitlistPosition> {
        write.run(async |tx| waitlist::set_auto_accept(tx, auth.principal.as_self(), *id, &write.input).await).await
    }

    /// All of my waitlist entries, the latest first (member)
    #[oai(path = "/me/waits", method = "get")]
    async fn list_waitlist_history(
        &self,
        auth: Bearer<Member>,
        Pagination(paging): Pagination,
    ) -> Reply<List<WaitlistEntryView>> {
        auth.read(async |tx| waitlist::list_waitlist_history(tx, auth.principal.as_self(), paging).await).await
    }

    /// The position history and the outcome of a waitlist entry
    #[oai(path = "/waits/:id/receipt", method = "get")]
    async fn get_waitlist_receipt(&self, auth: Bearer<Caller>, id: Path<EntryId>) -> Reply<Receipt> {
        auth.read(async |tx| waitlist::get_waitlist_receipt(tx, &auth.principal, *id).await).await
    }
}
