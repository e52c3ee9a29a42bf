//! A studio's invoice for one month. It contains no personal data, and is kept after the studio is deleted.

crate::table::table!("statement", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: StatementId,
    /// The first day of the month.
    pub month: Date,
    pub studio_name: String,
    pub plan_name: String,
    pub members: i64,
    pub bookings: i64,
    pub texts: i64,
    pub extra_texts: i64,
    pub fee: i64,
    /// The parts of `fee`, by plan.
    pub fee_lines: Json,
    pub text_fee: i64,
    pub paid_at: Option<Instant>,
});
