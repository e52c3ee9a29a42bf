//! One change to a pass after its purchase. Append-only.

use crate::pass::{Coverage, DateRange};
crate::table::table!("pass_adjustment", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: AdjustmentId,
    /// `pass.purchase_id`, so that a merge keeps the adjustments without copying them.
    pub purchase_id: PassId,
    /// 1 for the purchase's first adjustment, and so on without gaps.
    pub position: i32,
    pub kind: AdjustmentKind,
    /// The days that it added, held or moved. Negative if it removed days.
    pub days: i32,
    /// The change to the uses that were granted without a purchase.
    pub uses: i32,
    /// The dates of a hold or of a guarantee. For a `hold_end`, the dates that remain held.
    pub starts_on: Option<Date>,
    pub ends_on: Option<Date>,
    /// The adjustment that a `reversal` or a `hold_end` applies to.
    pub target_id: Option<AdjustmentId>,
    /// The ledger entry that records its reason and actor.
    pub ledger_id: Option<LedgerId>,
    /// The pass's last day before it, for reports on past months.
    pub previous_ends_on: Date,
    /// Set for a `terms_correction`.
    #[sea_orm(column_type = "JsonBinary")]
    pub previous_terms: Option<PurchaseTerms>,
    /// Shared by the extensions of one bulk action.
    pub batch_id: Option<BatchId>,
    pub at: Instant,
});

impl Model {
    pub fn dates(&self) -> Option<DateRange> {
        Some(DateRange { from: self.starts_on?, through: self.ends_on? })
    }

    pub fn with_dates(self, dates: DateRange) -> Self {
        Self { starts_on: Some(dates.from), ends_on: Some(dates.through), ..self }
    }
}

/// The terms on which a pass was purchased.
#[derive(
    Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, sea_orm::FromJsonQueryResult, poem_openapi::Object,
)]
pub struct PurchaseTerms {
    pub price: Option<Money>,
    /// Null if the pass is unlimited, or was imported without its total.
    pub total: Option<i32>,
    pub starts_on: Date,
    pub days: i32,
    /// Null in a record that predates lesson categories.
    pub coverage: Option<Coverage>,
}

impl postgres_types::FromSql<'_> for PurchaseTerms {
    fn from_sql(column: &postgres_types::Type, bytes: &[u8]) -> Result<Self, Box<dyn std::error::Error + Sync + Send>> {
        Ok(postgres_types::Json::from_sql(column, bytes)?.0)
    }

    postgres_types::accepts!(JSONB);
}
