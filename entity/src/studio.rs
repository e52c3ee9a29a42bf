//! A tenant.

crate::table::table!("studio", {
    pub slug: String,
    pub name: String,
    pub settings: Json,
    /// A copy of its plan's terms.
    pub plan: Json,
    /// The plans that it left in the month of its last plan change, each with the day of the change.
    pub earlier_plans: Json,
    pub created_at: Instant,
    pub suspended_at: Option<Instant>,
    /// The end of its grace period. It is suspended until then.
    pub delete_at: Option<Instant>,
    /// When its daily maintenance is next due.
    pub tidy_at: Instant,
});
