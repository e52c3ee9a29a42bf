//! The web service and the command line. No business rule and no SQL: a handler translates a request
//! and calls one domain operation.

mod commands;
mod demo;
mod routes;
mod service;
mod web;

pub use commands::run;
pub use routes::list_page_paths;
pub use service::{Service, listen, serve};
pub use web::App;
