use reqwest::{
    Client, Method, RequestBuilder,
    header::{COOKIE, HOST, HeaderMap},
    redirect::Policy,
};
use serde_json::{Value, json};

use crate::Page;

/// A client of one host's JSON API and pages. It is anonymous if `token` is `None`.
#[derive(Clone)]
pub struct TestClient {
    pub id: String,
    pub name: String,
    pub phone: String,
    pub token: Option<String>,
    pub host: String,
    port: u16,
    http: Client,
}

pub struct TestResponse {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

/// The `id` of a resource.
pub fn get_id(resource: &Value) -> &str {
    resource["id"].as_str().unwrap_or_else(|| panic!("no id in {resource}"))
}

impl TestClient {
    pub fn anonymous(host: &str, port: u16) -> Self {
        binjari_config::install_tls();
        let http = Client::builder().tls_certs_only([]).no_proxy().redirect(Policy::none()).build().unwrap();
        let (id, name, phone) = Default::default();
        Self { id, name, phone, token: None, host: format!("{host}:{port}"), port, http }
    }

    /// Returns a client that sends the same token to the host of `other`.
    pub fn with_host_of(&self, other: &Self) -> Self {
        Self { host: other.host.clone(), ..self.clone() }
    }

    /// Returns a client for the same user that connects to the process on `port`.
    pub fn with_port(&self, port: u16) -> Self {
        Self { port, ..self.clone() }
    }

    /// Builds a request without credentials.
    pub fn build_request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("http://127.0.0.1:{}{path}", self.port)).header(HOST, &self.host)
    }

    pub fn build_api_request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.build_request(method, &format!("/api/v1{path}"));
        self.token.iter().fold(request, |request, token| request.bearer_auth(token))
    }

    pub fn build_page_request(&self, method: Method, path: &str) -> RequestBuilder {
        self.token
            .iter()
            .fold(self.build_request(method, path), |request, token| request.header(COOKIE, format!("login={token}")))
    }

    pub async fn get(&self, path: &str) -> TestResponse {
        TestResponse::send(self.build_api_request(Method::GET, path)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> TestResponse {
        TestResponse::send(self.build_api_request(Method::POST, path).json(&body)).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> TestResponse {
        TestResponse::send(self.build_api_request(Method::PATCH, path).json(&body)).await
    }

    pub async fn list_items(&self, path: &str) -> Vec<Value> {
        self.get(path).await.assert_ok()["items"].as_array().unwrap().clone()
    }

    pub async fn get_page(&self, path: &str) -> Page {
        Page::new(self, path, TestResponse::send(self.build_page_request(Method::GET, path)).await)
    }

    pub async fn get_class(&self, class: &str) -> Value {
        self.get(&format!("/classes/{class}")).await.assert_ok()
    }

    pub async fn book_class(&self, class: &str) -> TestResponse {
        self.post(&format!("/classes/{class}/bookings"), json!({})).await
    }

    pub async fn join_waitlist(&self, class: &str) -> TestResponse {
        self.post(&format!("/classes/{class}/waitlist"), json!({})).await
    }

    pub async fn cancel_booking(&self, booking: &Value) -> TestResponse {
        self.post(&format!("/bookings/{}/cancellation", get_id(booking)), json!({ "reason": "health" })).await
    }

    /// Fetches the current state of `booking`.
    pub async fn get_booking(&self, booking: &Value) -> Value {
        self.get(&format!("/bookings/{}", get_id(booking))).await.assert_ok()
    }

    /// Returns the member's latest offer, or null.
    pub async fn get_latest_offer(&self) -> Value {
        self.list_items("/me/offers").await.pop().unwrap_or_default()
    }

    pub async fn accept_offer(&self) -> TestResponse {
        self.post(&format!("/offers/{}/acceptance", get_id(&self.get_latest_offer().await)), json!({})).await
    }

    pub async fn decline_offer(&self) -> TestResponse {
        self.post(&format!("/offers/{}/decline", get_id(&self.get_latest_offer().await)), json!({})).await
    }

    pub async fn decide_approval(&self, booking: &Value, decision: Value) -> TestResponse {
        self.post(&format!("/bookings/{}/approval", get_id(booking)), decision).await
    }

    pub async fn approve_booking(&self, booking: &Value) -> TestResponse {
        self.decide_approval(booking, json!({ "decision": "approve" })).await
    }

    pub async fn book_for_member(&self, member: &Self, class: &str, exception: Value) -> TestResponse {
        self.post(&format!("/members/{}/classes/{class}/bookings", member.id), exception).await
    }

    pub async fn mark_attendance(&self, booking: &Value, status: &str) -> TestResponse {
        self.post(&format!("/bookings/{}/attendance", get_id(booking)), json!({ "status": status })).await
    }

    /// Charges or waives, according to `decision`.
    pub async fn decide_charge(&self, booking: &Value, decision: &str) -> TestResponse {
        self.post(
            &format!("/bookings/{}/late-decision", get_id(booking)),
            json!({ "decision": decision, "reason": "Because" }),
        )
        .await
    }

    pub async fn import_roster(&self, query: &str, file: impl AsRef<[u8]>) -> TestResponse {
        TestResponse::send(
            self.build_api_request(Method::POST, &format!("/imports/roster{query}")).body(file.as_ref().to_vec()),
        )
        .await
    }

    /// Uploads `file` on the import page, and follows the redirect.
    pub async fn upload_roster(&self, file: &[u8]) -> Page {
        let head = b"--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"roster\"\r\n\r\n";
        let request = self
            .build_page_request(Method::POST, "/owner/import?_page=/owner/import")
            .header("content-type", "multipart/form-data; boundary=cut");
        Page::send_and_follow(self, request.body([head, file, b"\r\n--cut--\r\n"].concat())).await
    }

    pub async fn export_data(&self, kind: &str, format: &str) -> Vec<u8> {
        let response =
            self.build_api_request(Method::POST, &format!("/exports/{kind}?format={format}")).send().await.unwrap();
        response.error_for_status().unwrap().bytes().await.unwrap().into()
    }

    /// Lists the member's passes, latest expiry first.
    pub async fn list_passes(&self) -> Vec<Value> {
        self.list_items(&format!("/members/{}/passes", self.id)).await
    }

    pub async fn count_remaining_uses(&self) -> i64 {
        self.list_passes().await.iter().filter_map(|pass| pass["remaining"].as_i64()).sum()
    }

    pub async fn list_ledger_entries(&self) -> Vec<Value> {
        self.list_items(&format!("/passes/{}/ledger", get_id(&self.list_passes().await[0]))).await
    }
}

impl TestResponse {
    pub async fn send(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        Self {
            status: response.status().as_u16(),
            headers: response.headers().clone(),
            text: response.text().await.unwrap(),
        }
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("{} is not JSON: {}", self.status, self.text))
    }

    #[track_caller]
    pub fn assert_ok(&self) -> Value {
        assert!((200..300).contains(&self.status), "{}: {}", self.status, self.text);
        self.json()
    }

    #[track_caller]
    pub fn assert_error(&self, status: u16, code: &str) {
        assert_eq!((self.status, self.json()["code"].as_str()), (status, Some(code)), "{}", self.text);
        assert_eq!(self.header("content-type"), "application/problem+json");
    }

    #[track_caller]
    pub fn assert_violation(&self, code: &str) {
        self.assert_error(409, code);
    }

    #[track_caller]
    pub fn assert_not_found(&self) {
        self.assert_error(404, "not_found");
    }

    #[track_caller]
    pub fn assert_invalid_field(&self, field: &str) {
        self.assert_error(422, "invalid_input");
        assert_eq!(self.json()["field"], field, "{}", self.text);
    }
}
