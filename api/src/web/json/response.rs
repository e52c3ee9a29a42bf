use std::marker::PhantomData;

use binjari_domain as domain;
use binjari_domain::kernel::idempotency::StoredResponse;
use binjari_templates::Translator;
use poem::{
    IntoResponse, Response,
    error::ResponseError,
    http::{HeaderValue, StatusCode, header},
};
use poem_openapi::{
    ApiResponse, Object,
    registry::{MetaMediaType, MetaResponse, MetaResponses, MetaSchemaRef, Registry},
    types::Type,
};
use serde::Serialize;

use crate::web::error::{HttpError, Result};

const JSON: &str = "application/json";
const PROBLEM_JSON: &str = "application/problem+json";

pub(crate) type Reply<T> = Result<JsonResponse<T, 200>>;

pub(crate) type Created<T> = Result<JsonResponse<T, 201>>;

#[derive(Serialize, Object)]
pub(crate) struct Done {}

/// A `T` that is already serialized as JSON, like the stored response of an idempotent write.
pub(crate) struct JsonResponse<T, const STATUS: u16>(String, PhantomData<T>);

impl<T: Serialize, const STATUS: u16> JsonResponse<T, STATUS> {
    pub fn from_value(value: &T) -> domain::Result<Self> {
        Ok(Self(serde_json::to_string(value)?, PhantomData))
    }

    pub(super) fn encode(value: T) -> domain::Result<(Self, StoredResponse)> {
        let response = Self::from_value(&value)?;
        let stored = StoredResponse { status: STATUS, location: None, body: response.0.clone() };
        Ok((response, stored))
    }

    pub(super) fn decode(stored: StoredResponse) -> domain::Result<Self> {
        Ok(Self(stored.body, PhantomData))
    }
}

impl<T: Send, const STATUS: u16> IntoResponse for JsonResponse<T, STATUS> {
    fn into_response(self) -> Response {
        build_json_response(STATUS, self.0)
    }
}

impl<T: Type, const STATUS: u16> ApiResponse for JsonResponse<T, STATUS> {
    fn meta() -> MetaResponses {
        describe_success(STATUS, T::schema_ref())
    }

    fn register(registry: &mut Registry) {
        T::register(registry);
    }
}

/// An RFC 9457 problem.
#[derive(Serialize, Object)]
#[oai(rename = "Problem")]
struct ProblemDetails {
    title: String,
    status: u16,
    /// A stable, machine-readable code: `class_full`, `invalid_input`, `not_found`.
    code: String,
    /// A human-readable message, in the language of `Accept-Language`.
    detail: String,
    /// The input field that caused the error.
    field: Option<String>,
    /// With `invalid_input`, what is wrong with the field: `required`, `malformed`, `out_of_range`.
    problem: Option<String>,
}

pub(crate) fn build_problem_response(translator: &Translator, error: &HttpError) -> Response {
    let (status, message) = (error.status(), error.message(translator));
    let details = ProblemDetails {
        title: status.canonical_reason().unwrap_or_default().into(),
        status: status.as_u16(),
        code: error.code().into(),
        detail: error.field().map_or_else(|| message.clone(), |field| format!("{field}: {message}")),
        field: error.field().map(String::from),
        problem: error.validation_kind().map(|kind| kind.code().into()),
    };
    let mut response =
        error.apply_to_response(poem::web::Json(details).with_content_type(PROBLEM_JSON).into_response());
    if status == StatusCode::UNAUTHORIZED {
        response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    response
}

impl ApiResponse for HttpError {
    fn meta() -> MetaResponses {
        let client_errors = "401 unauthenticated, 403 wrong role, 404 not found, 409 rule violation, 422 invalid input, 429 rate limit.";
        let responses =
            [("4XX", client_errors), ("5XX", "503 if the database is unavailable: retry after `Retry-After`.")];
        let response = |(range, description): (&str, _)| MetaResponse {
            status_range: Some(range.into()),
            ..describe_response(description, PROBLEM_JSON, ProblemDetails::schema_ref())
        };
        MetaResponses { responses: responses.map(response).into() }
    }

    fn register(registry: &mut Registry) {
        ProblemDetails::register(registry);
    }
}

fn build_json_response(status: u16, json: String) -> Response {
    Response::builder().status(StatusCode::from_u16(status).unwrap_or_default()).content_type(JSON).body(json)
}

fn describe_success(status: u16, schema: MetaSchemaRef) -> MetaResponses {
    MetaResponses { responses: vec![MetaResponse { status: Some(status), ..describe_response("Done.", JSON, schema) }] }
}

fn describe_response(description: &'static str, content_type: &'static str, schema: MetaSchemaRef) -> MetaResponse {
    let content = vec![MetaMediaType { content_type, schema }];
    MetaResponse { description, status: None, status_range: None, content, headers: Vec::new() }
}
