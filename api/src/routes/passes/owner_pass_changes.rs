//! The changes of a pass that need a confirmation: holds, corrected terms, voiding and reversals.
//!
//! A preview lists the bookings that a change cancels, so each of these forms posts `cancel_bookings`.

use binjari_domain as domain;
use binjari_domain::{
    Error,
    kernel::{
        StudioTx,
        permission::{CorrectRecords, HoldPass, RefundPass},
    },
    passes::{self, AdjustmentView},
    workflows::pass_changes::{self, HoldEnding, NewHold, PassChange, Reversal, Voiding, WrongTerms},
};
use binjari_entity::{AdjustmentId, DateRange};

use super::{
    category_fields::parse_category_ids,
    pass_holder::{PassArguments, PassWithHolder, redirect_to_pass},
};
use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/passes/:id/hold", get(render_hold_form).post(hold_pass))
        .at("/owner/passes/:id/holds/:from/end", get(render_hold_end_form).post(end_hold))
        .at("/owner/passes/:id/terms", get(render_terms_form).post(correct_terms))
        .at("/owner/passes/:id/void", get(render_void_form).post(void_pass))
        .at("/owner/pass-adjustments/:id/reversal", get(render_reversal_form).post(reverse_adjustment))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum PassChangeFlash {
    PassHeld(PassArguments),
    PassHoldEnded(PassArguments),
    PassTermsCorrected(PassArguments),
    PassVoided(PassArguments),
    PassAdjustmentUndone(PassArguments),
}

impl FlashMessage for PassChangeFlash {}

#[derive(Serialize)]
struct HoldPage(PassWithHolder);

impl Template for HoldPage {
    const PATH: &str = "pages/owner/hold.html";
}

#[handler]
async fn render_hold_form(page: Page<Staff>, Path(id): Path<PassId>) -> Result<Response> {
    page.principal.authorize::<HoldPass>()?;
    render_form(page, id, HoldPage).await
}

#[handler]
async fn hold_pass(form: Form<Staff, NewHold>, Path(id): Path<PassId>) -> Result<Response> {
    confirm_change(&form, PassChangeFlash::PassHeld, async |tx| {
        pass_changes::hold_pass(tx, form.principal.authorize()?, id, &form.input).await
    })
    .await
}

#[derive(Serialize)]
struct HoldEndPage {
    #[serde(flatten)]
    subject: PassWithHolder,
    hold: DateRange,
}

impl Template for HoldEndPage {
    const PATH: &str = "pages/owner/hold_end.html";
}

#[handler]
async fn render_hold_end_form(page: Page<Staff>, Path((id, from)): Path<(PassId, NaiveDate)>) -> Result<Response> {
    page.principal.authorize::<HoldPass>()?;
    let caller: Caller = page.context.require_role()?;
    page.load_and_render(async |tx| {
        let subject = PassWithHolder::load(tx, &caller, id).await?;
        let hold = *subject.pass.holds.iter().find(|hold| hold.from == from).ok_or(Error::NotFound)?;
        Ok(HoldEndPage { subject, hold })
    })
    .await
}

#[handler]
async fn end_hold(form: Form<Staff, HoldEnding>, Path(key): Path<(PassId, NaiveDate)>) -> Result<Response> {
    confirm_change(&form, PassChangeFlash::PassHoldEnded, async |tx| {
        pass_changes::end_hold(tx, form.principal.authorize()?, key, &form.input).await
    })
    .await
}

#[derive(Serialize)]
struct TermsPage(PassWithHolder);

impl Template for TermsPage {
    const PATH: &str = "pages/owner/pass_terms.html";
}

#[handler]
async fn render_terms_form(page: Page<Staff>, Path(id): Path<PassId>) -> Result<Response> {
    page.principal.authorize::<CorrectRecords>()?;
    render_form(page, id, TermsPage).await
}

#[handler]
async fn correct_terms(form: Form<Staff, WrongTerms>, Path(id): Path<PassId>) -> Result<Response> {
    let mut request = form.input.clone();
    // Only a studio with categories has these fields. In them, no choice means any lesson instead of no change.
    if form.fields().contains_key("kind") {
        request.kind = form.get_nullable("kind", request.kind);
        request.category_ids = Some(parse_category_ids(form.fields())?);
    }
    confirm_change(&form, PassChangeFlash::PassTermsCorrected, async |tx| {
        pass_changes::correct_pass_terms(tx, form.principal.authorize()?, id, &request).await
    })
    .await
}

#[derive(Serialize)]
struct VoidingPage {
    #[serde(flatten)]
    subject: PassWithHolder,
    is_voidable: bool,
}

impl Template for VoidingPage {
    const PATH: &str = "pages/owner/pass_voiding.html";
}

#[handler]
async fn render_void_form(page: Page<Staff>, Path(id): Path<PassId>) -> Result<Response> {
    let (staff, caller) = (page.principal.authorize::<RefundPass>()?, page.context.require_role::<Caller>()?);
    page.load_and_render(async |tx| {
        let subject = PassWithHolder::load(tx, &caller, id).await?;
        Ok(VoidingPage { subject, is_voidable: pass_changes::is_pass_voidable(tx, staff, id).await? })
    })
    .await
}

#[handler]
async fn void_pass(form: Form<Staff, Voiding>, Path(id): Path<PassId>) -> Result<Response> {
    confirm_change(&form, PassChangeFlash::PassVoided, async |tx| {
        pass_changes::void_pass(tx, form.principal.authorize()?, id, &form.input).await
    })
    .await
}

#[derive(Serialize)]
struct ReversalPage {
    #[serde(flatten)]
    subject: PassWithHolder,
    adjustment: Option<AdjustmentView>,
}

impl Template for ReversalPage {
    const PATH: &str = "pages/owner/pass_reversal.html";
}

#[handler]
async fn render_reversal_form(page: Page<Staff>, Path(id): Path<AdjustmentId>) -> Result<Response> {
    let caller: Caller = page.context.require_role()?;
    page.load_and_render(async |tx| {
        let pass_id = pass_changes::find_reversal_pass(tx, page.principal.authorize()?, id).await?;
        let adjustments = passes::list_adjustments(tx, &caller, pass_id).await?.items;
        Ok(ReversalPage {
            subject: PassWithHolder::load(tx, &caller, pass_id).await?,
            adjustment: adjustments.into_iter().find(|adjustment| adjustment.id == id),
        })
    })
    .await
}

#[handler]
async fn reverse_adjustment(form: Form<Staff, Reversal>, Path(id): Path<AdjustmentId>) -> Result<Response> {
    confirm_change(&form, PassChangeFlash::PassAdjustmentUndone, async |tx| {
        pass_changes::reverse_adjustment(tx, form.principal.authorize()?, id, &form.input).await
    })
    .await
}

/// Renders a page that needs only the pass and its holder.
async fn render_form<T: Template>(
    page: Page<Staff>,
    id: PassId,
    build_page: fn(PassWithHolder) -> T,
) -> Result<Response> {
    let caller: Caller = page.context.require_role()?;
    page.load_and_render(async |tx| PassWithHolder::load(tx, &caller, id).await.map(build_page)).await
}

/// Previews `operation`, or commits it if the form confirms its outcome.
async fn confirm_change<T>(
    form: &Form<Staff, T>,
    build_flash: fn(PassArguments) -> PassChangeFlash,
    operation: impl AsyncFnOnce(&mut StudioTx) -> domain::Result<PassChange> + Clone,
) -> Result<Response> {
    let staff = form.principal;
    form.run_confirmed(async move |tx| {
        let change = operation(tx).await?;
        let redirect = redirect_to_pass(tx, staff, &change.pass, build_flash).await?;
        Ok((change, redirect))
    })
    .await
}
