//! The schema with its roles, policies and grants, and the private Postgres of the demo and the tests.

mod connection;
mod migrator;
mod private_postgres;
mod schema;

pub use connection::APP_ROLE;
pub use migrator::{distribute_tables, migrate, verify_role_and_schema};
pub use private_postgres::{Address, PrivatePostgres};
