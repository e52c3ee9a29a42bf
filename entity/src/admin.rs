//! An account that can sign in to the console.

crate::table::table!("admin", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: AdminId,
    pub name: String,
    /// Argon2id, as a PHC string. `None` once the admin has been removed.
    pub password_hash: Option<String>,
    /// The TOTP key is derived from this and the server secret, so a database dump does not contain it.
    pub key_seed: Uuid,
    /// The time step of the last accepted TOTP code, which prevents replay.
    pub last_step: i64,
});
