//! Request telemetry: a log line, Prometheus metrics and, for an internal error, an error report.

use std::time::Instant;

use binjari_config::redact_message;
use poem::{
    Request, Response,
    http::{HeaderValue, Method},
};
use prometheus_client::{
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};
use uuid::Uuid;

const MAX_SEGMENT_LENGTH: usize = 24;
const MAX_SEGMENTS: usize = 8;

pub(crate) struct Metrics {
    requests: Family<[(&'static str, u16); 1], Counter>,
    request_seconds: Histogram,
    pub live_pages: Gauge,
}

/// The cause of a 500. It is attached to the response, so that it can be logged with the request id.
#[derive(Clone)]
pub(super) struct InternalErrorCause(pub String);

pub(crate) struct RequestTelemetry {
    method: Method,
    route: String,
    started_at: Instant,
}

impl Metrics {
    pub fn new() -> Self {
        let seconds = Histogram::new(exponential_buckets(0.001, 2.0, 14));
        Self { requests: Family::default(), request_seconds: seconds, live_pages: Gauge::default() }
    }

    pub fn build_registry(&self) -> Registry {
        let mut registry = Registry::with_prefix("binjari");
        registry.register("requests", "Requests answered", self.requests.clone());
        registry.register("request_seconds", "The time to a response's first byte", self.request_seconds.clone());
        registry.register("live_pages", "Pages that are waiting for live updates", self.live_pages.clone());
        registry
    }
}

impl RequestTelemetry {
    pub fn from_request(request: &Request) -> Self {
        Self {
            method: request.method().clone(),
            route: normalize_route(request.uri().path()),
            started_at: Instant::now(),
        }
    }

    pub fn finish(self, metrics: &Metrics, studio: Option<&str>, response: &mut Response) {
        let (id, status, elapsed) = (Uuid::new_v4().to_string(), response.status().as_u16(), self.started_at.elapsed());
        let (method, route) = (self.method.as_str(), self.route.as_str());
        metrics.requests.get_or_create(&[("status", status)]).inc();
        metrics.request_seconds.observe(elapsed.as_secs_f64());
        tracing::info!(target: "requests", request = id, studio, method, route, status, micros = elapsed.as_micros() as u64);
        if let Some(InternalErrorCause(cause)) = response.data() {
            let error = redact_message(cause);
            tracing::error!(
                tags.request = id,
                tags.studio = studio,
                tags.route = route,
                method,
                error,
                "a request failed"
            );
        }
        if let Ok(id) = HeaderValue::try_from(id) {
            response.headers_mut().insert("x-request-id", id);
        }
    }
}

/// Replaces the dynamic segments of `path` with `:id`, because an offer link is a secret and a path is user input.
fn normalize_route(path: &str) -> String {
    let is_static_segment = |segment: &str| {
        segment == "v1"
            || segment.len() <= MAX_SEGMENT_LENGTH
                && segment.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'-' | b'_' | b'.'))
    };
    let segments =
        path.split('/').take(MAX_SEGMENTS).map(|segment| if is_static_segment(segment) { segment } else { ":id" });
    segments.collect::<Vec<_>>().join("/")
}
