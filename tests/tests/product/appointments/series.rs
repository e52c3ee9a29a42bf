//! Weekly appointments.

use crate::{appointments::booking_rules::close_date, prelude::*};

const FIRST_TIME: &str = "09-01 09:00";

async fn book_series(staff: &TestClient, lesson: &Lesson, members: &[&TestClient], overrides: Value) -> TestResponse {
    staff.post("/appointment-series", lesson.build_desk_body(FIRST_TIME, members, &overrides)).await
}

fn get_series_path(series: &Value, booking_index: usize) -> String {
    format!("/appointments/{}/series", series["bookings"][booking_index]["class_id"].as_str().unwrap())
}

#[tokio::test]
async fn series_charges_each_date_and_sends_one_text_to_each_member() {
    let studio = TestStudio::create().await;
    let ([mina, jisoo], duet) = (studio.create_members(["Mina", "Jisoo"]).await, studio.create_duet().await);

    let series = book_series(&studio.owner, &duet, &[&mina, &jisoo], json!({ "week_count": 3 })).await.assert_ok();

    let expected_starts = ["09-01 09:00", "09-08 09:00", "09-15 09:00"].map(to_json_instant);
    assert_eq!(collect_field(series["dates"].as_array().unwrap(), "starts_at"), json!(expected_starts));
    assert_eq!((studio.count_rows("lesson").await, studio.count_rows("booking").await), (3, 6));
    for member in [&mina, &jisoo] {
        let texts = studio.list_texts_to(member).await;
        assert!(texts.len() == 1 && texts[0].contains("9월 15일 (화) 09:00까지 모두 3회"), "{texts:?}");
        assert_eq!(member.count_remaining_uses().await, 7);
    }

    // Rebooking the first date after its late cancellation does not charge it again.
    studio.advance_clock_to("09-01 08:30").await;
    let cancellation_path = get_series_path(&series, 0) + "/cancellation";
    studio.owner.post(&cancellation_path, json!({ "reason": "other" })).await.assert_ok();
    assert_eq!(mina.count_remaining_uses().await, 9);
    book_series(&studio.owner, &duet, &[&mina, &jisoo], json!({ "week_count": 3 })).await.assert_ok();
    assert_eq!((mina.count_remaining_uses().await, jisoo.count_remaining_uses().await), (7, 7));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn unavailable_dates_fail_the_series_unless_skips_are_accepted() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member_without_pass("Mina").await);
    let [lesson] = studio.create_lessons([50], ("09:00", "12:00"), 1).await;
    studio.issue_pass(&mina, json!({ "total": 3 })).await;
    owner.book_walk_in(&lesson, "09-08 09:30").await.assert_ok();
    close_date(&studio, "2026-09-15").await;
    mina.book_class(&studio.create_class("09-22 09:00").await).await.assert_ok();
    owner.post("/holidays", json!({ "day": "2026-09-29", "name": "Off" })).await.assert_ok();
    let body = lesson.build_desk_body(FIRST_TIME, &[&mina], &json!({ "week_count": 7 }));

    let preview = owner.post("/appointment-series?dry_run=true", body.clone()).await.assert_ok();
    let expected = json!([null, "resource_taken", "closed", "member_busy", "holiday", null, "no_pass"]);
    assert_eq!(collect_field(preview["dates"].as_array().unwrap(), "skip_reason"), expected);
    owner.post("/appointment-series", body).await.assert_violation("series_has_conflicts");
    assert_eq!(mina.count_remaining_uses().await, 2);

    let series =
        book_series(owner, &lesson, &[&mina], json!({ "week_count": 7, "accept_skips": true })).await.assert_ok();
    assert_eq!((&series["dates"], mina.count_remaining_uses().await), (&preview["dates"], 0));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn series_is_limited_to_52_future_weeks() {
    let studio = TestStudio::create().await;
    let (mina, duet) = (studio.create_member("Mina").await, studio.create_duet().await);
    for (overrides, field) in [
        (json!({ "week_count": 1 }), "week_count"),
        (json!({ "week_count": 53 }), "week_count"),
        (json!({ "week_count": 2, "starts_at": to_json_instant("08-25 09:00") }), "starts_at"),
    ] {
        book_series(&studio.owner, &duet, &[&mina], overrides).await.assert_invalid_field(field);
    }

    let longest = json!({ "week_count": 52, "pays_at_desk": true, "accept_skips": true });
    let series = book_series(&studio.owner, &duet, &[&mina], longest).await.assert_ok();
    assert_eq!(series["dates"].as_array().unwrap().len(), 52);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn cancellation_ends_this_and_later_bookings_of_the_named_member() {
    let studio = TestStudio::create().await;
    let ([mina, jisoo], duet) = (studio.create_members(["Mina", "Jisoo"]).await, studio.create_duet().await);
    let owner = &studio.owner;
    let series = book_series(owner, &duet, &[&mina], json!({ "week_count": 3 })).await.assert_ok();
    book_series(owner, &duet, &[&jisoo], json!({ "week_count": 3 })).await.assert_ok();
    assert_eq!(studio.count_rows("lesson").await, 3, "the second series joins the first one's lessons");
    studio.run_due_jobs().await;
    let (path, body) =
        (get_series_path(&series, 1) + "/cancellation", json!({ "member_id": mina.id, "reason": "other" }));

    owner.post(&path, body.clone()).await.assert_ok();

    assert_eq!((mina.count_remaining_uses().await, jisoo.count_remaining_uses().await), (9, 7));
    let texts = studio.list_texts_to(&mina).await;
    assert!(texts.len() == 2 && texts[1].contains("9월 8일") && texts[1].contains("모두 2회"), "{texts:?}");
    owner.post(&path, body).await.assert_violation("booking_ended");
    let lessons = owner.list_items(&get_series_path(&series, 0)).await;
    assert_eq!(collect_field(lessons[2]["seats"].as_array().unwrap(), "status"), json!(["cancelled", "confirmed"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn form_previews_each_date_and_the_series_page_undoes_the_booking() {
    let studio = TestStudio::create().await;
    let ([mina, jisoo], _) = (studio.create_members(["Mina", "Jisoo"]).await, studio.create_duet().await);
    close_date(&studio, "2026-09-08").await;
    let form = studio.owner.get_page("/owner/lessons/new?day=2026-09-01&time=09:00").await;

    let preview = form.submit("/owner/lessons", &[("q", "Mina"), ("partner_q", "Jisoo"), ("week_count", "3")]).await;
    assert_eq!(preview.select_texts(".outcome .tag"), ["예약 가능", "건너뜀", "예약 가능"]);
    assert_eq!(studio.count_rows("booking").await, 0);
    let series = preview.submit("/owner/lessons", &[]).await;
    series.assert_contains("Mina, Jisoo 님의 매주 레슨 2회를 예약했어요");

    series.preview_and_confirm("/series", &[("reason", "other")]).await.assert_contains("예약 4건을 취소했어요");
    assert_eq!((mina.count_remaining_uses().await, jisoo.count_remaining_uses().await), (10, 10));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn instructor_books_a_series_only_for_own_resource_and_without_overrides() {
    let studio = TestStudio::create().await;
    let (mina, other_lesson) = (studio.create_member("Mina").await, studio.create_duet().await);
    let (instructor, resource) = studio.create_instructor("Pine").await;
    let own_lesson = Lesson { resource, ..other_lesson.clone() };

    book_series(&instructor, &other_lesson, &[&mina], json!({ "week_count": 2 })).await.assert_not_found();
    let unpaid =
        book_series(&instructor, &own_lesson, &[&mina], json!({ "week_count": 2, "pays_at_desk": true })).await;
    assert_eq!(unpaid.status, 403);
    let series = book_series(&instructor, &own_lesson, &[&mina], json!({ "week_count": 2 })).await.assert_ok();

    let second_id = series["bookings"][1]["class_id"].as_str().unwrap();
    let reassignment = json!({ "resource_id": other_lesson.resource, "starts_at": to_json_instant("09-08 09:00") });
    instructor.post(&format!("/appointments/{second_id}/move"), reassignment.clone()).await.assert_not_found();
    studio.owner.post(&format!("/appointments/{second_id}/move"), reassignment).await.assert_ok();
    instructor.post(&(get_series_path(&series, 0) + "/cancellation"), json!({ "reason": "other" })).await.assert_ok();
    assert_eq!(mina.count_remaining_uses().await, 9, "the other instructor's lesson stays booked");
    studio.audit_and_close().await;
}
