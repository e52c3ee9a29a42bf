//! The harness for tests and benchmarks: a real Postgres, the real service over HTTP, and clients for it.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod app;
mod appointments;
mod browser;
mod client;
mod cluster;
mod deployment;
mod fuzzer;
mod mock_sms;
mod page;
mod process;
mod routes;
mod simulation;
mod studio;
mod substitutions;

pub use app::{SECRET, TEMPLATES, TestApp, create_admin_client, generate_totp_code};
pub use appointments::{Lesson, build_daily_bands};
pub use browser::Browser;
pub use client::{TestClient, TestResponse, get_id};
pub use cluster::{DedicatedCluster, TestDatabase, get_server_message, open_connection};
pub use deployment::Deployment;
pub use fuzzer::{GeneratedRequest, INSTRUCTOR_PHONE, RequestFuzzer, seed_fixtures};
pub use mock_sms::{MockSmsProvider, ProviderBehavior, SmsProtocol, extract_sign_in_code};
pub use page::Page;
pub use process::{Process, build_command, find_free_port, start_mock_server, wait_until};
pub use routes::{Caller, Role, Route, Site, fill_path};
pub use simulation::{
    Coverage, race_every_pair, run_rare_operations, run_scripted_scenarios, run_simulation, simulate_rentals,
};
pub use studio::{FullClass, TestStudio, parse_seoul_time};

/// Returns true under `make soak`, which lengthens the seeded and fault-injection runs.
pub fn is_soak() -> bool {
    std::env::var_os("SOAK").is_some()
}
