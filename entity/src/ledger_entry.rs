//! One change to the balance of a pass. Append-only.

crate::table::table!("ledger_entry", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: LedgerId,
    pub pass_id: PassId,
    /// 1 for a pass's first entry, and so on without gaps.
    pub position: i32,
    pub kind: LedgerKind,
    pub change: i32,
    pub balance_before: i32,
    pub balance_after: i32,
    pub booking_id: Option<BookingId>,
    pub reverses_id: Option<LedgerId>,
    pub note_id: Option<NoteId>,
    pub actor_role: Role,
    pub actor_id: Option<PersonId>,
    pub at: Instant,
});
