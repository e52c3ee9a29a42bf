//! A rental type on one date. A date without a row has the default stock and price, and nothing reserved.

crate::table::table!("rental_day", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub type_id: RentalTypeId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub day: Date,
    pub stock: i32,
    pub price: i32,
    pub reserved: i32,
    /// How far `reserved` may exceed `stock`, for rentals that took this date after it had passed.
    pub overbooked_count: i32,
    /// Whether the owner overrode the rental type's default for this date.
    pub has_own_stock: bool,
    pub has_own_price: bool,
});
