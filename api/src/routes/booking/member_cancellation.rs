use binjari_domain::{
    booking,
    booking::{Cancellation, CancellationOutcome, CancellationTerms, Cost},
};

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/bookings/:id/cancellation", get(render_cancellation).post(cancel_booking))
}

#[derive(Serialize)]
struct CancellationPage {
    terms: CancellationTerms,
}

impl Template for CancellationPage {
    const PATH: &str = "pages/member/cancellation.html";
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum CancellationFlash {
    Withdrawn(CancellationArguments),
    CancelledLate(CancellationArguments),
    CancelledFree(CancellationArguments),
}

impl FlashMessage for CancellationFlash {}

#[derive(Serialize)]
struct CancellationArguments {
    class: String,
    cost: Cost,
    pass: String,
}

impl From<&CancellationOutcome> for CancellationFlash {
    fn from(outcome: &CancellationOutcome) -> Self {
        let arguments = CancellationArguments {
            class: outcome.class_name.clone(),
            cost: outcome.cost,
            pass: outcome.pass_name.clone().unwrap_or_default(),
        };
        match (outcome.is_withdrawal, outcome.is_late) {
            (true, _) => Self::Withdrawn(arguments),
            (false, true) => Self::CancelledLate(arguments),
            (false, false) => Self::CancelledFree(arguments),
        }
    }
}

#[handler]
async fn render_cancellation(page: Page<Member>, Path(id): Path<BookingId>) -> Result<Response> {
    let scope = page.principal.as_self();
    let terms = page.context.read(async |tx| booking::get_cancellation_terms(tx, scope, id).await).await?;
    page.render(&CancellationPage { terms })
}

#[handler]
async fn cancel_booking(form: Form<Member, Cancellation>, Path(id): Path<BookingId>) -> Result<Response> {
    form.run_confirmed(async |tx| {
        let outcome = booking::cancel_member_booking(tx, form.principal.as_self(), id, &form.input).await?.outcome;
        let flash = CancellationFlash::from(&outcome);
        Ok((outcome, Redirect::to("/me").with_flash(flash)))
    })
    .await
}
