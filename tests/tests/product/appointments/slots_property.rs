//! Compares the sweep-line slot search with a brute-force count per minute, on DST transition days.

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use chrono_tz::Tz;
use proptest::{collection, prelude::*, strategy::ValueTree, test_runner::TestRunner};

use crate::prelude::*;

/// UTC offset changes: none; -1 hour (twice); +1 hour; +30 minutes; and a transition that skips midnight.
const TRANSITION_DAYS: [(&str, &str); 6] = [
    ("Asia/Seoul", "09-06"),
    ("America/New_York", "11-01"),
    ("Europe/Berlin", "10-25"),
    ("Australia/Sydney", "10-04"),
    ("Australia/Lord_Howe", "10-04"),
    ("America/Santiago", "09-06"),
];
const ATTEMPT_COUNT: usize = 30;

/// `(start, end)` in minutes since the Unix epoch, the unit of every time in this file.
type Span = (i64, i64);

struct Band {
    open: Span,
    limit: usize,
    step: Option<i64>,
}

fn to_instant(minute: i64) -> DateTime<Utc> {
    DateTime::from_timestamp(minute * 60, 0).unwrap()
}

/// Returns the first minute at which the wall clock in `zone` has reached `minute_of_day` on `day`.
fn resolve_local_time(zone: Tz, day: NaiveDate, minute_of_day: i64) -> i64 {
    let local_time = day.and_hms_opt(0, 0, 0).unwrap() + TimeDelta::minutes(minute_of_day);
    let lower_bound = local_time.and_utc().timestamp() / 60 - 15 * 60;
    (lower_bound..).find(|minute| to_instant(*minute).with_timezone(&zone).naive_local() >= local_time).unwrap()
}

fn list_free_starts(bands: &[Band], booked: &[Span], duration: i64) -> Vec<i64> {
    let count_overlapping = |minute| booked.iter().filter(|(start, end)| (*start..*end).contains(&minute)).count();
    let mut starts = Vec::new();
    for Band { open: (opens, closes), limit, step } in bands {
        let is_valid_start =
            |start: &i64| (start - opens) % step.unwrap_or(duration) == 0 || booked.iter().any(|(_, end)| end == start);
        let has_capacity = |start: &i64| (*start..start + duration).all(|minute| count_overlapping(minute) < *limit);
        starts.extend((*opens..=closes - duration).filter(is_valid_start).filter(has_capacity));
    }
    starts
}

#[tokio::test(flavor = "multi_thread")]
async fn every_listed_slot_can_be_booked_and_no_other() {
    let mut runner = TestRunner::deterministic();
    let band = (0..6_i64, 8..24_i64, 1..4_usize, proptest::option::of(1..7_i64));
    let case = (
        collection::vec(1..13_i64, 3),
        collection::vec(band, 3),
        collection::vec(any::<(u8, u8, u8)>(), ATTEMPT_COUNT),
    );
    let (mut booked_count, mut rejected_count) = (0, 0);

    for (zone, day) in TRANSITION_DAYS.into_iter().chain(TRANSITION_DAYS) {
        let (durations, band_parameters, attempts) = case.new_tree(&mut runner).unwrap().current();
        let studio = TestStudio::with_settings(json!({ "timezone": zone })).await;
        let services = join_all(durations.iter().map(|cells| studio.create_service(cells * 5))).await;
        let (zone, date) = (zone.parse().unwrap(), format!("2026-{day}").parse().unwrap());
        let (mut bands, mut band_requests, mut to) = (Vec::new(), Vec::new(), 0);
        for (gap, cells, limit, step) in band_parameters {
            let (from, step) = (to + gap * 5, step.map(|cells| cells * 5));
            to = from + cells * 5;
            bands.push(Band {
                open: (resolve_local_time(zone, date, from), resolve_local_time(zone, date, to)),
                limit,
                step,
            });
            let [from, to] = [from, to].map(|minute| format!("{:02}:{:02}", minute / 60, minute % 60));
            band_requests.push(json!({
                "day": "sun", "from": from, "to": to, "service_ids": services, "concurrent": limit, "step_minutes": step,
            }));
        }
        let (resource, mut booked) =
            (studio.create_instructor_with_hours("Willow", band_requests.into()).await, Vec::new());

        for (service, choice, is_any_time) in attempts {
            let service_index = usize::from(service) % services.len();
            let (lesson, duration) = (
                Lesson { service: services[service_index].clone(), resource: resource.clone() },
                durations[service_index] * 5,
            );
            let (member, free) = (studio.create_member("Member").await, list_free_starts(&bands, &booked, duration));
            let expected: Value = free.iter().map(|start| json!(to_instant(*start))).collect();
            assert_eq!(
                collect_field(&member.list_slots(&lesson, day).await, "starts_at"),
                expected,
                "{zone} {booked:?}"
            );

            let start = match free.get(usize::from(choice) % free.len().max(1)) {
                Some(listed) if is_any_time % 2 == 0 => *listed,
                _ => bands[0].open.0 + i64::from(choice % 64) * 5,
            };
            let request =
                json!({ "resource_id": resource, "service_id": lesson.service, "starts_at": to_instant(start) });
            let reply = member.post("/appointments", request).await;
            if free.contains(&start) {
                reply.assert_ok();
                booked.push((start, start + duration));
                booked_count += 1;
            } else {
                reply.assert_violation("slot_not_free");
                rejected_count += 1;
            }
        }
        studio.audit_and_close().await;
    }
    assert!(booked_count > 60 && rejected_count > 60, "{booked_count} booked, {rejected_count} rejected");
}
