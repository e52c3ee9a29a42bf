//! The baseline: the minimal SQL for the same work, run directly against Postgres by pgbench.

use super::{
    load_generator::{CONNECTION_COUNT, ROUND_DURATION},
    stack::Stack,
};

/// `FLOOR_DIR` overrides the directory of the three SQL scripts.
fn get_script_path(name: &str) -> String {
    let default_directory = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/harness/baseline");
    format!("{}/{name}", std::env::var("FLOOR_DIR").as_deref().unwrap_or(default_directory))
}

pub async fn set_up_baseline(stack: &Stack) {
    let address = stack.cluster.postgres.address();
    address.execute_as_admin("create database baseline").await.unwrap();
    stack
        .cluster
        .run_program(
            "psql",
            &[&address.admin_url("baseline"), "-v", "ON_ERROR_STOP=1", "-f", &get_script_path("setup.sql")],
        )
        .await;
}

/// Runs the script `name`, and returns transactions per second.
pub async fn measure_baseline_rate(stack: &Stack, name: &str) -> f64 {
    let (clients, time) = (format!("--client={CONNECTION_COUNT}"), format!("--time={}", ROUND_DURATION.as_secs()));
    let url = stack.cluster.postgres.address().url("baseline", "baseline");
    let report = stack
        .cluster
        .run_program("pgbench", &["-n", "-Mprepared", "-j2", &clients, &time, "-f", &get_script_path(name), &url])
        .await;
    report.lines().find_map(|line| line.strip_prefix("tps = ")?.split(' ').next()?.parse().ok()).unwrap()
}
