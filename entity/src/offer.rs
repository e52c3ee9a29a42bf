//! A free seat, reserved for one waitlisted member until the member responds or `deadline` passes.

crate::table::table!("offer", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: OfferId,
    pub entry_id: EntryId,
    pub lesson_id: ClassId,
    pub member_id: PersonId,
    pub status: OfferStatus,
    pub delivery: Delivery,
    pub made_at: Instant,
    /// Binding once the notification is sent; until then, an estimate.
    pub deadline: Instant,
    pub ended_at: Option<Instant>,
});
