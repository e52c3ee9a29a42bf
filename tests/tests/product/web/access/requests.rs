//! Builds a request for any route that is valid enough to reach the handler's authorization and id lookup.

use reqwest::RequestBuilder;

use crate::prelude::*;

/// Fields that let every form and query string deserialize, so that the handler reaches its id lookup.
const DEFAULT_FIELDS: &str = "name=Sample&reason=other&phone=010-0000-3000&decision=approve&status=attended&language=ko&days=1\
    &from=2026-09-10&through=2026-09-11&to=2026-09-12&starts_on=2026-09-10&ends_on=2026-09-12&day=2026-09-10&total=5&uses=1\
    &starts_at=2026-09-10T01:00:00Z&time=10:00&minutes=30&capacity=5&stock=5&price=1000&amount=0&is_active=true\
    &is_paid=true&slug=moon&version=1&seen=[]&step=keep&is_held=true&text=Sample&is_granted=true&role=front_desk";
/// Per-route values for the fields that `DEFAULT_FIELDS` cannot share, by path suffix.
const ROUTE_FIELDS: &[(&str, &str)] = &[
    ("/charge", "decision=waive"),
    ("/duplicate", "before=confirmed"),
    ("/wrong-attendance", "before=late&after=attended"),
    ("/wrong-count", "before=1&after=2"),
    ("/wrong-pass", "before=00000000-0000-0000-0000-000000000001&after=00000000-0000-0000-0000-000000000002"),
    ("/missed-place", "requested_at=08:00"),
    ("/edit", "starts_at=08:00"),
    ("/classes", "starts_at=08:00"),
    ("/categories", "kind=group"),
    ("/members", "status=all"),
    ("/selection", "status=all"),
];

/// The form fields that name an existing record.
const ID_FIELDS: [&str; 10] = [
    "class_id",
    "member_id",
    "duplicate_id",
    "service_id",
    "resource_id",
    "pass_type_id",
    "rental_type_id",
    "slot_id",
    "substitute_id",
    "members",
];

/// `path` is the path of `route`, with its parameters filled.
pub fn build_request(fuzzer: &mut RequestFuzzer, route: &Route, path: &str, caller: &TestClient) -> RequestBuilder {
    if let Some(path) = path.strip_prefix("/api/v1") {
        let mut request = GeneratedRequest { path: path.into(), ..fuzzer.generate_request(route) };
        // Generated `bands` would reference a service id, and be rejected for that reason.
        request.body.iter_mut().filter_map(|body| body.get_mut("bands")).for_each(|bands| *bands = json!([]));
        // A `reason` makes a desk booking an exception, which an instructor may not make.
        if let ("/desk-appointments" | "/appointment-series", Some(body)) = (path, &mut request.body) {
            body["reason"] = Value::Null;
        }
        return request.build_request(caller);
    }
    let route_fields = ROUTE_FIELDS.iter().find(|(suffix, _)| path.ends_with(suffix)).map_or("", |(_, fields)| fields);
    let ids = ID_FIELDS.map(|name| format!("&{name}={}", fuzzer.choose_id(name))).concat();
    let fields = format!("{DEFAULT_FIELDS}{ids}&{route_fields}");
    match route.method {
        Method::GET => caller.build_page_request(Method::GET, &format!("{path}?{fields}")),
        _ => caller.build_page_request(Method::POST, path).body(fields),
    }
}
