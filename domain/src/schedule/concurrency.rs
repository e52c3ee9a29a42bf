//! The number of concurrent lessons at each instant, computed with a sweep line over their starts and ends.

use super::occupancy::Reservation;
use crate::{kernel::Span, prelude::*};

/// The weight of a class, which exceeds any concurrency limit.
const EXCLUSIVE_WEIGHT: i64 = 1 << 32;

/// A step function, sorted by time: the number of concurrent lessons from each instant on.
pub(crate) struct ConcurrencyProfile(Vec<(Instant, i64)>);

impl ConcurrencyProfile {
    /// Counts each of `spans` as one lesson.
    pub fn from_spans(spans: impl IntoIterator<Item = Span>) -> Self {
        Self::from_weighted_spans(spans.into_iter().map(|span| (span, 1)))
    }

    /// Counts an appointment as one lesson, and a class as more than any limit.
    pub fn from_reservations(reservations: &[Reservation]) -> Self {
        let get_weight = |reservation: &Reservation| if reservation.is_class { EXCLUSIVE_WEIGHT } else { 1 };
        Self::from_weighted_spans(reservations.iter().map(|reservation| (reservation.span, get_weight(reservation))))
    }

    /// Returns the maximum concurrency at any instant of `span`. Counting all overlapping lessons instead would reject
    /// a long lesson that runs in parallel with two consecutive short ones.
    pub fn get_peak(&self, span: Span) -> i64 {
        let first = self.0.partition_point(|(at, _)| *at <= span.starts_at).saturating_sub(1);
        let steps_in_span = self.0[first..].iter().take_while(|(at, _)| *at < span.ends_at);
        steps_in_span.map(|(_, running)| *running).max().unwrap_or_default()
    }

    fn from_weighted_spans(spans: impl Iterator<Item = (Span, i64)>) -> Self {
        let mut edges: Vec<_> =
            spans.flat_map(|(span, weight)| [(span.starts_at, weight), (span.ends_at, -weight)]).collect();
        edges.sort_unstable();
        let steps = edges.chunk_by(|previous, next| previous.0 == next.0).scan(0, |running, simultaneous_edges| {
            *running += simultaneous_edges.iter().map(|(_, change)| change).sum::<i64>();
            Some((simultaneous_edges[0].0, *running))
        });
        Self(steps.collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_rows::parse_seoul_time;

    fn build_span(from: &str, to: &str) -> Span {
        let [starts_at, ends_at] = [from, to].map(|time| parse_seoul_time(&format!("2027-08-31 {time}")));
        Span { starts_at, ends_at }
    }

    #[test]
    fn peak_of_empty_profile_is_zero() {
        assert_eq!(ConcurrencyProfile::from_spans([]).get_peak(build_span("10:00", "11:00")), 0);
    }

    #[test]
    fn consecutive_lessons_are_not_concurrent() {
        let profile = ConcurrencyProfile::from_spans([build_span("10:00", "10:30"), build_span("10:30", "11:00")]);
        assert_eq!(profile.get_peak(build_span("10:00", "11:00")), 1);
    }

    #[test]
    fn peak_counts_only_instants_inside_half_open_span() {
        let profile = ConcurrencyProfile::from_spans([build_span("10:00", "11:00"), build_span("10:30", "11:30")]);
        for (from, to, expected_peak) in [
            ("09:00", "10:00", 0),
            ("09:00", "10:05", 1),
            ("10:00", "10:30", 1),
            ("10:00", "10:35", 2),
            ("10:40", "10:50", 2),
            ("11:00", "12:00", 1),
            ("11:30", "12:00", 0),
            ("09:00", "12:00", 2),
        ] {
            assert_eq!(profile.get_peak(build_span(from, to)), expected_peak, "{from} to {to}");
        }
    }
}
