//! The command line.

mod admin;
mod audit;
mod cli;
mod database;
mod doctor;
mod serve;

pub use cli::run;
