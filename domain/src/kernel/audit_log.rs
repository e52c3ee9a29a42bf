//! The append-only audit log. An entry commits in the same transaction as the change that it describes.

use binjari_db::Locked;
use binjari_entity as entity;
use binjari_entity::*;
use uuid::Uuid;

use super::{principal::AuditContext, transaction::StudioTx};

/// The rows that an event refers to.
#[derive(Default)]
pub(crate) struct EventSubject {
    pub member_id: Option<PersonId>,
    pub lesson_id: Option<ClassId>,
    pub subject_id: Option<Uuid>,
}

impl EventSubject {
    /// For a studio-level entity, such as a service.
    pub fn from_id(id: impl Into<Uuid>) -> Self {
        Self { subject_id: Some(id.into()), ..Self::default() }
    }
}

pub(crate) fn record_event(tx: &mut StudioTx, event: Event, subject: impl Into<EventSubject>, audit: AuditContext) {
    insert_entry(tx, event, subject.into(), None, audit);
}

/// Stores `reason` in the `note` table, not in the append-only log, so that erasing a member can clear it.
pub(crate) fn record_event_with_reason(
    tx: &mut StudioTx,
    event: Event,
    subject: impl Into<EventSubject>,
    reason: String,
    audit: AuditContext,
) -> NoteId {
    let (subject, note_id) = (subject.into(), NoteId::generate());
    tx.insert(note::Model { studio_id: tx.studio_id(), id: note_id, member_id: subject.member_id, body: reason });
    insert_entry(tx, event, subject, Some(note_id), audit);
    note_id
}

/// Like [`record_event_with_reason`], for an optional note.
pub(crate) fn record_event_with_note(
    tx: &mut StudioTx,
    event: Event,
    subject: impl Into<EventSubject>,
    note_body: Option<String>,
    audit: AuditContext,
) -> Option<NoteId> {
    let Some(body) = note_body else {
        record_event(tx, event, subject, audit);
        return None;
    };
    Some(record_event_with_reason(tx, event, subject, body, audit))
}

fn insert_entry(tx: &mut StudioTx, event: Event, subject: EventSubject, note_id: Option<NoteId>, audit: AuditContext) {
    let EventSubject { member_id, lesson_id, subject_id } = subject;
    tx.notify_on_commit();
    tx.insert(entity::history::Model {
        studio_id: tx.studio_id(),
        id: HistoryId::generate(),
        event,
        member_id,
        lesson_id,
        subject_id,
        note_id,
        actor_role: audit.actor.role(),
        actor_id: audit.actor.id(),
        at: audit.at,
    });
}

macro_rules! impl_from_lesson_row {
    ($($table:ident),*) => {$(
        impl From<&entity::$table::Model> for EventSubject {
            fn from(row: &entity::$table::Model) -> Self {
                Self { member_id: Some(row.member_id), lesson_id: Some(row.lesson_id), subject_id: Some(row.id.0) }
            }
        }
    )*};
}

impl_from_lesson_row!(booking, waitlist_entry, offer);

macro_rules! impl_from_member_row {
    ($($table:ident),*) => {$(
        impl From<&entity::$table::Model> for EventSubject {
            fn from(row: &entity::$table::Model) -> Self {
                Self { member_id: Some(row.member_id), ..Self::from_id(row.id) }
            }
        }
    )*};
}

impl_from_member_row!(caution, lesson_note, pass, rental);

macro_rules! impl_from_locked_row {
    ($($table:ident),*) => {$(
        impl From<&Locked<entity::$table::Model>> for EventSubject {
            fn from(row: &Locked<entity::$table::Model>) -> Self {
                Self::from(&**row)
            }
        }
    )*};
}

impl_from_locked_row!(booking, waitlist_entry, offer, pass, rental);

impl From<ClassId> for EventSubject {
    fn from(id: ClassId) -> Self {
        Self { lesson_id: Some(id), ..Self::default() }
    }
}

impl From<PersonId> for EventSubject {
    fn from(id: PersonId) -> Self {
        Self { member_id: Some(id), ..Self::default() }
    }
}
