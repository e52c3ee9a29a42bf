//! Closed dates, the booking window, notifications, and services without slots.

use crate::{
    appointments::slots::{build_instants, list_slot_starts},
    prelude::*,
};

pub(super) fn build_move_path(booking: &Value) -> String {
    format!("/appointments/{}/move", booking["class_id"].as_str().unwrap())
}

pub(super) async fn close_date(studio: &TestStudio, day: &str) {
    studio.owner.post("/closures", json!({ "from": day, "through": day, "reason": "Painting" })).await.assert_ok();
}

#[tokio::test]
async fn closed_date_has_no_bands_and_needs_accept_closed() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let [lesson] = studio.create_lessons([50], ("09:00", "17:00"), 1).await;
    let move_path = build_move_path(&mina.book_appointment(&lesson, "09-01 09:00").await.assert_ok());
    close_date(&studio, "2026-09-02").await;

    assert_eq!(owner.list_items("/agenda?date=2026-09-02").await, [] as [Value; 0]);
    assert!(
        owner
            .get_page("/owner/calendar?view=day&day=2026-09-02")
            .await
            .assert_contains("휴관")
            .select_texts(".calendar-band")
            .is_empty()
    );
    owner.book_walk_in(&lesson, "09-02 10:00").await.assert_violation("studio_closed");
    owner
        .post(&move_path, json!({ "starts_at": to_json_instant("09-02 10:00") }))
        .await
        .assert_violation("studio_closed");

    owner
        .post(&move_path, json!({ "starts_at": to_json_instant("09-02 10:00"), "accept_closed": true }))
        .await
        .assert_ok();
    owner.post(&move_path, json!({ "starts_at": to_json_instant("09-02 11:00") })).await.assert_ok();
    let agenda = owner.list_items("/agenda?date=2026-09-02").await.remove(0);
    assert_eq!((&agenda["bands"], &agenda["blocks"][0]["from"]), (&json!([]), &json!("11:00")));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn notice_and_horizon_apply_to_members_only() {
    let studio = TestStudio::with_settings(json!({ "lesson_notice_minutes": 60, "lesson_horizon_days": 28 })).await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let [lesson] = studio.create_lessons([60], ("10:00", "13:00"), 1).await;
    assert_eq!(
        list_slot_starts(&mina, &lesson, "08-31").await[0],
        to_json_instant("08-31 10:00"),
        "exactly 60 minutes ahead"
    );
    studio.advance_clock_to("08-31 09:58").await;

    mina.book_appointment(&lesson, "08-31 10:00").await.assert_violation("notice_too_short");
    mina.book_appointment(&lesson, "10-24 10:00").await.assert_violation("beyond_horizon");
    mina.book_appointment(&lesson, "09-29 10:00").await.assert_violation("beyond_horizon");
    assert_eq!(list_slot_starts(&mina, &lesson, "08-31").await, build_instants("08-31", &["11:00", "12:00"]));
    assert_eq!(list_slot_starts(&mina, &lesson, "09-29").await, json!([]));
    mina.get_page("/lessons").await.assert_contains("시작 60분 전").assert_contains("9월 28일 (월)까지");

    mina.book_appointment(&lesson, "09-28 12:00").await.assert_ok();
    assert_eq!(owner.list_slots(&lesson, "10-24").await.len(), 3);
    owner.book_walk_in(&lesson, "08-31 10:00").await.assert_ok();
    owner.book_walk_in(&lesson, "10-24 10:00").await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn settings_page_keeps_the_lesson_settings_whether_shown_or_not() {
    let studio = TestStudio::with_settings(json!({ "lesson_notice_minutes": 60, "lesson_horizon_days": 0 })).await;
    let save_settings = async |section: &str, inputs: &[(&str, &str)]| {
        studio.owner.get_page(&format!("/owner/settings/{section}")).await.submit(section, inputs).await;
        let settings = studio.owner.get("/settings").await.assert_ok();
        json!(["lesson_notice_minutes", "lesson_horizon_days", "sends_lesson_texts"].map(|name| &settings[name]))
    };

    assert_eq!(save_settings("general", &[("uses_appointments", "true")]).await, json!([60, 0, true]));
    assert_eq!(save_settings("lessons", &[("lesson_notice_minutes", "")]).await, json!([null, 0, true]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn member_is_notified_of_instructor_and_time_changes() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let [lesson] = studio.create_lessons([50], ("09:00", "17:00"), 1).await;
    let any_instructor = json!({ "service_id": lesson.service, "starts_at": to_json_instant("09-02 09:00") });
    let booking = mina.post("/appointments", any_instructor).await.assert_ok();
    assert_eq!(booking["resource"]["name"], "Willow");
    mina.get_page("/me").await.assert_contains("강사: Willow");
    let pine = studio.create_instructor_with_hours("Pine", json!([])).await;

    let move_path = build_move_path(&booking);
    owner
        .post(&move_path, json!({ "starts_at": to_json_instant("09-02 09:00"), "resource_id": pine }))
        .await
        .assert_ok();

    let texts = studio.list_texts_to(&mina).await;
    assert!(matches!(&texts[..], [text] if text.contains("바뀌었어요") && text.contains("강사: Pine")), "{texts:?}");
    let reassigned = mina.get_booking(&booking).await;
    assert_eq!(reassigned["resource"]["name"], "Pine");
    assert_eq!(reassigned["free_cancel_until"], booking["free_cancel_until"]);

    owner
        .post(&move_path, json!({ "starts_at": to_json_instant("09-02 11:00"), "resource_id": lesson.resource }))
        .await
        .assert_ok();
    let texts = studio.list_texts_to(&mina).await;
    assert!(matches!(&texts[..], [_, text] if text.contains("11:00") && text.contains("강사: Willow")), "{texts:?}");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn any_instructor_booking_prefers_the_late_cancelled_instructor() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let [willow] = studio.create_lessons([60], ("10:00", "12:00"), 1).await;
    let resource =
        studio.create_instructor_with_hours("Pine", build_daily_bands("10:00", "12:00", &[&willow.service], 1)).await;
    let pine = Lesson { resource, ..willow.clone() };

    for (lesson, time) in [(willow, "08-31 10:00"), (pine, "08-31 11:00")] {
        mina.cancel_booking(&mina.book_appointment(&lesson, time).await.assert_ok()).await.assert_ok();
        let any_instructor = json!({ "service_id": lesson.service, "starts_at": to_json_instant(time) });
        assert_eq!(mina.post("/appointments", any_instructor).await.assert_ok()["resource"]["id"], lesson.resource);
    }
    assert_eq!(mina.count_remaining_uses().await, 8);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_is_notified_of_member_booking_and_cancellation_unless_disabled() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let [lesson] = studio.create_lessons([50], ("09:00", "17:00"), 1).await;
    let walk_in = owner.book_walk_in(&lesson, "09-02 13:00").await.assert_ok();
    let cancellation =
        format!("/members/{}/bookings/{}/cancellation", walk_in["member_id"].as_str().unwrap(), get_id(&walk_in));
    owner.post(&cancellation, json!({ "reason": "other" })).await.assert_ok();
    mina.cancel_booking(&mina.book_class(&studio.create_class("09-03 19:00").await).await.assert_ok())
        .await
        .assert_ok();
    assert_eq!(studio.list_texts_to(owner).await, [] as [String; 0]);

    let booking = mina.book_appointment(&lesson, "09-02 09:00").await.assert_ok();
    let booked = studio.list_texts_to(owner).await.remove(0);
    assert!(["Mina 님이 개인 레슨을 예약", "09:00", "Willow"].iter().all(|part| booked.contains(part)), "{booked}");
    assert!(extract_link(&booked).ends_with("/owner/lessons?day=2026-09-02"));
    mina.cancel_booking(&booking).await.assert_ok();
    assert!(studio.list_texts_to(owner).await[1].contains("Mina 님이 개인 레슨을 취소"));

    owner.patch("/settings", json!({ "sends_lesson_texts": false })).await.assert_ok();
    let booking = mina.book_appointment(&lesson, "09-02 09:00").await.assert_ok();
    studio.run_due_jobs().await;
    mina.cancel_booking(&booking).await.assert_ok();
    assert_eq!(studio.list_texts_to(owner).await.len(), 2);
    owner.get_page("/owner/lessons/setup").await.assert_contains("문자를 받지 않아요");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn slot_that_overlaps_a_seat_awaiting_approval_is_not_listed() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let [lesson] = studio.create_lessons([60], ("18:00", "21:00"), 1).await;

    studio.create_accepted_offer("09-01 19:00", &[&mina]).await;

    assert_eq!(list_slot_starts(&mina, &lesson, "09-01").await, build_instants("09-01", &["18:00", "20:00"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn service_without_slots_is_listed_with_its_cause_until_hours_offer_it() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    let [short, long] = studio.create_lessons([30, 90], ("09:00", "10:00"), 1).await;
    let new = Lesson { service: studio.create_service(20).await, ..short };
    let list_causes = async || {
        let items = owner.list_items("/services-without-slots").await;
        items.iter().map(|item| json!([item["service"]["id"], item["cause"]])).collect::<Value>()
    };
    assert_eq!(list_causes().await, json!([[long.service, "bands_too_short"], [new.service, "no_hours"]]));
    owner.get_page("/owner/lessons/setup").await.assert_contains("‘Lesson 20’ 레슨은 운영 시간에 들어 있지 않아");

    let editor = owner.get_page(&format!("/owner/lessons/hours/{}", new.resource)).await;
    editor.submit(&new.resource, &[("step", "add_service")]).await;

    assert_eq!(list_causes().await, json!([[long.service, "bands_too_short"]]));
    assert_eq!(list_slot_starts(owner, &new, "09-06").await, build_instants("09-06", &["09:00", "09:20", "09:40"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn editing_a_band_keeps_its_retired_service() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    let [_, retired] = studio.create_lessons([30, 60], ("09:00", "10:00"), 1).await;
    let service_path = format!("/services/{}", retired.service);
    owner.patch(&service_path, json!({ "is_retired": true })).await.assert_ok();

    let editor = owner.get_page(&format!("/owner/lessons/hours/{}?band=0", retired.resource)).await;
    editor
        .assert_contains("Lesson 60 (중단)")
        .submit(&retired.resource, &[("step", "save_band"), ("to", "11:00")])
        .await;

    owner.patch(&service_path, json!({ "is_retired": false })).await.assert_ok();
    assert_eq!(list_slot_starts(owner, &retired, "09-07").await, build_instants("09-07", &["09:00", "10:00"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn move_slots_ignore_the_lesson_itself_and_keep_its_length() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let service = studio.create_service(60).await;
    let band = json!({
        "day": "tue", "from": "09:00", "to": "12:00", "service_ids": [service], "concurrent": 1, "step_minutes": 30,
    });
    let lesson = Lesson { resource: studio.create_instructor_with_hours("Willow", json!([band])).await, service };
    let booking = mina.book_appointment(&lesson, "09-01 09:30").await.assert_ok();
    owner.book_walk_in(&lesson, "09-01 11:00").await.assert_ok();
    owner
        .patch(&format!("/services/{}", lesson.service), json!({ "minutes": 30, "is_retired": true }))
        .await
        .assert_ok();

    let class_id = booking["class_id"].as_str().unwrap();
    let slots = owner.list_items(&format!("/appointments/{class_id}/slots?date=2026-09-01")).await;

    assert_eq!(collect_field(&slots, "starts_at"), build_instants("09-01", &["09:00", "09:30", "10:00"]));
    let page = owner.get_page(&format!("/owner/lessons/{class_id}/move")).await;
    assert_eq!(page.select_attributes(".listed", "value"), ["09:00", "09:30", "10:00"]);
    owner.post(&build_move_path(&booking), json!({ "starts_at": to_json_instant("09-01 10:00") })).await.assert_ok();
    studio.audit_and_close().await;
}
