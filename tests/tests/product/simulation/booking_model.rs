use std::{
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Mutex,
};

use crate::prelude::*;

/// Parses `7` or `7..12`.
fn parse_seeds(text: &str) -> Range<u64> {
    match text.split_once("..") {
        Some((start, end)) => start.parse().unwrap()..end.parse().unwrap(),
        None => text.parse().map(|seed| seed..seed + 1).unwrap(),
    }
}

/// `SEED=7 cargo test --workspace product_matches` replays one seed, and `SEED=7..12` a range.
#[test]
fn product_matches_independent_model() {
    const OPERATION_COUNT: usize = 2000;
    let replayed_seeds = std::env::var("SEED").ok().map(|seeds| parse_seeds(&seeds));
    let seeds = Mutex::new(replayed_seeds.clone().unwrap_or(0..if is_soak() { 100 } else { 1 }));
    let failed_seeds = Mutex::new(Vec::new());

    let build_runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let mut rare_coverage = Coverage::default();
    build_runtime().block_on(run_rare_operations(&mut rare_coverage));
    let run_seeds = || {
        let mut coverage = rare_coverage.copy_succeeded_operations();
        while let Some(seed) = { seeds.lock().unwrap().next() } {
            // The remaining seeds still run, so that one soak reports every failing seed.
            let run =
                AssertUnwindSafe(|| build_runtime().block_on(run_simulation(seed, OPERATION_COUNT, &mut coverage)));
            if catch_unwind(run).is_err() {
                failed_seeds.lock().unwrap().push(seed);
            }
        }
        coverage
    };
    let mut coverage = Coverage::default();
    if replayed_seeds.is_none() {
        build_runtime().block_on(run_scripted_scenarios(&mut coverage));
    }
    if is_soak() {
        // `rental_model` checks these too. Here they count towards a soak's route and violation coverage.
        build_runtime().block_on(simulate_rentals(0, OPERATION_COUNT, &mut coverage));
    }
    std::thread::scope(|scope| {
        [scope.spawn(run_seeds), scope.spawn(run_seeds)].map(|run| coverage.merge(run.join().unwrap()))
    });
    coverage.merge(rare_coverage);

    println!("{coverage}");
    assert_eq!(failed_seeds.into_inner().unwrap(), Vec::<u64>::new(), "these seeds failed");
    if replayed_seeds.is_none() {
        assert_eq!(coverage.list_unreached_operations(), Vec::<&str>::new());
    }
    if is_soak() && replayed_seeds.is_none() {
        assert_eq!(coverage.list_unreached_routes_and_violations(), Vec::<String>::new());
    }
}

#[tokio::test]
async fn concurrent_operation_pairs_are_serializable() {
    println!("{} pairs raced", race_every_pair(is_soak()).await);
}
