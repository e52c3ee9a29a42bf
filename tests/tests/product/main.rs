//! The product as its users meet it. One binary, so that the tests link once and share one Postgres.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod appointments;
mod architecture;
mod booking;
mod care;
mod db;
mod identity;
mod kernel;
mod notifications;
mod operations;
mod passes;
mod platform;
mod queries;
mod recurrence;
mod rentals;
mod schedule;
mod simulation;
mod teaching;
mod web;
mod workflows;

mod prelude {
    pub use binjari_tests::*;
    pub use futures_util::future::join_all;
    pub use reqwest::Method;
    pub use serde_json::{Value, json};

    /// Converts a Seoul `time` to the JSON that the API returns.
    pub fn to_json_instant(time: &str) -> Value {
        json!(parse_seoul_time(time))
    }

    /// Returns `field` of each of `items`, as a JSON array.
    pub fn collect_field(items: &[Value], field: &str) -> Value {
        items.iter().map(|item| item[field].clone()).collect()
    }

    /// Returns the link on the last line of an SMS.
    pub fn extract_link(text: &str) -> &str {
        text.lines().last().unwrap()
    }
}
