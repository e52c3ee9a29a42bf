//! How often one phone number can be sent a code.

use crate::prelude::*;

pub(super) const MAX_CODES_PER_DAY: usize = 10;
pub(super) const QUOTA_WINDOW: TimeDelta = TimeDelta::hours(24);
const RESEND_INTERVAL: TimeDelta = TimeDelta::seconds(60);

/// Returns `RateLimited` unless a code can be sent at `now`. `request_times` are those of earlier codes, newest first.
pub(super) fn check_quota(request_times: &[Instant], now: Instant) -> Result<()> {
    let interval_ends_at = request_times.first().map(|latest| *latest + RESEND_INTERVAL);
    let window_ends_at = request_times.get(MAX_CODES_PER_DAY - 1).map(|oldest| *oldest + QUOTA_WINDOW);
    match interval_ends_at.max(window_ends_at) {
        Some(allowed_at) if now < allowed_at => Err(Error::RateLimited { retry_after: allowed_at - now }),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::parse_seoul_time;

    const HOUR: i64 = 3600;

    /// `ages` are the seconds since each earlier request, newest first.
    fn get_retry_after_seconds(ages: impl IntoIterator<Item = i64>) -> Option<i64> {
        let now = parse_seoul_time("2027-08-31 09:00");
        let request_times: Vec<_> = ages.into_iter().map(|age| now - TimeDelta::seconds(age)).collect();
        match check_quota(&request_times, now) {
            Ok(()) => None,
            Err(Error::RateLimited { retry_after }) => Some(retry_after.num_seconds()),
            Err(error) => panic!("expected `RateLimited`, got {error:?}"),
        }
    }

    fn list_hourly_ages(count: i64) -> impl Iterator<Item = i64> {
        (1..=count).map(|hours| hours * HOUR)
    }

    #[test]
    fn code_can_be_resent_after_60_seconds() {
        assert_eq!(get_retry_after_seconds([]), None);
        assert_eq!(get_retry_after_seconds([0]), Some(60));
        assert_eq!(get_retry_after_seconds([59]), Some(1));
        assert_eq!(get_retry_after_seconds([60]), None);
    }

    #[test]
    fn eleventh_code_waits_until_oldest_is_24_hours_old() {
        assert_eq!(get_retry_after_seconds(list_hourly_ages(9)), None);
        assert_eq!(get_retry_after_seconds(list_hourly_ages(10)), Some(14 * HOUR));
        assert_eq!(get_retry_after_seconds(list_hourly_ages(9).chain([24 * HOUR - 1])), Some(1));
        assert_eq!(get_retry_after_seconds(list_hourly_ages(9).chain([24 * HOUR])), None);
    }

    #[test]
    fn retry_after_is_the_longer_of_both_limits() {
        let list_ages = |oldest_age| [20].into_iter().chain(list_hourly_ages(8)).chain([oldest_age]);
        assert_eq!(get_retry_after_seconds(list_ages(24 * HOUR - 10)), Some(40));
        assert_eq!(get_retry_after_seconds(list_ages(24 * HOUR - 50)), Some(50));
    }
}
