//! Issuing and renewing a member's passes.

use binjari_domain as domain;
use binjari_domain::{
    identity::members::{self, MemberView},
    kernel::{StudioTx, permission::SellPass},
    passes::{NewPass, PassView},
    schedule::{self, CategoryView},
    workflows::pass_changes::{self, PassFromType},
};
use chrono::Months;

use super::{category_fields::parse_category_ids, pass_holder::PassArguments};
use crate::routes::page_prelude::*;

const DEFAULT_PASS_VALIDITY: Months = Months::new(3);

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/members/:id/passes", get(render_new_pass).post(issue_pass))
        .at("/owner/members/:id/passes/from-type", post(issue_pass_from_type))
        .at("/owner/passes/:id/renewal", post(renew_pass))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum SaleFlash {
    PassIssued(PassArguments),
    PassRenewed(PassArguments),
}

impl FlashMessage for SaleFlash {}

#[derive(Serialize)]
struct NewPassPage {
    member: MemberView,
    default_ends_on: NaiveDate,
    categories: Vec<CategoryView>,
}

impl Template for NewPassPage {
    const PATH: &str = "pages/owner/new_pass.html";
}

#[handler]
async fn render_new_pass(page: Page<Staff>, Path(id): Path<PersonId>) -> Result<Response> {
    page.principal.authorize::<SellPass>()?;
    let default_ends_on = page.context.today() + DEFAULT_PASS_VALIDITY - TimeDelta::days(1);
    page.load_and_render(async |tx| {
        Ok(NewPassPage {
            member: members::get_member(tx, page.principal.authorize()?, id).await?,
            default_ends_on,
            categories: schedule::list_categories(tx).await?.items,
        })
    })
    .await
}

#[handler]
async fn issue_pass(form: Form<Staff, NewPass>, Path(id): Path<PersonId>) -> Result<Response> {
    let request = NewPass { category_ids: parse_category_ids(form.fields())?, ..form.input.clone() };
    form.run(async |tx| {
        let pass = pass_changes::issue_pass(tx, form.principal.authorize()?, id, &request).await?;
        redirect_to_holder(tx, form.principal, &pass, SaleFlash::PassIssued).await
    })
    .await
}

#[handler]
async fn issue_pass_from_type(form: Form<Staff, PassFromType>, Path(id): Path<PersonId>) -> Result<Response> {
    form.run(async |tx| {
        let pass = pass_changes::issue_pass_from_type(tx, form.principal.authorize()?, id, &form.input).await?;
        redirect_to_holder(tx, form.principal, &pass, SaleFlash::PassIssued).await
    })
    .await
}

#[handler]
async fn renew_pass(form: Form<Staff, NoFields>, Path(id): Path<PassId>) -> Result<Response> {
    form.run(async |tx| {
        let pass = pass_changes::renew_pass(tx, form.principal.authorize()?, id).await?;
        redirect_to_holder(tx, form.principal, &pass, SaleFlash::PassRenewed).await
    })
    .await
}

async fn redirect_to_holder(
    tx: &mut StudioTx,
    staff: Staff,
    pass: &PassView,
    build_flash: fn(PassArguments) -> SaleFlash,
) -> domain::Result<Redirect> {
    let flash = build_flash(PassArguments::load(tx, staff, pass).await?);
    Ok(Redirect::to(format!("/owner/members/{}", pass.member_id)).with_flash(flash))
}
