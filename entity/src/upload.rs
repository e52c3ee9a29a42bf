//! A roster file, stored between its preview and its import.

crate::table::table!("upload", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: UploadId,
    pub bytes: Vec<u8>,
    pub discard_at: Instant,
});
