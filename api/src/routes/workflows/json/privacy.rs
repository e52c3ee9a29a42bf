use binjari_domain::{
    identity::members::MemberView,
    workflows::{
        privacy,
        privacy::{Erasure, ErasureRequest, Privacy},
    },
};
use serde_json::Value;

use crate::routes::{json_prelude::*, workflows::roster_import::acquire_import_permit};

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Privacy")]
impl Api {
    /// Whether I have acknowledged the privacy notice, and whether I have requested erasure (member)
    #[oai(path = "/me/privacy", method = "get")]
    async fn get_privacy_status(&self, auth: Bearer<Member>) -> Reply<Privacy> {
        auth.read(async |tx| privacy::get_privacy_status(tx, auth.principal).await).await
    }

    /// Acknowledge the privacy notice at `/privacy` (member)
    #[oai(path = "/me/privacy/acknowledgement", method = "post")]
    async fn acknowledge_privacy_notice(&self, auth: Bearer<Member>, write: WriteRequest<NoFields>) -> Reply<Privacy> {
        write.run(async |tx| privacy::acknowledge_privacy_notice(tx, auth.principal).await).await
    }

    /// A copy of my data (member)
    ///
    /// It is logged. A retry with the same idempotency key fails with `already_shown`.
    #[oai(path = "/me/data", method = "post")]
    async fn export_personal_data(&self, auth: Bearer<Member>, write: WriteRequest<NoFields>) -> Reply<Value> {
        write.run_without_replay(async |tx| privacy::export_personal_data(tx, auth.principal).await).await
    }

    /// Request erasure, or withdraw the request (member)
    #[oai(path = "/me/erasure", method = "post")]
    async fn set_erasure_request(&self, auth: Bearer<Member>, write: WriteRequest<ErasureRequest>) -> Reply<Privacy> {
        write.run(async |tx| privacy::set_erasure_request(tx, auth.principal, &write.input).await).await
    }

    /// The members who have requested erasure (owner)
    #[oai(path = "/erasure-requests", method = "get")]
    async fn list_erasure_requests(&self, auth: Bearer<Staff>) -> Reply<List<MemberView>> {
        auth.read(async |tx| privacy::list_erasure_requests(tx, auth.principal.authorize()?).await).await
    }

    /// The active passes and owed uses that an erasure would leave open (owner)
    #[oai(path = "/members/:id/erasure", method = "get")]
    async fn preview_erasure(&self, auth: Bearer<Staff>, id: Path<PersonId>) -> Reply<Erasure> {
        auth.read(async |tx| privacy::preview_erasure(tx, auth.principal.authorize()?, *id).await).await
    }

    /// Erase the name, phone number, notes and text messages of a member or a former owner (owner)
    ///
    /// It cannot be undone, and fails while the member has a booking, a waitlist entry or a rental. The response lists
    /// the active passes and owed uses that stay open.
    #[oai(path = "/members/:id/erasure", method = "post")]
    async fn erase_person(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<Erasure> {
        let _permit = acquire_import_permit(&auth.context).await?;
        write.run(async |tx| privacy::erase_person(tx, auth.principal.authorize()?, *id).await).await
    }
}
