mod cautions;
mod lesson_notes;
