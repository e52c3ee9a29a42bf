//! Lays overlapping lessons out side by side.

use std::ops::Range;

/// The horizontal position of one interval, in lanes of equal width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LanePosition {
    /// The lowest lane that is free at its start.
    pub index: usize,
    /// The number of lanes that it fills: its own, and the following ones that are free throughout it.
    pub width: usize,
    /// The number of lanes in its cluster, which is the intervals that are connected to it by overlaps.
    pub lane_count: usize,
}

/// Returns the position of each of `intervals`, which are half-open and sorted by start.
pub fn arrange_in_lanes<T: Copy + Ord>(intervals: &[Range<T>]) -> Vec<LanePosition> {
    let mut positions = Vec::with_capacity(intervals.len());
    let mut remaining = intervals;
    while !remaining.is_empty() {
        let (cluster, later) = remaining.split_at(count_first_cluster(remaining));
        positions.extend(arrange_cluster(cluster));
        remaining = later;
    }
    positions
}

/// `intervals` is not empty.
fn count_first_cluster<T: Copy + Ord>(intervals: &[Range<T>]) -> usize {
    let mut cluster_end = intervals[0].end;
    for (index, interval) in intervals.iter().enumerate().skip(1) {
        if cluster_end <= interval.start {
            return index;
        }
        cluster_end = cluster_end.max(interval.end);
    }
    intervals.len()
}

fn arrange_cluster<T: Copy + Ord>(cluster: &[Range<T>]) -> Vec<LanePosition> {
    let mut lanes: Vec<Vec<&Range<T>>> = Vec::new();
    let mut indexes = Vec::with_capacity(cluster.len());
    for interval in cluster {
        let free_index = lanes.iter().position(|lane| lane.last().is_none_or(|last| last.end <= interval.start));
        match free_index {
            Some(index) => lanes[index].push(interval),
            None => lanes.push(vec![interval]),
        }
        indexes.push(free_index.unwrap_or(lanes.len() - 1));
    }

    let build_position = |(interval, index): (&Range<T>, usize)| {
        let is_free = |lane: &&Vec<&Range<T>>| {
            lane.iter().all(|other| other.end <= interval.start || interval.end <= other.start)
        };
        LanePosition {
            index,
            width: 1 + lanes[index + 1..].iter().take_while(is_free).count(),
            lane_count: lanes.len(),
        }
    };
    cluster.iter().zip(indexes).map(build_position).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns `[index, width, lane_count]` for each of `intervals`.
    fn list_positions(intervals: &[Range<i32>]) -> Vec<[usize; 3]> {
        arrange_in_lanes(intervals)
            .iter()
            .map(|position| [position.index, position.width, position.lane_count])
            .collect()
    }

    #[test]
    fn adjacent_intervals_each_fill_the_width() {
        assert!(list_positions(&[]).is_empty());
        assert_eq!(list_positions(&[0..50, 50..100]), [[0, 1, 1], [0, 1, 1]]);
    }

    #[test]
    fn chain_of_overlaps_reuses_a_lane_and_does_not_narrow_next_cluster() {
        assert_eq!(list_positions(&[0..50, 30..80, 60..110, 110..160]), [[0, 1, 2], [1, 1, 2], [0, 1, 2], [0, 1, 1]]);
    }

    #[test]
    fn interval_widens_into_lanes_that_are_free_throughout_it() {
        assert_eq!(list_positions(&[0..120, 0..50, 0..50, 60..110]), [[0, 1, 3], [1, 1, 3], [2, 1, 3], [1, 2, 3]]);
    }

    #[test]
    fn overlapping_intervals_never_share_a_lane() {
        // Every combination of the lengths 1 to 4, for four intervals with these starts.
        for length_bits in 0..256 {
            let starts = [0, 1, 1, 3].into_iter().enumerate();
            let intervals: Vec<_> =
                starts.map(|(index, start)| start..start + 1 + ((length_bits >> (2 * index)) & 3)).collect();
            let positions = list_positions(&intervals);
            for (later, &[index, width, lane_count]) in positions.iter().enumerate() {
                assert!(index + width <= lane_count, "{intervals:?}");
                for (earlier, &[other_index, other_width, other_lane_count]) in positions[..later].iter().enumerate() {
                    let is_apart = index + width <= other_index || other_index + other_width <= index;
                    let is_overlapping = intervals[later].start < intervals[earlier].end;
                    assert!(!is_overlapping || (is_apart && lane_count == other_lane_count), "{intervals:?}");
                }
            }
        }
    }
}
