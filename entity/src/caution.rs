//! An injury or condition that a member's instructor must know of. It is health data, so its text is stored only here.

crate::table::table!("caution", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: CautionId,
    pub member_id: PersonId,
    pub text: String,
    /// The last day on which rosters show it.
    pub ends_on: Option<Date>,
    pub created_at: Instant,
});
