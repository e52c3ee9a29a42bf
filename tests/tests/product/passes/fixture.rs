//! Helpers shared by the tests of passes.

use crate::prelude::*;

pub async fn create_member_with_pass(studio: &TestStudio, terms: Value) -> (TestClient, String) {
    let member = studio.create_member_without_pass("Mina").await;
    let pass = studio.issue_pass(&member, terms).await;
    (member, format!("/passes/{}", get_id(&pass)))
}

/// `from` and `through` are `MM-DD` dates in 2026.
pub async fn hold_pass(studio: &TestStudio, pass: &str, from: &str, through: &str) -> Value {
    let hold = json!({ "from": format!("2026-{from}"), "through": format!("2026-{through}"), "reason": "Trip" });
    studio.owner.post(&format!("{pass}/holds"), hold).await.assert_ok()
}

/// Reverses the pass's first adjustment of `kind`.
pub async fn reverse_adjustment(owner: &TestClient, pass: &str, kind: &str) -> TestResponse {
    let adjustments = owner.list_items(&format!("{pass}/adjustments")).await;
    let adjustment = adjustments.iter().find(|adjustment| adjustment["kind"] == kind).unwrap();
    owner.post(&format!("/pass-adjustments/{}/reversal", get_id(adjustment)), json!({ "reason": "Mistake" })).await
}

/// `[starts_on, ends_on]`
pub async fn get_dates(studio: &TestStudio, pass: &str) -> [String; 2] {
    let pass = studio.owner.get(pass).await.assert_ok();
    ["starts_on", "ends_on"].map(|field| pass[field].as_str().unwrap().to_owned())
}

pub async fn merge_into_new_member(studio: &TestStudio, duplicate: &TestClient, name: &str) -> TestClient {
    let kept = studio.create_member_without_pass(name).await;
    studio
        .owner
        .post(&format!("/members/{}/merge", kept.id), json!({ "duplicate_id": duplicate.id }))
        .await
        .assert_ok();
    kept
}
