//! A pass's `ends_on`: holds, extensions, reversals, subsequent renewals and returned uses.

use crate::{
    passes::fixture::{create_member_with_pass, get_dates, hold_pass, merge_into_new_member, reverse_adjustment},
    prelude::*,
};

fn build_91_day_terms() -> Value {
    json!({ "starts_on": "2026-09-01", "ends_on": "2026-11-30" })
}

async fn extend_pass(studio: &TestStudio, pass: &str, days: i32) -> Value {
    studio.owner.post(&format!("{pass}/extension"), json!({ "days": days, "reason": "Goodwill" })).await.assert_ok()
}

async fn renew_pass(studio: &TestStudio, pass: &str) -> String {
    format!("/passes/{}", get_id(&studio.owner.post(&format!("{pass}/renewal"), json!({})).await.assert_ok()))
}

async fn close_dates(studio: &TestStudio, from: &str, through: &str) {
    let dates = json!({ "from": format!("2026-{from}"), "through": format!("2026-{through}"), "reason": "Repairs" });
    studio.owner.post("/closures", dates).await.assert_ok();
}

#[tokio::test]
async fn removing_the_first_of_two_holds_leaves_91_valid_days() {
    let studio = TestStudio::create().await;
    for (second_hold, expected_ends_on) in [(("12-10", "12-19"), "2026-11-30"), (("11-01", "11-10"), "2026-12-10")] {
        let (_, pass) = create_member_with_pass(&studio, build_91_day_terms()).await;
        hold_pass(&studio, &pass, "09-01", "09-30").await;
        assert_eq!(hold_pass(&studio, &pass, second_hold.0, second_hold.1).await["ends_on"], "2027-01-09");

        let changed = studio.owner.post(&format!("{pass}/holds/2026-09-01/end"), json!({})).await.assert_ok();

        assert_eq!(changed["ends_on"], expected_ends_on);
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn hold_after_end_date_applies_once_extension_reaches_it() {
    let studio = TestStudio::create().await;
    let (_, pass) = create_member_with_pass(&studio, build_91_day_terms()).await;
    extend_pass(&studio, &pass, 30).await;
    hold_pass(&studio, &pass, "12-05", "12-14").await;

    assert_eq!(reverse_adjustment(&studio.owner, &pass, "extension").await.assert_ok()["ends_on"], "2026-11-30");
    assert_eq!(extend_pass(&studio, &pass, 5).await["ends_on"], "2026-12-15");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn hold_shifts_renewal_chain_and_ending_it_shifts_chain_back() {
    let studio = TestStudio::create().await;
    let (mina, pass) = create_member_with_pass(
        &studio,
        json!({ "kind": "group", "starts_on": "2026-09-01", "ends_on": "2026-09-30" }),
    )
    .await;
    let second = renew_pass(&studio, &pass).await;
    let third = renew_pass(&studio, &second).await;
    let private = studio.issue_pass(&mina, json!({ "kind": "private", "starts_on": "2026-10-01" })).await;

    hold_pass(&studio, &pass, "09-07", "09-20").await;

    assert_eq!(get_dates(&studio, &second).await, ["2026-10-15", "2026-11-13"]);
    assert_eq!(get_dates(&studio, &third).await, ["2026-11-14", "2026-12-13"]);
    assert_eq!(get_dates(&studio, &format!("/passes/{}", get_id(&private))).await, ["2026-10-01", "2026-12-31"]);

    studio.advance_clock_to("09-12 09:00").await;
    studio.owner.post(&format!("{pass}/holds/2026-09-07/end"), json!({})).await.assert_ok();

    assert_eq!(get_dates(&studio, &pass).await, ["2026-09-01", "2026-10-05"]);
    assert_eq!(get_dates(&studio, &second).await, ["2026-10-06", "2026-11-04"]);
    assert_eq!(get_dates(&studio, &third).await, ["2026-11-05", "2026-12-04"]);
    mina.get_page(&second).await.assert_contains("이전 회원권에 맞춰 시작일 변경");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn reimporting_roster_does_not_duplicate_renewal_shifted_by_hold() {
    let studio = TestStudio::create().await;
    let roster = "name,phone,total,remaining,starts_on,ends_on
        Mina,010-0000-2001,10,7,2026-09-01,2026-09-30
        Mina,010-0000-2001,10,10,2026-10-01,2026-10-30";
    studio.owner.import_roster("", roster).await.assert_ok();
    let mina = studio.sign_in("010-0000-2001").await;
    hold_pass(&studio, &format!("/passes/{}", get_id(&mina.list_passes().await[1])), "09-07", "09-20").await;

    studio.owner.import_roster("", roster).await.assert_ok();

    assert_eq!(collect_field(&mina.list_passes().await, "starts_on"), json!(["2026-10-15", "2026-09-01"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn started_renewal_is_not_shifted() {
    let studio = TestStudio::create().await;
    let (_, pass) = create_member_with_pass(&studio, json!({ "ends_on": "2026-08-31" })).await;
    let renewal = renew_pass(&studio, &pass).await;
    studio.advance_clock_to("09-01 09:00").await;

    hold_pass(&studio, &pass, "08-10", "08-14").await;

    assert_eq!(get_dates(&studio, &renewal).await, ["2026-09-01", "2026-10-01"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn extension_shifts_renewal_of_unlimited_pass_only() {
    let studio = TestStudio::create().await;
    let (_, counted) = create_member_with_pass(&studio, json!({ "ends_on": "2026-09-30" })).await;
    let (_, unlimited) =
        create_member_with_pass(&studio, json!({ "total": null, "unlimited": true, "ends_on": "2026-09-30" })).await;
    let renewals = [renew_pass(&studio, &counted).await, renew_pass(&studio, &unlimited).await];

    studio.owner.post("/pass-extensions", json!({ "days": 7, "reason": "Flood" })).await.assert_ok();

    assert_eq!(get_dates(&studio, &renewals[0]).await[0], "2026-10-01");
    assert_eq!(get_dates(&studio, &renewals[1]).await[0], "2026-10-08");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn extension_shows_its_day_count_and_can_be_reversed_once() {
    let studio = TestStudio::create().await;
    let (mina, pass) = create_member_with_pass(&studio, json!({ "ends_on": "2026-09-30" })).await;
    extend_pass(&studio, &pass, 300).await;
    let booking = mina.book_class(&studio.create_class("10-05 19:00").await).await.assert_ok();
    reverse_adjustment(&studio.owner, &pass, "extension").await.assert_violation("has_bookings_beyond");

    let link =
        &studio.owner.get_page(&pass).await.assert_contains("+300일").select_attributes("a[href$='/reversal']", "href")
            [0];
    let preview = studio.owner.get_page(link).await.submit("/reversal", &[("reason", "Meant 30")]).await;
    preview.assert_contains("Mina").assert_contains("2026년 9월 30일").assert_contains("예약 1건이");
    assert_eq!(mina.get_booking(&booking).await["status"], "confirmed");
    preview.submit("/reversal", &[]).await.assert_contains("−300일").assert_contains("Meant 30");

    assert_eq!(mina.get_booking(&booking).await["status"], "cancelled");
    assert_eq!(collect_field(&mina.list_ledger_entries().await, "days"), json!([null, 300, null, null, -300]));
    reverse_adjustment(&studio.owner, &pass, "extension").await.assert_violation("already_reversed");
    reverse_adjustment(&studio.owner, &pass, "reversal").await.assert_not_found();
    assert_eq!(extend_pass(&studio, &pass, 30).await["ends_on"], "2026-10-30");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn past_hold_can_be_reversed_after_merge() {
    let studio = TestStudio::create().await;
    let (duplicate, pass) = create_member_with_pass(&studio, json!({})).await;
    assert_eq!(hold_pass(&studio, &pass, "08-10", "08-19").await["ends_on"], "2027-01-10");
    studio.owner.post(&format!("{pass}/holds/2026-08-10/end"), json!({})).await.assert_not_found();
    let kept = merge_into_new_member(&studio, &duplicate, "Kept").await;

    let changed = reverse_adjustment(&studio.owner, &pass, "hold").await.assert_ok();

    assert_eq!((&changed["ends_on"], &changed["holds"]), (&json!("2026-12-31"), &json!([])));
    assert_eq!(changed["member_id"], kept.id);
    let exported = String::from_utf8(studio.owner.export_data("adjustments", "csv").await).unwrap();
    assert!(exported.contains("Kept,Group 10,변경 되돌림,-10,0,2026-08-10,2026-08-19,Mistake"), "{exported}");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn hold_page_saves_displayed_dates() {
    let studio = TestStudio::create().await;
    let (mina, pass) = create_member_with_pass(&studio, json!({})).await;
    let booking = mina.book_class(&studio.create_class("09-15 19:00").await).await.assert_ok();
    let form = studio.owner.get_page(&format!("/owner{pass}/hold")).await;
    let preview = form.submit("/hold", &[("from", "2026-09-13"), ("through", "2026-09-26"), ("reason", "Trip")]).await;
    preview.assert_contains("Mina").assert_contains("예약 1건이");

    let second_preview = preview.submit("/hold", &[("from", "2026-09-16"), ("through", "2026-09-29")]).await;
    assert_eq!(mina.get(&pass).await.assert_ok()["holds"], json!([]));
    second_preview.submit("/hold", &[]).await.assert_contains("Mina 님의 Group 10 회원권을 일시 정지했어요");

    assert_eq!(mina.get(&pass).await.assert_ok()["holds"], json!([{ "from": "2026-09-16", "through": "2026-09-29" }]));
    assert_eq!(mina.get_booking(&booking).await["status"], "confirmed");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn use_returned_by_closure_is_valid_for_seven_open_days() {
    let studio = TestStudio::create().await;
    let (mina, pass) = create_member_with_pass(&studio, json!({ "ends_on": "2026-09-10" })).await;
    mina.book_class(&studio.create_class("09-08 19:00").await).await.assert_ok();

    close_dates(&studio, "09-07", "09-20").await;
    assert_eq!(get_dates(&studio, &pass).await[1], "2026-09-27");

    close_dates(&studio, "09-23", "09-25").await;
    assert_eq!(get_dates(&studio, &pass).await[1], "2026-09-30");
    assert_eq!(hold_pass(&studio, &pass, "09-01", "09-02").await["ends_on"], "2026-10-02");
    mina.book_class(&studio.create_class("09-30 19:00").await).await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn returned_use_stays_valid_after_extension_is_reversed() {
    let studio = TestStudio::create().await;
    let (mina, pass) = create_member_with_pass(&studio, json!({ "ends_on": "2026-09-10" })).await;
    extend_pass(&studio, &pass, 300).await;
    let class = studio.create_class("09-08 19:00").await;
    mina.book_class(&class).await.assert_ok();
    studio.owner.post(&format!("/classes/{class}/cancellation"), json!({ "reason": "Illness" })).await.assert_ok();

    assert_eq!(reverse_adjustment(&studio.owner, &pass, "extension").await.assert_ok()["ends_on"], "2026-09-15");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn shortening_hold_removes_its_days_from_guaranteed_validity() {
    let studio = TestStudio::create().await;
    let (mina, pass) = create_member_with_pass(&studio, json!({ "ends_on": "2026-09-30" })).await;
    let class = studio.create_class("09-02 19:00").await;
    mina.book_class(&class).await.assert_ok();
    hold_pass(&studio, &pass, "09-04", "11-02").await;
    studio.owner.post(&format!("/classes/{class}/cancellation"), json!({ "reason": "Illness" })).await.assert_ok();
    studio.advance_clock_to("09-13 09:00").await;

    let ended = studio.owner.post(&format!("{pass}/holds/2026-09-04/end"), json!({})).await.assert_ok();

    assert_eq!(ended["ends_on"], "2026-10-09");
    assert_eq!(studio.list_invariant_violations().await, Vec::<String>::new());
    assert_eq!(reverse_adjustment(&studio.owner, &pass, "hold").await.assert_ok()["ends_on"], "2026-09-30");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn waiver_on_expired_pass_returns_spendable_use() {
    let studio = TestStudio::create().await;
    let (mina, counted) = create_member_with_pass(&studio, json!({ "total": 1, "ends_on": "2026-08-31" })).await;
    let (sora, unlimited) =
        create_member_with_pass(&studio, json!({ "total": null, "unlimited": true, "ends_on": "2026-08-31" })).await;
    let (class, mut late_cancellations) = (studio.create_class("08-31 12:00").await, Vec::new());
    for member in [&mina, &sora] {
        late_cancellations.push(member.cancel_booking(&member.book_class(&class).await.assert_ok()).await.assert_ok());
    }
    studio.advance_clock_to("09-10 09:00").await;

    for booking in &late_cancellations {
        studio.owner.decide_charge(booking, "waive").await.assert_ok();
    }

    assert_eq!(get_dates(&studio, &counted).await[1], "2026-09-17");
    assert_eq!(get_dates(&studio, &unlimited).await[1], "2026-08-31");
    mina.book_class(&studio.create_class("09-17 19:00").await).await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn audit_detects_end_date_inconsistent_with_adjustments() {
    let studio = TestStudio::create().await;
    let (_, pass) = create_member_with_pass(&studio, build_91_day_terms()).await;
    hold_pass(&studio, &pass, "09-01", "09-30").await;
    hold_pass(&studio, &pass, "12-10", "12-19").await;
    reverse_adjustment(&studio.owner, &pass, "hold").await.assert_ok();

    studio.query_column("update pass set ends_on = starts_on + 100").await;
    assert_eq!(studio.list_invariant_violations().await, ["a pass's last day follows from its records"]);

    studio.query_column("update pass set ends_on = starts_on + 90").await;
    studio.audit_and_close().await;
}

#[tokio::test]
async fn single_and_bulk_extensions_apply_with_reason_visible_to_member() {
    let studio = TestStudio::create().await;
    let (owner, (mina, active_pass)) = (&studio.owner, create_member_with_pass(&studio, json!({})).await);
    let (other, expired) = create_member_with_pass(&studio, json!({ "ends_on": "2026-08-30" })).await;

    owner.get_page("/owner/closures").await.submit("/pass-extensions", &[("reason", "Flood")]).await;
    owner.get_page(&expired).await.submit("/extension", &[("days", "3"), ("reason", "Gift")]).await;

    mina.get_page(&active_pass).await.assert_contains("2027년 1월 7일").assert_contains("Flood");
    assert_eq!(other.get(&expired).await.assert_ok()["ends_on"], "2026-09-02");
    studio.audit_and_close().await;
}
