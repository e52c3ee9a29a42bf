//! A weekly recurrence rule. Its fields are those of the occurrences that it has yet to generate.

crate::table::table!("weekly_slot", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: SlotId,
    pub name: String,
    /// The original date of the first occurrence.
    pub starts_on: Date,
    /// The days from an occurrence's original date to its date. A series edit of the date changes it.
    pub day_offset: i32,
    /// The date of the next occurrence to generate, `day_offset` included.
    pub next_on: Date,
    pub time: Time,
    pub minutes: i32,
    pub capacity: i32,
    pub category_id: Option<CategoryId>,
    pub min_head_count: Option<i32>,
    pub instructor_id: Option<ResourceId>,
    pub room_id: Option<ResourceId>,
    pub booking_open: bool,
    pub waitlist_open: bool,
    pub skips_holidays: bool,
    pub ends_before: Option<Date>,
    /// When the next occurrence must be generated. `None` once the rule is exhausted.
    pub due_at: Option<Instant>,
});
