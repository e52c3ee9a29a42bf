//! Erasing the personal data of a member or a former owner.

use binjari_domain::{
    identity::members::MemberView,
    workflows::{privacy, privacy::Erasure},
};

use super::roster_import::acquire_import_permit;
use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/owner/members/:id/erasure", get(render_erasure_preview).post(erase_person))
}

#[derive(Serialize)]
struct ErasurePage {
    member: MemberView,
    is_former_staff: bool,
    back_path: String,
    preview: Preview,
}

impl Template for ErasurePage {
    const PATH: &str = "pages/owner/erasure.html";
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum ErasureFlash {
    /// The message is stored with the idempotency key, so it must not hold the erased name.
    Erased,
}

impl FlashMessage for ErasureFlash {}

#[handler]
async fn render_erasure_preview(page: Page<Staff>, Path(id): Path<PersonId>) -> Result<Response> {
    let Erasure { member, is_member, open_balances } =
        page.context.read(async |tx| privacy::preview_erasure(tx, page.principal.authorize()?, id).await).await?;
    let back_path = if is_member { format!("/owner/members/{id}") } else { "/owner/staff".into() };
    if member.is_erased || member.merged_into.is_some() {
        return Ok(Redirect::to(back_path).into_response());
    }
    let preview = Preview::new(&open_balances);
    page.load_and_render(async |_| Ok(ErasurePage { member, is_former_staff: !is_member, back_path, preview })).await
}

#[handler]
async fn erase_person(form: Form<Staff, NoFields>, Path(id): Path<PersonId>) -> Result<Response> {
    let _permit = acquire_import_permit(&form.context).await?;
    form.run_confirmed(async |tx| {
        let erasure = privacy::erase_person(tx, form.principal.authorize()?, id).await?;
        let list_path = if erasure.is_member { "/owner/members" } else { "/owner/staff" };
        Ok((erasure.open_balances, Redirect::to(list_path).with_flash(ErasureFlash::Erased)))
    })
    .await
}
