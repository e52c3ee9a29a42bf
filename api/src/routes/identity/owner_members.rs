//! Adding a member, and one member's record.

use binjari_domain::{
    booking::{
        self, BookingView, Record,
        waitlist::{self, WaitlistPosition},
    },
    care::{self, MemberCare},
    identity::members::{self, MemberView, NewMember},
    kernel::{List, permission::ManageMembers},
    passes::{self, PassTypeView, PassView},
    queries::{
        member_table::{self, MemberTableRow},
        timeline::{self, TimelineEntry},
    },
    schedule::{self, CategoryView, ResourceView},
};

use crate::routes::{page_prelude::*, queries::owner_member_table::render_member_table};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/members", get(render_member_table).post(add_member))
        .at("/owner/members/new", get(render_new_member))
        .at("/owner/members/:id", get(render_member))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum NewMemberFlash {
    MemberAdded { name: String },
}

impl FlashMessage for NewMemberFlash {}

#[derive(Serialize)]
struct NewMemberPage {
    instructors: Vec<ResourceView>,
}

impl Template for NewMemberPage {
    const PATH: &str = "pages/owner/new_member.html";
}

#[handler]
async fn render_new_member(page: Page<Staff>) -> Result<Response> {
    page.principal.authorize::<ManageMembers>()?;
    page.load_and_render(async |tx| {
        Ok(NewMemberPage { instructors: member_table::list_instructors(tx, page.principal.authorize()?).await? })
    })
    .await
}

#[handler]
async fn add_member(form: Form<Staff, NewMember>) -> Result<Response> {
    form.run(async |tx| {
        let MemberView { id, name, .. } = members::add_member(tx, form.principal.authorize()?, &form.input).await?;
        Ok(Redirect::to(format!("/owner/members/{id}")).with_flash(NewMemberFlash::MemberAdded { name }))
    })
    .await
}

#[derive(Serialize)]
struct MemberPage {
    member: MemberView,
    /// `None` for an erased or merged record.
    summary: Option<MemberTableRow>,
    stats: Record,
    care: MemberCare,
    passes: Vec<PassView>,
    pass_types: Vec<PassTypeView>,
    categories: Vec<CategoryView>,
    bookings: Vec<BookingView>,
    waitlist_entries: Vec<WaitlistPosition>,
    timeline: List<TimelineEntry>,
}

impl Template for MemberPage {
    const PATH: &str = "pages/owner/member.html";
}

#[handler]
async fn render_member(page: Page<Staff>, Path(id): Path<PersonId>) -> Result<Response> {
    let caller: Caller = page.context.require_role()?;
    let timeline_paging = page.paging()?;
    let staff = page.principal;
    let scope = staff.on_behalf_of(id)?;
    page.load_and_render(async |tx| {
        Ok(MemberPage {
            member: members::get_member(tx, staff.authorize()?, id).await?,
            summary: member_table::find_member_row(tx, staff.authorize()?, id).await?,
            care: care::get_member_care(tx, staff, id).await?,
            stats: booking::get_member_stats(tx, staff.authorize()?, id).await?,
            passes: passes::list_passes(tx, &caller, id, PageRequest::default()).await?.items,
            pass_types: passes::list_pass_types(tx, staff.authorize()?, PageRequest::default()).await?.items,
            categories: schedule::list_categories(tx).await?.items,
            bookings: booking::list_upcoming_bookings(tx, scope, PageRequest::default()).await?.items,
            waitlist_entries: waitlist::list_waitlist_entries(tx, scope, PageRequest::default()).await?.items,
            timeline: timeline::get_member_timeline(tx, staff.authorize()?, id, timeline_paging).await?,
        })
    })
    .await
}
