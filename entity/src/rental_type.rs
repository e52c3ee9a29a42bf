//! An item that is rented by the day, with its default stock and price.

crate::table::table!("rental_type", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: RentalTypeId,
    pub name: String,
    pub stock: i32,
    pub price: i32,
    pub is_retired: bool,
});
