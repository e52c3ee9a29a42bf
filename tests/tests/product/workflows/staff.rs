//! Inviting, changing and removing staff. `web/access` checks which routes each role and grant may call.

use crate::{
    identity::sign_in::{get_latest_code, request_code, submit_code},
    prelude::*,
};

const PHONE: &str = "010-0000-2000";

async fn update_staff(studio: &TestStudio, person: &TestClient, change: Value) -> TestResponse {
    studio.owner.patch(&format!("/staff/{}", person.id), change).await
}

async fn remove_staff(owner: &TestClient, person: &TestClient) -> TestResponse {
    owner.post(&format!("/staff/{}/removal", person.id), json!({})).await
}

async fn create_resource(studio: &TestStudio, name: &str, kind: &str) -> Value {
    studio.owner.post("/resources", json!({ "name": name, "kind": kind })).await.assert_ok()["id"].take()
}

#[tokio::test]
async fn invited_front_desk_gets_a_text_and_signs_in_before_the_studio_is_live() {
    let studio = TestStudio::create().await.create_via_console("lake").await;
    let mut desk = studio.create_anonymous_client();
    desk.phone = PHONE.into();

    let page = studio.owner.get_page("/owner/staff").await;
    let fields = [("name", "Dana"), ("phone", PHONE), ("role", "front_desk")];
    page.submit("/owner/staff", &fields).await.assert_contains("Dana 님을 초대했어요");

    let texts = studio.list_texts_to(&desk).await;
    assert!(texts.len() == 1 && texts[0].contains("직원으로 초대했어요") && texts[0].ends_with("/owner"), "{texts:?}");
    request_code(&desk, PHONE).await.assert_ok();
    let session = submit_code(&desk, &get_latest_code(&studio, &desk).await).await.assert_ok();
    desk.token = session["token"].as_str().map(Into::into);
    let caller = desk.get("/me").await.assert_ok();
    assert_eq!(json!([caller["role"], caller["is_owner"], caller["is_member"]]), json!(["front_desk", false, false]));
    assert!(desk.list_items("/members").await.is_empty());

    studio.advance_clock_to("10-01 09:00").await;
    desk.get("/me").await.assert_error(401, "signed_out");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn invitation_is_in_the_language_of_a_member_and_is_dropped_after_a_removal() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    mina.patch("/me", json!({ "language": "en" })).await.assert_ok();
    let mistake = studio.create_front_desk("Mistake").await;

    remove_staff(&studio.owner, &mistake).await.assert_ok();
    let request = json!({ "name": "Ignored", "phone": mina.phone, "role": "instructor" });
    let staff = studio.owner.post("/staff", request).await.assert_ok();

    assert_eq!(json!([staff["id"], staff["resource_name"], staff["is_member"]]), json!([mina.id, "Mina", true]));
    assert!(studio.list_texts_to(&mina).await[0].contains("You are invited"));
    assert!(studio.list_texts_to(&mistake).await.is_empty());
    mina.get("/me").await.assert_error(401, "signed_out");
    assert_eq!(studio.sign_in(&mina.phone).await.count_remaining_uses().await, 10);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn instructor_gets_the_resource_of_the_same_name_and_a_resource_has_one_login() {
    let studio = TestStudio::create().await;
    let (owner, existing_id) = (&studio.owner, create_resource(&studio, "Pine", "instructor").await);

    let (pine, resource_id) = studio.create_instructor("Pine").await;

    assert_eq!(existing_id, resource_id);
    assert_eq!(pine.get("/me").await.assert_ok()["resource_id"], existing_id);
    let namesake = json!({ "name": "Pine", "phone": PHONE, "role": "instructor" });
    owner.post("/staff", namesake.clone()).await.assert_violation("resource_linked");
    update_staff(&studio, owner, json!({ "resource_id": resource_id })).await.assert_violation("resource_linked");
    remove_staff(owner, &pine).await.assert_ok();
    assert_eq!(owner.post("/staff", namesake).await.assert_ok()["resource_id"], existing_id);
    assert_eq!(owner.list_items("/resources").await.len(), 1);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_links_and_unlinks_a_resource_without_signing_in_again() {
    let studio = TestStudio::create().await;
    let (owner, resource_id) = (&studio.owner, create_resource(&studio, "Pine", "instructor").await);
    let path = format!("/owner/staff/{}", owner.id);

    for (input, expected) in [(resource_id.as_str().unwrap(), &resource_id), ("", &Value::Null)] {
        owner.get_page(&path).await.submit(&path, &[("resource_id", input)]).await.assert_contains("저장했어요");
        assert_eq!(&owner.get("/me").await.assert_ok()["resource_id"], expected);
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn invalid_staff_input_names_its_field() {
    let studio = TestStudio::create().await;
    let (instructor_id, room_id) =
        (create_resource(&studio, "Pine", "instructor").await, create_resource(&studio, "Hall", "room").await);
    for (field, role, value) in [
        ("name", "instructor", json!(" ")),
        ("phone", "instructor", json!("12")),
        ("role", "instructor", json!("operator")),
        ("resource_id", "instructor", room_id),
        ("resource_id", "instructor", json!(studio.owner.id)),
        ("resource_id", "front_desk", instructor_id),
        ("grants", "instructor", json!(["view_reports"])),
        ("grants", "owner", json!(["refund"])),
        ("grants.[0]", "front_desk", json!(["manage_staff"])),
    ] {
        let mut request = json!({ "name": "Dana", "phone": PHONE, "role": role });
        request[field.trim_end_matches(".[0]")] = value;
        studio.owner.post("/staff", request).await.assert_invalid_field(field);
    }
    let duplicate = json!({ "name": "Dana", "phone": studio.owner.phone, "role": "front_desk" });
    studio.owner.post("/staff", duplicate).await.assert_violation("phone_taken");
    let mina = studio.create_member("Mina").await;
    update_staff(&studio, &mina, json!({ "role": "owner" })).await.assert_not_found();
    assert_eq!(studio.owner.list_items("/staff").await.len(), 1);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn change_of_role_or_grants_and_removal_revoke_sessions_codes_and_tokens() {
    let studio = TestStudio::create().await;
    let mut dana = studio.create_front_desk("Dana").await;
    update_staff(&studio, &dana, json!({ "name": "Dana K", "role": "front_desk", "grants": [] })).await.assert_ok();
    dana.get("/me").await.assert_ok();

    for change in [json!({ "grants": ["refund"] }), json!({ "role": "instructor" }), json!({ "role": "owner" })] {
        update_staff(&studio, &dana, change).await.assert_ok();
        dana.get("/me").await.assert_error(401, "signed_out");
        dana = studio.sign_in(&dana.phone).await;
    }
    let mut api_client = dana.clone();
    let issued = dana.post("/api-tokens", json!({ "name": "Script" })).await.assert_ok();
    api_client.token = issued["token"].as_str().map(Into::into);
    // Delivers the invitation, so that the code is the latest text.
    studio.run_due_jobs().await;
    request_code(&dana, &dana.phone).await.assert_ok();
    let code = get_latest_code(&studio, &dana).await;

    let demoted = update_staff(&studio, &dana, json!({ "role": "front_desk" })).await.assert_ok();

    assert_eq!(json!([demoted["grants"], demoted["resource_id"]]), json!([[], null]));
    api_client.get("/me").await.assert_error(401, "signed_out");
    submit_code(&dana, &code).await.assert_error(401, "wrong_code");
    dana = studio.sign_in(&dana.phone).await;
    assert_eq!(remove_staff(&studio.owner, &dana).await.assert_ok()["role"], Value::Null);
    dana.get("/me").await.assert_error(401, "signed_out");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn grants_are_ticked_and_cleared_on_the_page() {
    let studio = TestStudio::create().await;
    let dana = studio.create_front_desk("Dana").await;
    let get_report_status = async || studio.sign_in(&dana.phone).await.get("/reports/2026-08-01").await.status;
    assert_eq!(get_report_status().await, 403);

    let page = studio.owner.get_page(&format!("/owner/staff/{}", dana.id)).await;
    let saved = page.submit("/grants", &[("grants.view_reports", "true")]).await;

    assert_eq!(saved.select_attributes("[type=checkbox][checked]", "name"), ["grants.view_reports"]);
    assert_eq!(get_report_status().await, 200);
    // `page` was rendered with no box ticked. A new key makes this a second write.
    page.submit("/grants", &[("_key", "second")]).await.assert_contains("추가 권한을 저장했어요");
    assert_eq!(get_report_status().await, 403);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn last_owner_stays_when_two_owners_remove_each_other() {
    let studio = TestStudio::create().await;
    let (owner, dana) = (&studio.owner, studio.create_front_desk("Dana").await);
    remove_staff(owner, owner).await.assert_violation("last_owner");
    update_staff(&studio, owner, json!({ "role": "front_desk" })).await.assert_violation("last_owner");
    owner.post(&format!("/owners/{}/removal", dana.id), json!({})).await.assert_not_found();
    update_staff(&studio, &dana, json!({ "role": "owner" })).await.assert_ok();
    let dana = studio.sign_in(&dana.phone).await;

    tokio::join!(remove_staff(owner, &dana), remove_staff(&dana, owner));

    assert_eq!(studio.count_rows("person where is_owner").await, 1);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn history_keeps_the_name_and_role_until_former_staff_are_erased() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member_without_pass("Mina").await);
    let desk = studio.create_front_desk("Zebulah").await;
    update_staff(&studio, &desk, json!({ "grants": ["correct_records"] })).await.assert_ok();
    let desk = studio.sign_in(&desk.phone).await;
    let new_pass = json!({ "name": "Ten", "total": 10, "starts_on": "2026-08-01", "ends_on": "2026-12-31" });
    let pass = desk.post(&format!("/members/{}/passes", mina.id), new_pass).await.assert_ok();
    let correction = json!({ "before": 10, "after": 9, "reason": "Sample" });
    desk.post(&format!("/passes/{}/corrections/wrong-count", get_id(&pass)), correction).await.assert_ok();
    let erasure_path = format!("/members/{}/erasure", desk.id);
    owner.post(&erasure_path, json!({})).await.assert_violation("is_staff");
    assert!(owner.list_items("/former-owners").await.is_empty());

    remove_staff(owner, &desk).await.assert_ok();

    for path in
        [format!("/passes/{}/ledger", get_id(&pass)), format!("/members/{}/timeline", mina.id), "/corrections".into()]
    {
        let entry = owner.list_items(&path).await.remove(0);
        assert_eq!(json!([entry["actor"], entry["actor_name"]]), json!(["front_desk", "Zebulah"]), "{path}");
    }
    for path in [format!("/passes/{}", get_id(&pass)), "/owner/corrections".into()] {
        owner.get_page(&path).await.assert_contains("Zebulah 데스크");
    }
    assert!(String::from_utf8(owner.export_data("ledger", "csv").await).unwrap().contains("데스크,Zebulah"));
    assert_eq!(collect_field(&owner.list_items("/former-owners").await, "name"), json!(["Zebulah"]));
    owner.post(&erasure_path, json!({})).await.assert_ok();
    assert!(!studio.dump_rows().await.contains("Zebulah"));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn only_an_owner_reads_the_api_of_a_suspended_studio() {
    let studio = TestStudio::create().await;
    let desk = studio.create_front_desk("Dana").await;

    let suspension_path = format!("/studios/{}/suspension", studio.record.id);
    studio.sign_in_admin().await.post(&suspension_path, json!({ "reason": "Unpaid" })).await.assert_ok();

    studio.owner.get("/members").await.assert_ok();
    assert_eq!(desk.get("/members").await.json()["code"], "studio_suspended");
    studio.audit_and_close().await;
}
