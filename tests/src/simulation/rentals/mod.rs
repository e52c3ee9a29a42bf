//! A seeded run of rental operations in one studio, with every response and each date's availability checked against
//! a [model] of the manual.

mod driver;
mod generator;
mod model;

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng, rngs::StdRng};

use self::{
    driver::Driver,
    generator::{generate_duration, generate_operation},
};
use super::Coverage;

const MEMBER_COUNT: usize = 4;
/// The values of `rental_pending_hours` that the seeds take in turn.
const PENDING_HOURS: [i64; 4] = [48, 24, 168, 1];

/// Runs `step_count` steps, and panics at the first difference from the model. Returns each operation's name with each
/// result that it had, such as `extend sold_out`.
pub async fn simulate_rentals(seed: u64, step_count: usize, coverage: &mut Coverage) -> BTreeSet<String> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut driver = Driver::new(PENDING_HOURS[seed as usize % PENDING_HOURS.len()]).await;
    for step in 0..step_count {
        driver.context = format!("SEED={seed}, step {step}, day {}", driver.model.get_today());
        match rng.random_range(0..200) {
            0..16 => driver.advance_clock(generate_duration(&mut rng, &driver.model)).await,
            16..28 => driver.run_worker().await,
            28 => driver.suspend_studio(generate_duration(&mut rng, &driver.model)).await,
            _ => {
                driver.execute(&generate_operation(&mut rng, &driver.model), coverage).await;
                coverage.predicted_count += 1;
            }
        }
    }
    driver.run_worker().await;
    driver.assert_every_rental().await;
    driver.studio.audit_and_close().await;
    driver.outcomes
}
