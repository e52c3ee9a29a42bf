use binjari_domain as domain;
use binjari_domain::{
    Error,
    kernel::StudioTx,
    passes::{
        RefundBasis, RefundQuote,
        violations::{PASS_CLOSED, TERMS_UNKNOWN},
    },
    workflows::pass_changes::{self, NewRefund, Refund, RefundOutcome},
};

use super::pass_holder::{PassArguments, PassWithHolder, redirect_to_pass};
use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/owner/passes/:id/refund", get(render_refund_form).post(refund_pass))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum RefundFlash {
    PassRefunded(PassArguments),
}

impl FlashMessage for RefundFlash {}

#[derive(Serialize)]
struct RefundPage {
    #[serde(flatten)]
    subject: PassWithHolder,
    open_charge_count: i32,
    preview: Option<Preview>,
}

impl Template for RefundPage {
    const PATH: &str = "pages/owner/refund.html";
}

#[handler]
async fn render_refund_form(page: Page<Staff>, Path(id): Path<PassId>) -> Result<Response> {
    let caller: Caller = page.context.require_role()?;
    let response = page.load_and_render(async |tx| {
        let quote = load_default_quote(tx, page.principal, id).await?;
        Ok(RefundPage {
            subject: PassWithHolder::load(tx, &caller, id).await?,
            open_charge_count: quote.as_ref().map_or(0, |quote| quote.open_charge_count),
            // A rejected form keeps its own inputs, which the default quote does not describe.
            preview: quote.filter(|_| page.rejected_form.is_none()).map(build_preview),
        })
    });
    match response.await {
        // The browser's Back button leads here after a refund, and must not show an error.
        Err(HttpError::Domain(Error::RuleViolation(PASS_CLOSED))) => {
            Ok(Redirect::to(format!("/passes/{id}")).into_response())
        }
        response => response,
    }
}

#[handler]
async fn refund_pass(form: Form<Staff, NewRefund>, Path(id): Path<PassId>) -> Result<Response> {
    form.run_confirmed(async |tx| {
        let Refund { pass, outcome } =
            pass_changes::refund_pass(tx, form.principal.authorize()?, id, &form.input).await?;
        Ok((outcome, redirect_to_pass(tx, form.principal, &pass, RefundFlash::PassRefunded).await?))
    })
    .await
}

/// Returns `None` if the pass lacks a term that the calculation needs. The form then asks for it.
async fn load_default_quote(tx: &mut StudioTx, staff: Staff, id: PassId) -> domain::Result<Option<RefundQuote>> {
    match pass_changes::quote_refund(tx, staff.authorize()?, id, RefundBasis::default()).await {
        Err(Error::RuleViolation(TERMS_UNKNOWN)) => Ok(None),
        quote => quote.map(Some),
    }
}

fn build_preview(quote: RefundQuote) -> Preview {
    Preview::new(&RefundOutcome { amount: quote.refund, quote: Some(quote) })
}
