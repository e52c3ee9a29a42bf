//! Booking windows, pass usage limits and waitlist limits.

use crate::prelude::*;

async fn create_member_with_limit(studio: &TestStudio, limit: Value) -> TestClient {
    let member = studio.create_member_without_pass("Mina").await;
    studio.issue_pass(&member, limit).await;
    member
}

#[tokio::test]
async fn daily_limit_counts_by_local_class_date() {
    let studio = TestStudio::create().await;
    let mina = create_member_with_limit(&studio, json!({ "per_day": 1 })).await;

    let tuesday = mina.book_class(&studio.create_class("09-08 07:00").await).await.assert_ok();
    mina.book_class(&studio.create_class("09-07 19:00").await).await.assert_ok();
    let evening = studio.create_class("09-08 19:00").await;
    mina.book_class(&evening).await.assert_violation("daily_limit");

    mina.post(&format!("/bookings/{}/swap", get_id(&tuesday)), json!({ "class_id": evening })).await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn weekly_limit_resets_on_monday_and_applies_per_pass() {
    let studio = TestStudio::create().await;
    let mina = create_member_with_limit(&studio, json!({ "per_week": 1, "ends_on": "2026-10-31" })).await;
    let wednesday = studio.create_class("09-02 19:00").await;

    mina.book_class(&studio.create_class("08-31 19:00").await).await.assert_ok();
    mina.book_class(&wednesday).await.assert_violation("weekly_limit");
    mina.book_class(&studio.create_class("09-07 07:00").await).await.assert_ok();

    let other = studio.issue_pass(&mina, json!({})).await;
    assert_eq!(mina.book_class(&wednesday).await.assert_ok()["pass_id"], other["id"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn pass_limit_warns_on_manual_approval_and_blocks_auto_approval() {
    let studio = TestStudio::with_settings(json!({ "auto_approve_minutes": 0 })).await;
    let mina = create_member_with_limit(&studio, json!({ "per_day": 1 })).await;
    mina.book_class(&studio.create_class("09-02 07:00").await).await.assert_ok();

    let (_, pending_booking) = studio.create_accepted_offer("09-02 19:00", &[&mina]).await;

    assert_eq!(pending_booking["status"], "awaiting_approval");
    studio.owner.get_page("/owner/decisions").await.assert_contains("하루 한도를 넘어요");
    assert_eq!(studio.owner.approve_booking(&pending_booking).await.assert_ok()["status"], "confirmed");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn waitlist_entries_are_limited_per_member_and_per_class() {
    let studio = TestStudio::with_settings(json!({ "max_waits": 1, "max_queue": 2 })).await;
    let [a, b, c] = studio.create_members(["A", "B", "C"]).await;
    let (first, second) =
        (studio.create_full_class("09-01 19:00", &[&a, &b]).await, studio.create_full_class("09-02 19:00", &[]).await);

    c.join_waitlist(&first.id).await.assert_violation("queue_full");
    a.join_waitlist(&second.id).await.assert_violation("too_many_waits");

    studio.advance_clock_to("09-01 19:00").await;
    a.join_waitlist(&second.id).await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn opening_time_applies_to_everyone_and_closing_time_to_members_only() {
    let studio =
        TestStudio::with_settings(json!({ "opens_days_ahead": 2, "opens_at": "20:00", "closes_minutes": 30 })).await;
    let ([mina, late], class) =
        (studio.create_members(["Mina", "Late"]).await, studio.create_class("09-03 07:00").await);
    studio.advance_clock_to("09-01 19:59:59").await;

    assert_eq!(mina.get_class(&class).await["opens_at"], to_json_instant("09-01 20:00"));
    mina.get_page("/").await.assert_contains("20:00 오픈");
    for refused in [
        mina.book_class(&class).await,
        mina.join_waitlist(&class).await,
        studio.owner.book_for_member(&mina, &class, json!({})).await,
    ] {
        refused.assert_violation("not_open_yet");
    }
    studio.advance_clock_to("09-01 20:00").await;
    mina.book_class(&class).await.assert_ok();

    studio.advance_clock_to("09-03 06:30").await;
    late.book_class(&class).await.assert_violation("booking_closed");
    studio.owner.book_for_member(&late, &class, json!({})).await.assert_ok();
    studio.owner.patch("/settings", json!({ "opens_weekly_on": 5 })).await.assert_invalid_field("opens_weekly_on");
    studio.audit_and_close().await;
}
