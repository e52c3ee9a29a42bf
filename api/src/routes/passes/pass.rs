//! A pass and its ledger, the same for its holder and for the owner.

use binjari_domain::{
    identity::{members, members::MemberView},
    passes,
    passes::{AdjustmentView, PassView},
    queries::{ledger, ledger::LedgerPage},
    schedule::{self, CategoryView},
    workflows::pass_changes,
};

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/passes/:id", get(render_pass))
}

#[derive(Serialize)]
struct PassContent {
    pass: PassView,
    /// `None` if the pass is the caller's own.
    holder: Option<MemberView>,
    adjustments: Vec<AdjustmentView>,
    entries: LedgerPage,
    /// False also if the caller may not void a pass.
    is_voidable: bool,
    categories: Vec<CategoryView>,
}

#[derive(Serialize)]
#[serde(transparent)]
struct MemberPassPage(PassContent);

impl Template for MemberPassPage {
    const PATH: &str = "pages/member/pass.html";
}

#[derive(Serialize)]
#[serde(transparent)]
struct StaffPassPage(PassContent);

impl Template for StaffPassPage {
    const PATH: &str = "pages/owner/pass.html";
}

#[handler]
async fn render_pass(page: Page<Caller>, staff_page: Option<Page<Staff>>, Path(id): Path<PassId>) -> Result<Response> {
    let (caller, paging) = (&page.principal, page.paging()?);
    let content = page.context.read(async |tx| {
        let pass = passes::get_pass(tx, caller, id).await?;
        let holder = match caller.as_staff().filter(|_| pass.member_id != caller.id) {
            Some(staff) => Some(members::get_member(tx, staff.authorize()?, pass.member_id).await?),
            None => None,
        };
        let entries = ledger::list_ledger_newest_first(tx, caller, id, paging).await?;
        let is_voidable = match caller.authorize() {
            Ok(staff) => pass_changes::is_pass_voidable(tx, staff, id).await?,
            Err(_) => false,
        };
        Ok(PassContent {
            is_voidable,
            pass,
            holder,
            categories: schedule::list_categories(tx).await?.items,
            adjustments: passes::list_adjustments(tx, caller, id).await?.items,
            entries: ledger::load_ledger_bookings(tx, entries).await?,
        })
    });
    let content = content.await?;
    match staff_page.filter(|_| content.holder.is_some() || caller.as_member().is_none()) {
        Some(staff_page) => staff_page.load_and_render(async |_| Ok(StaffPassPage(content))).await,
        None => page.render(&MemberPassPage(content)),
    }
}
