//! A correction of a mistake. The original records are left unchanged. Append-only.

crate::table::table!("correction", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: CorrectionId,
    pub kind: CorrectionKind,
    pub member_id: PersonId,
    pub lesson_id: Option<ClassId>,
    /// The booking, pass or waitlist entry that was corrected.
    pub target_id: Uuid,
    /// A status, a pass id, a count or an instant, depending on `kind`.
    pub before: Option<String>,
    pub after: String,
    pub note_id: NoteId,
    pub actor_role: Role,
    pub actor_id: PersonId,
    pub at: Instant,
});
