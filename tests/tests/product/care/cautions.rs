use crate::{
    prelude::*,
    teaching::fixture::{TeachingFixture, add_caution, create_class_of, get_roster_row, sign_in_with_staff_code},
};

const OWN_CONSENT: &str = "/me/consents/health";

#[tokio::test]
async fn caution_needs_a_consent_that_the_member_gave() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let (cautions, caution) = (format!("/members/{}/cautions", mina.id), json!({ "text": "Left knee" }));
    let (grant, staff_session) = (json!({ "is_granted": true }), sign_in_with_staff_code(&studio, &mina).await);

    staff_session.put(OWN_CONSENT, grant.clone()).await.assert_violation("consent_needs_own_sign_in");
    studio.owner.post(&cautions, caution.clone()).await.assert_violation("no_health_consent");
    assert_eq!(mina.put(OWN_CONSENT, grant).await.assert_ok()["is_granted"], true);
    studio.owner.post(&cautions, caution).await.assert_ok();

    mina.get_page("/me/account").await.assert_contains("Left knee");
    for response in [
        staff_session.get("/me/cautions").await,
        staff_session.get_page("/me/account").await.response,
        staff_session.post("/me/data", json!({})).await,
    ] {
        assert!(response.status == 200 && !response.text.contains("Left knee"), "{}", response.text);
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn paper_consent_names_its_recorder_and_cannot_override_a_later_withdrawal() {
    let studio = TestStudio::create().await;
    let (desk, mina) = (studio.create_front_desk("Desk").await, studio.create_member("Mina").await);
    let path = format!("/members/{}/consents/health", mina.id);
    let record = async |signed_on| desk.put(&path, json!({ "is_granted": true, "signed_on": signed_on })).await;

    record("2026-09-01").await.assert_invalid_field("signed_on");
    let consent = record("2026-08-20").await.assert_ok();
    assert_eq!([&consent["recorded_by_name"], &consent["signed_on"]], ["Desk", "2026-08-20"]);

    mina.put(OWN_CONSENT, json!({ "is_granted": false })).await.assert_ok();
    record("2026-08-20").await.assert_violation("consent_withdrawn");
    record("2026-08-31").await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn caution_is_on_rosters_through_its_end_date() {
    let TeachingFixture { studio, fern, rowan } = TeachingFixture::new().await;
    let (desk, later_class) =
        (studio.create_front_desk("Desk").await, create_class_of(&studio, "Fern", "09-02 10:00").await);
    fern.member.book_class(&later_class).await.assert_ok();
    let caution = add_caution(&desk, &fern.member, json!({ "text": "Left knee", "ends_on": "2026-09-01" })).await;
    let path = format!("/cautions/{}", get_id(&caution));

    for viewer in [&studio.owner, &desk, &fern.client] {
        assert_eq!(get_roster_row(viewer, &fern.class).await["cautions"][0]["text"], "Left knee");
        assert_eq!(get_roster_row(viewer, &later_class).await["cautions"], json!([]));
    }
    desk.get_page(&format!("/owner/classes/{}", fern.class)).await.assert_contains("Left knee");
    rowan.client.get(&format!("/members/{}/cautions", fern.member.id)).await.assert_not_found();

    desk.put(&path, json!({ "text": "Right knee", "ends_on": "2026-08-30" })).await.assert_invalid_field("ends_on");
    desk.put(&path, json!({ "text": "Right knee" })).await.assert_ok();
    assert_eq!(get_roster_row(&fern.client, &later_class).await["cautions"][0]["text"], "Right knee");
    desk.post(&format!("{path}/removal"), json!({})).await.assert_ok();
    assert_eq!(get_roster_row(&fern.client, &later_class).await["cautions"], json!([]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn text_is_stored_once_and_a_withdrawal_deletes_it() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let count_copies = async || studio.dump_rows().await.matches("Scoliosis").count();
    mina.get_page("/me/account").await.submit(OWN_CONSENT, &[("is_granted", "true")]).await;
    let request = owner.build_api_request(Method::POST, &format!("/members/{}/cautions", mina.id));
    TestResponse::send(request.header("Idempotency-Key", "1").json(&json!({ "text": "Scoliosis" }))).await.assert_ok();
    let page = owner.get_page(&format!("/owner/teaching/members/{}", mina.id)).await;
    page.submit(&format!("/members/{}/cautions", mina.id), &[("text", "Scoliosis, mild")]).await;

    assert_eq!(mina.post("/me/data", json!({})).await.assert_ok()["cautions"][0]["text"], "Scoliosis");
    for kind in ["members", "bookings", "consents", "lesson_notes"] {
        assert!(!String::from_utf8_lossy(&owner.export_data(kind, "csv").await).contains("Scoliosis"), "{kind}");
    }
    assert_eq!(count_copies().await, 2);

    mina.get_page("/me/account").await.submit(OWN_CONSENT, &[("is_granted", "false")]).await;

    assert_eq!(count_copies().await, 0);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn merge_keeps_cautions_unless_the_latest_consent_is_a_withdrawal() {
    let studio = TestStudio::create().await;
    let (owner, [kept, duplicate, withdrawn]) = (&studio.owner, studio.create_members(["A", "B", "C"]).await);
    add_caution(owner, &duplicate, json!({ "text": "Left knee" })).await;
    for is_granted in [true, false] {
        withdrawn.put(OWN_CONSENT, json!({ "is_granted": is_granted })).await.assert_ok();
    }

    for (record, expected) in [(duplicate, json!(["Left knee"])), (withdrawn, json!([]))] {
        owner.post(&format!("/members/{}/merge", kept.id), json!({ "duplicate_id": record.id })).await.assert_ok();
        assert_eq!(collect_field(&kept.list_items("/me/cautions").await, "text"), expected);
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn member_has_at_most_ten_cautions() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    for index in 0..10 {
        add_caution(&studio.owner, &mina, json!({ "text": index.to_string() })).await;
    }

    let response = studio.owner.post(&format!("/members/{}/cautions", mina.id), json!({ "text": "Left knee" })).await;

    response.assert_invalid_field("text");
    studio.audit_and_close().await;
}
