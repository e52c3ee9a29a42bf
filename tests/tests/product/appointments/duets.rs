//! Appointments with several seats.

use crate::{appointments::booking_rules::close_date, prelude::*};

const TIME: &str = "09-01 09:00";

async fn has_slot(client: &TestClient, lesson: &Lesson, time: &str) -> bool {
    client.list_slots(lesson, &time[..5]).await.iter().any(|slot| slot["starts_at"] == to_json_instant(time))
}

fn get_lesson_id(booking: &Value) -> &str {
    booking["class_id"].as_str().unwrap()
}

#[tokio::test]
async fn second_member_joins_the_lesson_and_pays_with_own_pass() {
    let studio = TestStudio::create().await;
    let ([mina, jisoo, hana], duet) =
        (studio.create_members(["Mina", "Jisoo", "Hana"]).await, studio.create_duet().await);
    let empty_slots = jisoo.list_slots(&duet, "09-01").await;
    let first = mina.book_appointment(&duet, TIME).await.assert_ok();
    assert_eq!(jisoo.list_slots(&duet, "09-01").await, empty_slots, "a free seat is an ordinary slot");
    mina.book_appointment(&duet, TIME).await.assert_violation("already_booked");

    let second = jisoo.book_appointment(&duet, TIME).await.assert_ok();

    assert_eq!(second["class_id"], first["class_id"]);
    assert_eq!((mina.count_remaining_uses().await, jisoo.count_remaining_uses().await), (9, 9));
    assert!(!has_slot(&hana, &duet, TIME).await);
    hana.book_appointment(&duet, TIME).await.assert_violation("slot_not_free");
    let blocks = studio.owner.list_items("/agenda?date=2026-09-01").await[0]["blocks"].take();
    assert_eq!(blocks.as_array().unwrap().len(), 1);
    let seats = blocks[0]["appointment"]["seats"].as_array().unwrap();
    assert_eq!(collect_field(seats, "member_name"), json!(["Mina", "Jisoo"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn members_see_neither_the_duet_nor_its_other_member() {
    let studio = TestStudio::create().await;
    let ([mina, jisoo, hana], duet) =
        (studio.create_members(["Mina", "Jisoo", "Hana"]).await, studio.create_duet().await);
    let booking = mina.book_appointment(&duet, TIME).await.assert_ok();
    let lesson_path = format!("/classes/{}", get_lesson_id(&booking));

    assert!(hana.list_items("/classes").await.is_empty());
    hana.get(&lesson_path).await.assert_not_found();
    hana.book_class(get_lesson_id(&booking)).await.assert_violation("is_an_appointment");
    jisoo.book_appointment(&duet, TIME).await.assert_ok();
    for response in
        [jisoo.get(&lesson_path).await, jisoo.get("/me/bookings").await, jisoo.get_page("/me").await.response]
    {
        assert!(response.status == 200 && !response.text.contains("Mina") && !response.text.contains(&mina.id));
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn desk_books_both_seats_or_neither() {
    let studio = TestStudio::create().await;
    let ([mina, jisoo], duet) = (studio.create_members(["Mina", "Jisoo"]).await, studio.create_duet().await);
    let (owner, hana) = (&studio.owner, studio.create_member_without_pass("Hana").await);

    owner.book_at_desk(&duet, TIME, &[&mina, &hana], json!({})).await.assert_violation("no_usable_pass");
    owner.book_at_desk(&duet, TIME, &[&mina, &mina], json!({})).await.assert_invalid_field("partner_ids");
    owner.book_at_desk(&duet, TIME, &[&mina, &jisoo, &hana], json!({})).await.assert_invalid_field("partner_ids");
    assert_eq!((studio.count_rows("lesson").await, mina.count_remaining_uses().await), (0, 10));

    let booking = owner.book_at_desk(&duet, TIME, &[&mina, &jisoo], json!({})).await.assert_ok();
    assert_eq!((&booking["member_id"], studio.count_rows("lesson").await), (&json!(mina.id), 1));
    for member in [&mina, &jisoo] {
        assert_eq!((member.count_remaining_uses().await, studio.list_texts_to(member).await.len()), (9, 1));
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn seats_are_cancelled_separately_and_the_last_cancellation_frees_the_time() {
    let studio = TestStudio::create().await;
    let ([mina, jisoo], duet) = (studio.create_members(["Mina", "Jisoo"]).await, studio.create_duet().await);
    let first = mina.book_appointment(&duet, TIME).await.assert_ok();
    let second = jisoo.book_appointment(&duet, TIME).await.assert_ok();
    studio.advance_clock_to("09-01 08:30").await;

    assert_eq!(mina.cancel_booking(&first).await.assert_ok()["status"], "late_cancelled");
    assert_eq!(jisoo.get_booking(&second).await["status"], "confirmed");
    studio.owner.book_walk_in(&duet, "09-01 09:10").await.assert_violation("slot_not_free");
    let rebooked = mina.book_appointment(&duet, TIME).await.assert_ok();
    assert_eq!((&rebooked["class_id"], mina.count_remaining_uses().await), (&first["class_id"], 9));

    mina.cancel_booking(&rebooked).await.assert_ok();
    jisoo.cancel_booking(&second).await.assert_ok();
    studio.owner.book_walk_in(&duet, "09-01 09:10").await.assert_ok();
    jisoo.book_appointment(&duet, TIME).await.assert_violation("slot_not_free");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn move_applies_to_both_members_and_checks_the_calendar_of_each() {
    let studio = TestStudio::create().await;
    let ([mina, jisoo], duet) = (studio.create_members(["Mina", "Jisoo"]).await, studio.create_duet().await);
    let booking = mina.book_appointment(&duet, TIME).await.assert_ok();
    jisoo.book_appointment(&duet, TIME).await.assert_ok();
    jisoo.book_class(&studio.create_class("09-02 09:00").await).await.assert_ok();
    let path = format!("/appointments/{}", get_lesson_id(&booking));
    let move_to =
        async |time| studio.owner.post(&format!("{path}/move"), json!({ "starts_at": to_json_instant(time) })).await;

    let slots = studio.owner.list_items(&format!("{path}/slots?date=2026-09-02")).await;
    assert_eq!(slots[0]["starts_at"], to_json_instant("09-02 09:50"));
    move_to("09-02 09:00").await.assert_violation("move_has_conflicts");
    move_to("09-02 09:50").await.assert_ok();

    for member in [&mina, &jisoo] {
        let texts = studio.list_texts_to(member).await;
        assert!(texts.len() == 1 && texts[0].contains("9월 2일 (수) 09:50"), "{texts:?}");
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn cancellation_by_the_studio_and_closure_return_both_uses() {
    let studio = TestStudio::create().await;
    let ([mina, jisoo], duet) = (studio.create_members(["Mina", "Jisoo"]).await, studio.create_duet().await);
    let booking = studio.owner.book_at_desk(&duet, TIME, &[&mina, &jisoo], json!({})).await.assert_ok();
    studio.owner.book_at_desk(&duet, "09-02 09:00", &[&mina, &jisoo], json!({})).await.assert_ok();

    let cancellation = format!("/classes/{}/cancellation", get_lesson_id(&booking));
    studio.owner.post(&cancellation, json!({ "reason": "Illness" })).await.assert_ok();
    close_date(&studio, "2026-09-02").await;

    assert_eq!((mina.count_remaining_uses().await, jisoo.count_remaining_uses().await), (10, 10));
    assert_ne!(mina.book_appointment(&duet, TIME).await.assert_ok()["class_id"], booking["class_id"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn merge_of_the_two_members_frees_one_seat() {
    let studio = TestStudio::create().await;
    let ([mina, duplicate, hana], duet) =
        (studio.create_members(["Mina", "Mina K", "Hana"]).await, studio.create_duet().await);
    let booking = studio.owner.book_at_desk(&duet, TIME, &[&mina, &duplicate], json!({})).await.assert_ok();

    let merge = json!({ "duplicate_id": duplicate.id });
    studio.owner.post(&format!("/members/{}/merge", mina.id), merge).await.assert_ok();

    assert_eq!(studio.query_column("select sum(balance)::text from pass").await, ["29"]);
    assert_eq!(hana.book_appointment(&duet, TIME).await.assert_ok()["class_id"], booking["class_id"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn change_of_seat_count_adds_no_member_to_a_lesson_that_was_booked_alone() {
    let studio = TestStudio::create().await;
    let ([mina, jisoo], duet) = (studio.create_members(["Mina", "Jisoo"]).await, studio.create_duet().await);
    let set_seat_count = async |seat_count: i32| {
        studio.owner.patch(&format!("/services/{}", duet.service), json!({ "seat_count": seat_count })).await
    };
    set_seat_count(0).await.assert_invalid_field("seat_count");
    set_seat_count(4).await.assert_invalid_field("seat_count");
    mina.book_appointment(&duet, TIME).await.assert_ok();

    set_seat_count(1).await.assert_ok();
    assert!(!has_slot(&jisoo, &duet, TIME).await);
    mina.book_appointment(&duet, "09-02 09:00").await.assert_ok();
    set_seat_count(2).await.assert_ok();

    assert!(has_slot(&jisoo, &duet, TIME).await && !has_slot(&jisoo, &duet, "09-02 09:00").await);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn duet_is_one_lesson_in_the_report_and_each_seat_has_its_own_mark() {
    let studio = TestStudio::create().await;
    let ([mina, jisoo], duet) = (studio.create_members(["Mina", "Jisoo"]).await, studio.create_duet().await);
    let first = mina.book_appointment(&duet, TIME).await.assert_ok();
    let second = jisoo.book_appointment(&duet, TIME).await.assert_ok();
    studio.advance_clock_to("09-01 10:00").await;

    studio.owner.mark_attendance(&first, "attended").await.assert_ok();
    studio.owner.mark_attendance(&second, "no_show").await.assert_ok();

    let tally = studio.owner.get("/reports/2026-09-01").await.assert_ok()["instructors"][0]["tally"].take();
    assert_eq!(["lessons", "booked", "attended", "no_shows"].map(|name| tally[name].as_i64().unwrap()), [1, 2, 1, 1]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn link_on_the_roster_adds_a_second_member() {
    let studio = TestStudio::create().await;
    let ([mina, jisoo], duet) = (studio.create_members(["Mina", "Jisoo"]).await, studio.create_duet().await);
    let booking = studio.owner.book_at_desk(&duet, "09-01 15:05", &[&mina], json!({})).await.assert_ok();
    assert!(!has_slot(&jisoo, &duet, "09-01 15:05").await, "it is outside the hours");
    let roster = studio.owner.get_page(&format!("/owner/classes/{}", get_lesson_id(&booking))).await;
    let form =
        studio.owner.get_page(&roster.select_attributes("main a[href*='/lessons/new?service_id']", "href")[0]).await;

    let preview = form.submit("/owner/lessons", &[("q", "Jisoo")]).await;
    preview.assert_contains("이 레슨에 이미 예약되어 있어요");
    preview.submit("/owner/lessons", &[]).await.assert_contains("Mina, Jisoo 님의 레슨을 예약했어요");

    assert_eq!(jisoo.list_items("/me/bookings").await[0]["class_id"], booking["class_id"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn slot_terms_use_the_category_of_the_joined_lesson() {
    let studio = TestStudio::create().await;
    let (mina, duet) = (studio.create_member("Mina").await, studio.create_duet().await);
    let old_category = studio.create_category("Old", "private").await;
    let new_category = studio.create_category("New", "private").await;
    let service_path = format!("/services/{}", duet.service);
    studio.owner.patch(&service_path, json!({ "category_id": old_category })).await.assert_ok();
    mina.book_appointment(&duet, TIME).await.assert_ok();
    studio.owner.patch(&service_path, json!({ "category_id": new_category })).await.assert_ok();
    let jisoo = studio.create_member_without_pass("Jisoo").await;
    let pass = studio.issue_pass(&jisoo, json!({ "category_ids": [old_category] })).await;

    let terms = jisoo.get(&format!("{service_path}/terms?starts_at=2026-09-01T00:00:00Z")).await.assert_ok();

    assert_eq!(terms["outcome"]["pass_id"], pass["id"]);
    assert_eq!(jisoo.book_appointment(&duet, TIME).await.assert_ok()["pass_id"], pass["id"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn joining_a_new_lesson_after_a_late_cancellation_charges_once() {
    let studio = TestStudio::create().await;
    let ([mina, jisoo], duet) = (studio.create_members(["Mina", "Jisoo"]).await, studio.create_duet().await);
    let first = mina.book_appointment(&duet, TIME).await.assert_ok();
    studio.advance_clock_to("09-01 08:30").await;
    assert_eq!(mina.cancel_booking(&first).await.assert_ok()["status"], "late_cancelled");
    let second = jisoo.book_appointment(&duet, TIME).await.assert_ok();
    assert_ne!(second["class_id"], first["class_id"]);

    let rebooked = mina.book_appointment(&duet, TIME).await.assert_ok();

    assert_eq!((&rebooked["class_id"], mina.count_remaining_uses().await), (&second["class_id"], 9));
    studio.audit_and_close().await;
}
