//! The member's waitlist history, and the receipt for one entry.

use binjari_domain::{
    booking::{
        waitlist,
        waitlist::{Receipt, WaitlistEntryView},
    },
    kernel::List,
};
use binjari_entity::EntryId;

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/me/waits", get(render_waitlist_history)).at("/waits/:id", get(render_waitlist_receipt))
}

#[derive(Serialize)]
struct WaitlistHistoryPage {
    entries: List<WaitlistEntryView>,
}

impl Template for WaitlistHistoryPage {
    const PATH: &str = "pages/member/waitlist_history.html";
}

#[derive(Serialize)]
struct WaitlistReceiptPage {
    receipt: Receipt,
}

impl Template for WaitlistReceiptPage {
    const PATH: &str = "pages/member/receipt.html";
}

#[handler]
async fn render_waitlist_history(page: Page<Member>) -> Result<Response> {
    let (scope, paging) = (page.principal.as_self(), page.paging()?);
    let entries = page.context.read(async |tx| waitlist::list_waitlist_history(tx, scope, paging).await).await?;
    page.render(&WaitlistHistoryPage { entries })
}

#[handler]
async fn render_waitlist_receipt(page: Page<Caller>, Path(id): Path<EntryId>) -> Result<Response> {
    let receipt = page.context.read(async |tx| waitlist::get_waitlist_receipt(tx, &page.principal, id).await).await?;
    page.render(&WaitlistReceiptPage { receipt })
}
