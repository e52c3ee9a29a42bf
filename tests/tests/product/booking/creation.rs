use crate::prelude::*;

#[tokio::test]
async fn booking_is_confirmed_immediately_and_deducts_one_use() {
    let studio = TestStudio::create().await;
    let (mina, class) = (studio.create_member("Mina").await, studio.create_class("09-01 19:00").await);

    let booking = mina.book_class(&class).await.assert_ok();

    assert_eq!(
        (&booking["status"], &booking["free_cancel_until"]),
        (&json!("confirmed"), &to_json_instant("09-01 07:00"))
    );
    assert_eq!(studio.get_seat_counts(&class).await, [1, 0, 0, 4]);
    let ledger = mina.list_ledger_entries().await;
    assert_eq!(
        (collect_field(&ledger, "change"), collect_field(&ledger, "balance_after")),
        (json!([10, -1]), json!([10, 9]))
    );
    mina.book_class(&class).await.assert_violation("already_booked");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn booking_selects_a_pass_of_matching_kind_with_remaining_uses() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member_without_pass("Mina").await;
    studio.issue_pass(&mina, json!({ "kind": "private", "ends_on": "2026-09-10" })).await;
    studio.issue_pass(&mina, json!({ "kind": "group", "total": 1, "ends_on": "2026-09-20" })).await;
    mina.book_class(&studio.create_class("09-01 07:00").await).await.assert_ok();
    let class = studio.create_class("09-01 19:00").await;

    mina.book_class(&class).await.assert_violation("no_usable_pass");

    studio.issue_pass(&mina, json!({ "ends_on": "2027-06-30" })).await;
    let new_group_pass = studio.issue_pass(&mina, json!({ "kind": "group" })).await;
    assert_eq!(mina.book_class(&class).await.assert_ok()["pass_id"], new_group_pass["id"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn pass_is_valid_through_its_last_local_date() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member_without_pass("Mina").await;
    studio.issue_pass(&mina, json!({ "starts_on": "2026-09-02", "ends_on": "2026-09-02" })).await;

    // In UTC, the first class starts before `starts_on`, and the last one starts on `ends_on`.
    mina.book_class(&studio.create_class("09-02 07:00").await).await.assert_ok();
    mina.book_class(&studio.create_class("09-02 23:59").await).await.assert_ok();
    mina.book_class(&studio.create_class("09-01 23:00").await).await.assert_violation("no_usable_pass");
    mina.book_class(&studio.create_class("09-03 07:00").await).await.assert_violation("no_usable_pass");

    studio.advance_clock_to("09-04 09:00").await;
    let pass = &mina.list_passes().await[0];
    assert_eq!((&pass["state"], &pass["remaining"]), (&json!("expired"), &json!(8)));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn unlimited_pass_records_each_use_and_has_no_balance() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member_without_pass("Mina").await;
    studio.issue_pass(&mina, json!({ "total": null, "unlimited": true })).await;

    let booking = mina.book_class(&studio.create_class("09-01 19:00").await).await.assert_ok();
    mina.cancel_booking(&booking).await.assert_ok();

    assert_eq!(
        collect_field(&mina.list_ledger_entries().await, "kind"),
        json!(["issue", "booking", "free_cancellation"])
    );
    assert_eq!(mina.list_passes().await[0]["remaining"], Value::Null);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn bookings_may_be_adjacent_but_not_overlap() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    mina.book_class(&studio.create_class("09-01 19:00").await).await.assert_ok();

    mina.book_class(&studio.create_class("09-01 19:49").await).await.assert_violation("overlapping_booking");
    mina.book_class(&studio.create_class("09-01 18:11").await).await.assert_violation("overlapping_booking");
    mina.book_class(&studio.create_class("09-01 19:50").await).await.assert_ok();
    mina.book_class(&studio.create_class("09-01 18:10").await).await.assert_ok();
    assert_eq!(mina.count_remaining_uses().await, 7);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn full_closed_or_started_class_is_rejected_without_deduction() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let (full, closed) = (studio.create_full_class("09-01 19:00", &[]).await, studio.create_class("09-02 19:00").await);
    studio.owner.patch(&format!("/classes/{closed}"), json!({ "booking_open": false })).await.assert_ok();

    mina.book_class(&full.id).await.assert_violation("class_full");
    mina.book_class(&closed).await.assert_violation("booking_closed");
    mina.book_class(&studio.create_class("08-31 09:00").await).await.assert_violation("class_started");
    assert_eq!(mina.count_remaining_uses().await, 10);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_can_also_be_a_member() {
    let studio = TestStudio::create().await;
    let (owner, class) = (&studio.owner, studio.create_class("09-01 19:00").await);
    owner.book_class(&class).await.assert_error(403, "wrong_role");

    let member = owner.post("/members", json!({ "name": "Owner", "phone": owner.phone })).await.assert_ok();
    studio.issue_pass(owner, json!({})).await;

    assert_eq!(get_id(&member), owner.id);
    assert_eq!(owner.book_class(&class).await.assert_ok()["status"], "confirmed");
    studio.audit_and_close().await;
}
