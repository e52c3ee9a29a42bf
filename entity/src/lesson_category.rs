//! A studio's own subdivision of a lesson kind, such as 6:1 or duet.

crate::table::table!("lesson_category", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: CategoryId,
    pub name: String,
    pub kind: LessonKind,
    /// A retired category cannot be assigned again. Whatever already has it keeps it.
    pub is_retired: bool,
});
