//! The members whom the viewer teaches, and one member's cautions and lesson notes.

use binjari_domain::{
    care::{self, MemberCare},
    identity::members::{self, MemberView},
    kernel::List,
};

use crate::routes::{page_prelude::*, shared::member_search::SearchQuery};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/owner/teaching/members", get(render_members)).at("/owner/teaching/members/:id", get(render_member))
}

#[derive(Serialize)]
struct TeachingMembersPage {
    members: List<MemberView>,
    q: Option<String>,
}

impl Template for TeachingMembersPage {
    const PATH: &str = "pages/teaching/members.html";
}

#[handler]
async fn render_members(page: Page<Staff>) -> Result<Response> {
    let (staff, SearchQuery { q }, paging) = (page.principal, page.query()?, page.paging()?);
    page.load_and_render(async |tx| {
        let members = members::list_own_members(tx, staff.authorize_scoped()?, q.as_deref(), paging).await?;
        Ok(TeachingMembersPage { members, q })
    })
    .await
}

#[derive(Serialize)]
struct TeachingMemberPage {
    member: MemberView,
    care: MemberCare,
}

impl Template for TeachingMemberPage {
    const PATH: &str = "pages/teaching/member.html";
}

#[handler]
async fn render_member(page: Page<Staff>, Path(id): Path<PersonId>) -> Result<Response> {
    let (staff, paging) = (page.principal, page.paging()?);
    page.load_and_render(async |tx| {
        Ok(TeachingMemberPage {
            member: members::get_member(tx, staff.authorize_scoped()?, id).await?,
            care: care::get_member_care_page(tx, staff, id, paging).await?,
        })
    })
    .await
}
