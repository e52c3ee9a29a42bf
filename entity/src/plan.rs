//! A subscription plan. Its terms are immutable: a new price is a new plan.

crate::table::table!("plan", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: PlanId,
    pub terms: Json,
    pub is_retired: bool,
});
