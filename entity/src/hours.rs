//! A resource's availability for appointments: its weekly template, or one custom week.

crate::table::table!("hours", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: Uuid,
    pub resource_id: ResourceId,
    /// A custom week's Monday. `None` for the template.
    pub week_of: Option<Date>,
    pub version: i32,
    /// `None` for a week that was reset to the template. The row is kept, so that `version` never repeats.
    pub bands: Option<Json>,
});
