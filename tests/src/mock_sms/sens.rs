use base64::{Engine, prelude::BASE64_STANDARD};
use binjari_entity::Instant;
use poem::{Request, Response};
use serde_json::{Value, json};

use super::{
    API_KEY, Message, ProviderBehavior, SENDER_NUMBER, SERVICE_ID, State, build_response, compute_signature,
    is_sendable, parse_query,
};

pub(super) fn handle_request(state: &mut State, request: &Request, body: &Value, now: Instant) -> Response {
    let header = |name| request.header(name).unwrap_or_default();
    let (method, time) = (request.method().as_str(), header("x-ncp-apigw-timestamp"));
    let expected_signature =
        BASE64_STANDARD.encode(compute_signature(&format!("{method} {}\n{time}\n{API_KEY}", request.uri())));
    let is_within_skew = time.parse().is_ok_and(|time: i64| (time - now.timestamp_millis()).abs() < 300_000);
    if !is_within_skew
        || header("x-ncp-iam-access-key") != API_KEY
        || header("x-ncp-apigw-signature-v2") != expected_signature
    {
        return build_response(401, json!({ "error": { "errorCode": "200", "message": "Authentication Failed" } }));
    }
    match (method, request.uri().path().strip_prefix(&format!("/sms/v2/services/{SERVICE_ID}/messages"))) {
        ("POST", Some("")) => send_message(state, body, now),
        ("GET", Some("")) => list_messages(state, &parse_query(request), now),
        ("GET", Some(id)) => {
            let message = state.messages.iter().find(|message| id == format!("/{}", message.id)).unwrap();
            let mut detail = build_list_item(message, now);
            detail["content"] = json!(message.text);
            build_response(200, json!({ "statusCode": "200", "statusName": "success", "messages": [detail] }))
        }
        _ => build_response(404, json!({})),
    }
}

fn send_message(state: &mut State, body: &Value, now: Instant) -> Response {
    let text = body["content"].as_str().unwrap_or_default();
    if body["from"] != SENDER_NUMBER || body["contentType"] != "COMM" || !is_sendable(&body["type"], text) {
        return build_response(400, json!({ "status": 400, "errorMessage": "Validation Failed" }));
    }
    match state.behavior {
        ProviderBehavior::Rejecting(code) => build_response(200, json!({ "statusCode": code, "statusName": "fail" })),
        // The monthly quota is exhausted.
        _ if state.balance <= 0 => build_response(429, json!({ "status": 429, "errorMessage": "Too Many Requests" })),
        _ => {
            let id = format_request_id(state.store_message(&body["messages"][0]["to"], text.into(), body, now));
            build_response(202, json!({ "requestId": id, "statusCode": "202", "statusName": "success" }))
        }
    }
}

fn list_messages(state: &State, query: &[(String, String)], now: Instant) -> Response {
    let get_parameter = |name| query.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str());
    let parse_time = |name| get_parameter(name).map(|time| format!("{time}+09:00").parse::<Instant>().unwrap());
    let range = parse_time("requestStartTime").zip(parse_time("requestEndTime"));
    if range.is_none() && get_parameter("requestId").is_none() {
        return build_response(400, json!({ "status": 400, "errorMessage": "a request or a range is required" }));
    }
    let matching = state.messages.iter().filter(|message| {
        get_parameter("requestId").is_none_or(|id| id == format_request_id(message))
            && get_parameter("to").is_none_or(|to| to == message.to)
            && range.is_none_or(|(start, end)| (start..=end).contains(&message.accepted_at))
    });
    let (messages, next) = state.paginate(matching, get_parameter("nextToken"));
    let messages: Vec<_> = messages.into_iter().map(|message| build_list_item(message, now)).collect();
    build_response(
        200,
        json!({ "statusCode": "202", "messages": messages, "hasMore": next.is_some(), "nextToken": next }),
    )
}

fn build_list_item(message: &Message, now: Instant) -> Value {
    let mut item = json!({ "requestId": format_request_id(message), "messageId": message.id, "to": message.to, "status": "PROCESSING" });
    if message.accepted_at < now {
        (item["status"], item["statusCode"]) = (json!("COMPLETED"), json!(message.failure_code.unwrap_or("0")));
    }
    item
}

fn format_request_id(message: &Message) -> String {
    format!("R-{}", message.id)
}
