//! The HTTP plumbing that the routes share: tenant resolution, authentication, request limits and errors. [`json`] and
//! [`page`] add the extractors and responses of the JSON API and of the pages.

mod app;
mod body;
mod client_ip;
mod context;
mod download;
mod error;
mod fields;
mod headers;
pub(crate) mod json;
pub(crate) mod page;
mod pagination;
mod rate_limit;
mod request_data;
mod role;
mod spreadsheet;
mod telemetry;

pub use app::App;
pub(crate) use body::{read_body, read_file};
pub(crate) use client_ip::resolve_client_ip;
pub(crate) use context::RequestContext;
pub(crate) use download::{Download, FormatParams};
pub(crate) use error::{HttpError, Result};
pub(crate) use fields::{parse_fields, parse_json_fields};
pub(crate) use headers::add_security_headers;
pub(crate) use pagination::Pagination;
pub(crate) use request_data::get_request_data;
pub(crate) use spreadsheet::{Format, Spreadsheet, run_blocking};
pub(crate) use telemetry::RequestTelemetry;
