//! The response to a write, stored under its idempotency key.

crate::table::table!("request", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub caller_id: Uuid,
    #[sea_orm(primary_key, auto_increment = false)]
    pub key: String,
    pub request_hash: Vec<u8>,
    pub status: i16,
    pub location: Option<String>,
    pub body: String,
    pub created_at: Instant,
});
