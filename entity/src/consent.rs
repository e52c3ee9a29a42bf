//! A member's grant or withdrawal of consent. The member's latest row for a purpose is in effect.

crate::table::table!("consent", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: ConsentId,
    pub member_id: PersonId,
    pub purpose: ConsentPurpose,
    pub is_granted: bool,
    /// The staff member who recorded it. `None` if the member did so online.
    pub recorded_by: Option<PersonId>,
    /// The date of the signature, for a consent on paper.
    pub signed_on: Option<Date>,
    pub at: Instant,
});
