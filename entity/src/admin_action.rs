//! The audit log of admin actions. Append-only.

crate::table::table!("admin_action", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: HistoryId,
    pub action: AdminAction,
    /// `None` for a CLI command.
    pub admin_name: Option<String>,
    pub address: Option<String>,
    pub studio_slug: Option<String>,
    /// Never contains member data.
    pub detail: Option<String>,
    pub at: Instant,
});
