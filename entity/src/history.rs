//! A studio's audit log. Append-only.

crate::table::table!("history", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: HistoryId,
    pub event: Event,
    pub member_id: Option<PersonId>,
    pub lesson_id: Option<ClassId>,
    /// The booking, waitlist entry, offer or pass that the event is about.
    pub subject_id: Option<Uuid>,
    pub note_id: Option<NoteId>,
    pub actor_role: Role,
    pub actor_id: Option<PersonId>,
    pub at: Instant,
});
