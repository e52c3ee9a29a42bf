//! A studio's text message counts for one local date.

crate::table::table!("text_usage", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub day: Date,
    /// Messages submitted to a provider, excluding sign-in codes.
    pub texts: i32,
    pub codes: i32,
    /// The delivery reports received on this date.
    pub delivered: i32,
    pub undelivered: i32,
    /// Whether a quota has blocked a message.
    pub texts_were_capped: bool,
    pub codes_were_capped: bool,
});
