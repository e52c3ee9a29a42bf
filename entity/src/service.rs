//! A kind of private lesson, with its own duration.

crate::table::table!("service", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: ServiceId,
    pub name: String,
    pub minutes: i32,
    /// An index into the pages' colour palette.
    pub colour: i32,
    pub category_id: Option<CategoryId>,
    pub is_retired: bool,
    /// The capacity of a new lesson.
    pub seat_count: i32,
    /// The room that a lesson with an instructor takes by default.
    pub room_id: Option<ResourceId>,
});
