use binjari_domain::{
    booking::BookingView,
    passes,
    passes::{AdjustmentView, PassView, RefundBasis, RefundCause, RefundQuote},
    workflows::{
        pass_changes,
        pass_changes::{
            Extended, HoldEnding, NewBonus, NewHold, NewRefund, PassExtension, Reversal, Voiding, WrongTerms,
        },
    },
};
use binjari_entity::{AdjustmentId, DateRange, Money};
use chrono::NaiveDate;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Passes")]
impl Api {
    /// A pass's holds, extensions and other adjustments, the oldest first (owner, holder)
    #[oai(path = "/passes/:id/adjustments", method = "get")]
    async fn list_adjustments(&self, auth: Bearer<Caller>, id: Path<PassId>) -> Reply<List<AdjustmentView>> {
        auth.read(async |tx| passes::list_adjustments(tx, &auth.principal, *id).await).await
    }

    /// The bookings that a hold would cancel (owner)
    #[oai(path = "/passes/:id/holds/preview", method = "get")]
    async fn preview_hold(
        &self,
        auth: Bearer<Staff>,
        id: Path<PassId>,
        from: Query<NaiveDate>,
        through: Query<NaiveDate>,
    ) -> Reply<List<BookingView>> {
        auth.read(async |tx| {
            pass_changes::list_bookings_in_hold(
                tx,
                auth.principal.authorize()?,
                *id,
                DateRange { from: *from, through: *through },
            )
            .await
        })
        .await
    }

    /// Pause a pass over a range of dates (owner)
    ///
    /// Its last day moves by the length of the hold, and so does a following renewal that has not started.
    #[oai(path = "/passes/:id/holds", method = "post")]
    async fn hold_pass(
        &self,
        auth: Bearer<Staff>,
        id: Path<PassId>,
        write: WriteRequest<NewHold>,
    ) -> Created<PassView> {
        write
            .run(async |tx| Ok(pass_changes::hold_pass(tx, auth.principal.authorize()?, *id, &write.input).await?.pass))
            .await
    }

    /// End the hold that starts on a day, as of today (owner)
    #[oai(path = "/passes/:id/holds/:from/end", method = "post")]
    async fn end_hold(
        &self,
        auth: Bearer<Staff>,
        id: Path<PassId>,
        from: Path<NaiveDate>,
        write: WriteRequest<HoldEnding>,
    ) -> Reply<PassView> {
        write
            .run(async |tx| {
                Ok(pass_changes::end_hold(tx, auth.principal.authorize()?, (*id, *from), &write.input).await?.pass)
            })
            .await
    }

    /// The calculation of a refund as of today (owner)
    ///
    /// `cause` defaults to `member`. `paid` and `total` supply purchase terms that the pass lacks. If they are needed
    /// and missing, the request fails with `terms_unknown`.
    #[oai(path = "/passes/:id/refund", method = "get")]
    async fn quote_refund(
        &self,
        auth: Bearer<Staff>,
        id: Path<PassId>,
        cause: Query<Option<RefundCause>>,
        paid: Query<Option<Money>>,
        total: Query<Option<i32>>,
    ) -> Reply<RefundQuote> {
        let basis = RefundBasis { cause: *cause, paid: *paid, total: *total };
        auth.read(async |tx| pass_changes::quote_refund(tx, auth.principal.authorize()?, *id, basis).await).await
    }

    /// Record a refund, which closes the pass (owner)
    #[oai(path = "/passes/:id/refund", method = "post")]
    async fn refund_pass(
        &self,
        auth: Bearer<Staff>,
        id: Path<PassId>,
        write: WriteRequest<NewRefund>,
    ) -> Reply<PassView> {
        write
            .run(async |tx| {
                Ok(pass_changes::refund_pass(tx, auth.principal.authorize()?, *id, &write.input).await?.pass)
            })
            .await
    }

    /// Close an unused pass as if it had not been sold (owner)
    #[oai(path = "/passes/:id/void", method = "post")]
    async fn void_pass(&self, auth: Bearer<Staff>, id: Path<PassId>, write: WriteRequest<Voiding>) -> Reply<PassView> {
        write
            .run(async |tx| Ok(pass_changes::void_pass(tx, auth.principal.authorize()?, *id, &write.input).await?.pass))
            .await
    }

    /// Extend one pass (owner)
    #[oai(path = "/passes/:id/extension", method = "post")]
    async fn extend_pass(
        &self,
        auth: Bearer<Staff>,
        id: Path<PassId>,
        write: WriteRequest<PassExtension>,
    ) -> Reply<PassView> {
        write
            .run(async |tx| {
                Ok(pass_changes::extend_pass(tx, auth.principal.authorize()?, *id, &write.input).await?.pass)
            })
            .await
    }

    /// Extend every pass that has started and not ended (owner)
    #[oai(path = "/pass-extensions", method = "post")]
    async fn extend_all_passes(&self, auth: Bearer<Staff>, write: WriteRequest<PassExtension>) -> Reply<Extended> {
        write.run(async |tx| pass_changes::extend_all_passes(tx, auth.principal.authorize()?, &write.input).await).await
    }

    /// Grant bonus uses, which are not part of the purchase (owner)
    #[oai(path = "/passes/:id/bonus", method = "post")]
    async fn grant_bonus(
        &self,
        auth: Bearer<Staff>,
        id: Path<PassId>,
        write: WriteRequest<NewBonus>,
    ) -> Reply<PassView> {
        write
            .run(async |tx| {
                Ok(pass_changes::grant_bonus(tx, auth.principal.authorize()?, *id, &write.input).await?.pass)
            })
            .await
    }

    /// Correct a pass's price, uses bought, first day or days bought (owner)
    #[oai(path = "/passes/:id/corrections/wrong-terms", method = "post")]
    async fn correct_terms(
        &self,
        auth: Bearer<Staff>,
        id: Path<PassId>,
        write: WriteRequest<WrongTerms>,
    ) -> Reply<PassView> {
        write
            .run(async |tx| {
                Ok(pass_changes::correct_pass_terms(tx, auth.principal.authorize()?, *id, &write.input).await?.pass)
            })
            .await
    }

    /// Reverse a hold, an extension, a bonus or a returned use's guarantee (owner)
    #[oai(path = "/pass-adjustments/:id/reversal", method = "post")]
    async fn reverse_adjustment(
        &self,
        auth: Bearer<Staff>,
        id: Path<AdjustmentId>,
        write: WriteRequest<Reversal>,
    ) -> Reply<PassView> {
        write
            .run(async |tx| {
                Ok(pass_changes::reverse_adjustment(tx, auth.principal.authorize()?, *id, &write.input).await?.pass)
            })
            .await
    }
}
