//! The OpenAPI document: poem-openapi's, with what that cannot express.

use poem::{IntoResponse, Route, get, web::Json};
use poem_openapi::{OpenApi, OpenApiService};
use serde_json::{Value, json};

use super::{lazy_endpoint::LazyEndpoint, swagger_page::SwaggerPage, write::IDEMPOTENCY_KEY_HEADER};
use crate::web::pagination::Pagination;

const API_PREFIX: &str = "/api/v1";

/// Serves an API with its document and the page for browsing it. Those two take far longer to build than the routes,
/// so each is built on its first request.
pub(crate) fn build_api_routes<T: OpenApi + 'static>(build_service: fn() -> OpenApiService<T, ()>) -> Route {
    let build_service = move || build_service().server(API_PREFIX);
    let document = LazyEndpoint::new(
        move || build_document(&build_service().spec()),
        |document: &Value| Json(document).into_response(),
    );
    let build_page = move || {
        let service = build_service();
        let spec = service.spec();
        SwaggerPage::new(&service.swagger_ui_html(), &spec, &build_document(&spec))
    };
    Route::new()
        .at("/api/openapi.json", get(document))
        .at("/api/docs", get(LazyEndpoint::new(build_page, SwaggerPage::to_response)))
        .nest(API_PREFIX, build_service())
}

fn build_document(generated_spec: &str) -> Value {
    let mut document = serde_json::from_str(generated_spec).expect("poem-openapi writes JSON");
    mark_nullable_fields(&mut document);
    expand_pagination_parameters(&mut document);
    add_idempotency_keys(&mut document);
    document
}

/// An absent optional field is serialized as null, but poem-openapi does not mark it `nullable`.
fn mark_nullable_fields(document: &mut Value) {
    for schema in iter_values_mut(&mut document["components"]["schemas"]) {
        let required = schema.get("required").cloned().unwrap_or_default();
        let fields = schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten();
        for (name, field) in fields {
            let is_required = required.as_array().is_some_and(|required| required.contains(&json!(name)));
            if is_required || field.get("default").is_some_and(|default| !default.is_null()) {
                continue;
            }
            // OpenAPI 3.0 ignores the siblings of `$ref`.
            if field.get("$ref").is_some() {
                *field = json!({ "allOf": [field.take()] });
            }
            field["nullable"] = true.into();
        }
    }
}

fn expand_pagination_parameters(document: &mut Value) {
    let is_placeholder = |parameter: &Value| parameter["schema"]["format"] == Pagination::PLACEHOLDER_FORMAT;
    for operation in iter_operations_mut(document) {
        if let Some(Value::Array(parameters)) = operation.get_mut("parameters")
            && let Some(index) = parameters.iter().position(is_placeholder)
        {
            parameters.splice(index..=index, Pagination::describe_parameters().map(|parameter| json!(parameter)));
        }
    }
}

fn add_idempotency_keys(document: &mut Value) {
    let header = json!({
        "name": IDEMPOTENCY_KEY_HEADER,
        "in": "header",
        "description": "A retry with the same key gets the first response.",
        "schema": { "type": "string", "minLength": 1, "maxLength": 255 },
    });
    for operation in iter_operations_mut(document) {
        if operation.get("requestBody").is_some() && operation.get("security").is_some() {
            let parameters = operation["parameters"].as_array().cloned().unwrap_or_default();
            operation["parameters"] = parameters.into_iter().chain([header.clone()]).collect();
        }
    }
}

fn iter_operations_mut(document: &mut Value) -> impl Iterator<Item = &mut Value> {
    iter_values_mut(&mut document["paths"]).flat_map(iter_values_mut)
}

fn iter_values_mut(object: &mut Value) -> impl Iterator<Item = &mut Value> {
    object.as_object_mut().into_iter().flat_map(|object| object.values_mut())
}
