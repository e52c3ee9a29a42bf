//! Free text, kept outside the append-only tables so that it can be erased.

crate::table::table!("note", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: NoteId,
    /// The member that the note is about.
    pub member_id: Option<PersonId>,
    pub body: String,
});
