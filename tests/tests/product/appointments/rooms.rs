//! Appointments that take both an instructor and a room.

use crate::prelude::*;

const TIME: &str = "09-01 09:00";

/// Returns one service with each of two instructors, and the id of its default room.
pub async fn create_lessons_with_room(studio: &TestStudio) -> ([Lesson; 2], String) {
    let ([first], room) =
        (studio.create_lessons([50], ("09:00", "12:00"), 1).await, studio.create_room("Studio B").await);
    let resource =
        studio.create_instructor_with_hours("Pine", build_daily_bands("09:00", "12:00", &[&first.service], 1)).await;
    studio.owner.patch(&format!("/services/{}", first.service), json!({ "room_id": room })).await.assert_ok();
    ([first.clone(), Lesson { resource, ..first }], room)
}

#[tokio::test]
async fn default_room_is_occupied_for_other_instructors_and_for_classes() {
    let studio = TestStudio::create().await;
    let [mina, jisoo] = studio.create_members(["Mina", "Jisoo"]).await;
    let ([willow, pine], _) = create_lessons_with_room(&studio).await;

    let booking = mina.book_appointment(&willow, TIME).await.assert_ok();

    assert_eq!((&booking["resource"]["name"], &booking["room"]["name"]), (&json!("Willow"), &json!("Studio B")));
    assert_eq!(jisoo.list_slots(&pine, "09-01").await[0]["starts_at"], to_json_instant("09-01 09:50"));
    studio.owner.book_at_desk(&pine, TIME, &[&jisoo], json!({})).await.assert_violation("room_taken");
    let (starts_at, ends_at) = (to_json_instant(TIME), to_json_instant("09-01 10:00"));
    let class = json!({ "name": "Mat", "starts_at": starts_at, "ends_at": ends_at, "capacity": 5, "room": "Studio B" });
    studio.owner.post("/classes", class).await.assert_violation("room_taken");
    let roomless = studio.owner.book_at_desk(&pine, TIME, &[&jisoo], json!({ "room_id": null })).await.assert_ok();
    assert!(roomless["room"].is_null());

    // Rebooking after a late cancellation is not charged again, although the room differs.
    studio.advance_clock_to("09-01 08:30").await;
    mina.cancel_booking(&booking).await.assert_ok();
    assert_eq!(jisoo.cancel_booking(&roomless).await.assert_ok()["status"], "late_cancelled");
    let rebooked = jisoo.book_appointment(&pine, TIME).await.assert_ok();
    assert_eq!((&rebooked["room"]["name"], jisoo.count_remaining_uses().await), (&json!("Studio B"), 9));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn move_keeps_the_room_unless_it_names_another() {
    let studio = TestStudio::create().await;
    let [mina, jisoo] = studio.create_members(["Mina", "Jisoo"]).await;
    let (([willow, pine], _), other_room) =
        (create_lessons_with_room(&studio).await, studio.create_room("Studio C").await);
    let booking = mina.book_appointment(&willow, TIME).await.assert_ok();
    jisoo.book_appointment(&pine, "09-01 09:50").await.assert_ok();
    let path = format!("/appointments/{}/move", booking["class_id"].as_str().unwrap());
    let owner = &studio.owner;

    owner.post(&path, json!({ "starts_at": to_json_instant("09-01 09:50") })).await.assert_violation("room_taken");
    owner.post(&path, json!({ "starts_at": to_json_instant(TIME), "room_id": other_room })).await.assert_ok();
    assert!(studio.list_texts_to(&mina).await[0].contains("룸: Studio C"));

    let moved = owner.post(&path, json!({ "starts_at": to_json_instant("09-01 09:50") })).await.assert_ok();
    assert_eq!(moved["room"], "Studio C");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn room_id_must_be_a_room_beside_an_instructor() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let (([willow, pine], room), other_room) =
        (create_lessons_with_room(&studio).await, studio.create_room("Studio C").await);

    let not_a_room = json!({ "room_id": pine.resource });
    owner.patch(&format!("/services/{}", willow.service), not_a_room.clone()).await.assert_invalid_field("room_id");
    for overrides in [not_a_room, json!({ "resource_id": room, "room_id": other_room })] {
        owner.book_at_desk(&willow, TIME, &[&mina], overrides).await.assert_invalid_field("room_id");
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn service_form_removes_the_default_room() {
    let studio = TestStudio::create().await;
    let ([willow, _], _) = create_lessons_with_room(&studio).await;

    let setup = studio.owner.get_page("/owner/lessons/setup").await;
    setup.submit(&format!("/services/{}", willow.service), &[("room_id", ""), ("seat_count", "3")]).await;

    let service = studio.owner.list_items("/services").await.remove(0);
    assert_eq!((&service["room_id"], &service["seat_count"]), (&Value::Null, &json!(3)));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn form_lists_no_time_at_which_the_room_or_the_member_is_booked() {
    let studio = TestStudio::create().await;
    let [mina, jisoo] = studio.create_members(["Mina", "Jisoo"]).await;
    let ([willow, pine], _) = create_lessons_with_room(&studio).await;
    jisoo.book_appointment(&pine, "09-01 10:40").await.assert_ok();
    mina.book_class(&studio.create_class(TIME).await).await.assert_ok();

    let form = studio
        .owner
        .get_page(&format!("/owner/lessons/new?day=2026-09-01&q=Mina&resource_id={}", willow.resource))
        .await;

    assert_eq!(form.select_attributes("input.listed", "value"), ["09:50"]);
    let query = format!("service_id={}&date=2026-09-01&member_id={}", willow.service, mina.id);
    let slots = studio.owner.list_items(&format!("/resources/{}/desk-slots?{query}", willow.resource)).await;
    assert_eq!(collect_field(&slots, "starts_at"), json!([to_json_instant("09-01 09:50")]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn link_with_a_room_and_an_unlisted_time_prefills_the_form() {
    let studio = TestStudio::create().await;
    let (mina, room) = (studio.create_member("Mina").await, studio.create_room("Studio B").await);
    studio.create_lessons([50], ("09:00", "12:00"), 1).await;
    let form = studio.owner.get_page(&format!("/owner/lessons/new?day=2026-09-01&time=10:30&resource_id={room}")).await;

    form.preview_and_confirm("/owner/lessons", &[("q", "Mina")]).await;

    let booking = mina.list_items("/me/bookings").await.remove(0);
    assert_eq!(
        json!([booking["class"]["starts_at"], booking["resource"]["name"], booking["room"]["name"]]),
        json!([to_json_instant("09-01 10:30"), "Willow", "Studio B"])
    );
    studio.audit_and_close().await;
}
