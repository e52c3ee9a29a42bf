//! A studio's clients, and the timings of their requests.

use std::{cell::RefCell, time::Instant};

use binjari_tests::{MockSmsProvider, Page, Route, Site, TestClient, TestResponse};
use reqwest::{Method, RequestBuilder};
use serde_json::Value;

use crate::{harness::load_generator::elapsed_ms, median};

pub struct Scenario {
    pub owner: TestClient,
    pub members: [TestClient; 2],
    pub admin: TestClient,
    pub provider: MockSmsProvider,
    /// Each step's durations in milliseconds, in order of first execution.
    pub timings: RefCell<Vec<(String, Vec<f64>)>>,
}

impl Scenario {
    pub async fn time_named_page(&self, name: &str, client: &TestClient, path: &str) -> Page {
        let page = self.time_step(&format!("page: {name}"), client.get_page(path)).await;
        assert_eq!(page.response.status, 200, "{path}");
        page
    }

    pub async fn time_named_form(&self, name: &str, page: &Page, action: &str, inputs: &[(&str, &str)]) {
        let request = page.build_form_request(action, inputs);
        let response = self.time_step(&format!("form: {name}"), TestResponse::send(request)).await;
        assert_eq!(response.status, 303, "{name}: {}", response.text);
    }

    /// Times `request` under the name of `route`. A rejected request is not recorded.
    pub async fn try_time_route(&self, route: &Route, request: RequestBuilder) -> Result<TestResponse, TestResponse> {
        let started_at = Instant::now();
        let response = TestResponse::send(request).await;
        if response.status < 300 || response.status == 303 && !route.method.is_safe() {
            self.record_timing(&format_route_name(route), started_at);
            return Ok(response);
        }
        Err(response)
    }

    /// Resolves the route of `request`, and times it. A rejection is printed, and the final report lists untimed routes.
    pub async fn time_request(&self, request: RequestBuilder) -> TestResponse {
        let built = request.try_clone().unwrap().build().unwrap();
        let is_console = built.headers()["host"].as_bytes().starts_with(b"admin.");
        let site = if is_console { Site::Console } else { Site::Studio };
        let routes = Route::all()
            .filter(|route| route.site == site && route.matches_request(built.method(), built.url().path()));
        let route = routes.min_by_key(|route| route.path.matches(':').count()).unwrap();
        self.try_time_route(route, request).await.unwrap_or_else(|rejection| {
            println!("rejected with {}: {}", rejection.status, format_route_name(route));
            rejection
        })
    }

    /// Times a form submission, and asserts that it redirects.
    pub async fn time_form_submission(&self, page: &Page, action: &str, inputs: &[(&str, &str)]) {
        let response = self.time_request(page.build_form_request(action, inputs)).await;
        assert_eq!(response.status, 303, "{action}: {}", response.text);
    }

    pub async fn time_page(&self, client: &TestClient, path: &str) -> Page {
        Page::new(client, path, self.time_request(client.build_page_request(Method::GET, path)).await)
    }

    pub async fn time_form_post(&self, client: &TestClient, path: &str, fields: &[(&str, &str)]) -> TestResponse {
        let form = client.build_page_request(Method::POST, path).header("origin", format!("http://{}", client.host));
        self.time_request(form.form(fields)).await
    }

    pub async fn time_json_post(&self, client: &TestClient, path: &str, body: Value) -> TestResponse {
        self.time_request(client.build_api_request(Method::POST, path).json(&body)).await
    }

    pub async fn time_step<T>(&self, name: &str, future: impl Future<Output = T>) -> T {
        let started_at = Instant::now();
        let result = future.await;
        self.record_timing(name, started_at);
        result
    }

    pub fn take_medians(&self) -> Vec<(String, f64)> {
        self.timings.take().into_iter().map(|(name, samples)| (name, median(samples))).collect()
    }

    pub fn record_timing(&self, name: &str, started_at: Instant) {
        let (elapsed, mut timings) = (elapsed_ms(started_at), self.timings.borrow_mut());
        match timings.iter_mut().find(|(step_name, _)| step_name == name) {
            Some((_, samples)) => samples.push(elapsed),
            None => timings.push((name.into(), vec![elapsed])),
        }
    }
}

pub fn format_route_name(route: &Route) -> String {
    let interface = match (route.is_json(), route.method.is_safe()) {
        (true, _) => "JSON",
        (_, true) => "page",
        (_, false) => "form",
    };
    format!("{interface}: {}", route.to_operation_name())
}
