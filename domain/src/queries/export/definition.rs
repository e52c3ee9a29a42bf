//! The query and the columns of each export.

use binjari_db::Sql;
use poem_openapi::Enum;

use super::cell::ColumnType;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Enum, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Export {
    Members,
    Passes,
    Bookings,
    Ledger,
    Adjustments,
    Rentals,
    Consents,
    LessonNotes,
}

impl Export {
    pub const ALL: [Self; 8] = [
        Self::Members,
        Self::Passes,
        Self::Bookings,
        Self::Ledger,
        Self::Adjustments,
        Self::Rentals,
        Self::Consents,
        Self::LessonNotes,
    ];

    /// The message key of each column header.
    pub fn header_keys(self) -> impl Iterator<Item = &'static str> {
        self.get_definition().1.iter().map(|(header, _)| *header)
    }

    #[rustfmt::skip]
    pub(super) fn get_definition(self) -> (&'static Sql, &'static [(&'static str, ColumnType)]) {
        use ColumnType::*;
        match self {
            Self::Members => (sql!(include_str!("members.sql")), &[
                ("name", Text), ("phone", Phone), ("pass", Text), ("total", Uses), ("remaining", Uses),
                ("starts_on", Day), ("ends_on", Day), ("price", Number), ("kind", MessageKey("kind")),
                ("per_day", Number), ("per_week", Number), ("holds", Text), ("memo", Text),
                ("status", MessageKey("roster")), ("member_id", Text), ("pass_id", Text), ("assigned_instructor", Text),
            ]),
            Self::Passes => (sql!(include_str!("passes.sql")), &[
                ("name", Text), ("pass", Text), ("total", Uses), ("remaining", Uses), ("starts_on", Day),
                ("ends_on", Day), ("price", Number), ("kind", MessageKey("kind")), ("per_day", Number),
                ("per_week", Number), ("holds", Text), ("member_id", Text), ("pass_id", Text), ("categories", Text),
            ]),
            Self::Bookings => (sql!(include_str!("bookings.sql")), &[
                ("name", Text), ("class", Text), ("starts_at", Time), ("instructor", Text),
                ("booking_status", MessageKey("booking")), ("attendance", MessageKey("attendance")),
                ("charge", MessageKey("charge")), ("pass", Text), ("cancel_reason", MessageKey("reason")),
                ("note", Text), ("booked_at", Time), ("ended_at", Time), ("member_id", Text), ("booking_id", Text),
                ("category", Text), ("regular_instructor", Text),
            ]),
            Self::Ledger => (sql!(include_str!("ledger.sql")), &[
                ("at", Time), ("name", Text), ("pass", Text), ("entry_kind", MessageKey("ledger")), ("change", Number),
                ("balance_before", Number), ("balance_after", Number), ("class", Text), ("starts_at", Time),
                ("reason", Text), ("actor", MessageKey("actor")), ("actor_name", Text), ("pass_id", Text),
                ("entry_id", Text), ("reverses_id", Text),
            ]),
            Self::Adjustments => (sql!(include_str!("adjustments.sql")), &[
                ("at", Time), ("name", Text), ("pass", Text), ("adjustment_kind", MessageKey("adjustment")),
                ("adjustment_days", Number), ("adjustment_uses", Number), ("adjustment_from", Day),
                ("adjustment_through", Day), ("reason", Text), ("pass_id", Text), ("adjustment_id", Text),
                ("adjustment_target_id", Text),
            ]),
            Self::Consents => (sql!(include_str!("consents.sql")), &[
                ("at", Time), ("name", Text), ("consent_purpose", MessageKey("consent_purpose")),
                ("consent", MessageKey("consent")), ("signed_on", Day), ("actor_name", Text), ("member_id", Text),
            ]),
            Self::LessonNotes => (sql!(include_str!("lesson_notes.sql")), &[
                ("at", Time), ("name", Text), ("lesson_note", Text), ("author", Text), ("class", Text),
                ("starts_at", Time), ("member_id", Text),
            ]),
            Self::Rentals => (sql!(include_str!("rentals.sql")), &[
                ("name", Text), ("rental", Text), ("starts_on", Day), ("returns_on", Day),
                ("rental_status", MessageKey("rental")), ("price", Number), ("booked_at", Time), ("member_id", Text),
                ("rental_id", Text), ("rental_refund_due", Number), ("rental_refunded", Number),
            ]),
        }
    }
}
