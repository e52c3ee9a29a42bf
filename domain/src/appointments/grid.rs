use chrono::DurationRound;

use crate::{kernel::minutes, prelude::*};

/// Durations and times of day are multiples of this value. It is also the granularity of time locks.
pub(super) const CELL_MINUTES: i32 = 5;
const MAX_DURATION_MINUTES: i32 = 8 * 60;

pub(super) fn check_duration(field: &'static str, minute_count: i32) -> Result<i32> {
    validation::check_range(field, minute_count, CELL_MINUTES..=MAX_DURATION_MINUTES)?;
    if minute_count % CELL_MINUTES == 0 { Ok(minute_count) } else { Err(ValidationErrorKind::NotFiveMinutes.at(field)) }
}

pub(super) fn check_aligned_start(starts_at: Instant) -> Result<()> {
    let is_aligned = starts_at.duration_trunc(minutes(CELL_MINUTES)) == Ok(starts_at);
    if is_aligned { Ok(()) } else { Err(ValidationErrorKind::NotFiveMinutes.at("starts_at")) }
}
