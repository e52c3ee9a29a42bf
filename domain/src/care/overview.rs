//! A member's cautions and lesson notes together, for a page that several roles open.

use super::{
    cautions::{CautionView, load_caution_views},
    consent::{ConsentView, get_consent},
    lesson_notes::{LessonNoteView, list_lesson_notes},
};
use crate::{
    kernel::{List, PageRequest, Staff},
    prelude::*,
};

const LATEST_NOTES: PageRequest = PageRequest { after: None, limit: Some(3) };

/// A part that the viewer may not read is `None`.
#[derive(Debug, Serialize)]
pub struct MemberCare {
    health_consent: Option<ConsentView>,
    /// Empty if `health_consent` is `None`.
    cautions: Vec<CautionView>,
    notes: Option<List<LessonNoteView>>,
    can_manage_cautions: bool,
    can_write_notes: bool,
}

/// Like [`get_member_care_page`], with only the latest notes.
pub async fn get_member_care(tx: &mut StudioTx, viewer: Staff, member_id: PersonId) -> Result<MemberCare> {
    get_member_care_page(tx, viewer, member_id, LATEST_NOTES).await
}

pub async fn get_member_care_page(
    tx: &mut StudioTx,
    viewer: Staff,
    member_id: PersonId,
    note_paging: PageRequest,
) -> Result<MemberCare> {
    let consent = async { get_consent(tx, viewer.authorize_scoped()?, member_id, ConsentPurpose::Health).await };
    let health_consent = omit_if_denied(consent.await)?;
    let cautions = if health_consent.is_some() { load_caution_views(tx, member_id).await? } else { Vec::new() };
    let notes = async { list_lesson_notes(tx, viewer.authorize_scoped()?, member_id, note_paging).await };
    Ok(MemberCare {
        health_consent,
        cautions,
        notes: omit_if_denied(notes.await)?,
        can_manage_cautions: viewer.can::<ManageCautions>(),
        can_write_notes: viewer.authorize_scoped::<WriteLessonNotes>().is_ok(),
    })
}

fn omit_if_denied<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Forbidden | Error::NotFound) => Ok(None),
        result => result.map(Some),
    }
}
