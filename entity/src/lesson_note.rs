//! What an instructor notes about a member for the next lesson.

crate::table::table!("lesson_note", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: LessonNoteId,
    pub member_id: PersonId,
    pub lesson_id: Option<ClassId>,
    pub author_id: PersonId,
    pub text: String,
    pub created_at: Instant,
    pub edited_at: Option<Instant>,
});
