//! The time axis. The content security policy forbids inline styles, so a position is a set of classes, which
//! `calendar.css` turns into custom properties.

use std::ops::Range;

use binjari_domain::{kernel::TimeOfDay, schedule::LanePosition};
use serde::Serialize;

/// The resolution of the position classes.
const STEP_MINUTES: i32 = 5;
/// A shorter lesson is drawn at this length, so that it fits one line of text and a pointer target.
const MIN_DRAWN_MINUTES: i32 = 25;
/// The hours that are shown even if they are empty.
const DEFAULT_HOURS: Range<i32> = 9..21;
/// `calendar.css` has classes for this many lanes. A lesson in a later lane is shown only in the list view.
const MAX_LANES: usize = 6;

/// Minutes since local midnight.
pub(super) type Minutes = Range<i32>;

#[derive(Clone, Copy, Serialize)]
pub(super) struct TimeAxis {
    first_hour: i32,
    /// Exclusive.
    last_hour: i32,
}

impl TimeAxis {
    /// Returns the shortest axis of whole hours that contains `intervals` and [`DEFAULT_HOURS`].
    pub fn containing(intervals: impl Iterator<Item = Minutes>) -> Self {
        intervals.fold(Self { first_hour: DEFAULT_HOURS.start, last_hour: DEFAULT_HOURS.end }, |axis, interval| Self {
            first_hour: axis.first_hour.min(interval.start / 60),
            last_hour: axis.last_hour.max((interval.end + 59) / 60),
        })
    }

    /// Returns `None` if `minute` is not on the axis.
    pub fn format_offset(self, minute: i32) -> Option<String> {
        let (hour, step_start) = (minute / 60, minute % 60 / STEP_MINUTES * STEP_MINUTES);
        (self.first_hour..self.last_hour).contains(&hour).then(|| format!("h{} m{step_start}", hour - self.first_hour))
    }

    /// `interval` is on the axis, and its bounds are multiples of [`STEP_MINUTES`].
    pub fn format_interval(self, interval: &Minutes) -> String {
        let length = interval.end - interval.start;
        format!("{} dh{} dm{}", self.format_offset(interval.start).unwrap_or_default(), length / 60, length % 60)
    }
}

/// Returns the interval in which a lesson from `from` to `to` is drawn.
pub(super) fn to_drawn_interval(from: TimeOfDay, to: TimeOfDay) -> Minutes {
    let [start, end] = [from, to].map(|time| time.minutes() / STEP_MINUTES * STEP_MINUTES);
    let start = start.min(TimeOfDay::END.minutes() - MIN_DRAWN_MINUTES);
    start..end.max(start + MIN_DRAWN_MINUTES)
}

pub(super) fn is_overflowing(position: LanePosition) -> bool {
    position.index >= MAX_LANES
}

pub(super) fn format_lane(position: LanePosition) -> String {
    if is_overflowing(position) {
        return "overflow".into();
    }
    let LanePosition { index, width, lane_count } = position;
    format!("l{index} w{} n{}", width.min(MAX_LANES - index), lane_count.min(MAX_LANES))
}
