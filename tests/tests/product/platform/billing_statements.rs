//! Statements of a month in which the plan changed.

use crate::prelude::*;

/// Sends 5 SMS by cancelling a full class at `time`.
async fn send_five_sms(studio: &TestStudio, time: &str) {
    let class = studio.create_full_class(time, &[]).await;
    studio.owner.post(&format!("/classes/{}/cancellation", class.id), json!({ "reason": "Flood" })).await.assert_ok();
    studio.run_due_jobs().await;
}

#[tokio::test]
async fn plan_change_on_the_last_day_reprices_only_that_day() {
    let studio = TestStudio::create().await;
    studio
        .assign_new_plan(json!({ "name": "Small", "monthly_fee": 30_000, "included_texts": 3, "text_price": 40 }))
        .await;
    studio.advance_clock_to("09-01 09:00").await;
    send_five_sms(&studio, "09-02 19:00").await;

    studio.advance_clock_to("09-30 09:00").await;
    studio.assign_new_plan(json!({ "name": "Mistake", "monthly_fee": 9_000_000 })).await;
    studio
        .assign_new_plan(json!({ "name": "Large", "monthly_fee": 300_000, "included_texts": 33, "text_price": 100 }))
        .await;
    send_five_sms(&studio, "09-30 19:00").await;
    studio.advance_clock_to("10-01 06:00").await;

    let september = studio.owner.list_items("/statements").await.remove(0);
    let expected_lines = json!([
        { "plan_name": "Small", "from": "2026-09-01", "through": "2026-09-29", "fee": 29_000 },
        { "plan_name": "Large", "from": "2026-09-30", "through": "2026-09-30", "fee": 10_000 },
    ]);
    assert_eq!(september["fee_lines"], expected_lines);
    // (29 × 3 + 33) ÷ 30 = 4 SMS are included. The fifth costs 40 won, and the last day's five cost 100 each.
    let amounts = ["fee", "texts", "extra_texts", "text_fee", "total"].map(|field| &september[field]);
    assert_eq!(json!(amounts), json!([39_000, 10, 6, 540, 39_540]));
    studio.owner.get_page("/owner/billing").await.assert_contains("29,000원").assert_contains("10,000원");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn each_month_is_billed_on_the_plans_of_its_own_days() {
    let studio = TestStudio::create().await;
    for (time, monthly_fee) in [
        ("08-31 10:00", 31_000),
        ("09-11 10:00", 60_000),
        ("09-21 10:00", 93_000),
        // September has no statement yet.
        ("10-01 00:30", 62_000),
        ("10-31 23:59", 0),
    ] {
        studio.advance_clock_without_jobs(time);
        studio.assign_new_plan(json!({ "monthly_fee": monthly_fee })).await;
    }

    studio.advance_clock_to("11-01 06:00").await;

    let owner = studio.sign_in(&studio.owner.phone).await;
    let fees = collect_field(&owner.list_items("/statements").await, "fee");
    assert_eq!(fees, json!([60_000, 10_333 + 20_000 + 31_000, 1000]));
    studio.audit_and_close().await;
}
