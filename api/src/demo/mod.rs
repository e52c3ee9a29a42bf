//! `binjari demo`: the service and the worker in one process, on a private Postgres and loopback only.

mod appointments_and_rentals;
mod controls;
mod data_dir;
mod forest;
mod guide;
mod launch;
mod monthly_events;
mod operator;
mod samples;
mod seed;
mod state;
mod story;

pub(crate) use data_dir::load_demo_clock;
pub(crate) use launch::{get_demo_database_url, run_demo};
