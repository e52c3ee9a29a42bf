//! Peak load: contention for a few seats, many open event streams, and overload.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use binjari_domain::kernel::Clock;
use binjari_tests::TestClient;
use chrono::{TimeDelta, Utc};
use futures_util::{StreamExt, stream};
use hyper::header;
use tokio::time::sleep;

use crate::{
    ROUND_COUNT,
    harness::{
        load_clients::{LoadClients, STUDIO_COUNT, build_authenticated_request, build_write_request},
        load_generator::{self, Connection, elapsed_ms},
        seed::SeededStudio,
        stack::{Stack, read_memory_mb},
    },
    median, percentile,
};

const CONTENDING_MEMBER_COUNT: usize = 500;
const CONTENDED_SEAT_COUNT: i32 = 10;
const LIVE_PAGE_COUNT: usize = 2000;

pub async fn measure_seat_contention(stack: &Stack, clients: &LoadClients) {
    let (db, port) = (stack.connect(Clock::system()), stack.api.port());
    let studio = SeededStudio::create(&db, "rush", CONTENDING_MEMBER_COUNT, 0, Utc::now()).await;
    let mut rounds = Vec::new();
    for round in 1..=ROUND_COUNT as i32 {
        let class = db.transact(&studio.studio, async |tx| {
            studio.add_class(tx, round, Utc::now() + TimeDelta::days(round.into()), CONTENDED_SEAT_COUNT).await
        });
        let path = format!("/classes/{}/bookings", class.await.unwrap());
        let (spread, _) = load_generator::send_concurrently(
            port,
            (0..CONTENDING_MEMBER_COUNT).map(|_| clients.build_booking_request(false)).collect(),
        )
        .await;
        let (contended, statuses) = load_generator::send_concurrently(
            port,
            studio.members.iter().map(|(_, token)| build_write_request(&studio, token, &path, false)).collect(),
        )
        .await;
        let count_status = |status| statuses.iter().filter(|actual| **actual == status).count();
        assert_eq!(
            (count_status(201), count_status(409)),
            (CONTENDED_SEAT_COUNT as usize, CONTENDING_MEMBER_COUNT - CONTENDED_SEAT_COUNT as usize)
        );
        rounds.push([contended, spread, contended / spread]);
    }
    let [contended, spread, ratio] = [0, 1, 2].map(|index| median(rounds.iter().map(|round| round[index])));
    println!(
        "\n{CONTENDING_MEMBER_COUNT} members for {CONTENDED_SEAT_COUNT} seats: all completed in {contended:.0} ms; spread bookings {spread:.0} ms; ratio {ratio:.2}"
    );
}

/// Measures the transferred size of a page and its assets, with an empty and a warm browser cache.
pub async fn measure_page_weight(stack: &Stack, clients: &LoadClients) {
    let (studio, mut connection) = (&clients.studios[0], Connection::connect(stack.api.port()).await);
    let mut member = TestClient::anonymous(&studio.host(), stack.api.port());
    member.token = Some(studio.members[0].1.clone());
    let page = member.get_page(&format!("/?day={}", clients.week_starts_on)).await;
    let paths =
        [vec![page.path.clone()], page.select_attributes("link[href]", "href"), page.select_attributes("[src]", "src")]
            .concat();

    let (mut first_visit_bytes, mut repeat_visit_bytes) = (0, 0);
    for path in &paths {
        let request = build_authenticated_request(studio, &studio.members[0].1, path, true)
            .header(header::ACCEPT_ENCODING, "gzip");
        let response = connection.send(request.body("".into()).unwrap()).await;
        let is_cacheable = response.headers()[header::CACHE_CONTROL].to_str().unwrap().contains("immutable");
        (first_visit_bytes, repeat_visit_bytes) = (
            first_visit_bytes + response.body().len(),
            repeat_visit_bytes + if is_cacheable { 0 } else { response.body().len() },
        );
    }
    println!(
        "a first visit: {} files, {:.1} KB; a later one {:.1} KB",
        paths.len(),
        first_visit_bytes as f64 / 1e3,
        repeat_visit_bytes as f64 / 1e3
    );
}

pub async fn measure_live_page_memory(stack: &Stack, clients: &LoadClients) {
    let before = read_memory_mb(&stack.api, "VmRSS");
    let open = async |number: usize| {
        let (studio, mut connection) =
            (&clients.studios[number % STUDIO_COUNT], Connection::connect(stack.api.port()).await);
        let stream = connection
            .send_streaming(
                build_authenticated_request(studio, &studio.members[number / STUDIO_COUNT].1, "/live", true)
                    .body("".into())
                    .unwrap(),
            )
            .await;
        assert_eq!(stream.status(), 200);
        (connection, stream)
    };
    let pages: Vec<_> = stream::iter(0..LIVE_PAGE_COUNT).map(&open).buffer_unordered(16).collect().await;
    println!("{} open live pages: {} MB resident, from {before} MB", pages.len(), read_memory_mb(&stack.api, "VmRSS"));
}

pub async fn measure_overload(stack: &Stack, clients: &LoadClients) {
    let port = stack.api.port();
    let capacity =
        load_generator::run_closed_loop(port, 200, || clients.build_owner_week_request(STUDIO_COUNT)).await.rate;
    println!("\nthe owner's week is served {capacity:.0} times a second; now it is requested five times as often");
    for (source, studios) in [("every studio", STUDIO_COUNT), ("one studio", 1)] {
        let (neighbour, is_finished) = (&clients.studios[1], Cell::new(false));
        let flood = async {
            let rates =
                load_generator::run_open_loop(port, 5.0 * capacity, || clients.build_owner_week_request(studios)).await;
            is_finished.set(true);
            rates
        };
        let probe_neighbour = async {
            let (mut connection, mut latencies, mut rejected_count) = (Connection::connect(port).await, Vec::new(), 0);
            while !is_finished.get() {
                let started_at = Instant::now();
                let response = connection
                    .send(
                        build_authenticated_request(neighbour, &neighbour.members[0].1, "/", true)
                            .body("".into())
                            .unwrap(),
                    )
                    .await;
                rejected_count += usize::from(response.status() != 200);
                latencies.push(elapsed_ms(started_at));
                sleep(Duration::from_millis(20)).await;
            }
            (rejected_count, latencies)
        };
        let ((served, shed), (rejected_count, latencies)) = tokio::join!(flood, probe_neighbour);
        let recovered_rate =
            load_generator::run_closed_loop(port, 200, || clients.build_owner_week_request(STUDIO_COUNT)).await.rate;
        assert!(
            shed > 0.0 && (studios > 1 || rejected_count == 0),
            "no request was shed, or one studio's load caused rejections in another"
        );
        println!(
            "by {source}: {served:.0} served and {shed:.0} shed a second, and {recovered_rate:.0} served afterwards; another studio was \
            rejected {rejected_count} of {} times, p50 {:.0} ms, p99 {:.0} ms",
            latencies.len(),
            median(latencies.clone()),
            percentile(latencies, 0.99),
        );
    }
    println!("peak resident: API {} MB", read_memory_mb(&stack.api, "VmHWM"));
}
