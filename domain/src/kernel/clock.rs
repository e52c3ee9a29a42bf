use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering},
};

use binjari_entity::Instant;
use chrono::{TimeDelta, Utc};

/// The single time source for rules, jobs and SQL. Clones share the same offset.
///
/// It has microsecond precision, like Postgres, so an instant round-trips through the database unchanged.
#[derive(Clone, Debug)]
pub struct Clock {
    is_running: bool,
    offset_micros: Arc<AtomicI64>,
}

impl Clock {
    pub fn system() -> Self {
        Self::with_offset(TimeDelta::zero())
    }

    pub fn with_offset(offset: TimeDelta) -> Self {
        Self { is_running: true, offset_micros: Arc::new(offset.num_microseconds().unwrap_or_default().into()) }
    }

    /// Returns a clock that moves only through `advance_to`.
    pub fn frozen_at(now: Instant) -> Self {
        Self { is_running: false, offset_micros: Arc::new(now.timestamp_micros().into()) }
    }

    pub fn now(&self) -> Instant {
        Instant::UNIX_EPOCH + TimeDelta::microseconds(self.base_micros()) + self.offset()
    }

    /// Returns the offset of a running clock from the system clock.
    pub fn offset(&self) -> TimeDelta {
        TimeDelta::microseconds(self.offset_micros.load(Ordering::Relaxed))
    }

    /// Moves the clock forward to `target`. Does nothing if `target` is in the past.
    pub fn advance_to(&self, target: Instant) {
        self.offset_micros.fetch_max(target.timestamp_micros() - self.base_micros(), Ordering::Relaxed);
    }

    fn base_micros(&self) -> i64 {
        if self.is_running { Utc::now().timestamp_micros() } else { 0 }
    }
}
