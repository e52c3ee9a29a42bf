//! A studio-specific holiday, in addition to the public holidays.

crate::table::table!("holiday", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: HolidayId,
    pub day: Date,
    pub name: String,
});
