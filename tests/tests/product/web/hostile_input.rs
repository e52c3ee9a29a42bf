//! Sends boundary and malformed values in every field of every route, one field at a time.

use std::collections::{BTreeMap, BTreeSet};

use crate::prelude::*;

const MARKUP: &str = "\"'></textarea><img src=x>{{ 1 }}{ $x }";
/// Every query parameter that a page reads.
const PAGE_PARAMETERS: [&str; 14] = [
    "day",
    "month",
    "from",
    "to",
    "through",
    "q",
    "after",
    "done",
    "next",
    "starts_at",
    "paid",
    "total",
    "week",
    "list",
];

fn list_edge_case_values(kind: &str) -> Vec<Value> {
    match kind {
        "naive-date" | "date" => {
            ["0000-01-01", "9999-12-31", "-262143-01-01", "+262142-12-31", "2026-02-30"].map(Value::from).into()
        }
        "date-time" => {
            ["0000-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "2026-12-31T23:59:60Z"].map(Value::from).into()
        }
        "naive-time" | "time" => ["24:00", "23:59:60", "-1:00"].map(Value::from).into(),
        "int32" | "int64" | "uint32" | "number" => {
            [0, -1, i32::MAX.into(), i32::MIN.into(), i64::MAX].map(Value::from).into()
        }
        "uuid" | "boolean" | "hidden" | "checkbox" | "radio" => vec!["\0".into()],
        _ => [MARKUP, "a\0b", "🧘‍♀️\u{202e}\u{feff}é", &"가".repeat(3000), " "].map(Value::from).into(),
    }
}

fn to_form_value(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

struct InputFixture {
    studio: TestStudio,
    member: TestClient,
    admin: TestClient,
    fuzzer: RequestFuzzer,
    failures: BTreeSet<String>,
    request_count: usize,
}

impl InputFixture {
    async fn new() -> Self {
        let studio = TestStudio::create().await;
        let (member, admin) = (seed_fixtures(&studio).await, studio.sign_in_admin().await);
        Self {
            fuzzer: RequestFuzzer::new(&studio, 0).await.with_target_member(&member).await,
            studio,
            member,
            admin,
            failures: BTreeSet::new(),
            request_count: 0,
        }
    }

    fn get_caller(&self, route: &Route) -> TestClient {
        match route.caller() {
            Caller::Anonymous => TestClient::anonymous("localhost", self.studio.port),
            Caller::Admin => self.admin.clone(),
            Caller::Owner => self.studio.owner.clone(),
            Caller::Member if route.role == Role::Anyone => self.studio.create_anonymous_client(),
            Caller::Member => self.member.clone(),
        }
    }

    async fn send(&mut self, description: String, request: reqwest::RequestBuilder) {
        let reply = TestResponse::send(request).await;
        let has_markup = reply.header("content-type").contains("html") && reply.text.contains("<img src=x");
        self.failures
            .extend((reply.status >= 500 || has_markup).then(|| format!("{description:.200}: {}", reply.status)));
        self.request_count += 1;
    }

    /// Checks that the accepted values render on every page, can be sent by SMS, and pass the audit.
    async fn verify(mut self) {
        for route in list_page_routes() {
            let path = self.fuzzer.generate_path(route);
            self.send(path.clone(), self.get_caller(route).build_page_request(Method::GET, &path)).await;
        }
        assert_eq!(self.failures, BTreeSet::new());
        assert!(self.request_count > 1000, "{}", self.request_count);
        println!("{} requests with edge-case values", self.request_count);
        self.studio.advance_clock_to("09-02 09:00").await;
        self.studio.audit_and_close().await;
    }
}

fn list_page_routes() -> impl Iterator<Item = &'static Route> {
    Route::all().filter(|route| !route.is_json() && route.method == Method::GET && route.path != "/live")
}

/// Returns the JSON pointer and type of each field of `schema`, recursively.
fn list_schema_fields(fixture: &InputFixture, site: Site, pointer: &str, schema: &Value) -> Vec<(String, String)> {
    let schema = fixture.fuzzer.resolve_schema(site, schema);
    match (schema["properties"].as_object(), schema.get("items")) {
        (Some(properties), _) => properties
            .iter()
            .flat_map(|(name, property)| list_schema_fields(fixture, site, &format!("{pointer}/{name}"), property))
            .collect(),
        (_, Some(item)) => list_schema_fields(fixture, site, &format!("{pointer}/0"), item),
        _ => vec![(pointer.into(), to_form_value(schema.get("format").unwrap_or(&schema["type"])))],
    }
}

#[tokio::test]
async fn no_json_field_causes_a_server_error() {
    let mut fixture = InputFixture::new().await;
    for route in Route::all().filter(|route| route.is_json() && !route.path.ends_with("/deletion")) {
        let operation = fixture.fuzzer.get_operation(route);
        let body = list_schema_fields(
            &fixture,
            route.site,
            "",
            &operation["requestBody"]["content"]["application/json"]["schema"],
        );
        let parameters =
            operation["parameters"].as_array().into_iter().flatten().filter(|parameter| parameter["in"] != "header");
        let parameters: Vec<_> = parameters
            .flat_map(|parameter| {
                list_schema_fields(&fixture, route.site, &to_form_value(&parameter["name"]), &parameter["schema"])
            })
            // A list in a query string is tried with one item.
            .map(|(pointer, kind)| (pointer.trim_end_matches("/0").to_owned(), kind))
            .collect();
        for (pointer, kind) in body.into_iter().chain(parameters).filter(|(pointer, _)| !pointer.is_empty()) {
            for value in list_edge_case_values(&kind) {
                let mut call = fixture.fuzzer.generate_request(route);
                let in_path = route.path.split('/').skip(2).position(|segment| segment == format!(":{pointer}"));
                match (pointer.rsplit_once('/'), in_path) {
                    (Some((parent, name)), _) => match call.body.as_mut().and_then(|body| body.pointer_mut(parent)) {
                        Some(Value::Object(fields)) => drop(fields.insert(name.into(), value.clone())),
                        Some(Value::Array(items)) => *items = vec![value.clone()],
                        _ => {
                            call.body.as_mut().unwrap()[&parent[1..]] =
                                json!({ "from": "22:00", "to": "07:00", name: value })
                        }
                    },
                    (None, Some(index)) => {
                        let mut segments: Vec<String> = call.path.split('/').map(String::from).collect();
                        segments[index] =
                            url::form_urlencoded::byte_serialize(to_form_value(&value).as_bytes()).collect();
                        call.path = segments.join("/");
                    }
                    (None, None) => drop(call.query.insert(pointer.clone(), value.clone())),
                }
                fixture
                    .send(
                        format!("{} {pointer} {value}", route.to_operation_name()),
                        call.build_request(&fixture.get_caller(route)),
                    )
                    .await;
            }
        }
        fixture.admin.post(&format!("/studios/{}/resumption", fixture.studio.record.id), json!({})).await;
    }
    fixture.verify().await;
}

#[tokio::test]
async fn no_form_field_or_query_parameter_causes_a_server_error_or_html_injection() {
    let mut fixture = InputFixture::new().await;
    let mut forms = BTreeMap::new();
    for route in list_page_routes() {
        let (caller, path) = (fixture.get_caller(route), fixture.fuzzer.generate_path(route));
        for (action, fields) in caller.get_page(&path).await.list_forms() {
            let form_key: String = action.split('/').filter(|segment| segment.len() != 36).collect();
            forms.insert((route.site, form_key, fields.len()), (caller.clone(), action, fields));
        }
        for value in [MARKUP, "a\0b", "0000-01-01", "+262142-12-31", "9999-12-31T23:59:59Z", "-1"] {
            // Parsing stops at the first invalid parameter, so one date (in a soak run, every value) is sent alone.
            for names in PAGE_PARAMETERS.chunks(if is_soak() || value == "0000-01-01" { 1 } else { 5 }) {
                let query: Vec<_> = names.iter().map(|name| (name, value)).collect();
                fixture
                    .send(format!("{path} {query:?}"), caller.build_page_request(Method::GET, &path).query(&query))
                    .await;
            }
        }
    }

    for (caller, action, fields) in forms.into_values().filter(|(_, action, _)| !action.ends_with("/deletion")) {
        let mut valid_inputs = BTreeMap::new();
        for [name, kind, value] in fields.iter().filter(|[name, ..]| name != "_key") {
            let generated = match kind.as_str() {
                "date" => fixture.fuzzer.generate_date(2..3),
                "time" => "10:00".into(),
                "number" => "5".into(),
                _ => fixture.fuzzer.generate_string(name),
            };
            valid_inputs.insert(name.clone(), if value.is_empty() { generated } else { value.clone() });
        }
        for [name, kind, _] in fields.iter().filter(|[name, ..]| !name.starts_with('_')) {
            for value in list_edge_case_values(kind) {
                let mut inputs = valid_inputs.clone();
                inputs.insert(name.clone(), to_form_value(&value));
                fixture
                    .send(
                        format!("{action} {name} {value}"),
                        caller.build_page_request(Method::POST, &action).form(&inputs),
                    )
                    .await;
            }
        }
    }
    fixture.verify().await;
}
