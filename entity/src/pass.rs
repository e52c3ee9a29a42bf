//! A pass. Its balance changes only together with a ledger entry.

crate::table::table!("pass", {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: PassId,
    /// Its own id or, if it replaced another pass in a merge, that pass's `purchase_id`.
    pub purchase_id: PassId,
    pub member_id: PersonId,
    pub name: String,
    /// `None` if it is valid for any kind of lesson.
    pub kind: Option<LessonKind>,
    /// The only categories that it pays for, sorted. If empty, it pays for all of `kind`.
    pub category_ids: Vec<CategoryId>,
    /// The uses purchased. `None` if it is unlimited: `balance` then stays 0, and each ledger entry's `change` is 0.
    pub total: Option<i32>,
    /// False if an import stored its opening balance as `total`.
    pub is_total_known: bool,
    pub balance: i32,
    /// The number of entries in its ledger.
    pub entries: i32,
    /// An upper bound on its ledger entries' times: `balance` is unchanged since this instant.
    pub posted_at: Option<Instant>,
    pub starts_on: Date,
    /// Derived from `starts_on`, `days` and its adjustments, and cached for queries.
    pub ends_on: Date,
    /// The days purchased, which a renewal repeats.
    pub days: i32,
    /// False if an import had to infer its total or its start date.
    pub is_renewable: bool,
    pub price: Option<Money>,
    /// Limits on the confirmed bookings that it pays for.
    pub per_day: Option<i32>,
    pub per_week: Option<i32>,
    #[sea_orm(column_type = "JsonBinary")]
    pub holds: Holds,
    /// When it was refunded, voided, or moved to another record by a merge. A closed pass cannot pay for a booking.
    pub closed_on: Option<Date>,
    pub refund: Option<Money>,
    /// The pass that received its balance in a merge.
    pub moved_to: Option<PassId>,
    /// It was closed as if it had not been sold.
    pub is_voided: bool,
});

/// The lessons that a pass pays for.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, poem_openapi::Object)]
pub struct Coverage {
    /// Null for either kind.
    pub kind: Option<LessonKind>,
    /// Empty for every lesson of `kind`.
    pub category_ids: Vec<CategoryId>,
}

impl Model {
    pub fn get_coverage(&self) -> Coverage {
        Coverage { kind: self.kind, category_ids: self.category_ids.clone() }
    }
}

/// Derived from the pass's adjustments, and cached on its row because every booking reads them.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, sea_orm::FromJsonQueryResult)]
pub struct Holds(pub Vec<DateRange>);

/// A range of dates. Both ends are inclusive.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize, poem_openapi::Object)]
pub struct DateRange {
    pub from: Date,
    pub through: Date,
}

impl DateRange {
    pub fn contains(self, day: Date) -> bool {
        (self.from..=self.through).contains(&day)
    }

    /// Returns 0 for an empty range.
    pub fn day_count(self) -> i64 {
        ((self.through - self.from).num_days() + 1).max(0)
    }
}

impl postgres_types::FromSql<'_> for Holds {
    fn from_sql(column: &postgres_types::Type, bytes: &[u8]) -> Result<Self, Box<dyn std::error::Error + Sync + Send>> {
        Ok(postgres_types::Json::from_sql(column, bytes)?.0)
    }

    postgres_types::accepts!(JSONB);
}

impl Holds {
    pub fn contains(&self, day: Date) -> bool {
        self.0.iter().any(|hold| hold.contains(day))
    }
}
