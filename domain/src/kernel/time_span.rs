use binjari_entity as entity;
use binjari_entity::*;
use chrono::TimeDelta;
use postgres_from_row::FromRow;

/// A half-open interval: a span that ends at 09:10 does not overlap one that starts at 09:10.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRow)]
pub(crate) struct Span {
    pub starts_at: Instant,
    pub ends_at: Instant,
}

impl Span {
    pub fn from_duration(starts_at: Instant, length: TimeDelta) -> Self {
        Self { starts_at, ends_at: starts_at + length }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.starts_at < other.ends_at && other.starts_at < self.ends_at
    }

    pub fn contains(self, other: Self) -> bool {
        self.starts_at <= other.starts_at && other.ends_at <= self.ends_at
    }

    pub fn merge(self, other: Self) -> Self {
        Self { starts_at: self.starts_at.min(other.starts_at), ends_at: self.ends_at.max(other.ends_at) }
    }
}

impl From<&lesson::Model> for Span {
    fn from(lesson: &lesson::Model) -> Self {
        Self { starts_at: lesson.starts_at, ends_at: lesson.ends_at }
    }
}

impl From<&entity::booking::Model> for Span {
    fn from(booking: &entity::booking::Model) -> Self {
        Self { starts_at: booking.starts_at, ends_at: booking.ends_at }
    }
}
