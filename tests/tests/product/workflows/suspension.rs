//! Suspending, resuming and deleting a studio.

use crate::prelude::*;

#[tokio::test]
async fn suspension_preserves_data_and_pauses_offer_deadlines() {
    let studio = TestStudio::with_settings(json!({ "release_hold_minutes": 60, "auto_approve_minutes": 55 })).await;
    let [jisoo, hana, yuna] = studio.create_members(["Jisoo", "Hana", "Yuna"]).await;
    let (mut class, pending_booking) = studio.create_accepted_offer("09-01 19:00", &[&jisoo, &hana, &yuna]).await;
    class.cancel_one_booking().await;
    studio.advance_clock_to("08-31 09:50").await;
    let (path, sms_count) =
        (format!("/studios/{}", studio.record.id), studio.sms_provider().lock_state().messages.len());

    studio.sign_in_admin().await.get_page(&path).await.submit("/suspension", &[]).await.assert_contains("중지했어요");
    studio.advance_clock_to("09-01 10:00").await;

    hana.get("/me/offers").await.assert_error(403, "studio_suspended");
    studio.owner.approve_booking(&pending_booking).await.assert_error(403, "studio_suspended");
    assert_eq!(studio.owner.get_booking(&pending_booking).await["status"], "awaiting_approval");
    hana.get_page("/me").await.assert_contains("대기 순번은 그대로예요");
    studio.owner.get_page("/owner").await.assert_contains("서비스 이용이 중지");
    assert!(String::from_utf8_lossy(&studio.owner.export_data("members", "csv").await).contains("Jisoo"));
    for person in [&hana, &studio.owner] {
        person.post("/auth/code", json!({ "phone": person.phone })).await.assert_ok();
    }
    extract_sign_in_code(&studio.list_texts_to(&studio.owner).await.pop().unwrap());
    assert_eq!(studio.sms_provider().lock_state().messages.len(), sms_count + 1, "only the owner's code");

    let admin = studio.sign_in_admin().await;
    admin.post(&format!("{path}/suspension"), json!({})).await.assert_violation("already_suspended");
    admin.post(&format!("{path}/resumption"), json!({})).await.assert_ok();
    assert!(studio.list_texts_to(&hana).await.concat().contains("9월 1일 11:00까지"));
    assert_eq!(
        (&hana.get_latest_offer().await["deadline"], yuna.get_latest_offer().await),
        (&to_json_instant("09-01 11:00"), Value::Null)
    );
    assert_eq!(jisoo.get_booking(&pending_booking).await["held_until"], to_json_instant("09-01 11:00"));
    let (booked_member, booking) = &class.booked[0];
    assert_eq!(
        booked_member.cancel_booking(booking).await.assert_ok()["status"],
        "cancelled",
        "the free deadline passed during the suspension"
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn class_during_suspension_is_not_charged_unless_the_owner_charges_it() {
    let studio = TestStudio::create().await;
    let (mina, attendee) = (studio.create_member_without_pass("Mina").await, studio.create_member("Came").await);
    studio.issue_pass(&mina, json!({ "ends_on": "2026-09-01" })).await;
    let (before, during) = (studio.create_class("08-31 10:00").await, studio.create_class("09-01 19:00").await);
    let mut bookings = Vec::new();
    for (member, class) in [
        (&mina, &before),
        (&mina, &during),
        (&attendee, &during),
        (&attendee, &studio.create_class("09-05 19:00").await),
    ] {
        bookings.push(member.book_class(class).await.assert_ok());
    }
    let path = format!("/studios/{}", studio.record.id);
    studio.advance_clock_to("08-31 11:00").await;
    studio.sign_in_admin().await.post(&format!("{path}/suspension"), json!({})).await.assert_ok();
    studio.advance_clock_to("09-03 09:00").await;

    studio.sign_in_admin().await.post(&format!("{path}/resumption"), json!({})).await.assert_ok();

    let after = join_all(bookings.iter().map(|booking| studio.owner.get_booking(booking))).await;
    assert_eq!(collect_field(&after, "charge"), json!(["deducted", "none", "none", "deducted"]));
    let pass = &mina.list_passes().await[0];
    assert_eq!((&pass["remaining"], &pass["ends_on"]), (&json!(9), &json!("2026-09-10")));
    mina.get_page(&format!("/passes/{}", get_id(pass))).await.assert_contains("서비스 중지 중의 수업이라 복구");
    let booking_page = studio.owner.get_page(&format!("/owner/bookings/{}", get_id(&bookings[2]))).await;
    booking_page.submit("/charge", &[("decision", "charge"), ("reason", "Attended")]).await;
    assert_eq!(attendee.count_remaining_uses().await, 8);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn deleted_studio_is_exportable_for_thirty_days_then_purged_except_statements() {
    let moon = TestStudio::create().await;
    let river = moon.create_other_studio().await;
    join_all([&moon, &river].map(seed_fixtures)).await;
    let (admin, path) = (moon.sign_in_admin().await, format!("/studios/{}", moon.record.id));
    admin.post(&format!("{path}/deletion"), json!({ "slug": "river" })).await.assert_invalid_field("slug");
    admin.post(&format!("{path}/deletion"), json!({ "slug": "moon" })).await.assert_ok();
    assert_eq!(admin.post(&format!("{path}/resumption"), json!({})).await.assert_ok()["delete_at"], Value::Null);
    admin
        .get_page(&path)
        .await
        .submit("/deletion", &[("slug", "moon")])
        .await
        .assert_contains("2026년 9월 30일 09:00에 삭제");

    moon.advance_clock_to("09-30 08:59").await;
    moon.owner.get_page("/owner").await.assert_contains("그 전에 내보내 주세요");
    assert!(String::from_utf8_lossy(&moon.owner.export_data("ledger", "csv").await).contains("Jisoo"));
    let river_people = format!("person where studio_id = '{}'", river.record.id);
    let before = moon.count_rows(&river_people).await;

    moon.advance_clock_to("09-30 09:00").await;

    moon.owner.get("/statements").await.assert_not_found();
    for table in moon
        .query_column("select table_name::text from information_schema.columns where column_name = 'studio_id'")
        .await
    {
        let row_count = moon.count_rows(&format!("{table} where studio_id = '{}'", moon.record.id)).await;
        assert_eq!(row_count, usize::from(table == "statement"), "{table}");
    }
    assert_eq!(moon.count_rows(&river_people).await, before);
    assert_eq!(collect_field(&moon.sign_in_admin().await.list_items("/studios").await, "slug"), json!(["river"]));
    moon.audit_and_close().await;
}
