//! Standing bookings.

use crate::prelude::*;

/// Creates a rule for Wednesdays at 19:00, with 5 seats.
pub async fn create_weekly_rule(studio: &TestStudio) -> Value {
    let slot = json!({ "name": "Mat", "days": ["wed"], "time": "19:00", "minutes": 50, "capacity": 5 });
    studio.owner.post("/weekly-slots", slot).await.assert_ok()["items"][0].take()
}

async fn create_standing_booking(studio: &TestStudio, member: &TestClient, slot: &Value) -> TestResponse {
    studio.owner.post("/standing-bookings", json!({ "member_id": member.id, "slot_id": slot["id"] })).await
}

#[tokio::test]
async fn standing_bookings_take_at_most_half_as_each_class_opens_and_failures_are_listed() {
    let studio = TestStudio::with_settings(json!({ "opens_days_ahead": 7, "opens_at": "12:00" })).await;
    let ([mina, third], slot) = (studio.create_members(["Mina", "Third"]).await, create_weekly_rule(&studio).await);
    let single_use_member = studio.create_member_without_pass("Short").await;
    studio.issue_pass(&single_use_member, json!({ "total": 1 })).await;
    create_standing_booking(&studio, &mina, &slot).await.assert_ok();
    studio.owner.get_page("/owner/standing?q=Short").await.submit("/standing", &[("slot_id", get_id(&slot))]).await;
    create_standing_booking(&studio, &third, &slot).await.assert_violation("standing_full");
    mina.cancel_booking(&mina.list_items("/me/bookings").await[0]).await.assert_ok();

    studio.advance_clock_to("09-02 11:58").await;
    assert_eq!(mina.count_remaining_uses().await, 10, "a cancelled occurrence must not be rebooked");
    studio.advance_clock_to("09-02 12:00").await;

    assert_eq!(mina.list_items("/me/bookings").await[1]["class"]["starts_at"], to_json_instant("09-09 19:00"));
    assert_eq!(
        collect_field(&studio.owner.list_items("/standing-bookings/failures").await, "refusal"),
        json!(["no_usable_pass"])
    );
    studio.owner.get_page("/owner/decisions").await.assert_contains("Short");
    studio.issue_pass(&single_use_member, json!({})).await;
    studio.run_due_jobs().await;
    assert_eq!(
        (
            single_use_member.count_remaining_uses().await,
            studio.owner.list_items("/standing-bookings/failures").await.len()
        ),
        (9, 0)
    );
    studio.owner.get_page("/owner/standing").await.submit("/end", &[]).await;
    studio.advance_clock_to("09-09 12:00").await;
    assert_eq!(mina.count_remaining_uses().await, 9);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn standing_booking_does_not_bypass_waitlist() {
    let studio = TestStudio::create().await;
    let (slot, [a, b, c, d, e, waitlisted, mina]) =
        (create_weekly_rule(&studio).await, studio.create_members(["A", "B", "C", "D", "E", "W", "Mina"]).await);
    let class = slot["next_class_id"].as_str().unwrap();
    let bookings = join_all([&a, &b, &c, &d, &e].map(async |member| member.book_class(class).await.assert_ok())).await;
    waitlisted.join_waitlist(class).await.assert_ok();
    a.cancel_booking(&bookings[0]).await.assert_ok();

    create_standing_booking(&studio, &mina, &slot).await.assert_ok();

    assert_eq!((studio.get_seat_counts(class).await, mina.count_remaining_uses().await), ([4, 0, 1, 0], 7));
    assert_eq!(
        collect_field(&studio.owner.list_items("/standing-bookings/failures").await, "refusal"),
        json!(["class_full"])
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn merge_moves_standing_booking_and_notifies_member_of_conflicting_booking() {
    let studio = TestStudio::create().await;
    let (owner, slot, [kept, duplicate]) =
        (&studio.owner, create_weekly_rule(&studio).await, studio.create_members(["Kept", "Twin"]).await);
    create_standing_booking(&studio, &duplicate, &slot).await.assert_ok();
    let booked = duplicate.list_items("/me/bookings").await;
    duplicate.cancel_booking(&booked[0]).await.assert_ok();
    kept.book_class(&studio.create_class("09-09 19:30").await).await.assert_ok();
    kept.book_class(booked[2]["class_id"].as_str().unwrap()).await.assert_ok();

    owner.post(&format!("/members/{}/merge", kept.id), json!({ "duplicate_id": duplicate.id })).await.assert_ok();

    let texts = studio.list_texts_to(&kept).await;
    assert!(matches!(&texts[..], [sms] if sms.contains("취소") && sms.contains("9월 9일 (수) 19:00")), "{texts:?}");
    assert_eq!(collect_field(&owner.list_items("/standing-bookings").await, "member_id"), json!([kept.id]));
    assert_eq!(owner.list_items("/standing-bookings/failures").await.len(), 0);
    studio.advance_clock_to("09-02 09:00").await;
    let starts: Vec<_> =
        kept.list_items("/me/bookings").await.iter().map(|booking| booking["class"]["starts_at"].clone()).collect();
    assert_eq!(starts, ["09-09 19:30", "09-16 19:00", "09-23 19:00", "09-30 19:00"].map(to_json_instant));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn standing_booking_added_after_a_merge_skips_the_class_that_the_duplicate_cancelled() {
    let studio = TestStudio::create().await;
    let (owner, slot, [kept, duplicate]) =
        (&studio.owner, create_weekly_rule(&studio).await, studio.create_members(["Kept", "Twin"]).await);
    create_standing_booking(&studio, &duplicate, &slot).await.assert_ok();
    duplicate.cancel_booking(&duplicate.list_items("/me/bookings").await[0]).await.assert_ok();
    owner.get_page("/owner/standing").await.submit("/end", &[]).await;
    owner.post(&format!("/members/{}/merge", kept.id), json!({ "duplicate_id": duplicate.id })).await.assert_ok();

    create_standing_booking(&studio, &kept, &slot).await.assert_ok();

    assert_eq!(studio.get_seat_counts(slot["next_class_id"].as_str().unwrap()).await, [0, 0, 0, 5]);
    studio.audit_and_close().await;
}
