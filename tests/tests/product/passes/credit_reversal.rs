//! Which pass receives a returned use after a merge or a refund.

use crate::{
    passes::fixture::{create_member_with_pass, merge_into_new_member},
    prelude::*,
};

/// Books a class at noon today for `member`, cancels it late, and confirms the charge. Returns the class id.
async fn charge_late_cancellation(studio: &TestStudio, member: &TestClient) -> String {
    let class = studio.create_class("08-31 12:00").await;
    let late = member.cancel_booking(&member.book_class(&class).await.assert_ok()).await.assert_ok();
    studio.owner.decide_charge(&late, "charge").await.assert_ok();
    class
}

async fn cancel_or_move_class(studio: &TestStudio, class: &str, is_moved: bool) {
    let new_times = json!({ "starts_at": to_json_instant("09-01 12:00"), "ends_at": to_json_instant("09-01 12:50") });
    match is_moved {
        true => studio.owner.patch(&format!("/classes/{class}"), new_times).await.assert_ok(),
        false => {
            studio.owner.post(&format!("/classes/{class}/cancellation"), json!({ "reason": "Flood" })).await.assert_ok()
        }
    };
}

#[tokio::test]
async fn waiver_after_refund_creates_make_up_pass() {
    let studio = TestStudio::create().await;
    let (mina, pass) = create_member_with_pass(&studio, json!({ "price": 1000 })).await;
    let late = mina
        .cancel_booking(&mina.book_class(&studio.create_class("08-31 12:00").await).await.assert_ok())
        .await
        .assert_ok();
    studio.owner.decide_charge(&late, "charge").await.assert_ok();
    studio.owner.post(&format!("{pass}/refund"), json!({ "reason": "Leaving" })).await.assert_ok();

    studio.owner.decide_charge(&late, "waive").await.assert_ok();

    assert_eq!((mina.count_remaining_uses().await, &mina.get(&pass).await.assert_ok()["remaining"]), (1, &json!(0)));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn use_returned_after_two_merges_is_credited_to_successor_pass() {
    for (now, is_moved, expected_ends_on) in [
        ("08-31 10:00", false, "2026-09-07"),
        ("08-31 10:00", true, "2026-09-07"),
        ("08-31 13:00", false, "2026-09-07"),
    ] {
        let studio = TestStudio::create().await;
        let (first, _) = create_member_with_pass(&studio, json!({ "ends_on": "2026-09-01" })).await;
        let class = charge_late_cancellation(&studio, &first).await;
        studio.advance_clock_to(now).await;
        let kept =
            merge_into_new_member(&studio, &merge_into_new_member(&studio, &first, "Second").await, "Kept").await;
        assert_eq!(kept.count_remaining_uses().await, 9);
        assert_eq!(
            studio.owner.get(&format!("/members/{}/record", kept.id)).await.assert_ok()["late_cancellations"],
            1
        );

        cancel_or_move_class(&studio, &class, is_moved).await;

        let passes = kept.list_passes().await;
        assert_eq!(
            (collect_field(&passes, "remaining"), collect_field(&passes, "ends_on")),
            (json!([10]), json!([expected_ends_on]))
        );
        assert_eq!(studio.list_texts_to(&kept).await.len(), 1);
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn waiver_or_correction_on_merged_record_credits_kept_record() {
    let studio = TestStudio::create().await;
    let (duplicate, _) = create_member_with_pass(&studio, json!({ "ends_on": "2026-09-01" })).await;
    let no_show = duplicate.book_class(&studio.create_class("08-31 12:00").await).await.assert_ok();
    let duplicate_booking = duplicate.book_class(&studio.create_class("08-31 14:00").await).await.assert_ok();
    studio.advance_clock_to("09-02 09:00").await;
    studio.owner.mark_attendance(&no_show, "no_show").await.assert_ok();
    let kept = merge_into_new_member(&studio, &duplicate, "Kept").await;

    studio.owner.decide_charge(&no_show, "waive").await.assert_ok();
    let correction = json!({ "before": "confirmed", "reason": "Booked twice" });
    studio
        .owner
        .post(&format!("/bookings/{}/corrections/duplicate-booking", get_id(&duplicate_booking)), correction)
        .await
        .assert_ok();

    let passes = kept.list_passes().await;
    assert_eq!(
        (collect_field(&passes, "remaining"), collect_field(&passes, "ends_on")),
        (json!([10]), json!(["2026-09-09"]))
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn class_cancelled_late_by_duplicate_is_charged_once() {
    let studio = TestStudio::with_settings(json!({ "cancel_grace_minutes": 10 })).await;
    let [kept, duplicate, early, other_duplicate] = studio.create_members(["Mina", "Mina K", "Sora", "Sora L"]).await;
    let class = studio.create_class("08-31 12:00").await;
    let bookings =
        [duplicate.book_class(&class).await.assert_ok(), other_duplicate.book_class(&class).await.assert_ok()];
    studio.advance_clock_to("08-31 10:00").await;
    for (member, booking) in [&duplicate, &other_duplicate].into_iter().zip(&bookings) {
        studio.owner.decide_charge(&member.cancel_booking(booking).await.assert_ok(), "charge").await.assert_ok();
    }
    early.book_class(&class).await.assert_ok();
    for (kept, duplicate) in [(&kept, &duplicate), (&early, &other_duplicate)] {
        studio
            .owner
            .post(&format!("/members/{}/merge", kept.id), json!({ "duplicate_id": duplicate.id }))
            .await
            .assert_ok();
    }
    assert_eq!(kept.count_remaining_uses().await, 19, "the charge remains until the kept member books");
    assert_eq!(kept.get_page("/me").await.response.status, 200);
    assert_eq!(studio.list_invariant_violations().await, Vec::<String>::new());

    let rebooking = kept.book_class(&class).await.assert_ok();

    assert_eq!((kept.count_remaining_uses().await, early.count_remaining_uses().await), (19, 19));
    assert_eq!(rebooking["free_cancel_until"], bookings[0]["free_cancel_until"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn use_returned_after_refund_creates_make_up_pass() {
    let studio = TestStudio::create().await;
    for (is_moved, is_merged) in [(false, false), (true, false), (false, true)] {
        let (mina, pass) = create_member_with_pass(&studio, json!({ "price": 100_000 })).await;
        let class = charge_late_cancellation(&studio, &mina).await;
        studio.owner.post(&format!("{pass}/refund"), json!({ "reason": "Leaving" })).await.assert_ok();
        let mina = if is_merged { merge_into_new_member(&studio, &mina, "Kept").await } else { mina };

        cancel_or_move_class(&studio, &class, is_moved).await;

        let refunded = studio.owner.get(&pass).await.assert_ok();
        assert_eq!(
            (&refunded["remaining"], &refunded["refund"], mina.count_remaining_uses().await),
            (&json!(0), &json!(80_000), 1)
        );
        studio.owner.get_page(&pass).await.assert_contains("환불한 회원권의 보강 횟수");
        mina.book_class(&studio.create_class("12-31 19:00").await).await.assert_ok();
        let correction = json!({ "before": 0, "after": 1, "reason": "Bonus" });
        studio.owner.post(&format!("{pass}/corrections/wrong-count"), correction).await.assert_violation("pass_closed");
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn rebooking_class_paid_by_refunded_pass_deducts_nothing() {
    let studio = TestStudio::create().await;
    let (mina, pass) = create_member_with_pass(&studio, json!({ "price": 100_000 })).await;
    let class = charge_late_cancellation(&studio, &mina).await;
    studio.owner.post(&format!("{pass}/refund"), json!({ "reason": "Another kind" })).await.assert_ok();
    studio.issue_pass(&mina, json!({})).await;

    mina.book_class(&class).await.assert_ok();

    assert_eq!((mina.count_remaining_uses().await, &mina.get(&pass).await.assert_ok()["remaining"]), (10, &json!(0)));
    studio.audit_and_close().await;
}
