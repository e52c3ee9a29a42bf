//! A console session. Only the hash of its token is stored.

crate::table::table!("admin_login", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub token_hash: Vec<u8>,
    pub admin_id: AdminId,
    pub ends_at: Instant,
});
