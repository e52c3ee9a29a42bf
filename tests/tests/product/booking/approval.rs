use crate::prelude::*;

#[tokio::test]
async fn acceptance_reserves_the_seat_and_approval_deducts_one_use() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;

    let (class, pending_booking) = studio.create_accepted_offer("09-01 19:00", &[&jisoo]).await;

    assert_eq!((&pending_booking["status"], jisoo.count_remaining_uses().await), (&json!("awaiting_approval"), 10));
    assert_eq!(studio.get_seat_counts(&class.id).await, [4, 1, 0, 0]);
    assert!(studio.list_texts_to(&studio.owner).await.concat().contains("Jisoo 님이 빈자리를 수락했어요"));
    jisoo.approve_booking(&pending_booking).await.assert_error(403, "wrong_role");

    assert_eq!(studio.owner.approve_booking(&pending_booking).await.assert_ok()["status"], "confirmed");

    assert_eq!((jisoo.count_remaining_uses().await, studio.get_seat_counts(&class.id).await), (9, [5, 0, 0, 0]));
    assert!(studio.list_texts_to(&jisoo).await.concat().contains("2026년 9월 1일 07:00까지 무료 취소"));
    studio.owner.approve_booking(&pending_booking).await.assert_violation("already_decided");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn member_with_expired_pass_can_accept_and_owner_is_warned() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member_without_pass("Jisoo").await;
    let expired = studio.issue_pass(&jisoo, json!({ "ends_on": "2026-08-30" })).await;
    let (class, pending_booking) = studio.create_accepted_offer("09-01 19:00", &[&jisoo]).await;

    let decisions = studio.owner.get_page("/owner/decisions").await;

    decisions.assert_contains("기간 만료").assert_contains("2026년 8월 30일까지");
    studio.owner.approve_booking(&pending_booking).await.assert_violation("no_usable_pass");
    studio
        .owner
        .decide_approval(&pending_booking, json!({ "decision": "approve", "pass_id": expired["id"] }))
        .await
        .assert_violation("no_usable_pass");
    let with_foreign_pass = json!({ "decision": "approve", "reason": "x", "pass_id": class.booked[0].1["pass_id"] });
    studio.owner.decide_approval(&pending_booking, with_foreign_pass).await.assert_not_found();
    decisions.submit("/approval", &[("reason", "재등록 예정")]).await.assert_contains("승인했어요");
    let deduction = jisoo.list_ledger_entries().await.pop().unwrap();
    assert_eq!((&deduction["balance_after"], &deduction["reason"]), (&json!(9), &json!("재등록 예정")));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_can_approve_with_an_owed_use_when_the_pass_is_used_up() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member_without_pass("Jisoo").await;
    let pass = studio.issue_pass(&jisoo, json!({ "total": 1 })).await;
    let (class, pending_booking) = studio.create_accepted_offer("09-01 19:00", &[&jisoo]).await;
    jisoo.book_class(&studio.create_class("09-02 19:00").await).await.assert_ok();

    let used_up = json!({ "decision": "approve", "reason": "Renewing", "pass_id": pass["id"] });
    studio.owner.decide_approval(&pending_booking, used_up).await.assert_violation("pass_used_up");
    let booking = studio
        .owner
        .decide_approval(&pending_booking, json!({ "decision": "approve", "reason": "Renewing" }))
        .await
        .assert_ok();

    assert_eq!((&booking["status"], &booking["charge"]), (&json!("confirmed"), &json!("owed")));
    studio.owner.get_page(&format!("/owner/classes/{}", class.id)).await.assert_contains("미차감 1회");
    assert_eq!(jisoo.cancel_booking(&booking).await.assert_ok()["charge"], "none");
    assert_eq!(jisoo.count_remaining_uses().await, 0);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn rejection_requires_a_reason_notifies_the_member_and_blocks_rebooking() {
    let studio = TestStudio::create().await;
    let [jisoo, hana] = studio.create_members(["Jisoo", "Hana"]).await;
    let (class, pending_booking) = studio.create_accepted_offer("09-01 19:00", &[&jisoo, &hana]).await;

    studio
        .owner
        .decide_approval(&pending_booking, json!({ "decision": "reject", "reason": " " }))
        .await
        .assert_invalid_field("reason");
    studio
        .owner
        .decide_approval(&pending_booking, json!({ "decision": "reject", "reason": "Too advanced" }))
        .await
        .assert_ok();

    assert!(studio.list_texts_to(&jisoo).await.concat().contains("사유: Too advanced"));
    jisoo.get_page("/me").await.assert_contains("반려").assert_contains("Too advanced");
    jisoo.join_waitlist(&class.id).await.assert_violation("rejected_from_class");
    hana.decline_offer().await.assert_ok();
    jisoo.book_class(&class.id).await.assert_violation("rejected_from_class");
    assert_eq!(jisoo.count_remaining_uses().await, 10);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn overlapping_offer_must_replace_the_other_booking() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member_without_pass("Jisoo").await;
    studio.issue_pass(&jisoo, json!({ "total": 1 })).await;
    let other = jisoo.book_class(&studio.create_class("09-01 19:30").await).await.assert_ok();
    studio.create_full_class("09-01 19:00", &[&jisoo]).await.cancel_one_booking().await;

    jisoo.accept_offer().await.assert_violation("overlapping_booking");
    let page = jisoo.get_page(jisoo.get_latest_offer().await["path"].as_str().unwrap()).await;
    page.assert_contains("예약과 겹쳐요").submit("/acceptance", &[]).await;

    assert_eq!(
        jisoo.get_booking(&other).await["status"],
        "confirmed",
        "the replaced booking stays confirmed until the approval"
    );
    studio
        .owner
        .get_page("/owner/decisions")
        .await
        .assert_contains("대신 취소")
        .submit("/approval", &[("decision", "approve")])
        .await;
    assert_eq!(collect_field(&jisoo.list_items("/me/bookings").await, "status"), json!(["confirmed", "cancelled"]));
    assert_eq!(collect_field(&jisoo.list_ledger_entries().await, "change"), json!([1, -1, 1, -1]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn booking_replaced_after_its_deadline_is_a_late_cancellation() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    let other = jisoo.book_class(&studio.create_class("08-31 18:00").await).await.assert_ok();
    let mut class = studio.create_full_class("08-31 19:00", &[&jisoo]).await;
    class.cancel_one_booking().await;
    let acceptance = format!("/offers/{}/acceptance", get_id(&jisoo.get_latest_offer().await));

    jisoo
        .post(&acceptance, json!({ "in_place_of": class.booked[0].1["id"] }))
        .await
        .assert_invalid_field("in_place_of");
    studio
        .owner
        .approve_booking(&jisoo.post(&acceptance, json!({ "in_place_of": other["id"] })).await.assert_ok())
        .await
        .assert_ok();

    assert_eq!(
        (&jisoo.get_booking(&other).await["status"], jisoo.count_remaining_uses().await),
        (&json!("late_cancelled"), 8)
    );
    assert!(studio.list_texts_to(&jisoo).await.concat().contains("18:00 Reformer 예약은 마감 후 취소되었어요"));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn booking_moved_onto_an_accepted_seat_blocks_approval() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    let (_, pending_booking) = studio.create_accepted_offer("09-01 19:00", &[&jisoo]).await;
    let other = studio.create_class("09-01 21:00").await;
    jisoo.book_class(&other).await.assert_ok();
    let overlap = json!({ "starts_at": to_json_instant("09-01 19:30"), "ends_at": to_json_instant("09-01 20:20"), "accept_conflicts": true });
    studio.owner.patch(&format!("/classes/{other}"), overlap).await.assert_ok();

    studio.owner.approve_booking(&pending_booking).await.assert_violation("overlapping_booking");
    assert_eq!(studio.owner.list_items("/approvals").await[0]["has_clash"], true);
    studio.audit_and_close().await;
}
