use binjari_domain::care::{
    self, CautionInput, CautionReceipt, CautionView, ConsentChoice, ConsentView, LessonNoteChanges, LessonNoteReceipt,
    LessonNoteView, NewLessonNote, RecordedConsent,
};
use binjari_entity::{CautionId, ConsentPurpose::Health, LessonNoteId};

use crate::routes::json_prelude::*;

pub(crate) struct Api;

#[OpenApi(tag = "Tag::Care")]
impl Api {
    /// Whether I consent to the studio keeping health data about me (member)
    #[oai(path = "/me/consents/health", method = "get")]
    async fn get_own_health_consent(&self, auth: Bearer<Member>) -> Reply<ConsentView> {
        auth.read(async |tx| care::get_own_consent(tx, auth.principal, Health).await).await
    }

    /// Grant or withdraw my consent to health data (member)
    ///
    /// A withdrawal deletes my cautions. A session from a code that staff issued cannot grant it.
    #[oai(path = "/me/consents/health", method = "put")]
    async fn set_own_health_consent(
        &self,
        auth: Bearer<Member>,
        write: WriteRequest<ConsentChoice>,
    ) -> Reply<ConsentView> {
        write.run(async |tx| care::set_own_consent(tx, auth.principal, Health, &write.input).await).await
    }

    /// The cautions that the studio keeps about me (member)
    ///
    /// The list is empty in a session from a code that staff issued.
    #[oai(path = "/me/cautions", method = "get")]
    async fn list_own_cautions(&self, auth: Bearer<Member>) -> Reply<List<CautionView>> {
        auth.read(async |tx| care::list_own_cautions(tx, auth.principal).await).await
    }

    /// A member's consent to health data
    #[oai(path = "/members/:id/consents/health", method = "get")]
    async fn get_health_consent(&self, auth: Bearer<Staff>, id: Path<PersonId>) -> Reply<ConsentView> {
        auth.read(async |tx| care::get_consent(tx, auth.principal.authorize_scoped()?, *id, Health).await).await
    }

    /// Record a consent to health data that a member signed on paper, or its withdrawal
    ///
    /// A withdrawal deletes the member's cautions.
    #[oai(path = "/members/:id/consents/health", method = "put")]
    async fn record_health_consent(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        write: WriteRequest<RecordedConsent>,
    ) -> Reply<ConsentView> {
        write
            .run(async |tx| care::record_consent(tx, auth.principal.authorize()?, *id, Health, &write.input).await)
            .await
    }

    /// A member's cautions, including ended ones
    #[oai(path = "/members/:id/cautions", method = "get")]
    async fn list_cautions(&self, auth: Bearer<Staff>, id: Path<PersonId>) -> Reply<List<CautionView>> {
        auth.read(async |tx| care::list_cautions(tx, auth.principal.authorize_scoped()?, *id).await).await
    }

    /// Add a caution
    ///
    /// It requires the member's consent to health data. A member has at most 10.
    #[oai(path = "/members/:id/cautions", method = "post")]
    async fn add_caution(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        write: WriteRequest<CautionInput>,
    ) -> Created<CautionReceipt> {
        write.run(async |tx| care::add_caution(tx, auth.principal.authorize()?, *id, &write.input).await).await
    }

    /// Replace a caution's text and end date
    #[oai(path = "/cautions/:id", method = "put")]
    async fn update_caution(
        &self,
        auth: Bearer<Staff>,
        id: Path<CautionId>,
        write: WriteRequest<CautionInput>,
    ) -> Reply<CautionReceipt> {
        write.run(async |tx| care::update_caution(tx, auth.principal.authorize()?, *id, &write.input).await).await
    }

    /// Delete a caution
    #[oai(path = "/cautions/:id/removal", method = "post")]
    async fn remove_caution(
        &self,
        auth: Bearer<Staff>,
        id: Path<CautionId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<CautionReceipt> {
        write.run(async |tx| care::remove_caution(tx, auth.principal.authorize()?, *id).await).await
    }

    /// A member's lesson notes, the latest first
    #[oai(path = "/members/:id/lesson-notes", method = "get")]
    async fn list_lesson_notes(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        Pagination(paging): Pagination,
    ) -> Reply<List<LessonNoteView>> {
        auth.read(async |tx| care::list_lesson_notes(tx, auth.principal.authorize_scoped()?, *id, paging).await).await
    }

    /// Write a lesson note
    #[oai(path = "/members/:id/lesson-notes", method = "post")]
    async fn add_lesson_note(
        &self,
        auth: Bearer<Staff>,
        id: Path<PersonId>,
        write: WriteRequest<NewLessonNote>,
    ) -> Created<LessonNoteReceipt> {
        write
            .run(async |tx| care::add_lesson_note(tx, auth.principal.authorize_scoped()?, *id, &write.input).await)
            .await
    }

    /// Correct a lesson note (its author, or an owner)
    #[oai(path = "/lesson-notes/:id", method = "patch")]
    async fn update_lesson_note(
        &self,
        auth: Bearer<Staff>,
        id: Path<LessonNoteId>,
        write: WriteRequest<LessonNoteChanges>,
    ) -> Reply<LessonNoteReceipt> {
        write
            .run(async |tx| care::update_lesson_note(tx, auth.principal.authorize_scoped()?, *id, &write.input).await)
            .await
    }

    /// Delete a lesson note (its author, or an owner)
    #[oai(path = "/lesson-notes/:id/removal", method = "post")]
    async fn remove_lesson_note(
        &self,
        auth: Bearer<Staff>,
        id: Path<LessonNoteId>,
        write: WriteRequest<NoFields>,
    ) -> Reply<LessonNoteReceipt> {
        write.run(async |tx| care::remove_lesson_note(tx, auth.principal.authorize_scoped()?, *id).await).await
    }
}
