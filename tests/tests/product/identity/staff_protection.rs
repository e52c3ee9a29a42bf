//! Operations on members cannot take over the account of staff who are also members.

use crate::{identity::sign_in::submit_code, prelude::*};

const NEW_PHONE: &str = "010-0000-2000";

async fn enrol(studio: &TestStudio, person: &TestClient) {
    studio.owner.post("/members", json!({ "name": person.name, "phone": person.phone })).await.assert_ok();
}

/// Returns a front desk with the grants that change members' records.
async fn create_trusted_desk(studio: &TestStudio) -> TestClient {
    let desk = studio.create_front_desk("Dana").await;
    let grants = json!({ "grants": ["merge_members", "import_roster"] });
    studio.owner.patch(&format!("/staff/{}", desk.id), grants).await.assert_ok();
    studio.sign_in(&desk.phone).await
}

#[tokio::test]
async fn staff_account_is_changed_only_with_manage_staff() {
    let studio = TestStudio::create().await;
    let (desk, (instructor, _)) = (create_trusted_desk(&studio).await, studio.create_instructor("Pine").await);
    let (mina, mut api_client) = (studio.create_member("Mina").await, studio.create_anonymous_client());
    let issued = studio.owner.post("/api-tokens", json!({ "name": "Script", "scopes": ["members"] })).await.assert_ok();
    api_client.token = issued["token"].as_str().map(Into::into);

    for person in [&studio.owner, &desk, &instructor] {
        enrol(&studio, person).await;
        let path = format!("/members/{}", person.id);
        for caller in [&desk, &api_client] {
            for response in [
                caller.patch(&path, json!({ "phone": NEW_PHONE })).await,
                caller.patch(&path, json!({ "phone": null })).await,
                caller.patch(&path, json!({ "name": "Other" })).await,
                caller.patch(&path, json!({ "is_active": false })).await,
                caller.post(&format!("{path}/sign-in-code"), json!({})).await,
                caller.post(&format!("{path}/erasure"), json!({})).await,
                caller
                    .post(&format!("{path}/merge"), json!({ "duplicate_id": mina.id, "use_duplicate_phone": true }))
                    .await,
                caller.post(&format!("/members/{}/merge", mina.id), json!({ "duplicate_id": person.id })).await,
            ] {
                response.assert_error(403, "wrong_role");
            }
            assert_eq!(caller.patch(&path, json!({ "memo": "Mornings" })).await.assert_ok()["is_staff"], true);
        }
        person.get("/me").await.assert_ok();
    }
    desk.patch(&format!("/members/{}", mina.id), json!({ "phone": NEW_PHONE })).await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn only_an_owner_adds_or_imports_staff_as_members_and_the_role_is_kept() {
    let studio = TestStudio::create().await;
    let (desk, (instructor, resource_id)) =
        (create_trusted_desk(&studio).await, studio.create_instructor("Pine").await);
    let (staff_path, file) = (format!("/staff/{}", instructor.id), format!("name,phone\nOther,{}", instructor.phone));
    studio.owner.patch(&staff_path, json!({ "grants": ["view_schedule"] })).await.assert_ok();

    desk.post("/members", json!({ "name": "Other", "phone": instructor.phone })).await.assert_violation("staff_phone");
    assert_eq!(desk.import_roster("", &file).await.assert_ok()["problems"].as_array().unwrap().len(), 1);
    assert!(desk.list_items("/members").await.is_empty());

    studio.owner.import_roster("", &file).await.assert_ok();
    let staff = studio.owner.get(&staff_path).await.assert_ok();
    assert_eq!(
        json!([staff["is_member"], staff["role"], staff["resource_id"], staff["grants"]]),
        json!([true, "instructor", resource_id, ["view_schedule"]])
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_cannot_lock_staff_out_or_merge_them_away() {
    let studio = TestStudio::create().await;
    let (owner, desk, mina) =
        (&studio.owner, studio.create_front_desk("Dana").await, studio.create_member("Mina").await);
    enrol(&studio, &desk).await;
    let path = format!("/members/{}", desk.id);

    owner.patch(&path, json!({ "phone": null })).await.assert_violation("is_staff");
    let merge_path = format!("/members/{}/merge", mina.id);
    owner.post(&merge_path, json!({ "duplicate_id": desk.id })).await.assert_violation("is_staff");
    owner.post(&format!("{path}/merge"), json!({ "duplicate_id": mina.id })).await.assert_ok();
    owner.patch(&path, json!({ "is_active": false })).await.assert_ok();
    assert_eq!(desk.get("/me").await.assert_ok()["role"], "front_desk");
    owner.patch(&path, json!({ "phone": NEW_PHONE })).await.assert_ok();
    desk.get("/me").await.assert_error(401, "signed_out");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn session_from_a_code_that_staff_issued_has_no_staff_role() {
    let studio = TestStudio::create().await;
    let mut desk = studio.create_front_desk("Dana").await;
    enrol(&studio, &desk).await;
    let issued = studio.owner.post(&format!("/members/{}/sign-in-code", desk.id), json!({})).await.assert_ok();

    let session = submit_code(&desk, issued["code"].as_str().unwrap()).await.assert_ok();

    desk.token = session["token"].as_str().map(Into::into);
    assert_eq!(desk.get("/me").await.assert_ok()["role"], Value::Null);
    desk.get("/members").await.assert_error(403, "wrong_role");
    studio.audit_and_close().await;
}
