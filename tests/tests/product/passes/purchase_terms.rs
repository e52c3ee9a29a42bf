//! Purchase terms: refunds, bonus uses, corrected terms, voiding, and their figures in reports.

use crate::{
    passes::fixture::{create_member_with_pass, merge_into_new_member, reverse_adjustment},
    prelude::*,
};

/// Books `count` classes on the first days of September, and moves the clock past them.
async fn take_lessons(studio: &TestStudio, member: &TestClient, count: u32) {
    for day in 1..=count {
        member.book_class(&studio.create_class(&format!("09-0{day} 19:00")).await).await.assert_ok();
    }
    studio.advance_clock_to("09-09 09:00").await;
}

/// `[used, of, refund]`
async fn get_quote(studio: &TestStudio, pass: &str) -> [i64; 3] {
    let quote = studio.owner.get(&format!("{pass}/refund")).await.assert_ok();
    ["used", "of", "refund"].map(|field| quote[field].as_i64().unwrap())
}

async fn correct_count(studio: &TestStudio, pass: &str, before: i32, after: i32) {
    let correction = json!({ "before": before, "after": after, "reason": "Recount" });
    studio.owner.post(&format!("{pass}/corrections/wrong-count"), correction).await.assert_ok();
}

async fn correct_terms(studio: &TestStudio, pass: &str, mut terms: Value) -> TestResponse {
    terms["reason"] = "Typo".into();
    studio.owner.post(&format!("{pass}/corrections/wrong-terms"), terms).await
}

async fn get_report(studio: &TestStudio, month: &str) -> Value {
    studio.owner.get(&format!("/reports/2026-{month}-01")).await.assert_ok()
}

#[tokio::test]
async fn bonus_uses_change_neither_the_refund_nor_the_unused_value() {
    let studio = TestStudio::create().await;
    let (mina, pass) = create_member_with_pass(&studio, json!({ "price": 300_000 })).await;
    take_lessons(&studio, &mina, 3).await;
    assert_eq!(get_quote(&studio, &pass).await, [3, 10, 180_000]);

    studio
        .owner
        .get_page(&pass)
        .await
        .submit("/bonus", &[("uses", "3"), ("reason", "Referral")])
        .await
        .assert_contains("Referral");
    assert_eq!((mina.count_remaining_uses().await, get_quote(&studio, &pass).await), (10, [3, 10, 180_000]));
    assert_eq!(get_report(&studio, "09").await["unused"]["won"], 210_000);

    assert_eq!(reverse_adjustment(&studio.owner, &pass, "bonus").await.assert_ok()["remaining"], 7);
    correct_count(&studio, &pass, 7, 10).await;
    assert_eq!(get_quote(&studio, &pass).await, [3, 10, 180_000]);

    let kept = merge_into_new_member(&studio, &mina, "Kept").await;
    assert_eq!(
        get_quote(&studio, &format!("/passes/{}", get_id(&kept.list_passes().await[0]))).await,
        [3, 10, 180_000]
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn spent_bonus_cannot_be_reversed() {
    let studio = TestStudio::create().await;
    let (mina, pass) = create_member_with_pass(&studio, json!({ "total": 1, "price": 30_000 })).await;
    let (_, unlimited) = create_member_with_pass(&studio, json!({ "total": null, "unlimited": true })).await;
    let bonus = json!({ "uses": 2, "reason": "Referral" });
    studio.owner.post(&format!("{unlimited}/bonus"), bonus.clone()).await.assert_invalid_field("uses");
    studio.owner.post(&format!("{pass}/bonus"), bonus).await.assert_ok();
    take_lessons(&studio, &mina, 2).await;

    reverse_adjustment(&studio.owner, &pass, "bonus").await.assert_violation("pass_used_up");
    assert_eq!(get_quote(&studio, &pass).await, [1, 1, 0]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn pass_entered_as_20_uses_and_corrected_to_10_refunds_270_000() {
    let studio = TestStudio::create().await;
    let entered_terms = json!({ "total": 20, "price": 300_000 });
    let ((mina, by_terms), (_, by_count)) = (
        create_member_with_pass(&studio, entered_terms.clone()).await,
        create_member_with_pass(&studio, entered_terms).await,
    );

    let form = studio.owner.get_page(&format!("/owner{by_terms}/terms")).await;
    form.preview_and_confirm("/terms", &[("total", "10"), ("reason", "Typo")]).await.assert_contains("정정 전:");
    correct_count(&studio, &by_count, 20, 10).await;

    assert_eq!(get_quote(&studio, &by_terms).await, [0, 10, 270_000]);
    assert_eq!(get_quote(&studio, &by_count).await, [0, 10, 270_000]);
    assert_eq!(correct_terms(&studio, &by_count, json!({ "total": 10 })).await.assert_ok()["remaining"], 10);
    assert_eq!(get_quote(&studio, &by_count).await, [0, 10, 270_000]);
    assert_eq!(get_report(&studio, "08").await["sales"]["uses"], 20);

    take_lessons(&studio, &mina, 3).await;
    assert_eq!(get_quote(&studio, &by_terms).await, [3, 10, 180_000]);
    correct_terms(&studio, &by_terms, json!({ "total": 2 })).await.assert_invalid_field("total");
    correct_terms(&studio, &by_terms, json!({ "total": 10 })).await.assert_invalid_field("total");
    assert_eq!(studio.owner.post(&format!("{by_terms}/renewal"), json!({})).await.assert_ok()["total"], 10);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn bonus_does_not_offset_earlier_count_correction() {
    let studio = TestStudio::create().await;
    let (mina, pass) = create_member_with_pass(&studio, json!({ "total": 20, "price": 300_000 })).await;
    correct_count(&studio, &pass, 20, 10).await;
    studio.owner.post(&format!("{pass}/bonus"), json!({ "uses": 3, "reason": "Referral" })).await.assert_ok();
    take_lessons(&studio, &mina, 5).await;

    assert_eq!(get_quote(&studio, &pass).await, [5, 10, 120_000]);
    assert_eq!(get_report(&studio, "09").await["unused"]["won"], 150_000);
    assert_eq!(correct_terms(&studio, &pass, json!({ "total": 10 })).await.assert_ok()["remaining"], 8);
    assert_eq!(get_quote(&studio, &pass).await, [5, 10, 120_000]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn date_correction_requires_confirmation_to_cancel_bookings() {
    let studio = TestStudio::create().await;
    let (mina, pass) = create_member_with_pass(&studio, json!({})).await;
    let booking = mina.book_class(&studio.create_class("09-01 19:00").await).await.assert_ok();
    let mut terms = json!({ "starts_on": "2026-09-05", "days": 30 });
    correct_terms(&studio, &pass, terms.clone()).await.assert_violation("has_bookings_beyond");
    terms["cancel_bookings"] = true.into();

    let corrected = correct_terms(&studio, &pass, terms).await.assert_ok();

    assert_eq!((&corrected["ends_on"], &corrected["remaining"]), (&json!("2026-10-04"), &json!(10)));
    assert_eq!(mina.get_booking(&booking).await["status"], "cancelled");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn free_extension_does_not_raise_refund_of_unlimited_pass() {
    let studio = TestStudio::create().await;
    let ninety_days = json!({
        "total": null, "unlimited": true, "price": 300_000, "starts_on": "2026-08-08", "ends_on": "2026-11-05",
    });
    let (_, pass) = create_member_with_pass(&studio, ninety_days).await;
    assert_eq!(get_quote(&studio, &pass).await, [24, 90, 190_000]);

    studio.owner.post(&format!("{pass}/extension"), json!({ "days": 30, "reason": "Goodwill" })).await.assert_ok();

    assert_eq!(get_quote(&studio, &pass).await, [24, 90, 190_000]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn refund_caused_by_studio_adds_ten_percent() {
    let studio = TestStudio::create().await;
    let (mina, pass) = create_member_with_pass(&studio, json!({ "price": 1_000_000 })).await;
    take_lessons(&studio, &mina, 5).await;
    for (cause, expected) in [("member", [100_000, 0, 400_000]), ("studio", [0, 100_000, 600_000])] {
        let quote = studio.owner.get(&format!("{pass}/refund?cause={cause}")).await.assert_ok();
        assert_eq!(["penalty", "compensation", "refund"].map(|field| quote[field].as_i64().unwrap()), expected);
    }
    studio.owner.get(&format!("{pass}/refund?cause=weather")).await.assert_invalid_field("cause");

    let form = studio.owner.get_page(&format!("/owner{pass}/refund")).await;
    let preview =
        form.assert_contains("400,000").submit("/refund", &[("cause", "studio"), ("reason", "Closing down")]).await;
    assert_eq!(mina.get(&pass).await.assert_ok()["refund"], Value::Null);
    preview.assert_contains("600,000").submit("/refund", &[]).await;

    assert_eq!(mina.get(&pass).await.assert_ok()["refund"], 600_000);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn refund_is_rejected_while_charges_are_open() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member_without_pass("Mina").await);
    let owed = owner
        .book_for_member(&mina, &studio.create_class("08-31 08:00").await, json!({ "reason": "Renewing" }))
        .await
        .assert_ok();
    let pass = format!("/passes/{}", get_id(&studio.issue_pass(&mina, json!({ "price": 300_000 })).await));
    let late = mina
        .cancel_booking(&mina.book_class(&studio.create_class("08-31 12:00").await).await.assert_ok())
        .await
        .assert_ok();
    let (refund, request) = (format!("{pass}/refund"), json!({ "reason": "Leaving" }));
    assert_eq!(owner.get(&refund).await.assert_ok()["open_charge_count"], 2);
    owner.get_page(&format!("/owner{refund}")).await.assert_contains("2건 있어요");

    for (booking, decision) in [(&late, "waive"), (&owed, "charge")] {
        owner.post(&refund, request.clone()).await.assert_violation("has_open_charges");
        owner.decide_charge(booking, decision).await.assert_ok();
    }

    assert_eq!(owner.post(&refund, request).await.assert_ok()["refund"], 240_000);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn refund_is_at_most_price_plus_ten_percent() {
    let studio = TestStudio::create().await;
    let (_, pass) = create_member_with_pass(&studio, json!({ "price": 300_000 })).await;
    let refund = format!("{pass}/refund");
    for mut request in [json!({ "amount": 2_700_000 }), json!({ "amount": 330_001 }), json!({ "paid": 3_000_000 })] {
        request["reason"] = "Leaving".into();
        studio.owner.post(&refund, request).await.assert_invalid_field("amount");
    }

    studio.owner.post(&refund, json!({ "amount": 330_000, "reason": "Agreed" })).await.assert_ok();

    assert_eq!(get_report(&studio, "08").await["refunds"]["won"], 330_000);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn stale_refund_page_records_nothing_after_class_starts() {
    let studio = TestStudio::create().await;
    let (mina, pass) = create_member_with_pass(&studio, json!({ "price": 300_000 })).await;
    mina.book_class(&studio.create_class("08-31 12:00").await).await.assert_ok();
    let form = studio.owner.get_page(&format!("/owner{pass}/refund")).await;
    form.assert_contains("Mina").assert_contains("270,000");
    studio.advance_clock_to("08-31 12:01").await;

    let stale_request = json!({ "expected_amount": 270_000, "amount": 270_000, "reason": "Leaving" });
    studio.owner.post(&format!("{pass}/refund"), stale_request).await.assert_violation("changed_since");
    let preview = form.submit("/refund", &[("reason", "Leaving")]).await;
    assert_eq!(mina.get(&pass).await.assert_ok()["refund"], Value::Null);
    preview
        .assert_contains("240,000")
        .submit("/refund", &[])
        .await
        .assert_contains("Mina 님의 Group 10 회원권 환불을 기록했어요");

    assert_eq!(mina.get(&pass).await.assert_ok()["refund"], 240_000);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn voided_pass_is_excluded_from_sales_refunds_and_unused_value() {
    let studio = TestStudio::create().await;
    create_member_with_pass(&studio, json!({ "price": 100_000 })).await;
    let (duplicate, _) = create_member_with_pass(&studio, json!({ "price": 300_000 })).await;
    studio.advance_clock_to("09-01 09:00").await;
    let mina = merge_into_new_member(&studio, &duplicate, "Kept").await;
    let pass = format!("/passes/{}", get_id(&mina.list_passes().await[0]));
    let booking = mina.book_class(&studio.create_class("09-05 19:00").await).await.assert_ok();
    studio
        .owner
        .post(&format!("{pass}/void"), json!({ "reason": "Mistake" }))
        .await
        .assert_violation("has_bookings_inside");

    let form = studio.owner.get_page(&format!("/owner{pass}/void")).await;
    form.preview_and_confirm("/void", &[("reason", "Wrong member")]).await.assert_contains("Wrong member");

    let voided = mina.get(&pass).await.assert_ok();
    assert_eq!(["state", "is_voided", "remaining"].map(|field| voided[field].to_string()), ["\"closed\"", "true", "0"]);
    assert_eq!(mina.get_booking(&booking).await["status"], "cancelled");
    let (august, september) = (get_report(&studio, "08").await, get_report(&studio, "09").await);
    assert_eq!([&august["sales"]["won"], &august["unused"]["won"]], [100_000, 100_000]);
    assert_eq!([&august["sales"]["passes"], &september["refunds"]["passes"]], [1, 0]);
    studio.owner.post(&format!("{pass}/renewal"), json!({})).await.assert_violation("pass_closed");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn pass_that_paid_for_lesson_cannot_be_voided() {
    let studio = TestStudio::create().await;
    let (mina, pass) = create_member_with_pass(&studio, json!({})).await;
    let late = mina
        .cancel_booking(&mina.book_class(&studio.create_class("08-31 12:00").await).await.assert_ok())
        .await
        .assert_ok();
    let request = json!({ "reason": "Mistake" });
    studio.owner.post(&format!("{pass}/void"), request.clone()).await.assert_violation("pass_in_use");

    studio.owner.decide_charge(&late, "waive").await.assert_ok();

    assert_eq!(studio.owner.post(&format!("{pass}/void"), request).await.assert_ok()["is_voided"], true);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn pass_imported_with_price_and_total_but_no_start_date_has_value() {
    let studio = TestStudio::create().await;
    let roster = "name,phone,total,remaining,ends_on,price\nMina,010-0000-2001,10,7,2026-12-31,300000";
    studio.owner.import_roster("", roster).await.assert_ok();
    let pass = format!("/passes/{}", get_id(&studio.sign_in("010-0000-2001").await.list_passes().await[0]));

    assert_eq!(get_report(&studio, "08").await["unused"]["won"], 210_000);
    assert_eq!(get_quote(&studio, &pass).await, [3, 10, 180_000]);
    studio.owner.post(&format!("{pass}/renewal"), json!({})).await.assert_violation("terms_unknown");
    correct_terms(&studio, &pass, json!({ "starts_on": "2026-08-01", "days": 153 })).await.assert_ok();
    studio.owner.post(&format!("{pass}/renewal"), json!({})).await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn later_adjustments_do_not_change_a_past_months_unused_value() {
    let studio = TestStudio::create().await;
    let (_, expired) = create_member_with_pass(&studio, json!({ "price": 100_000, "ends_on": "2026-08-30" })).await;
    let (_, extended) = create_member_with_pass(&studio, json!({ "price": 300_000, "ends_on": "2026-08-30" })).await;
    let extension = json!({ "days": 60, "reason": "Goodwill" });
    studio.owner.post(&format!("{extended}/extension"), extension.clone()).await.assert_ok();
    studio.advance_clock_to("09-02 09:00").await;
    let rows = studio.owner.get("/reports/2026-08-01/unused").await.assert_ok();

    studio.owner.post(&format!("{expired}/extension"), extension).await.assert_ok();
    reverse_adjustment(&studio.owner, &extended, "extension").await.assert_ok();
    correct_terms(&studio, &extended, json!({ "total": 20, "price": 500_000 })).await.assert_ok();

    assert_eq!(studio.owner.get("/reports/2026-08-01/unused").await.assert_ok(), rows);
    assert_eq!(get_report(&studio, "08").await["unused"]["won"], 300_000);
    assert_eq!(get_report(&studio, "09").await["unused"]["won"], 100_000);
    studio.audit_and_close().await;
}
