use binjari_domain::{
    passes,
    passes::{NewPass, NewPassType, PassTypeView, PassView},
    queries::{ledger, ledger::LedgerPage},
    workflows::{pass_changes, pass_changes::PassFromType},
};
use binjari_entity::PassTypeId;

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Passes")]
impl Api {
    /// Issue a pass (owner)
    #[oai(path = "/members/:id/passes", method = "post")]
    async fn issue_pass(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        write: WriteRequest<NewPass>,
    ) -> Created<PassView> {
        write.run(async |tx| pass_changes::issue_pass(tx, auth.principal.authorize()?, *id, &write.input).await).await
    }

    /// Issue a pass from the catalog (owner)
    #[oai(path = "/members/:id/passes/from-type", method = "post")]
    async fn issue_pass_from_type(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        write: WriteRequest<PassFromType>,
    ) -> Created<PassView> {
        write
            .run(async |tx| {
                pass_changes::issue_pass_from_type(tx, auth.principal.authorize()?, *id, &write.input).await
            })
            .await
    }

    /// Issue the same pass again (owner)
    ///
    /// It starts the day after this one ends, or today if this one is used up or has ended.
    #[oai(path = "/passes/:id/renewal", method = "post")]
    async fn renew_pass(
        &self,
        auth: Bearer<Staff>,
        id: Path<PassId>,
        write: WriteRequest<NoFields>,
    ) -> Created<PassView> {
        write.run(async |tx| pass_changes::renew_pass(tx, auth.principal.authorize()?, *id).await).await
    }

    /// A member's passes, including ended and future ones (owner, holder)
    #[oai(path = "/members/:id/passes", method = "get")]
    async fn list_passes(
        &self,
        auth: Bearer<Caller>,
        id: Path<PersonId>,
        Pagination(paging): Pagination,
    ) -> Reply<List<PassView>> {
        auth.read(async |tx| passes::list_passes(tx, &auth.principal, *id, paging).await).await
    }

    /// One pass (owner, holder)
    #[oai(path = "/passes/:id", method = "get")]
    async fn get_pass(&self, auth: Bearer<Caller>, id: Path<PassId>) -> Reply<PassView> {
        auth.read(async |tx| passes::get_pass(tx, &auth.principal, *id).await).await
    }

    /// A pass's ledger, the oldest entry first (owner, holder)
    #[oai(path = "/passes/:id/ledger", method = "get")]
    async fn list_ledger_entries(
        &self,
        auth: Bearer<Caller>,
        id: Path<PassId>,
        Pagination(paging): Pagination,
    ) -> Reply<LedgerPage> {
        auth.read(async |tx| {
            let entries = ledger::list_ledger_oldest_first(tx, &auth.principal, *id, paging).await?;
            ledger::load_ledger_bookings(tx, entries).await
        })
        .await
    }

    /// The catalog of passes on sale (owner)
    #[oai(path = "/pass-types", method = "get")]
    async fn list_pass_types(&self, auth: Bearer<Staff>, Pagination(paging): Pagination) -> Reply<List<PassTypeView>> {
        auth.read(async |tx| passes::list_pass_types(tx, auth.principal.authorize()?, paging).await).await
    }

    /// Add to the catalog (owner)
    #[oai(path = "/pass-types", method = "post")]
    async fn add_pass_type(&self, auth: Bearer<Staff>, write: WriteRequest<NewPassType>) -> Created<PassTypeView> {
        write.run(async |tx| passes::create_pass_type(tx, auth.principal.authorize()?, &write.input).await).await
    }

    /// Take a pass off sale (owner)
    #[oai(path = "/pass-types/:id/retirement", method = "post")]
    async fn retire_pass_type(
        &self,
        auth: Bearer<Staff>,
        id: Path<PassTypeId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<PassTypeView> {
        write.run(async |tx| passes::retire_pass_type(tx, auth.principal.authorize()?, *id).await).await
    }
}
