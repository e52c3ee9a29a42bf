//! A standing booking: a member's weekly seat in each occurrence of a recurrence rule.

crate::table::table!("standing", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: StandingId,
    pub slot_id: SlotId,
    pub member_id: PersonId,
    pub ended_at: Option<Instant>,
});
