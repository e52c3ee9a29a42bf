//! Merging a duplicate record into a member's.

use binjari_domain::{
    identity::{members, members::MemberView},
    kernel::permission::MergeMembers,
    workflows::{merge, merge::Merge},
};

use crate::routes::{page_prelude::*, shared::member_search::SearchQuery};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/owner/members/:id/merge", get(render_merge_form).post(merge_members))
}

#[derive(Serialize)]
struct MergePage {
    member: MemberView,
    /// The search for the duplicate, which defaults to the member's name.
    q: String,
    candidates: Vec<MemberView>,
}

impl Template for MergePage {
    const PATH: &str = "pages/owner/merge.html";
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum MergeFlash {
    Merged { name: String, duplicate: String },
}

impl FlashMessage for MergeFlash {}

#[handler]
async fn render_merge_form(page: Page<Staff>, Path(id): Path<PersonId>) -> Result<Response> {
    page.principal.authorize::<MergeMembers>()?;
    let SearchQuery { q } = page.query()?;
    page.load_and_render(async |tx| {
        let member = members::get_member(tx, page.principal.authorize()?, id).await?;
        let q = q.unwrap_or_else(|| member.name.clone());
        let mut candidates = page.search_members(tx, Some(&q)).await?.items;
        candidates.retain(|candidate| candidate.id != id);
        Ok(MergePage { member, q, candidates })
    })
    .await
}

#[handler]
async fn merge_members(form: Form<Staff, Merge>, Path(id): Path<PersonId>) -> Result<Response> {
    form.run_confirmed(async |tx| {
        let merged = merge::merge_members(tx, form.principal.authorize()?, id, &form.input).await?;
        let flash = MergeFlash::Merged { name: merged.member.name, duplicate: merged.outcome.duplicate_name.clone() };
        Ok((merged.outcome, Redirect::to(format!("/owner/members/{id}")).with_flash(flash)))
    })
    .await
}
