use std::collections::BTreeSet;

use crate::prelude::*;

/// The outcomes that every run must reach.
const COMMON_OUTCOMES: [(&str, &[&str]); 10] = [
    ("rent", &["ok", "renewal", "sold_out", "price_changed", "invalid_input"]),
    ("confirm", &["ok", "renewal", "price_changed", "rental_days_over", "wrong_rental_state"]),
    ("check_in", &["ok", "outside_rental_dates", "not_back_yet", "wrong_rental_state"]),
    ("check_out", &["ok", "wrong_rental_state"]),
    ("undo_check_out", &["ok", "not_back_yet", "wrong_rental_state"]),
    ("extend", &["ok", "overdue", "sold_out", "price_changed", "invalid_input", "wrong_rental_state"]),
    ("cancel", &["ok", "wrong_rental_state", "not_found"]),
    ("refund", &["ok", "invalid_input", "wrong_rental_state"]),
    ("change_type", &["ok", "stock_below_reserved"]),
    ("change_dates", &["ok", "stock_below_reserved"]),
];
/// The additional outcomes that a soak run must reach.
const RARE_OUTCOMES: [(&str, &[&str]); 4] = [
    ("rent", &["not_found", "member_inactive"]),
    ("undo_check_out", &["renewal", "sold_out"]),
    ("extend", &["renewal", "not_found"]),
    ("set_active", &["ok", "has_upcoming_places"]),
];

/// `SEED=7 cargo test --workspace rentals_match` replays one seed.
#[tokio::test]
async fn rentals_match_the_independent_model() {
    const STEP_COUNT: usize = 800;
    let replayed_seed = std::env::var("SEED").ok().map(|seed| seed.parse::<u64>().unwrap());
    let (mut coverage, mut outcomes) = (Coverage::default(), BTreeSet::new());

    for seed in replayed_seed.map_or(0..if is_soak() { 24 } else { 1 }, |seed| seed..seed + 1) {
        outcomes.extend(simulate_rentals(seed, STEP_COUNT, &mut coverage).await);
    }

    println!("{coverage}");
    let required = COMMON_OUTCOMES.iter().chain(RARE_OUTCOMES.iter().filter(|_| is_soak()));
    let required = required.flat_map(|(name, results)| results.iter().map(move |result| format!("{name} {result}")));
    let unreached: Vec<_> = required.filter(|outcome| !outcomes.contains(outcome)).collect();
    assert!(replayed_seed.is_some() || unreached.is_empty(), "never reached: {unreached:?}");
}
