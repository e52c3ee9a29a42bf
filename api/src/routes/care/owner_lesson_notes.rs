//! The forms for lesson notes.

use binjari_domain::care::{self, LessonNoteChanges, NewLessonNote};
use binjari_entity::LessonNoteId;

use crate::routes::{page_prelude::*, shared::flash::MemberName};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes
        .at("/owner/members/:id/lesson-notes", post(add_lesson_note))
        .at("/owner/lesson-notes/:id", post(update_lesson_note))
        .at("/owner/lesson-notes/:id/removal", post(remove_lesson_note))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum LessonNoteFlash {
    LessonNoteAdded { name: String, undo: String },
    LessonNoteCorrected(MemberName),
    LessonNoteRemoved(MemberName),
}

impl FlashMessage for LessonNoteFlash {}

#[handler]
async fn add_lesson_note(form: Form<Staff, NewLessonNote>, Path(id): Path<PersonId>) -> Result<Response> {
    form.run(async |tx| {
        let note = care::add_lesson_note(tx, form.principal.authorize_scoped()?, id, &form.input).await?;
        let MemberName { name } = MemberName::load(tx, form.principal, id).await?;
        let undo = format!("/owner/lesson-notes/{}/removal", note.id);
        Ok(form.redirect_back(LessonNoteFlash::LessonNoteAdded { name, undo }))
    })
    .await
}

#[handler]
async fn update_lesson_note(form: Form<Staff, LessonNoteChanges>, Path(id): Path<LessonNoteId>) -> Result<Response> {
    form.run(async |tx| {
        let note = care::update_lesson_note(tx, form.principal.authorize_scoped()?, id, &form.input).await?;
        let name = MemberName::load(tx, form.principal, note.member_id).await?;
        Ok(form.redirect_back(LessonNoteFlash::LessonNoteCorrected(name)))
    })
    .await
}

#[handler]
async fn remove_lesson_note(form: Form<Staff, NoFields>, Path(id): Path<LessonNoteId>) -> Result<Response> {
    form.run(async |tx| {
        let note = care::remove_lesson_note(tx, form.principal.authorize_scoped()?, id).await?;
        let name = MemberName::load(tx, form.principal, note.member_id).await?;
        Ok(form.redirect_back(LessonNoteFlash::LessonNoteRemoved(name)))
    })
    .await
}
