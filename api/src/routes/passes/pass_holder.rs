//! Every page that changes a pass, and its flash message, names the pass and its holder.

use binjari_domain as domain;
use binjari_domain::{
    identity::members::{self, MemberView},
    kernel::StudioTx,
    passes::{self, PassView},
    schedule::{self, CategoryView},
};

use crate::routes::page_prelude::*;

#[derive(Serialize)]
pub(super) struct PassWithHolder {
    pub pass: PassView,
    holder: MemberView,
    categories: Vec<CategoryView>,
}

impl PassWithHolder {
    pub async fn load(tx: &mut StudioTx, caller: &Caller, id: PassId) -> domain::Result<Self> {
        let pass = passes::get_pass(tx, caller, id).await?;
        Ok(Self {
            holder: members::get_member(tx, caller.authorize()?, pass.member_id).await?,
            pass,
            categories: schedule::list_categories(tx).await?.items,
        })
    }
}

/// The arguments of a flash message about a pass.
#[derive(Serialize)]
pub(super) struct PassArguments {
    /// The holder's name.
    name: String,
    pass: String,
}

impl PassArguments {
    pub async fn load(tx: &mut StudioTx, staff: Staff, pass: &PassView) -> domain::Result<Self> {
        let holder = members::get_member(tx, staff.authorize()?, pass.member_id).await?;
        Ok(Self { name: holder.name, pass: pass.name.clone() })
    }
}

/// Redirects to the page of `pass`, with the message that `build_flash` returns.
pub(super) async fn redirect_to_pass<F: FlashMessage>(
    tx: &mut StudioTx,
    staff: Staff,
    pass: &PassView,
    build_flash: fn(PassArguments) -> F,
) -> domain::Result<Redirect> {
    let flash = build_flash(PassArguments::load(tx, staff, pass).await?);
    Ok(Redirect::to(format!("/passes/{}", pass.id)).with_flash(flash))
}
