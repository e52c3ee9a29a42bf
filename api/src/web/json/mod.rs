//! The extractors and responses of the JSON API, and its OpenAPI document.

mod bearer;
mod document;
mod lazy_endpoint;
mod response;
mod swagger_page;
mod write;

pub(crate) use bearer::{Bearer, parse_bearer_token};
pub(crate) use document::build_api_routes;
pub(crate) use response::{Created, Done, JsonResponse, Reply, build_problem_response};
pub(crate) use write::{NoFields, Upload, WriteRequest};
