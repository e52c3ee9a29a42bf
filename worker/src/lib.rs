//! The job loop, its handlers and the SMS providers. Business rules are in the domain crate.

pub mod providers;
pub mod rendering;

mod context;
mod executor;
mod fang_adapter;
mod handlers;
mod heartbeat;
mod metrics;
mod periodic_tasks;
mod runner;
mod sms;
mod supervision;

pub use runner::Worker;
