//! The "Book a lesson" and "Move the lesson" forms save the displayed values.

use crate::{appointments::booking_rules::close_date, prelude::*};

const ACTION: &str = "/owner/lessons";

/// Returns `[name, resource, start]` for each upcoming booking of `member`.
async fn list_lessons(member: &TestClient) -> Value {
    let bookings = member.list_items("/me/bookings").await;
    bookings
        .iter()
        .map(|booking| json!([booking["class"]["name"], booking["resource"]["name"], booking["class"]["starts_at"]]))
        .collect()
}

async fn find_times(studio: &TestStudio, query: &str) -> Page {
    let form = studio.owner.get_page("/owner/lessons/new?day=2026-09-01").await;
    form.submit(ACTION, &[("q", query), ("find", "true")]).await
}

#[tokio::test]
async fn inputs_changed_after_the_preview_are_previewed_again_and_then_saved() {
    let studio = TestStudio::create().await;
    let [mina, jisoo] = studio.create_members(["Mina", "Jisoo"]).await;
    let [_, long] = studio.create_lessons([30, 50], ("09:00", "12:00"), 1).await;
    let pine =
        studio.create_instructor_with_hours("Pine", build_daily_bands("09:00", "12:00", &[&long.service], 1)).await;
    let preview = find_times(&studio, "Mina").await.submit(ACTION, &[("time", "09:30")]).await;
    assert!(preview.select_texts(".outcome")[0].starts_with("Mina"));

    let changes = [("q", "Jisoo"), ("day", "2026-09-03"), ("resource_id", &pine), ("service_id", &long.service)];
    let second_preview = preview.submit(ACTION, &changes).await;
    assert_eq!(studio.count_rows("booking").await, 0);
    second_preview
        .assert_contains("9월 3일 (목) 09:30–10:20 · Lesson 50 · Pine")
        .assert_contains("Group 10에서 1회 차감");
    second_preview.submit(ACTION, &[]).await.assert_contains("Jisoo 님의 레슨을 예약했어요");

    assert_eq!(list_lessons(&jisoo).await, json!([["Lesson 50", "Pine", to_json_instant("09-03 09:30")]]));
    assert_eq!((mina.count_remaining_uses().await, jisoo.count_remaining_uses().await), (10, 9));
    assert_eq!((studio.list_texts_to(&mina).await.len(), studio.list_texts_to(&jisoo).await.len()), (0, 1));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn checked_time_takes_precedence_over_another_time() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    studio.create_lessons([30], ("09:00", "12:00"), 1).await;

    for time in ["10:00", ""] {
        find_times(&studio, "Mina").await.preview_and_confirm(ACTION, &[("other_time", "15:05"), ("time", time)]).await;
    }

    let expected = ["09-01 10:00", "09-01 15:05"].map(|time| json!(["Lesson 30", "Willow", to_json_instant(time)]));
    assert_eq!(list_lessons(&mina).await, json!(expected));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn mistyped_or_ambiguous_name_creates_no_booking() {
    let studio = TestStudio::create().await;
    let [kim, lee, _] = studio.create_members(["Mina Kim", "Mina Lee", "Jisoo"]).await;
    studio.create_lessons([30], ("09:00", "12:00"), 1).await;

    let mistyped = find_times(&studio, "Mnia").await;
    mistyped.assert_contains("회원을 찾지 못했어요");
    let ambiguous = find_times(&studio, "Mina").await;
    for (form, input, invalid_field) in [
        (&mistyped, ("member_id", kim.id.as_str()), Some("q")),
        (&mistyped, ("guest_name", "Mnia"), Some("guest_name")),
        (&ambiguous, ("guest_name", ""), None),
    ] {
        let refused = form.submit(ACTION, &[("time", "09:00"), input]).await;
        assert_eq!((refused.response.status, refused.select_texts(".outcome").len()), (422, 0));
        assert_eq!(refused.select_attributes("[aria-invalid]", "name").first().map(String::as_str), invalid_field);
    }
    assert_eq!((studio.count_rows("booking").await, studio.count_rows("person where is_guest").await), (0, 0));

    ambiguous.preview_and_confirm(ACTION, &[("time", "09:00"), ("member_id", &lee.id)]).await;
    assert_eq!((kim.count_remaining_uses().await, lee.count_remaining_uses().await), (10, 9));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn member_without_a_pass_is_booked_with_a_reason_that_survives_the_preview() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member_without_pass("Mina").await;
    studio.create_lessons([30], ("09:00", "12:00"), 1).await;
    let refused = find_times(&studio, "Mina").await.submit(ACTION, &[("time", "09:00")]).await;
    assert_eq!((refused.response.status, refused.select_attributes("[name=reason]", "name").len()), (409, 1));

    refused.preview_and_confirm(ACTION, &[("reason", "Renews tomorrow")]).await;

    assert_eq!(collect_field(&mina.list_items("/me/bookings").await, "charge"), json!(["owed"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn preview_warns_of_a_closed_date() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    studio.create_lessons([30], ("09:00", "12:00"), 1).await;
    close_date(&studio, "2026-09-02").await;

    let preview = find_times(&studio, "Mina").await.submit(ACTION, &[("time", "09:00"), ("day", "2026-09-02")]).await;

    assert_eq!(preview.select_texts(".outcome .caution"), ["그날은 휴관일이에요."]);
    assert_eq!(mina.count_remaining_uses().await, 10);
    preview.submit(ACTION, &[]).await;
    assert_eq!(list_lessons(&mina).await, json!([["Lesson 30", "Willow", to_json_instant("09-02 09:00")]]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn move_saves_the_day_and_instructor_on_screen() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let [lesson] = studio.create_lessons([30], ("09:00", "12:00"), 1).await;
    let pine =
        studio.create_instructor_with_hours("Pine", build_daily_bands("09:00", "12:00", &[&lesson.service], 1)).await;
    let booking = mina.book_appointment(&lesson, "09-01 09:00").await.assert_ok();
    let form = studio.owner.get_page(&format!("/owner/lessons/{}/move", booking["class_id"].as_str().unwrap())).await;
    let preview = form.submit("/move", &[("time", "10:00"), ("other_time", "15:00")]).await;

    let second_preview = preview.submit("/move", &[("day", "2026-09-04"), ("resource_id", &pine)]).await;
    assert_eq!(list_lessons(&mina).await, json!([["Lesson 30", "Willow", to_json_instant("09-01 09:00")]]));
    second_preview.submit("/move", &[]).await.assert_contains("Mina 님의 레슨을 옮겼어요");

    assert_eq!(list_lessons(&mina).await, json!([["Lesson 30", "Pine", to_json_instant("09-04 10:00")]]));

    form.preview_and_confirm("/move", &[("day", "2026-09-04")]).await;
    assert_eq!(
        list_lessons(&mina).await,
        json!([["Lesson 30", "Willow", to_json_instant("09-04 10:00")]]),
        "no time was chosen"
    );
    studio.audit_and_close().await;
}
