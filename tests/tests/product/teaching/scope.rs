use super::fixture::{TeachingFixture, add_caution, create_class_of, get_roster_row, write_note};
use crate::prelude::*;

async fn list_member_names(viewer: &TestClient, path: &str) -> Value {
    collect_field(&viewer.list_items(path).await, "name")
}

async fn cancel_on_behalf(staff: &TestClient, booking: &Value) -> TestResponse {
    let path = format!("/members/{}/bookings/{}/cancellation", booking["member_id"].as_str().unwrap(), get_id(booking));
    staff.post(&path, json!({ "reason": "personal" })).await
}

#[tokio::test]
async fn instructor_reads_only_own_lessons_and_bookings() {
    let TeachingFixture { studio, fern, rowan } = TeachingFixture::new().await;
    let private_lesson = fern.book_private_lesson(&fern.member, "09-01 09:00").await.assert_ok();

    assert_eq!(collect_field(&fern.client.list_items("/classes").await, "id"), json!([fern.class]));
    let rosters = fern.client.list_items("/teaching/rosters").await;
    let lesson_ids: Value = rosters.iter().map(|roster| roster["class"]["id"].clone()).collect();
    assert_eq!(lesson_ids, json!([private_lesson["class_id"], fern.class]));
    fern.client.get_booking(&fern.booking).await;
    for path in [
        format!("/classes/{}", rowan.class),
        format!("/classes/{}/roster", rowan.class),
        format!("/bookings/{}", get_id(&rowan.booking)),
        format!("/members/{}", rowan.member.id),
    ] {
        fern.client.get(&path).await.assert_not_found();
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn instructor_gets_no_memo_and_no_waitlisted_name() {
    let TeachingFixture { studio, fern, rowan } = TeachingFixture::new().await;
    let member_path = format!("/members/{}", fern.member.id);
    studio.owner.patch(&member_path, json!({ "memo": "Asked for a discount" })).await.assert_ok();
    let full_class = studio.create_full_class("09-02 10:00", &[&rowan.member]).await.id;
    studio.owner.patch(&format!("/classes/{full_class}"), json!({ "instructor": "Fern" })).await.assert_ok();

    assert_eq!(fern.client.get(&member_path).await.assert_ok()["memo"], Value::Null);
    assert!(!fern.client.get("/members").await.text.contains("discount"));
    assert_eq!(get_roster_row(&fern.client, &fern.class).await["has_memo"], false);
    let roster = fern.client.get(&format!("/classes/{full_class}/roster")).await;
    assert_eq!(roster.json()["class"]["waiting"], 1);
    assert!(!roster.text.contains(&rowan.member.name));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn member_is_the_instructors_while_assigned_or_for_90_days_after_a_lesson() {
    let TeachingFixture { studio, fern, .. } = TeachingFixture::new().await;
    let assigned = studio.create_member("Assigned").await;
    let assignment = json!({ "instructor_id": fern.lesson.resource });
    studio.owner.patch(&format!("/members/{}", assigned.id), assignment).await.assert_ok();
    add_caution(&studio.owner, &fern.member, json!({ "text": "Left knee" })).await;

    studio.advance_clock_without_jobs("11-30 10:00");
    let instructor = studio.sign_in(&fern.client.phone).await;
    assert_eq!(list_member_names(&instructor, "/members").await, json!(["Assigned", "Mina"]));

    studio.advance_clock_to("11-30 10:01").await;
    assert_eq!(list_member_names(&instructor, "/members").await, json!(["Assigned"]));
    assert_eq!(get_roster_row(&instructor, &fern.class).await["cautions"], json!([]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn search_does_not_reveal_the_masked_digits() {
    let TeachingFixture { studio, fern, .. } = TeachingFixture::new().await;
    let wrong_guess = format!("/members?q=9{}", &fern.member.phone[9..]);

    assert_eq!(list_member_names(&fern.client, &wrong_guess).await, json!(["Mina"]));
    assert_eq!(list_member_names(&studio.owner, &wrong_guess).await, json!([]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn instructor_books_own_members_and_those_without_an_instructor() {
    let TeachingFixture { studio, fern, rowan } = TeachingFixture::new().await;
    let newcomer = studio.create_member("Jiwon").await;
    assert_eq!(list_member_names(&fern.client, "/bookable-members").await, json!(["Mina"]));
    assert_eq!(list_member_names(&fern.client, "/bookable-members?q=Ji").await, json!(["Jiwon"]));

    fern.book_private_lesson(&rowan.member, "09-02 10:00").await.assert_not_found();
    fern.book_private_lesson(&newcomer, "09-02 10:00").await.assert_ok();

    assert_eq!(list_member_names(&fern.client, "/members").await, json!(["Jiwon", "Mina"]));
    rowan.book_private_lesson(&newcomer, "09-03 10:00").await.assert_not_found();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn instructor_cancels_only_own_private_lessons_before_they_start() {
    let TeachingFixture { studio, fern, rowan } = TeachingFixture::new().await;
    let started = fern.book_private_lesson(&fern.member, "08-31 10:00").await.assert_ok();
    let upcoming = fern.book_private_lesson(&fern.member, "09-05 10:00").await.assert_ok();
    studio.advance_clock_to("08-31 10:00").await;

    assert_eq!(cancel_on_behalf(&fern.client, &fern.booking).await.status, 403);
    cancel_on_behalf(&rowan.client, &upcoming).await.assert_not_found();
    cancel_on_behalf(&fern.client, &started).await.assert_violation("class_started");
    assert_eq!(cancel_on_behalf(&fern.client, &upcoming).await.assert_ok()["status"], "cancelled");

    assert_eq!(fern.member.count_remaining_uses().await, 8);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn instructor_marks_and_clears_attendance_in_own_lessons() {
    let TeachingFixture { studio, fern, rowan } = TeachingFixture::new().await;
    let removal = format!("/bookings/{}/attendance/removal", get_id(&fern.booking));
    studio.advance_clock_to("09-01 11:00").await;

    fern.client.mark_attendance(&rowan.booking, "attended").await.assert_not_found();
    fern.client.post(&format!("/classes/{}/attendance", rowan.class), json!({})).await.assert_not_found();
    fern.client.post(&format!("/classes/{}/attendance", fern.class), json!({})).await.assert_ok();
    rowan.client.post(&removal, json!({})).await.assert_not_found();
    assert_eq!(fern.client.post(&removal, json!({})).await.assert_ok()["attendance"], Value::Null);

    fern.client.mark_attendance(&fern.booking, "no_show").await.assert_ok();
    studio.owner.decide_charge(&fern.booking, "waive").await.assert_ok();
    fern.client.post(&removal, json!({})).await.assert_violation("already_decided");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn substitute_gets_the_lesson_with_its_cautions() {
    let TeachingFixture { studio, fern, rowan } = TeachingFixture::new().await;
    add_caution(&studio.owner, &fern.member, json!({ "text": "Left knee" })).await;

    let substitution = json!({ "class_id": fern.class, "substitute_id": rowan.lesson.resource });
    studio.owner.post("/substitutions", substitution).await.assert_ok();

    assert_eq!(get_roster_row(&rowan.client, &fern.class).await["cautions"][0]["text"], "Left knee");
    assert!(fern.client.list_items("/teaching/rosters").await.is_empty());
    studio.audit_and_close().await;
}

#[tokio::test]
async fn day_is_loaded_in_a_fixed_number_of_queries() {
    let TeachingFixture { studio, fern, .. } = TeachingFixture::new().await;
    let mut query_counts = Vec::new();
    for time in ["09-02 13:00", "09-02 14:00", "09-02 15:00"] {
        let (class, member) = (create_class_of(&studio, "Fern", time).await, studio.create_member(time).await);
        member.book_class(&class).await.assert_ok();
        add_caution(&studio.owner, &member, json!({ "text": "Left knee" })).await;
        write_note(&fern.client, &member, "Footwork").await.assert_ok();

        let before = studio.db.query_count();
        fern.client.get_page("/owner/teaching?day=2026-09-02").await;
        query_counts.push(studio.db.query_count() - before);
    }

    assert_eq!(query_counts, [query_counts[0]; 3]);
    studio.audit_and_close().await;
}
