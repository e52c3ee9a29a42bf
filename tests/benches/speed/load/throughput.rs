//! Booking and timetable requests per second, over 50 studios, as a percentage of the baseline.

use crate::{
    ROUND_COUNT,
    harness::{
        baseline,
        load_clients::{LoadClients, STUDIO_COUNT},
        load_generator::{self, CONNECTION_COUNT, ROUND_DURATION, RoundResult},
        stack::{Stack, read_memory_mb},
    },
    median,
};

pub async fn measure_throughput(stack: &Stack, clients: &LoadClients) {
    let port = stack.api.port();
    baseline::set_up_baseline(stack).await;
    baseline::measure_baseline_rate(stack, "book.sql").await;
    load_generator::run_closed_loop(port, 201, || clients.build_booking_request(false)).await;
    stack.analyze().await;

    // Interleaved, so that transient noise affects both sides of each ratio.
    let mut rounds = Vec::new();
    for _ in 0..ROUND_COUNT {
        let json = load_generator::run_closed_loop(port, 201, || clients.build_booking_request(false)).await;
        let write_baseline = baseline::measure_baseline_rate(stack, "book.sql").await;
        let form = load_generator::run_closed_loop(port, 303, || clients.build_booking_request(true)).await;
        let page = load_generator::run_closed_loop(port, 200, || clients.build_week_request(true)).await;
        let read_baseline = baseline::measure_baseline_rate(stack, "week.sql").await;
        let list = load_generator::run_closed_loop(port, 200, || clients.build_week_request(false)).await;
        rounds.push([(json, write_baseline), (form, write_baseline), (page, read_baseline), (list, read_baseline)]);
    }

    println!(
        "\n{CONNECTION_COUNT} connections, {STUDIO_COUNT} studios; medians of {ROUND_COUNT} rounds of {ROUND_DURATION:?}"
    );
    println!("{:<18}{:>10}{:>9}{:>9}{:>10}{:>10}", "", "per s", "p50 ms", "p99 ms", "baseline", "ratio");
    for (index, name) in ["booking, JSON", "booking, form", "timetable, page", "timetable, JSON"].iter().enumerate() {
        let median_of =
            |metric: fn(&(RoundResult, f64)) -> f64| median(rounds.iter().map(|round| metric(&round[index])));
        println!(
            "{name:<18}{:>10.0}{:>9.1}{:>9.1}{:>10.0}{:>9.0}%",
            median_of(|(measured, _)| measured.rate),
            median_of(|(measured, _)| measured.p50_ms),
            median_of(|(measured, _)| measured.p99_ms),
            median_of(|(_, baseline_rate)| *baseline_rate),
            median_of(|(measured, baseline_rate)| 100.0 * measured.rate / baseline_rate),
        );
    }
    println!(
        "peak resident: API {} MB, worker {} MB",
        read_memory_mb(&stack.api, "VmHWM"),
        read_memory_mb(&stack.worker, "VmHWM")
    );
}
