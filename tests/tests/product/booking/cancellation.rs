use crate::prelude::*;

#[tokio::test]
async fn cancellation_before_the_deadline_restores_the_use_to_the_original_pass() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let booking = mina.book_class(&studio.create_class("09-01 19:00").await).await.assert_ok();
    studio.issue_pass(&mina, json!({ "ends_on": "2026-09-30" })).await;
    studio.advance_clock_to("09-01 06:59:59").await;

    assert_eq!(mina.cancel_booking(&booking).await.assert_ok()["status"], "cancelled");

    let ledger = mina.list_ledger_entries().await;
    assert_eq!(collect_field(&ledger, "balance_after"), json!([10, 9, 10]));
    assert_eq!(ledger[2]["reverses"], ledger[1]["id"]);
    mina.cancel_booking(&booking).await.assert_violation("booking_ended");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn cancellation_at_the_deadline_frees_the_seat_and_keeps_the_deduction() {
    let studio = TestStudio::create().await;
    let (mina, class) = (studio.create_member("Mina").await, studio.create_class("09-01 19:00").await);
    let booking = mina.book_class(&class).await.assert_ok();
    studio.advance_clock_to("09-01 07:00").await;

    assert_eq!(mina.cancel_booking(&booking).await.assert_ok()["status"], "late_cancelled");

    assert_eq!((mina.count_remaining_uses().await, studio.get_seat_counts(&class).await), (9, [0, 0, 0, 5]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn cancellation_requires_reconfirmation_if_the_deadline_passed_after_page_load() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let booking = mina.book_class(&studio.create_class("09-01 19:00").await).await.assert_ok();
    let page = mina.get_page(&format!("/bookings/{}/cancellation", get_id(&booking))).await;
    page.assert_contains("지금은 무료 취소예요");
    studio.advance_clock_to("09-01 07:00").await;

    let reconfirmation = page.submit("/cancellation", &[("reason", "personal"), ("note", "회의")]).await;

    reconfirmation
        .assert_contains("저장하지 않았어요")
        .assert_contains("07:00)이 지났어요")
        .assert_contains("차감된 1회는 돌아오지 않아요");
    assert_eq!(
        (reconfirmation.response.status, &mina.get_booking(&booking).await["status"]),
        (409, &json!("confirmed"))
    );
    reconfirmation.submit("/cancellation", &[]).await.assert_contains("Reformer 예약을 마감 후 취소했어요");
    let cancelled = mina.get_booking(&booking).await;
    assert_eq!((&cancelled["cancel_reason"], &cancelled["note"]), (&json!("personal"), &json!("회의")));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn member_cannot_cancel_after_class_start() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let booking = mina.book_class(&studio.create_class("09-01 19:00").await).await.assert_ok();
    studio.advance_clock_to("09-01 19:00").await;

    mina.cancel_booking(&booking).await.assert_violation("class_started");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn rebooking_after_late_cancellation_costs_one_use_and_keeps_the_grace_deadline() {
    let studio = TestStudio::with_settings(json!({ "cancel_grace_minutes": 10 })).await;
    let (mina, class) = (studio.create_member_without_pass("Mina").await, studio.create_class("08-31 19:00").await);
    studio.issue_pass(&mina, json!({ "total": 1 })).await;
    let first = mina.book_class(&class).await.assert_ok();
    assert_eq!(first["free_cancel_until"], to_json_instant("08-31 09:10"));
    studio.advance_clock_to("08-31 12:00").await;
    assert_eq!(mina.cancel_booking(&first).await.assert_ok()["status"], "late_cancelled");

    let second = mina.book_class(&class).await.assert_ok();

    assert_eq!(second["free_cancel_until"], to_json_instant("08-31 09:10"));
    assert_eq!(collect_field(&mina.list_ledger_entries().await, "change"), json!([1, -1, 1, -1]));
    assert_eq!(mina.get_booking(&first).await["charge"], "none");
    studio.audit_and_close().await;
}
