//! Refund amounts of counted, unlimited and imported passes.

use crate::{passes::fixture::create_member_with_pass, prelude::*};

#[tokio::test]
async fn half_used_1_000_000_won_pass_refunds_400_000() {
    let studio = TestStudio::create().await;
    let (owner, (mina, pass)) = (&studio.owner, create_member_with_pass(&studio, json!({ "price": 1_000_000 })).await);
    let refund = format!("{pass}/refund");
    assert_eq!(owner.get(&refund).await.assert_ok()["refund"], 900_000);
    for day in 1..=7 {
        mina.book_class(&studio.create_class(&format!("09-0{day} 19:00")).await).await.assert_ok();
    }
    studio.advance_clock_to("09-06 18:00").await;

    let quote = owner.get(&refund).await.assert_ok();
    let page = owner.get_page(&format!("/owner{refund}")).await.submit("/refund", &[("reason", "Moving away")]).await;

    let amounts =
        ["used", "used_share", "penalty", "refund", "bookings_cancelled"].map(|field| quote[field].as_i64().unwrap());
    assert_eq!(amounts, [5, 500_000, 100_000, 400_000, 2]);
    page.assert_contains("400,000").assert_contains("Moving away");
    assert_eq!(
        (mina.count_remaining_uses().await, studio.count_rows("booking where status = 'cancelled'").await),
        (0, 2)
    );
    mina.book_class(&studio.create_class("09-09 19:00").await).await.assert_violation("no_usable_pass");
    owner.post(&refund, json!({ "reason": "Again" })).await.assert_violation("pass_closed");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn unlimited_pass_refund_counts_days_and_is_never_negative() {
    let studio = TestStudio::create().await;
    let hundred_days = json!({ "total": null, "unlimited": true, "starts_on": "2026-08-01", "ends_on": "2026-11-08" });
    let (owner, (mina, pass)) = (&studio.owner, create_member_with_pass(&studio, hundred_days).await);
    let get_refund = async || owner.get(&format!("{pass}/refund?paid=500000")).await.assert_ok()["refund"].take();
    owner
        .post(&format!("{pass}/holds"), json!({ "from": "2026-08-10", "through": "2026-08-20", "reason": "Ill" }))
        .await
        .assert_ok();
    assert_eq!(get_refund().await, 350_000, "20 days of 100");
    owner.post(&format!("{pass}/refund"), json!({ "reason": "Leaving" })).await.assert_invalid_field("amount");

    studio.advance_clock_to("09-25 09:00").await;
    owner.get("/me").await.assert_ok();
    studio.advance_clock_to("10-20 09:00").await;
    owner.get("/me").await.assert_ok();
    studio.advance_clock_to("11-15 09:00").await;
    assert_eq!(get_refund().await, 0);
    assert_eq!(
        owner.post(&format!("{pass}/refund"), json!({ "reason": "Goodwill", "amount": 7 })).await.assert_ok()["refund"],
        7
    );
    mina.book_class(&studio.create_class("11-16 19:00").await).await.assert_violation("no_usable_pass");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn pass_imported_without_total_is_not_refunded_as_unused() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    owner
        .import_roster("", "name,phone,remaining,ends_on,price\nMina,010-0000-2001,5,2026-12-31,1000000")
        .await
        .assert_ok();
    let refund = format!("/passes/{}/refund", get_id(&studio.sign_in("010-0000-2001").await.list_passes().await[0]));

    owner.get(&refund).await.assert_violation("terms_unknown");
    owner.get(&format!("{refund}?paid=-1")).await.assert_invalid_field("paid");
    owner.post(&refund, json!({ "reason": "Leaving" })).await.assert_invalid_field("amount");

    let form = owner.get_page(&format!("/owner{refund}")).await;
    form.assert_contains("조건이 다 기록되어 있지 않아요");
    form.submit("/refund", &[("total", "10"), ("reason", "Leaving")]).await.assert_contains("400,000");
    assert_eq!(owner.get("/reports/2026-08-01").await.assert_ok()["unused"]["unpriced"], 1);
    studio.audit_and_close().await;
}
