//! The listeners, and the routing of each request by its host and path.

mod probes;
mod router;
mod server;

pub(crate) use probes::build_probe_routes;
pub use router::Service;
pub(crate) use router::ServiceRoutes;
pub use server::{listen, serve};
