//! Charging and waiving.

use crate::prelude::*;

async fn create_late_cancellation(studio: &TestStudio, member: &TestClient) -> Value {
    member
        .cancel_booking(&member.book_class(&studio.create_class("08-31 19:00").await).await.assert_ok())
        .await
        .assert_ok()
}

#[tokio::test]
async fn waiver_reverses_the_deduction_and_recharging_adds_a_ledger_entry() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let booking = create_late_cancellation(&studio, &mina).await;

    for (decision, uses_left) in [("charge", 9), ("waive", 10), ("charge", 9)] {
        studio.owner.decide_charge(&booking, decision).await.assert_ok();
        studio.owner.decide_charge(&booking, decision).await.assert_violation("already_decided");
        assert_eq!(mina.count_remaining_uses().await, uses_left);
    }

    let ledger = mina.list_ledger_entries().await;
    assert_eq!(collect_field(&ledger, "kind"), json!(["issue", "booking", "waiver", "charge"]));
    assert_eq!((&ledger[2]["reverses"], &ledger[2]["reason"]), (&ledger[1]["id"], &json!("Because")));
    assert_eq!(studio.owner.list_items("/late-cancellations").await.len(), 0);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn charge_decision_requires_a_reason_and_a_late_cancellation_no_show_or_owed_use() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let late = create_late_cancellation(&studio, &mina).await;
    let booking = mina.book_class(&studio.create_class("09-01 19:00").await).await.assert_ok();

    studio.owner.decide_charge(&booking, "waive").await.assert_violation("nothing_to_decide");
    studio
        .owner
        .decide_charge(&mina.cancel_booking(&booking).await.assert_ok(), "charge")
        .await
        .assert_violation("nothing_to_decide");
    studio
        .owner
        .post(&format!("/bookings/{}/late-decision", get_id(&late)), json!({ "decision": "waive", "reason": " " }))
        .await
        .assert_invalid_field("reason");
    mina.decide_charge(&late, "waive").await.assert_error(403, "wrong_role");
    assert_eq!(mina.count_remaining_uses().await, 9);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn rebooked_seat_cannot_be_waived_or_charged_twice() {
    let studio = TestStudio::create().await;
    let [rebooked, waived] = studio.create_members(["Rebooks", "Waived"]).await;
    let (first, second) =
        (create_late_cancellation(&studio, &rebooked).await, create_late_cancellation(&studio, &waived).await);
    studio.owner.decide_charge(&second, "waive").await.assert_ok();

    rebooked.book_class(first["class_id"].as_str().unwrap()).await.assert_ok();
    waived.book_class(second["class_id"].as_str().unwrap()).await.assert_ok();

    studio.owner.decide_charge(&first, "waive").await.assert_violation("nothing_to_decide");
    studio.owner.decide_charge(&second, "charge").await.assert_violation("seat_already_charged");
    assert_eq!((rebooked.count_remaining_uses().await, waived.count_remaining_uses().await), (9, 9));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn one_new_booking_refills_one_seat() {
    let studio = TestStudio::create().await;
    let mut class = studio.create_full_class("08-31 19:00", &[]).await;
    for time in ["08-31 10:00", "08-31 11:00"] {
        studio.advance_clock_to(time).await;
        class.cancel_one_booking().await;
    }
    studio.advance_clock_to("08-31 12:00").await;

    studio.create_member("Newcomer").await.book_class(&class.id).await.assert_ok();

    let late = studio.owner.list_items("/late-cancellations").await;
    assert_eq!(
        (collect_field(&late, "member_name"), collect_field(&late, "seat_refilled")),
        (json!(["Seated 4", "Seated 5"]), json!([false, true]))
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn booking_in_a_class_with_spare_capacity_is_not_a_refill() {
    let studio = TestStudio::create().await;
    let (class, [mina, jisoo]) =
        (studio.create_class("08-31 19:00").await, studio.create_members(["Mina", "Jisoo"]).await);
    let booking = mina.book_class(&class).await.assert_ok();
    studio.advance_clock_to("08-31 12:00").await;
    mina.cancel_booking(&booking).await.assert_ok();
    studio.advance_clock_to("08-31 13:00").await;

    jisoo.book_class(&class).await.assert_ok();

    assert_eq!(collect_field(&studio.owner.list_items("/late-cancellations").await, "seat_refilled"), json!([false]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owed_use_is_listed_until_deducted_or_waived() {
    let studio = TestStudio::create().await;
    let (mina, owner) = (studio.create_member_without_pass("Mina").await, &studio.owner);
    let (first, second) = (studio.create_class("09-01 19:00").await, studio.create_class("09-02 19:00").await);
    owner.book_for_member(&mina, &first, json!({})).await.assert_violation("no_usable_pass");
    let paid = owner.book_for_member(&mina, &first, json!({ "reason": "Renewing" })).await.assert_ok();
    let waived = owner.book_for_member(&mina, &second, json!({ "reason": "Trial" })).await.assert_ok();
    assert_eq!(owner.list_items("/owed-uses").await.len(), 2);
    owner.decide_charge(&paid, "charge").await.assert_violation("no_usable_pass");

    studio.issue_pass(&mina, json!({ "starts_on": "2026-09-03" })).await;
    owner
        .get_page("/owner/decisions")
        .await
        .submit("/charge", &[("reason", "Settled")])
        .await
        .assert_contains("차감으로 처리했어요");
    owner.decide_charge(&waived, "waive").await.assert_ok();

    assert_eq!((owner.list_items("/owed-uses").await.len(), mina.count_remaining_uses().await), (0, 9));
    assert_eq!(mina.get_booking(&paid).await["charge"], "deducted");
    studio.audit_and_close().await;
}
