use binjari_domain::platform::{
    Operator, studios,
    studios::{StudioChanges, StudioCreation, StudioLine, StudioView},
    suspension,
    suspension::Deletion,
};
use binjari_entity::StudioId;

use crate::routes::{identity::json::members::IssuedCode, json_prelude::*, shared::tags::ConsoleTag};

pub(crate) struct Api;

#[OpenApi(tag = "ConsoleTag::Studios")]
impl Api {
    /// The studios, with this month's usage
    #[oai(path = "/studios", method = "get")]
    async fn list_studios(
        &self,
        auth: Bearer<Operator>,
        /// A substring of a slug or a name
        q: Query<Option<String>>,
        Pagination(paging): Pagination,
    ) -> Reply<List<StudioLine>> {
        auth.read(async |tx| studios::list_studios(tx, &auth.principal, q.as_deref(), paging).await).await
    }

    /// Create a studio, with its first owner
    #[oai(path = "/studios", method = "post")]
    async fn create_studio(&self, auth: Bearer<Operator>, write: WriteRequest<StudioCreation>) -> Created<StudioView> {
        write.run(async |tx| studios::create_studio(tx, &auth.principal, &write.input).await).await
    }

    /// One studio, with its usage by day
    #[oai(path = "/studios/:id", method = "get")]
    async fn get_studio(&self, auth: Bearer<Operator>, id: Path<StudioId>) -> Reply<StudioView> {
        auth.read(async |tx| studios::get_studio(tx, &auth.principal, *id).await).await
    }

    /// Rename a studio, or move it to another plan
    #[oai(path = "/studios/:id", method = "patch")]
    async fn update_studio(
        &self,
        auth: Bearer<Operator>,
        id: Path<StudioId>,
        write: WriteRequest<StudioChanges>,
    ) -> Reply<StudioView> {
        write.run(async |tx| studios::update_studio(tx, &auth.principal, *id, &write.input).await).await
    }

    /// Suspend a studio
    #[oai(path = "/studios/:id/suspension", method = "post")]
    async fn suspend_studio(
        &self,
        auth: Bearer<Operator>,
        id: Path<StudioId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<StudioView> {
        write.run(async |tx| suspension::suspend_studio(tx, &auth.principal, *id).await).await
    }

    /// Resume a studio, and cancel its scheduled deletion
    #[oai(path = "/studios/:id/resumption", method = "post")]
    async fn resume_studio(
        &self,
        auth: Bearer<Operator>,
        id: Path<StudioId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<StudioView> {
        write.run(async |tx| suspension::resume_studio(tx, &auth.principal, *id).await).await
    }

    /// Suspend a studio now, and delete it in 30 days
    #[oai(path = "/studios/:id/deletion", method = "post")]
    async fn schedule_studio_deletion(
        &self,
        auth: Bearer<Operator>,
        id: Path<StudioId>,
        write: WriteRequest<Deletion>,
    ) -> Reply<StudioView> {
        write.run(async |tx| suspension::schedule_studio_deletion(tx, &auth.principal, *id, &write.input).await).await
    }

    /// Issue an owner a one-time sign-in code
    ///
    /// A retry with the same idempotency key fails with `already_shown`.
    #[oai(path = "/studios/:id/owners/:owner_id/sign-in-code", method = "post")]
    async fn issue_sign_in_code(
        &self,
        auth: Bearer<Operator>,
        id: Path<StudioId>,
        owner_id: Path<PersonId>,
        write: WriteRequest<NoFields>,
    ) -> Created<IssuedCode> {
        write
            .run_without_replay(async |tx| {
                Ok(IssuedCode { code: studios::issue_operator_code(tx, &auth.principal, *id, *owner_id, None).await? })
            })
            .await
    }
}
