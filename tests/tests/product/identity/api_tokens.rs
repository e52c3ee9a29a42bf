//! Long-lived API tokens.

use crate::prelude::*;

#[tokio::test]
async fn api_token_outlives_sessions_until_revoked() {
    let studio = TestStudio::create().await;
    let mut api_client = studio.create_anonymous_client();
    let page = studio.owner.get_page("/owner/api-tokens").await.submit("/api-tokens", &[("name", "Backup")]).await;
    api_client.token = page.select_texts(".secret").pop();
    assert!(!studio.dump_rows().await.contains(api_client.token.as_ref().unwrap()));

    studio.advance_clock_to("11-30 09:00").await;

    studio.owner.get("/members").await.assert_error(401, "signed_out");
    let token = api_client.list_items("/api-tokens").await.remove(0);
    assert_eq!((&token["name"], &token["token"]), (&json!("Backup"), &Value::Null));
    api_client.post(&format!("/api-tokens/{}/revocation", get_id(&token)), json!({})).await.assert_ok();
    api_client.get("/members").await.assert_error(401, "signed_out");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn read_only_token_from_the_page_reads_and_cannot_write_or_issue_another() {
    let studio = TestStudio::create().await;
    let (class, mina) = (studio.create_class("09-01 19:00").await, studio.create_member("Mina").await);
    let fields = [("name", "Website"), ("scopes.read", "true")];
    let page = studio.owner.get_page("/owner/api-tokens").await.submit("/api-tokens", &fields).await;
    let mut api_client = studio.create_anonymous_client();
    api_client.token = page.select_texts(".secret").pop();

    assert_eq!(studio.owner.list_items("/api-tokens").await[0]["scopes"], json!(["read"]));
    assert_eq!(api_client.get("/me").await.assert_ok()["scopes"], json!(["read"]));
    assert_eq!(api_client.list_items(&format!("/members/{}/passes", mina.id)).await.len(), 1);
    assert_eq!(api_client.get_class(&class).await["free"], 5);
    api_client.book_for_member(&mina, &class, json!({})).await.assert_error(403, "wrong_role");
    api_client.post("/api-tokens", json!({ "name": "Wider" })).await.assert_error(403, "wrong_role");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn token_with_scopes_cannot_act_as_the_member_who_issued_it() {
    let studio = TestStudio::create().await;
    let (owner, class) = (&studio.owner, studio.create_class("09-01 19:00").await);
    owner.post("/members", json!({ "name": owner.name, "phone": owner.phone })).await.assert_ok();
    let pass = studio.issue_pass(owner, json!({})).await;
    let rental = owner.request_rental(&studio.create_locker_type(1).await, "09-01", "09-03").await.assert_ok();
    let issued = owner.post("/api-tokens", json!({ "name": "Script", "scopes": ["schedule"] })).await.assert_ok();
    let mut api_client = owner.clone();
    api_client.token = issued["token"].as_str().map(Into::into);

    api_client.book_class(&class).await.assert_error(403, "wrong_role");
    api_client.patch("/me", json!({ "language": "en" })).await.assert_error(403, "wrong_role");
    for response in [
        api_client.get(&format!("/passes/{}", get_id(&pass))).await,
        api_client.post(&format!("/rentals/{}/cancellation", get_id(&rental)), json!({})).await,
    ] {
        assert!(matches!(response.status, 403 | 404), "{}", response.text);
    }
    api_client.patch(&format!("/classes/{class}"), json!({ "name": "Mat" })).await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn token_without_a_price_scope_reads_no_rental_or_corrected_price() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let pass = studio.issue_pass(&mina, json!({ "price": 300_000 })).await;
    let correction = json!({ "price": 270_000, "reason": "Typo" });
    owner.post(&format!("/passes/{}/corrections/wrong-terms", get_id(&pass)), correction).await.assert_ok();
    let rental = mina.request_rental(&studio.create_locker_type(1).await, "09-01", "09-03").await.assert_ok();
    let issued = owner.post("/api-tokens", json!({ "name": "Kiosk", "scopes": ["bookings"] })).await.assert_ok();
    let mut api_client = studio.create_anonymous_client();
    api_client.token = issued["token"].as_str().map(Into::into);

    let adjustments_path = format!("/passes/{}/adjustments", get_id(&pass));
    assert_eq!(mina.list_items(&adjustments_path).await[0]["previous_terms"]["price"], 300_000);
    assert_eq!(api_client.list_items(&adjustments_path).await[0]["previous_terms"]["price"], Value::Null);
    api_client.get(&format!("/rentals/{}", get_id(&rental))).await.assert_error(403, "wrong_role");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn empty_list_of_scopes_is_rejected() {
    let studio = TestStudio::create().await;
    studio.owner.post("/api-tokens", json!({ "name": "Script", "scopes": [] })).await.assert_invalid_field("scopes");
    studio.audit_and_close().await;
}
