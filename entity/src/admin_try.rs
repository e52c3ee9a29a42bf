//! A console sign-in attempt that has not succeeded.

crate::table::table!("admin_try", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: Uuid,
    /// The rate limit key: a keyed hash of the IP address, or the admin whose password was correct.
    pub counted_for: Vec<u8>,
    pub at: Instant,
});
