use binjari_domain::{
    booking,
    booking::Record,
    identity::{
        members,
        members::{MemberView, NewMember},
        sign_in,
    },
    queries::{timeline, timeline::TimelineEntry},
    workflows::{
        member_edit,
        member_edit::MemberChanges,
        merge,
        merge::{Merge, Merged},
    },
};
use poem_openapi::Object;
use serde::Serialize;

use crate::{routes::json_prelude::*, web::json::JsonResponse};

#[derive(Serialize, Object)]
struct FullNumber {
    phone: String,
}

#[derive(Serialize, Object)]
pub(crate) struct IssuedCode {
    pub code: String,
}

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Members")]
impl Api {
    /// The roster, by name
    ///
    /// `q` matches part of a name, its initial consonants (ㄱㅅㄱ), or the last four or more digits of a phone number.
    #[oai(path = "/members", method = "get")]
    async fn list_members(
        &self,
        auth: Bearer<Staff>,
        q: Query<Option<String>>,
        Pagination(paging): Pagination,
    ) -> Reply<List<MemberView>> {
        auth.read(async |tx| members::list_members(tx, auth.principal.authorize_scoped()?, q.as_deref(), paging).await)
            .await
    }

    /// Add a member
    #[oai(path = "/members", method = "post")]
    async fn add_member(&self, auth: Bearer<Staff>, write: WriteRequest<NewMember>) -> Created<MemberView> {
        write.run(async |tx| members::add_member(tx, auth.principal.authorize()?, &write.input).await).await
    }

    /// One member
    #[oai(path = "/members/:id", method = "get")]
    async fn get_member(&self, auth: Bearer<Staff>, id: Path<PersonId>) -> Reply<MemberView> {
        auth.read(async |tx| members::get_member(tx, auth.principal.authorize_scoped()?, *id).await).await
    }

    /// Change a member's name, phone number or notes, or deactivate the member
    #[oai(path = "/members/:id", method = "patch")]
    async fn update_member(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        write: WriteRequest<MemberChanges>,
    ) -> Reply<MemberView> {
        write.run(async |tx| member_edit::update_member(tx, auth.principal.authorize()?, *id, &write.input).await).await
    }

    /// A member's no-shows, late cancellations, exceptions and owed uses
    #[oai(path = "/members/:id/record", method = "get")]
    async fn get_member_record(&self, auth: Bearer<Staff>, id: Path<PersonId>) -> Reply<Record> {
        auth.read(async |tx| booking::get_member_stats(tx, auth.principal.authorize()?, *id).await).await
    }

    /// A member's bookings, offers, text messages, attendance and ledger entries in one list, the latest first
    #[oai(path = "/members/:id/timeline", method = "get")]
    async fn list_timeline_events(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        Pagination(paging): Pagination,
    ) -> Reply<List<TimelineEntry>> {
        auth.read(async |tx| timeline::get_member_timeline(tx, auth.principal.authorize()?, *id, paging).await).await
    }

    /// Reveal a member's full phone number
    ///
    /// Each request is logged. A retry with the same idempotency key fails with `already_shown`.
    #[oai(path = "/members/:id/phone-reveal", method = "post")]
    async fn reveal_phone_number(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<FullNumber> {
        write
            .run_without_replay(async |tx| {
                Ok(FullNumber { phone: members::reveal_phone_number(tx, auth.principal.authorize()?, *id).await? })
            })
            .await
    }

    /// Issue a member a one-time sign-in code, for when SMS delivery fails
    ///
    /// It is logged, and replaces the previous code. A retry with the same idempotency key fails with `already_shown`.
    #[oai(path = "/members/:id/sign-in-code", method = "post")]
    async fn issue_sign_in_code(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        write: WriteRequest<NoFields>,
    ) -> Created<IssuedCode> {
        write
            .run_without_replay(async |tx| {
                Ok(IssuedCode { code: sign_in::issue_member_code(tx, auth.principal.authorize()?, *id, None).await? })
            })
            .await
    }

    /// Merge a duplicate record into this one
    ///
    /// The duplicate's passes and upcoming bookings are transferred by new entries, and its history is unchanged.
    #[oai(path = "/members/:id/merge", method = "post")]
    async fn merge_members(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        /// Return the result, and save nothing.
        dry_run: Query<Option<bool>>,
        write: WriteRequest<Merge>,
    ) -> Reply<Merged> {
        if dry_run.unwrap_or_default() {
            let merged = auth
                .context
                .dry_run(async |tx| merge::merge_members(tx, auth.principal.authorize()?, *id, &write.input).await)
                .await?;
            return Ok(JsonResponse::from_value(&merged)?);
        }
        write.run(async |tx| merge::merge_members(tx, auth.principal.authorize()?, *id, &write.input).await).await
    }
}
