//! Lesson notes. Everyone who teaches a member reads all of them, so that a substitute knows the last lesson.

use lesson_note::{Column, Entity};
use sea_orm::Order;

use super::violations::NOT_IN_LESSON;
use crate::{
    identity::members::{NameLookup, load_member_in_scope},
    kernel::{List, PageRequest, Staff},
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct NewLessonNote {
    /// 1 to 500 characters.
    pub text: String,
    /// The class or appointment that the note is about. The member must have a booking in it.
    pub class_id: Option<ClassId>,
}

#[derive(Clone, Debug, Deserialize, Object)]
pub struct LessonNoteChanges {
    /// 1 to 500 characters.
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Object)]
#[oai(rename = "LessonNote")]
pub struct LessonNoteView {
    pub id: LessonNoteId,
    pub member_id: PersonId,
    pub class_id: Option<ClassId>,
    pub text: String,
    pub author_name: String,
    pub created_at: Instant,
    pub edited_at: Option<Instant>,
    /// Whether the caller may correct or remove it.
    pub is_editable: bool,
}

/// The result of a write. It omits the text, since a stored response can outlive a correction or a removal.
#[derive(Clone, Copy, Debug, Serialize, Object)]
pub struct LessonNoteReceipt {
    pub id: LessonNoteId,
    pub member_id: PersonId,
}

/// Lists the member's notes, the latest first.
pub async fn list_lesson_notes(
    tx: &mut StudioTx,
    staff: Scoped<ViewLessonNotes>,
    member_id: PersonId,
    paging: PageRequest,
) -> Result<List<LessonNoteView>> {
    load_member_in_scope(tx, staff, member_id).await?;
    let notes = Entity::find().filter(Column::MemberId.eq(member_id));
    let page = paging.fetch_page(tx, notes, Column::Id, Order::Desc).await?;
    Ok(List { items: load_note_views(tx, staff.staff(), page.rows).await?, next: page.next })
}

pub async fn add_lesson_note(
    tx: &mut StudioTx,
    staff: Scoped<WriteLessonNotes>,
    member_id: PersonId,
    request: &NewLessonNote,
) -> Result<LessonNoteReceipt> {
    let text = parse_text(&request.text)?;
    load_member_in_scope(tx, staff, member_id).await?;
    lock::present_member(tx, member_id).await?;
    if let Some(lesson_id) = request.class_id {
        staff.ensure_lesson(&tx.get(lesson::Entity, lesson_id).await?)?;
        ensure_booked(tx, member_id, lesson_id).await?;
    }

    let note = tx.insert(lesson_note::Model {
        studio_id: tx.studio_id(),
        id: LessonNoteId::generate(),
        member_id,
        lesson_id: request.class_id,
        author_id: staff.id(),
        text,
        created_at: tx.now(),
        edited_at: None,
    });
    Ok(record_change(tx, staff, Event::LessonNoteAdded, &note))
}

pub async fn update_lesson_note(
    tx: &mut StudioTx,
    staff: Scoped<WriteLessonNotes>,
    id: LessonNoteId,
    changes: &LessonNoteChanges,
) -> Result<LessonNoteReceipt> {
    let text = parse_text(&changes.text)?;
    let (mut note, now) = (lock_editable_note(tx, staff, id).await?, tx.now());
    if note.text != text {
        tx.update(&mut note, |note| (note.text, note.edited_at) = (text, Some(now)));
    }
    Ok(record_change(tx, staff, Event::LessonNoteEdited, &note))
}

pub async fn remove_lesson_note(
    tx: &mut StudioTx,
    staff: Scoped<WriteLessonNotes>,
    id: LessonNoteId,
) -> Result<LessonNoteReceipt> {
    let note = lock_editable_note(tx, staff, id).await?;
    tx.delete(Entity, id).await?;
    Ok(record_change(tx, staff, Event::LessonNoteRemoved, &note))
}

pub(super) async fn load_note_views(
    tx: &mut StudioTx,
    viewer: Staff,
    notes: Vec<lesson_note::Model>,
) -> Result<Vec<LessonNoteView>> {
    let names = NameLookup::load(tx, notes.iter().map(|note| note.author_id).collect()).await?;
    let build_view = |note: lesson_note::Model| LessonNoteView {
        is_editable: can_edit(viewer, &note),
        id: note.id,
        member_id: note.member_id,
        class_id: note.lesson_id,
        text: note.text,
        author_name: names.get(note.author_id),
        created_at: note.created_at,
        edited_at: note.edited_at,
    };
    Ok(notes.into_iter().map(build_view).collect())
}

fn can_edit(staff: Staff, note: &lesson_note::Model) -> bool {
    staff.authorize_scoped::<WriteLessonNotes>().is_ok()
        && (note.author_id == staff.id() || staff.can::<CorrectRecords>())
}

fn parse_text(raw_input: &str) -> Result<String> {
    validation::parse_note("text", Some(raw_input))?.ok_or(ValidationErrorKind::Required.at("text"))
}

async fn ensure_booked(tx: &mut StudioTx, member_id: PersonId, lesson_id: ClassId) -> Result<()> {
    let in_lesson = booking::Entity::find().filter(booking::Column::LessonId.eq(lesson_id));
    let booking = tx.fetch_optional(in_lesson.filter(booking::Column::MemberId.eq(member_id)).limit(1)).await?;
    booking.map(drop).ok_or(NOT_IN_LESSON.into())
}

async fn lock_editable_note(
    tx: &mut StudioTx,
    staff: Scoped<WriteLessonNotes>,
    id: LessonNoteId,
) -> Result<Locked<lesson_note::Model>> {
    let note = lock::member_row(tx, Entity, id).await?;
    load_member_in_scope(tx, staff, note.member_id).await?;
    if can_edit(staff.staff(), &note) { Ok(note) } else { Err(Error::Forbidden) }
}

fn record_change(
    tx: &mut StudioTx,
    staff: Scoped<WriteLessonNotes>,
    event: Event,
    note: &lesson_note::Model,
) -> LessonNoteReceipt {
    let subject = audit_log::EventSubject { lesson_id: note.lesson_id, ..note.into() };
    audit_log::record_event(tx, event, subject, staff.actor().at(tx.now()));
    LessonNoteReceipt { id: note.id, member_id: note.member_id }
}
