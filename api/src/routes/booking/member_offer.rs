//! The page that an offer's SMS links to. Opening it has no side effects.

use binjari_domain as domain;
use binjari_domain::{
    Error,
    booking::{
        waitlist,
        waitlist::{Acceptance, OfferTerms},
    },
    kernel::{StudioTx, verify_offer_token},
};
use binjari_entity::OfferId;
use poem::http::StatusCode;

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/o/:link", get(render_offer))
        .at("/o/:link/acceptance", post(accept_offer))
        .at("/o/:link/decline", post(decline_offer))
}

#[derive(Serialize)]
struct OfferPage {
    offer: OfferTerms,
}

impl Template for OfferPage {
    const PATH: &str = "pages/member/offer.html";
}

/// The same page for another member's link as for an invalid one.
#[derive(Serialize)]
struct OfferNotFoundPage {}

impl Template for OfferNotFoundPage {
    const PATH: &str = "pages/member/offer_not_found.html";
}

#[handler]
async fn render_offer(page: Page<Caller>, Path(link): Path<String>) -> Result<Response> {
    let offer = page.context.read(async |tx| {
        let member = page.principal.as_member().ok_or(Error::NotFound)?;
        waitlist::get_offer_terms(tx, member, parse_offer_link(tx, &link)?).await
    });
    match offer.await {
        Err(HttpError::Domain(Error::NotFound)) => {
            Ok(page.render(&OfferNotFoundPage {})?.with_status(StatusCode::NOT_FOUND).into_response())
        }
        offer => page.render(&OfferPage { offer: offer? }),
    }
}

#[handler]
async fn accept_offer(form: Form<Member, Acceptance>, Path(link): Path<String>) -> Result<Response> {
    let scope = form.principal.as_self();
    let response = form.run_confirmed(async |tx| {
        let outcome = waitlist::accept_offer(tx, scope, parse_offer_link(tx, &link)?, &form.input).await?.outcome;
        Ok((outcome, Redirect::to("/me")))
    });
    Ok(redirect_to_offer(&link, response.await?))
}

#[handler]
async fn decline_offer(form: Form<Member, NoFields>, Path(link): Path<String>) -> Result<Response> {
    let scope = form.principal.as_self();
    let response = form.run(async |tx| {
        waitlist::decline_offer(tx, scope, parse_offer_link(tx, &link)?).await?;
        Ok(Redirect::to("/me"))
    });
    Ok(redirect_to_offer(&link, response.await?))
}

/// Points a redirect at the offer page. `link` is a secret, so the idempotency record stores a different location.
fn redirect_to_offer(link: &str, response: Response) -> Response {
    if response.status().is_redirection() { Redirect::to(format!("/o/{link}")).into_response() } else { response }
}

fn parse_offer_link(tx: &StudioTx, link: &str) -> domain::Result<OfferId> {
    verify_offer_token(tx, link).ok_or(Error::NotFound)
}
