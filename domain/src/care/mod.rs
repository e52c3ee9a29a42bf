//! What an instructor needs to know about a member: cautions, the consent that they require, and lesson notes.

mod cautions;
mod consent;
mod consent_changes;
mod lesson_notes;
mod lookup;
mod overview;
mod transfer;
pub mod violations;

pub use cautions::{
    CautionInput, CautionReceipt, CautionView, add_caution, list_cautions, list_own_cautions, remove_caution,
    update_caution,
};
pub use consent::{ConsentView, get_consent, get_own_consent};
pub use consent_changes::{ConsentChoice, RecordedConsent, record_consent, set_own_consent};
pub use lesson_notes::{
    LessonNoteChanges, LessonNoteReceipt, LessonNoteView, NewLessonNote, add_lesson_note, list_lesson_notes,
    remove_lesson_note, update_lesson_note,
};
pub(crate) use lookup::CareLookup;
pub use overview::{MemberCare, get_member_care, get_member_care_page};
pub(crate) use transfer::transfer_care_records;
