//! A session of a browser or an API client. Only the hash of its token is stored.

crate::table::table!("login", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub token_hash: Vec<u8>,
    pub person_id: PersonId,
    pub authentication: Authentication,
    pub created_at: Instant,
    pub last_used_at: Instant,
    /// The id and name are set for an API token, which is valid until it is revoked.
    pub api_token_id: Option<ApiTokenId>,
    pub api_token_name: Option<String>,
    /// `None` if the session has all of its person's permissions.
    pub api_token_scopes: Option<Vec<TokenScope>>,
});
