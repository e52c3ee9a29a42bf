pub(crate) mod json;
pub(crate) mod member_consent;
pub(crate) mod owner_cautions;
pub(crate) mod owner_lesson_notes;
