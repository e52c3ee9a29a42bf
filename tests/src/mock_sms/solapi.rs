use binjari_entity::Instant;
use chrono::TimeDelta;
use poem::{Request, Response};
use serde_json::{Map, Value, json};

use super::{
    API_KEY, Message, ProviderBehavior, SENDER_NUMBER, State, build_response, compute_signature, is_sendable,
    parse_query,
};

/// The `failure` of a message whose group has failed: its own code stays "accepted".
const FAILED_GROUP_CODE: &str = "2000";
/// How long a replaced message shows KakaoTalk's code before it shows the result of the SMS.
const REPLACEMENT_DELAY: TimeDelta = TimeDelta::seconds(30);

pub(super) fn handle_request(state: &mut State, request: &Request, body: &Value, now: Instant) -> Response {
    if let Err(code) = check_signature(state, request.header("authorization").unwrap_or_default(), now) {
        return build_response(403, json!({ "errorCode": code, "errorMessage": "refused" }));
    }
    match (request.method().as_str(), request.uri().path()) {
        ("POST", "/messages/v4/send-many/detail") => build_response(200, send_message(state, body, now)),
        ("GET", "/messages/v4/list") => build_response(200, list_messages(state, &parse_query(request), now)),
        ("GET", "/messages/v4/groups") => build_response(200, list_groups(state, &parse_query(request))),
        ("GET", "/messages/v4/statistics") => {
            let (_, start) = parse_query(request).into_iter().find(|(name, _)| name == "startDate").unwrap();
            build_response(200, json!({ "total": { "total": count_sent_since(state, start.parse().unwrap()) } }))
        }
        ("GET", "/quota/v1/me") => {
            build_response(200, json!({ "quota": state.daily_quota, "min": 50, "autoAdjustment": false }))
        }
        ("GET", "/cash/v1/balance") => build_response(200, json!({ "balance": state.balance, "point": 0 })),
        _ => build_response(404, json!({ "errorCode": "NotFound", "errorMessage": "no such call" })),
    }
}

fn check_signature(state: &mut State, header: &str, now: Instant) -> Result<(), &'static str> {
    let parts = header.strip_prefix("HMAC-SHA256 ").unwrap_or_default();
    let part = |name| parts.split(", ").find_map(|part| part.strip_prefix(name)).unwrap_or_default();
    let (date, salt) = (part("date="), part("salt="));
    if part("apiKey=") != API_KEY {
        Err("InvalidAPIKey")
    } else if !(12..=64).contains(&salt.len())
        || part("signature=") != hex::encode(compute_signature(&format!("{date}{salt}")))
    {
        Err("SignatureDoesNotMatch")
    } else if !date.parse().is_ok_and(|date: Instant| (date - now).num_minutes().abs() < 15) {
        Err("RequestTimeTooSkewed")
    } else if !state.salts.insert(salt.into()) {
        Err("DuplicatedSignature")
    } else {
        Ok(())
    }
}

fn send_message(state: &mut State, body: &Value, now: Instant) -> Value {
    let (message, kakao) = (&body["messages"][0], &body["messages"][0]["kakaoOptions"]);
    let text = match message["type"] == "ATA" {
        true => render_template(state, kakao),
        false => message["text"].as_str().map(String::from),
    };
    let rejection_code = match (&text, state.behavior) {
        (_, ProviderBehavior::Rejecting(code)) => Some(code),
        _ if state.balance <= 0 => Some("1030"),
        _ if message["from"] != SENDER_NUMBER => Some("1062"),
        (None, _) => Some("1042"),
        (Some(text), _) => (!is_sendable(&message["type"], text)).then_some("1029"),
    };
    let item = |id: &str, code| {
        // The status message contains the recipient's number, as the real provider's may.
        let status_message = format!("{} 처리 결과", message["to"]);
        json!([{
            "messageId": id, "statusCode": code, "statusMessage": status_message,
            "customFields": message["customFields"],
        }])
    };
    let (accepted, failed) = match rejection_code {
        Some(code) => (json!([]), item("M-refused", code)),
        None => (item(&accept_message(state, message, text.unwrap(), now), "2000"), json!([])),
    };
    let mut response = json!({ "groupInfo": { "groupId": "G1" }, "failedMessageList": failed });
    if body["showMessageList"] == true {
        response["messageList"] = accepted;
    }
    response
}

/// Returns the message's id, which is also its group's.
fn accept_message(state: &mut State, fields: &Value, text: String, now: Instant) -> String {
    let is_over_quota = state.messages.len() >= state.daily_quota
        && count_sent_since(state, now - TimeDelta::days(1)) >= state.daily_quota;
    let kakao_failure = state.kakao_failure.filter(|_| fields["type"] == "ATA");
    let message = state.store_message(&fields["to"], text, fields, now);
    match kakao_failure {
        _ if is_over_quota => message.failure_code = Some(FAILED_GROUP_CODE),
        Some(_) if fields["kakaoOptions"]["disableSms"] == true => message.failure_code = kakao_failure,
        _ => message.kakao_failure_code = kakao_failure,
    }
    message.id.clone()
}

fn count_sent_since(state: &State, start: Instant) -> usize {
    state
        .messages
        .iter()
        .filter(|message| start <= message.accepted_at && message.failure_code != Some(FAILED_GROUP_CODE))
        .count()
}

fn list_groups(state: &State, query: &[(String, String)]) -> Value {
    let has_parameter = |name: &str, value: &str| query.iter().any(|pair| pair.0 == name && pair.1 == value);
    let is_match = |message: &&Message| {
        has_parameter("criteria", "groupId") && has_parameter("cond", "eq") && has_parameter("value", &message.id)
    };
    let group = |message: &Message| {
        let status = if message.failure_code == Some(FAILED_GROUP_CODE) { "FAILED" } else { "COMPLETE" };
        (message.id.clone(), json!({ "groupId": message.id, "status": status }))
    };
    json!({ "groupList": state.messages.iter().filter(is_match).map(group).collect::<Map<_, _>>(), "nextKey": null })
}

/// Returns `None` unless the variables match the template's exactly.
fn render_template(state: &State, kakao: &Value) -> Option<String> {
    let mut text = state.templates.iter().find(|(id, _)| kakao["templateId"] == *id)?.1.clone();
    for (name, value) in kakao["variables"].as_object()? {
        text = text.contains(name).then(|| text.replace(name, value.as_str().unwrap()))?;
    }
    (!text.contains("#{") && kakao["pfId"] == "channel").then_some(text)
}

fn list_messages(state: &State, query: &[(String, String)], now: Instant) -> Value {
    let get_parameter =
        |name: &'static str| query.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str());
    let ids: Vec<_> = get_parameter("messageId").chain(get_parameter("messageIds")).collect();
    // An id encodes an index into `messages`. This avoids a scan, since a benchmark makes the list long.
    let mut requested: Vec<_> =
        ids.iter().filter_map(|id| state.messages.get(id.get(1..)?.parse::<usize>().ok()?)).collect();
    requested.sort_by_key(|message| &message.id);
    let matching =
        requested.into_iter().chain(state.messages.iter().take_while(|_| ids.is_empty())).filter(|message| {
            get_parameter("to").all(|to| to == message.to)
                && get_parameter("startDate").all(|start| start.parse::<Instant>().unwrap() <= message.accepted_at)
                && get_parameter("endDate").all(|end| message.accepted_at <= end.parse::<Instant>().unwrap())
        });
    let (messages, next) = state.paginate(matching, get_parameter("startKey").next());
    let item = |message: &Message| {
        let code = match message.kakao_failure_code {
            _ if now <= message.accepted_at => "3000",
            Some(code) if now < message.accepted_at + REPLACEMENT_DELAY => code,
            _ => message.failure_code.unwrap_or("4000"),
        };
        json!({
            "messageId": message.id, "groupId": message.id, "to": message.to, "statusCode": code,
            "customFields": message.fields["customFields"], "replacement": u8::from(message.kakao_failure_code.is_some()),
        })
    };
    let messages: Map<_, _> = messages.into_iter().map(|message| (message.id.clone(), item(message))).collect();
    json!({ "limit": state.page_size, "nextKey": next, "messageList": messages })
}
