//! The privacy notice, the member's data export, and note retention.

use crate::prelude::*;

#[tokio::test]
async fn privacy_notice_is_shown_until_acknowledged_and_member_can_export_data() {
    let studio =
        TestStudio::with_settings(json!({ "notice": "<b>Bring socks</b>", "privacy_contact": "The desk" })).await;
    let [mina, other] = studio.create_members(["Mina", "Other"]).await;
    let class = studio.create_class("09-01 19:00").await;
    join_all([&mina, &other].map(async |member| member.book_class(&class).await.assert_ok())).await;
    mina.get_page("/").await.assert_contains("개인정보 처리 안내를").assert_contains("<b>Bring socks</b>");

    let home = mina.get_page("/privacy").await.assert_contains("The desk").submit("/privacy", &[]).await;

    assert!(home.select_texts("a[href='/privacy']").is_empty());
    let data =
        TestResponse::send(mina.get_page("/me/account").await.build_form_request("/me/data", &[])).await.assert_ok();
    assert_eq!((&data["name"], &data["bookings"][0]["class"]), (&json!("Mina"), &json!("Reformer")));
    assert_eq!(collect_field(data["passes"][0]["ledger"].as_array().unwrap(), "balance_after"), json!([10, 9]));
    assert!(!data.to_string().contains(&other.id) && data == mina.post("/me/data", json!({})).await.assert_ok());
    studio.owner.get_page(&format!("/owner/members/{}", mina.id)).await.assert_contains("본인 데이터 내려받음");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn cancellation_note_is_deleted_after_retention_period() {
    let studio = TestStudio::with_settings(json!({ "keep_notes_days": 2 })).await;
    let mina = studio.create_member("Mina").await;
    let booking = mina.book_class(&studio.create_class("09-09 19:00").await).await.assert_ok();
    mina.post(
        &format!("/bookings/{}/cancellation", get_id(&booking)),
        json!({ "reason": "health", "note": "Migraine" }),
    )
    .await
    .assert_ok();
    studio.advance_clock_to("09-02 06:00").await;
    assert_eq!(mina.get_booking(&booking).await["note"], "Migraine");

    studio.advance_clock_to("09-03 06:00").await;

    assert!(!studio.dump_rows().await.contains("Migraine"));
    studio.audit_and_close().await;
}
