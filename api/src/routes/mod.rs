//! The handlers, by feature. A feature's `json` module is its part of the JSON API, where a handler's doc comment is
//! its entry in the OpenAPI document. Its other files are server-rendered pages, named after their screens. Every
//! action on a page is a form, and works without JavaScript.

#![allow(clippy::enum_variant_names, reason = "the variants of a flash message are Fluent ids")]

mod json_prelude;
mod page_prelude;
mod shared;

mod appointments;
mod billing;
mod booking;
mod calendar;
mod care;
mod identity;
mod notifications;
mod passes;
mod platform;
mod queries;
mod recurrence;
mod rentals;
mod schedule;
mod teaching;
mod workflows;

mod json_apis;
mod page_tables;

pub(crate) use identity::session::set_front_language;
pub(crate) use json_apis::{build_console_api, build_studio_api};
pub use page_tables::list_page_paths;
pub(crate) use page_tables::{build_console_pages, build_front_pages, build_studio_pages};
