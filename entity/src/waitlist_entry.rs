//! A waitlist entry. The order is `(requested_at, sequence)`, and neither can be updated.

crate::table::table!("waitlist_entry", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: EntryId,
    pub lesson_id: ClassId,
    pub member_id: PersonId,
    pub requested_at: Instant,
    pub sequence: i32,
    /// Set if the owner created this entry, backdated, as a `missed_place` correction.
    pub corrected_at: Option<Instant>,
    /// Whether the member has opted in to accepting an offer automatically.
    #[sea_orm(column_name = "accepts_for_her")]
    #[from_row(rename = "accepts_for_her")]
    pub is_auto_accepted: bool,
    pub status: EntryStatus,
    pub ended_at: Option<Instant>,
});
