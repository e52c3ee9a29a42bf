//! A seeded run of several studios over a few weeks, with every response and every row checked against a [model].
//!
//! Three studios are modelled. A fourth receives all other operations, and is checked only by the audit.

mod coverage;
mod differential;
mod generator;
mod model;
mod operation;
mod race;
mod rare_operations;
mod rentals;
mod request;
mod scripted;
mod snapshot;
mod unmodelled;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

pub use self::{
    coverage::Coverage, race::race_every_pair, rare_operations::run_rare_operations, rentals::simulate_rentals,
    scripted::run_scripted_scenarios,
};
use self::{differential::DifferentialRunner, model::Rules, operation::Operation, unmodelled::UnmodelledRunner};
use crate::{ProviderBehavior, TestApp};

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
const MEMBER_COUNT: usize = 8;
/// The expected number of pauses of 6 to 48 hours in a run.
const LONG_PAUSE_COUNT: u32 = 12;
const PROVIDER_BEHAVIORS: [ProviderBehavior; 7] = [
    ProviderBehavior::Up,
    ProviderBehavior::Up,
    ProviderBehavior::Up,
    ProviderBehavior::Down,
    ProviderBehavior::Throttling,
    ProviderBehavior::FailingAfterAccepting,
    ProviderBehavior::Rejecting("1030"),
];

/// Runs `operation_count` steps, and up to as many again while `coverage` lacks a success for a modelled operation.
/// Those extra steps prefer such operations. Panics at the first difference from the model.
pub async fn run_simulation(seed: u64, operation_count: usize, coverage: &mut Coverage) {
    let (mut rng, app) = (StdRng::seed_from_u64(seed), TestApp::start().await);
    let mut runners = Vec::new();
    for index in 0..3 {
        let rules = if index == 0 { Rules::SPECIFIED } else { generator::generate_rules(&mut rng) };
        let mut runner = DifferentialRunner::new(&app, &format!("seed{seed}-{index}"), rules, MEMBER_COUNT).await;
        runner.add_lesson_resources().await;
        runners.push(runner);
    }
    let mut unmodelled = UnmodelledRunner::new(&app, seed).await;

    for step in 0..2 * operation_count {
        let unreached_operations =
            if step < operation_count { Vec::new() } else { coverage.list_unreached_operations() };
        if step >= operation_count && unreached_operations.is_empty() {
            break;
        }
        coverage.predicted_count += 1;
        advance_clock(&app, rng.random_range(1..20));
        // The first half stays within a few days, so that waitlists build up. The second spans weeks of a series.
        if step >= operation_count / 2 && rng.random_ratio(LONG_PAUSE_COUNT * 2, operation_count as u32) {
            advance_clock(&app, rng.random_range(6 * HOUR..2 * DAY));
        }
        let runner = &mut runners[rng.random_range(0..3)];
        match rng.random_range(0..100) {
            0..4 => advance_clock(&app, generator::generate_pause(&mut rng, &runner.model, get_now(&app))),
            4..5 => app.set_provider_behavior(*PROVIDER_BEHAVIORS.choose(&mut rng).unwrap()),
            5..8 => runner.replay_write(rng.random()).await,
            8..18 => run_worker(&app, &mut runners).await,
            _ => match generator::generate_operation(&mut rng, &runner.model, get_now(&app), &unreached_operations) {
                operation if operation.affects_many_classes() && runner.model.has_overdue_class(get_now(&app)) => {
                    run_worker(&app, &mut runners).await;
                }
                operation => runner.execute_operation(operation, coverage).await,
            },
        }
        if rng.random_ratio(1, 4) {
            unmodelled.send_random_request(coverage).await;
        }
    }

    app.set_provider_behavior(ProviderBehavior::Up);
    for _ in 0..2 {
        advance_clock(&app, 2 * MINUTE);
        run_worker(&app, &mut runners).await;
    }
    runners.iter().for_each(DifferentialRunner::assert_all_offers_sent);
    app.audit_and_close().await;
}

async fn run_worker(app: &TestApp, runners: &mut [DifferentialRunner]) {
    app.run_due_jobs().await;
    for runner in runners {
        runner.sync_with_worker().await;
    }
}

fn get_now(app: &TestApp) -> i64 {
    app.db.clock().now().timestamp()
}

fn advance_clock(app: &TestApp, seconds: i64) {
    app.db.clock().advance_to(operation::to_instant(get_now(app) + seconds));
}
