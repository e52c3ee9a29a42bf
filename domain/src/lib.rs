//! binjari's rules, each written once, with no HTTP and no HTML.
//!
//! An operation takes a [`StudioTx`](kernel::StudioTx) and proof of who acts. It locks, loads, decides and writes. Its
//! request and view types serve both the pages and the JSON API.
//!
//! The modules are declared by layer. A module imports only from its own layer and those above it, and no modules or
//! files form a cycle. `tests/tests/product/architecture` enforces both.

pub mod kernel;
mod prelude;
#[cfg(test)]
mod test_rows;

pub mod billing;
pub mod care;
pub mod identity;
pub mod passes;
pub mod schedule;

pub mod booking;

pub mod appointments;
pub mod recurrence;
pub mod rentals;

pub mod notifications;
pub mod queries;
pub mod teaching;
pub mod workflows;

pub mod platform;

pub use kernel::{Error, Result};
