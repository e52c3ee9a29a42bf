//! An instructor or a room.

crate::table::table!("resource", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: ResourceId,
    pub kind: ResourceKind,
    pub name: String,
});
