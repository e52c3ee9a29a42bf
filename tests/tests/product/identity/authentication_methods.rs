//! A session from a code that staff issued never has a staff role.

use crate::{
    identity::sign_in::{get_latest_code, request_code, submit_code},
    prelude::*,
};

async fn issue_code(owner: &TestClient, member: &TestClient) -> String {
    let issued = owner.post(&format!("/members/{}/sign-in-code", member.id), json!({})).await.assert_ok();
    issued["code"].as_str().unwrap().into()
}

async fn redeem_code(client: &TestClient, code: &str) -> TestClient {
    let mut session = client.clone();
    session.token = submit_code(client, code).await.assert_ok()["token"].as_str().map(String::from);
    session
}

async fn add_owner(owner: &TestClient, person: &TestClient) {
    owner.post("/owners", json!({ "name": person.name, "phone": person.phone })).await.assert_ok();
}

#[tokio::test]
async fn promotion_revokes_sessions_and_codes_that_staff_issued() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let staff_session = redeem_code(&mina, &issue_code(owner, &mina).await).await;
    let unused_code = issue_code(owner, &mina).await;
    let correction_path = format!("/passes/{}/corrections/wrong-count", get_id(&mina.list_passes().await[0]));
    let correction = json!({ "before": 10, "after": 20, "reason": "Sample" });

    add_owner(owner, &mina).await;

    staff_session.post(&correction_path, correction.clone()).await.assert_error(401, "signed_out");
    submit_code(&mina, &unused_code).await.assert_error(401, "wrong_code");
    studio.advance_clock_to("08-31 09:01").await;
    request_code(&mina, &mina.phone).await.assert_ok();
    redeem_code(&mina, &get_latest_code(&studio, &mina).await)
        .await
        .post(&correction_path, correction)
        .await
        .assert_ok();
    studio.audit_and_close().await;
}

/// The first release kept sessions through a promotion, so such rows exist.
#[tokio::test]
async fn staff_code_session_of_an_owner_has_only_the_member_role() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let staff_session = redeem_code(&mina, &issue_code(&studio.owner, &mina).await).await;

    studio.query_column(&format!("update person set is_owner = true where id = '{}' returning name", mina.id)).await;

    assert_eq!(staff_session.get("/me").await.assert_ok()["is_owner"], false);
    staff_session.post("/api-tokens", json!({ "name": "Script" })).await.assert_error(403, "wrong_role");
    assert_eq!(staff_session.get_page("/owner").await.response.status, 403);
    assert_eq!(staff_session.count_remaining_uses().await, 10);
    mina.get("/members").await.assert_ok();

    studio.query_column(&format!("update person set is_active = false where id = '{}' returning name", mina.id)).await;
    staff_session.get("/me").await.assert_error(401, "signed_out");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn session_from_a_temporary_number_does_not_survive_its_restoration() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let set_phone = async |phone: &str| owner.patch(&format!("/members/{}", mina.id), json!({ "phone": phone })).await;
    let earlier_code = issue_code(owner, &mina).await;
    let mut other_phone = mina.clone();
    other_phone.phone = "010-0000-2000".into();
    set_phone(&other_phone.phone).await.assert_ok();
    request_code(&other_phone, &other_phone.phone).await.assert_ok();
    let session = redeem_code(&other_phone, &get_latest_code(&studio, &other_phone).await).await;

    set_phone(&mina.phone).await.assert_ok();

    session.get("/me").await.assert_error(401, "signed_out");
    submit_code(&mina, &earlier_code).await.assert_error(401, "wrong_code");
    add_owner(owner, &mina).await;
    set_phone(&other_phone.phone).await.assert_violation("is_an_owner");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn operator_code_gives_an_owner_session() {
    let studio = TestStudio::create().await;
    let path = format!("/studios/{}/owners/{}/sign-in-code", studio.record.id, studio.owner.id);
    let issued = studio.sign_in_admin().await.post(&path, json!({})).await.assert_ok();

    let session = redeem_code(&studio.owner, issued["code"].as_str().unwrap()).await;

    session.post("/api-tokens", json!({ "name": "Script" })).await.assert_ok();
    let recorded = studio.query_column("select authentication from login order by authentication").await;
    assert_eq!(recorded, ["api_token", "operator_code", "sms_code"]);
    studio.audit_and_close().await;
}
