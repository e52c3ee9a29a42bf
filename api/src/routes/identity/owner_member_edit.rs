//! Editing a member, revealing the phone number, and issuing a sign-in code.

use binjari_domain::{
    identity::{
        members::{self, MemberView},
        sign_in,
    },
    kernel::permission::ManageMembers,
    queries::member_table,
    schedule::ResourceView,
    workflows::member_edit::{self, MemberChanges},
};
use binjari_entity::ResourceId;
use poem_openapi::types::MaybeUndefined;

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/members/:id/edit", get(render_edit_member).post(update_member))
        .at("/owner/members/:id/standing", post(set_member_active))
        .at("/owner/members/:id/number", get(render_edit_member).post(reveal_phone_number))
        .at("/owner/members/:id/code", get(render_edit_member).post(issue_sign_in_code))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum MemberEditFlash {
    MemberSaved { name: String },
    MemberActivated { name: String },
    MemberDeactivated { name: String },
}

impl FlashMessage for MemberEditFlash {}

#[derive(Serialize)]
struct EditMemberPage {
    member: MemberView,
    instructors: Vec<ResourceView>,
    #[serde(flatten)]
    secret: Option<Secret>,
}

impl Template for EditMemberPage {
    const PATH: &str = "pages/owner/edit_member.html";
}

/// A value that must not appear in a URL or a stored response, so its form responds with the page and no redirect.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Secret {
    PhoneNumber(String),
    SignInCode(String),
}

#[handler]
async fn render_edit_member(page: Page<Staff>, Path(id): Path<PersonId>) -> Result<Response> {
    page.principal.authorize::<ManageMembers>()?;
    render_with_secret(&page, id, None).await
}

#[derive(Deserialize)]
struct MemberForm {
    name: String,
    /// The form is never prefilled with the phone number, so an empty field leaves it unchanged.
    phone: Option<String>,
    memo: Option<String>,
    instructor_id: Option<ResourceId>,
    #[serde(default)]
    remove_phone: bool,
}

impl MemberForm {
    fn build_changes(&self) -> MemberChanges {
        MemberChanges {
            name: Some(self.name.clone()),
            phone: match (&self.phone, self.remove_phone) {
                (None, true) => MaybeUndefined::Null,
                (phone, _) => MaybeUndefined::from_opt_undefined(phone.clone()),
            },
            memo: MaybeUndefined::from_opt_null(self.memo.clone()),
            is_active: None,
            instructor_id: MaybeUndefined::from_opt_null(self.instructor_id),
        }
    }
}

#[handler]
async fn update_member(form: Form<Staff, MemberForm>, Path(id): Path<PersonId>) -> Result<Response> {
    let changes = form.input.build_changes();
    form.run(async |tx| {
        let name = member_edit::update_member(tx, form.principal.authorize()?, id, &changes).await?.name;
        Ok(Redirect::to(format!("/owner/members/{id}")).with_flash(MemberEditFlash::MemberSaved { name }))
    })
    .await
}

#[derive(Deserialize)]
struct ActivationForm {
    is_active: bool,
}

#[handler]
async fn set_member_active(form: Form<Staff, ActivationForm>, Path(id): Path<PersonId>) -> Result<Response> {
    let changes = MemberChanges { is_active: Some(form.input.is_active), ..MemberChanges::default() };
    form.run(async |tx| {
        let member = member_edit::update_member(tx, form.principal.authorize()?, id, &changes).await?;
        Ok(form.redirect_back(if member.is_active {
            MemberEditFlash::MemberActivated { name: member.name }
        } else {
            MemberEditFlash::MemberDeactivated { name: member.name }
        }))
    })
    .await
}

#[handler]
async fn reveal_phone_number(
    page: Page<Staff>,
    form: Form<Staff, NoFields>,
    Path(id): Path<PersonId>,
) -> Result<Response> {
    let phone_number = form
        .run_logged_read(async |tx| members::reveal_phone_number(tx, page.principal.authorize()?, id).await)
        .await?;
    render_with_secret(&page, id, Some(Secret::PhoneNumber(phone_number))).await
}

#[handler]
async fn issue_sign_in_code(
    page: Page<Staff>,
    form: Form<Staff, NoFields>,
    Path(id): Path<PersonId>,
) -> Result<Response> {
    let code = form
        .context
        .transact(async |tx| sign_in::issue_member_code(tx, page.principal.authorize()?, id, form.form_key()).await)
        .await?;
    render_with_secret(&page, id, Some(Secret::SignInCode(code))).await
}

async fn render_with_secret(page: &Page<Staff>, id: PersonId, secret: Option<Secret>) -> Result<Response> {
    page.load_and_render(async move |tx| {
        Ok(EditMemberPage {
            member: members::get_member(tx, page.principal.authorize()?, id).await?,
            instructors: member_table::list_instructors(tx, page.principal.authorize()?).await?,
            secret,
        })
    })
    .await
}
