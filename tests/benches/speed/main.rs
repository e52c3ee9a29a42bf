//! `make bench`: benchmarks the release binaries over HTTP, authenticated and with durable commits, against a
//! Postgres-only baseline.
//!
//! `make bench ONLY=load`, `ONLY=storm`, `ONLY=desk` or `ONLY=features` runs one part.
#![allow(clippy::unwrap_used, reason = "benchmarks report failure by panicking")]

mod harness;
mod load;
mod scenarios;

use crate::{
    harness::{load_clients::LoadClients, stack::Stack},
    load::{offers, peaks, throughput},
};

const ROUND_COUNT: usize = 3;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let is_selected = |part| only.as_deref().is_none_or(|only| only == part);
    if is_selected("load") {
        let stack = Stack::start().await;
        let clients = LoadClients::seed(&stack).await;
        throughput::measure_throughput(&stack, &clients).await;
        peaks::measure_page_weight(&stack, &clients).await;
        peaks::measure_live_page_memory(&stack, &clients).await;
        peaks::measure_seat_contention(&stack, &clients).await;
        offers::measure_offer_latency(&stack, &clients).await;
        peaks::measure_overload(&stack, &clients).await;
        println!("audit after {} bookings: {}", clients.booking_count.get(), stack.run_audit().await);
        stack.stop().await;
    }
    if is_selected("storm") {
        offers::measure_expiry_storm().await;
    }
    if is_selected("desk") {
        scenarios::desk::measure_desk_pages().await;
    }
    if is_selected("features") {
        scenarios::run_scenarios().await;
    }
}

/// Returns the nearest-rank value at `quantile`, which is between 0 and 1.
fn percentile(values: impl IntoIterator<Item = f64>, quantile: f64) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * quantile).round() as usize]
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(values, 0.5)
}
