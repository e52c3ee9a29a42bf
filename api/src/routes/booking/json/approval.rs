use binjari_domain::booking::{
    BookingView, approval,
    approval::{Decision, PendingApproval},
};

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Approval")]
impl Api {
    /// The acceptances that await approval, the earliest class first (owner)
    #[oai(path = "/approvals", method = "get")]
    async fn list_pending_approvals(
        &self,
        auth: Bearer<Staff>,
        Pagination(paging): Pagination,
    ) -> Reply<List<PendingApproval>> {
        auth.read(async |tx| approval::list_pending_approvals(tx, auth.principal.authorize()?, paging).await).await
    }

    /// Approve or reject an acceptance (owner)
    ///
    /// Approval confirms the seat and deducts one use. Rejection offers the seat to the next waitlisted member.
    #[oai(path = "/bookings/:id/approval", method = "post")]
    async fn decide_approval(
        &self,
        auth: Bearer<Staff>,
        id: Path<BookingId>,
        write: WriteRequest<Decision>,
    ) -> Reply<BookingView> {
        write.run(async |tx| approval::decide_approval(tx, auth.principal.authorize()?, *id, &write.input).await).await
    }
}
