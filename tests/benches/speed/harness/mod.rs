//! The processes under test, their seed data, the clients, and the Postgres-only baseline.

pub mod baseline;
pub mod load_clients;
pub mod load_generator;
pub mod scenario;
pub mod seed;
pub mod stack;
