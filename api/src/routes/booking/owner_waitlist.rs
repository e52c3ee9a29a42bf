//! The waitlist forms of the class page, which act on a member's behalf.

use binjari_domain::booking::waitlist::{self, Acceptance};
use binjari_entity::OfferId;

use super::flash_arguments::MemberAndClass;
use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/classes/:id/members/:member/waitlist", post(join_waitlist))
        .at("/owner/classes/:id/members/:member/departure", post(leave_waitlist))
        .at("/owner/members/:id/offers/:offer/acceptance", post(accept_offer))
        .at("/owner/members/:id/offers/:offer/decline", post(decline_offer))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum WaitlistFlash {
    MemberQueued(MemberAndClass),
    MemberUnqueued(MemberAndClass),
    MemberAccepted(MemberAndClass),
}

impl FlashMessage for WaitlistFlash {}

#[handler]
async fn join_waitlist(
    form: Form<Staff, NoFields>,
    Path((class_id, member_id)): Path<(ClassId, PersonId)>,
) -> Result<Response> {
    form.run(async |tx| {
        let entry = waitlist::join_waitlist(tx, form.principal.on_behalf_of(member_id)?, class_id).await?;
        let names = MemberAndClass::load(tx, form.principal, member_id, entry.class.name).await?;
        Ok(form.redirect_back(WaitlistFlash::MemberQueued(names)))
    })
    .await
}

#[handler]
async fn leave_waitlist(
    form: Form<Staff, NoFields>,
    Path((class_id, member_id)): Path<(ClassId, PersonId)>,
) -> Result<Response> {
    form.run(async |tx| {
        let entry = waitlist::leave_waitlist(tx, form.principal.on_behalf_of(member_id)?, class_id).await?;
        let names = MemberAndClass::load(tx, form.principal, member_id, entry.class.name).await?;
        Ok(form.redirect_back(WaitlistFlash::MemberUnqueued(names)))
    })
    .await
}

#[handler]
async fn accept_offer(
    form: Form<Staff, Acceptance>,
    Path((member_id, offer_id)): Path<(PersonId, OfferId)>,
) -> Result<Response> {
    let scope = form.principal.on_behalf_of(member_id)?;
    form.run(async |tx| {
        let booking = waitlist::accept_offer(tx, scope, offer_id, &form.input).await?.booking;
        let names = MemberAndClass::load(tx, form.principal, member_id, booking.class.name).await?;
        Ok(Redirect::to("/owner/decisions").with_flash(WaitlistFlash::MemberAccepted(names)))
    })
    .await
}

#[handler]
async fn decline_offer(
    form: Form<Staff, NoFields>,
    Path((member_id, offer_id)): Path<(PersonId, OfferId)>,
) -> Result<Response> {
    form.run(async |tx| {
        let offer = waitlist::decline_offer(tx, form.principal.on_behalf_of(member_id)?, offer_id).await?;
        let names = MemberAndClass::load(tx, form.principal, member_id, offer.class.name).await?;
        Ok(form.redirect_back(WaitlistFlash::MemberUnqueued(names)))
    })
    .await
}
