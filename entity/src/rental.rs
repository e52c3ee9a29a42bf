//! A rental of one unit of a rental type, from `starts_on` to `returns_on`.

crate::table::table!("rental", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: RentalId,
    pub type_id: RentalTypeId,
    pub member_id: PersonId,
    pub status: RentalStatus,
    pub starts_on: Date,
    pub returns_on: Date,
    /// Stock is reserved from `starts_on` up to this date, which precedes `returns_on` if the rental ended early.
    pub reserved_until: Date,
    pub price: i64,
    pub lapses_at: Option<Instant>,
    pub created_at: Instant,
    pub ended_at: Option<Instant>,
    /// The rental that this renewal continues, and that took over its days and price.
    pub merged_into: Option<RentalId>,
    /// Set from the cancellation of a confirmed rental until `refunded` is recorded.
    pub refund_due: Option<i64>,
    pub refunded: Option<i64>,
});
