//! A kind of pass that the studio sells.

crate::table::table!("pass_type", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: PassTypeId,
    pub name: String,
    pub kind: Option<LessonKind>,
    pub category_ids: Vec<CategoryId>,
    /// `None` if it is unlimited.
    pub total: Option<i32>,
    pub days: i32,
    pub price: Option<i64>,
    pub per_day: Option<i32>,
    pub per_week: Option<i32>,
    pub is_retired: bool,
});
