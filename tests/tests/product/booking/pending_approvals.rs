//! Reminders, lapsing and auto-approval of an acceptance that the owner has not decided.

use crate::prelude::*;

#[tokio::test]
async fn owner_is_reminded_after_thirty_minutes_and_two_hours_before_start() {
    let studio = TestStudio::create().await;
    studio.create_accepted_offer("08-31 19:00", &[&studio.create_member("Jisoo").await]).await;

    for (time, expected_count) in [("09:29", 1), ("09:30", 2), ("16:59", 2), ("17:00", 3), ("20:00", 3)] {
        studio.advance_clock_to(&format!("08-31 {time}")).await;
        assert_eq!(studio.list_texts_to(&studio.owner).await.len(), expected_count, "at {time}");
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn due_reminder_is_dropped_if_the_member_withdraws() {
    let studio = TestStudio::create().await;
    let [jisoo, hana] = studio.create_members(["Jisoo", "Hana"]).await;
    let (_, pending_booking) = studio.create_accepted_offer("09-01 19:00", &[&jisoo]).await;
    studio.create_accepted_offer("09-02 19:00", &[&hana]).await;
    studio.run_due_jobs().await;
    studio.advance_clock_without_jobs("08-31 09:30");

    assert_eq!(jisoo.cancel_booking(&pending_booking).await.assert_ok()["status"], "cancelled");

    let mut reminders = studio.list_texts_to(&studio.owner).await;
    reminders.retain(|text| text.contains("아직 승인을 기다리고"));
    assert!(matches!(&reminders[..], [text] if text.contains("Hana")), "{reminders:?}");
    assert_eq!(jisoo.count_remaining_uses().await, 10);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn pending_approval_lapses_uncharged_at_start_and_can_still_be_approved() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    let (class, pending_booking) = studio.create_accepted_offer("08-31 19:00", &[&jisoo]).await;

    studio.advance_clock_without_jobs("08-31 19:00");

    assert_eq!(
        (&jisoo.get_booking(&pending_booking).await["status"], jisoo.count_remaining_uses().await),
        (&json!("lapsed"), 10)
    );
    assert!(studio.list_texts_to(&jisoo).await.concat().contains("차감은 없어요"));
    assert_eq!(studio.get_seat_counts(&class.id).await, [4, 0, 0, 1]);
    studio.owner.get_page("/owner/decisions").await.submit("/approval", &[("decision", "approve")]).await;
    assert_eq!(
        (&jisoo.get_booking(&pending_booking).await["status"], jisoo.count_remaining_uses().await),
        (&json!("confirmed"), 9)
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn released_seat_cannot_be_approved_after_the_next_member_accepts() {
    let studio = TestStudio::with_settings(json!({ "release_hold_minutes": 20 })).await;
    let [a, b] = studio.create_members(["A", "B"]).await;
    let (class, released) = studio.create_accepted_offer("09-01 19:00", &[&a, &b]).await;
    studio.advance_clock_to("08-31 09:20").await;
    let pending_booking = b.accept_offer().await.assert_ok();
    assert_eq!(collect_field(&studio.owner.list_items("/approvals").await, "member_name"), json!(["B"]));

    let responses =
        join_all([&released, &pending_booking, &pending_booking].map(|booking| studio.owner.approve_booking(booking)))
            .await;

    responses[0].assert_violation("class_full");
    assert_eq!(responses[1].status + responses[2].status, 200 + 409);
    assert_eq!(
        (a.count_remaining_uses().await, b.count_remaining_uses().await, studio.get_seat_counts(&class.id).await),
        (10, 9, [5, 0, 0, 0])
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn auto_approval_requires_a_usable_pass() {
    let studio = TestStudio::with_settings(json!({ "auto_approve_minutes": 10 })).await;
    let (jisoo, hana) = (studio.create_member("Jisoo").await, studio.create_member_without_pass("Hana").await);
    let (_, with_pass) = studio.create_accepted_offer("09-01 19:00", &[&jisoo]).await;
    let (_, without_pass) = studio.create_accepted_offer("09-02 19:00", &[&hana]).await;

    studio.advance_clock_to("08-31 09:09").await;
    assert_eq!(jisoo.get_booking(&with_pass).await["status"], "awaiting_approval");
    studio.advance_clock_to("08-31 09:10").await;

    assert_eq!(jisoo.get_booking(&with_pass).await["status"], "confirmed");
    assert_eq!(jisoo.list_ledger_entries().await[1]["actor"], "system");
    assert_eq!(hana.get_booking(&without_pass).await["status"], "awaiting_approval");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn refunded_pass_is_not_selectable_for_an_exception() {
    let studio = TestStudio::create().await;
    let hana = studio.create_member_without_pass("Hana").await;
    let pass = studio.issue_pass(&hana, json!({ "total": null, "unlimited": true, "price": 300_000 })).await;
    studio.owner.post(&format!("/passes/{}/refund", get_id(&pass)), json!({ "reason": "Moving" })).await.assert_ok();
    studio.create_accepted_offer("09-01 19:00", &[&hana]).await;

    let page = studio.owner.get_page("/owner/decisions").await;

    assert_eq!(page.select_attributes("[name=pass_id]", "value"), [""]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn zero_auto_approve_minutes_confirms_without_notifying_the_owner() {
    let studio = TestStudio::with_settings(json!({ "auto_approve_minutes": 0 })).await;
    let jisoo = studio.create_member("Jisoo").await;

    let (_, booking) = studio.create_accepted_offer("09-01 19:00", &[&jisoo]).await;

    assert_eq!((&booking["status"], jisoo.count_remaining_uses().await), (&json!("confirmed"), 9));
    assert_eq!(studio.list_texts_to(&studio.owner).await, Vec::<String>::new());
    studio.audit_and_close().await;
}

#[tokio::test]
async fn lapsed_approval_ends_on_rebooking_withdrawal_or_rejection() {
    let studio = TestStudio::with_settings(json!({ "release_hold_minutes": 20 })).await;
    let members = studio.create_members(["Books", "Withdraws", "Rejected"]).await;
    let mut pending_bookings = Vec::new();
    for member in &members {
        pending_bookings.push(studio.create_accepted_offer("09-01 19:00", &[member]).await.1);
    }
    studio.advance_clock_to("08-31 09:20").await;
    assert_eq!(studio.owner.list_items("/approvals").await.len(), 3);

    let set_active = async |is_active: bool| {
        studio.owner.patch(&format!("/members/{}", members[2].id), json!({ "is_active": is_active })).await
    };
    set_active(false).await.assert_ok();
    studio.owner.approve_booking(&pending_bookings[2]).await.assert_violation("member_inactive");
    set_active(true).await.assert_ok();

    members[0]
        .cancel_booking(&members[0].book_class(pending_bookings[0]["class_id"].as_str().unwrap()).await.assert_ok())
        .await
        .assert_ok();
    members[1].cancel_booking(&pending_bookings[1]).await.assert_ok();
    studio
        .owner
        .decide_approval(&pending_bookings[2], json!({ "decision": "reject", "reason": "Too late" }))
        .await
        .assert_ok();

    assert_eq!(studio.owner.list_items("/approvals").await.len(), 0);
    for (member, pending_booking) in members.iter().zip(&pending_bookings) {
        studio.owner.approve_booking(pending_booking).await.assert_violation("already_decided");
        assert_eq!(studio.sign_in(&member.phone).await.count_remaining_uses().await, 10);
    }
    studio.audit_and_close().await;
}
