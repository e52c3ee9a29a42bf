//! A studio whose clock is at Saturday 9 January 2027, 09:00 in Seoul.

use binjari_entity::Instant;
use chrono::TimeDelta;

use crate::prelude::*;

/// Parses `"01-17 11:00"` as that time of 2027 in Seoul.
pub fn parse_time(time: &str) -> Instant {
    format!("2027-{}:00+09:00", time.replace(' ', "T")).parse().unwrap()
}

pub async fn create_studio(settings: Value) -> TestStudio {
    let mut studio = TestStudio::with_settings(settings).await;
    studio.db.clock().advance_to(parse_time("01-09 09:00"));
    studio.owner = studio.sign_in(&studio.owner.phone).await;
    studio
}

pub async fn advance_clock(studio: &TestStudio, time: &str) {
    studio.db.clock().advance_to(parse_time(time));
    studio.run_due_jobs().await;
}

/// Adds a member with 10 uses for 2027, and the pass fields `terms`.
pub async fn add_member(studio: &TestStudio, name: &str, mut terms: Value) -> TestClient {
    let member = studio.create_member_without_pass(name).await;
    (terms["starts_on"], terms["ends_on"]) = (json!("2027-01-01"), json!("2027-12-31"));
    studio.issue_pass(&member, terms).await;
    member
}

/// Adds a rule of 50 minutes and 6 seats with the instructor Pine, and returns the ids of its classes.
pub async fn add_rule(studio: &TestStudio, day: &str, time: &str) -> Vec<String> {
    let rule = json!({
        "name": "Mat", "days": [day], "time": time, "minutes": 50, "capacity": 6, "instructor": "Pine",
        "skips_holidays": true,
    });
    let rule_id = studio.owner.post("/weekly-slots", rule).await.assert_ok()["items"][0]["id"].take();
    let classes = studio.owner.list_items("/classes").await;
    classes.iter().filter(|class| class["slot_id"] == rule_id).map(|class| get_id(class).into()).collect()
}

pub async fn add_class(studio: &TestStudio, time: &str) -> String {
    let class = build_move(time, json!({ "name": "Single", "capacity": 5 }));
    get_id(&studio.owner.post("/classes", class).await.assert_ok()).into()
}

/// Returns `fields` with a start at `time`, and an end 50 minutes later.
pub fn build_move(time: &str, mut fields: Value) -> Value {
    let starts_at = parse_time(time);
    (fields["starts_at"], fields["ends_at"]) = (json!(starts_at), json!(starts_at + TimeDelta::minutes(50)));
    fields
}

pub async fn edit_class(studio: &TestStudio, class_id: &str, changes: Value) -> TestResponse {
    studio.owner.patch(&format!("/classes/{class_id}"), changes).await
}

pub async fn get_edit_page(studio: &TestStudio, class_id: &str) -> Page {
    studio.owner.get_page(&format!("/owner/classes/{class_id}/edit")).await
}

/// Closes the dates, and returns the path that reopens them.
pub async fn close_dates(studio: &TestStudio, from: &str, through: &str) -> String {
    let dates = json!({ "from": format!("2027-{from}"), "through": format!("2027-{through}"), "reason": "Repairs" });
    format!("/closures/{}/removal", get_id(&studio.owner.post("/closures", dates).await.assert_ok()))
}

/// Lists the weekly classes from today onward that are not cancelled.
pub async fn list_occurrences(studio: &TestStudio) -> Vec<Value> {
    let mut classes = studio.owner.list_items("/classes").await;
    classes.retain(|class| class["slot_id"].is_string() && class["is_cancelled"] == false);
    classes
}

pub async fn assert_starts(studio: &TestStudio, expected: &[&str]) {
    let expected: Vec<_> = expected.iter().map(|time| parse_time(time)).collect();
    assert_eq!(collect_field(&list_occurrences(studio).await, "starts_at"), json!(expected));
}
