//! Moving a booking to another class.

use binjari_domain::{
    booking,
    booking::{CancellationTerms, Swap, SwapOption},
};

use crate::routes::{
    page_prelude::*,
    shared::week::{Week, parse_selected_day},
};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/bookings/:id/swap", get(render_swap_options).post(swap_booking))
}

#[derive(Serialize)]
struct SwapPage {
    /// The terms for cancelling the current booking.
    terms: CancellationTerms,
    options: Vec<SwapOption>,
    week: Week,
}

impl Template for SwapPage {
    const PATH: &str = "pages/member/swap.html";
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum SwapFlash {
    BookingSwapped { old_class: String, class: String },
}

impl FlashMessage for SwapFlash {}

#[handler]
async fn render_swap_options(page: Page<Member>, Path(id): Path<BookingId>) -> Result<Response> {
    let week = Week::starting_on(parse_selected_day(&page)?);
    let swap_page = page.context.read(async |tx| {
        let terms = booking::get_cancellation_terms(tx, page.principal.as_self(), id).await?;
        let options = booking::list_swap_options(tx, page.principal, id, week.range()).await?.items;
        Ok(SwapPage { terms, options, week })
    });
    page.render(&swap_page.await?)
}

#[handler]
async fn swap_booking(form: Form<Member, Swap>, Path(id): Path<BookingId>) -> Result<Response> {
    form.run_confirmed(async |tx| {
        let outcome = booking::swap_booking(tx, form.principal.as_self(), id, &form.input).await?.outcome;
        let flash = SwapFlash::BookingSwapped {
            old_class: outcome.gives_up.as_ref().map(|replaced| replaced.class_name.clone()).unwrap_or_default(),
            class: outcome.class_name.clone(),
        };
        Ok((outcome, Redirect::to("/me").with_flash(flash)))
    })
    .await
}
