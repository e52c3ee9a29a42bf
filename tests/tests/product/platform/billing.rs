//! Usage metering and monthly statements.

use crate::prelude::*;

#[tokio::test]
async fn monthly_statement_is_visible_to_owner_and_marked_paid_by_admin() {
    let studio = TestStudio::create().await;
    studio.assign_new_plan(json!({ "monthly_fee": 31_000, "included_texts": 2, "text_price": 40 })).await;
    studio.advance_clock_to("09-01 09:00").await;
    let (held, cancelled) =
        (studio.create_full_class("09-02 19:00", &[]).await, studio.create_full_class("09-03 19:00", &[]).await);
    studio
        .owner
        .post(&format!("/classes/{}/cancellation", cancelled.id), json!({ "reason": "Flood" }))
        .await
        .assert_ok();
    held.booked[0].0.post("/auth/code", json!({ "phone": held.booked[0].0.phone })).await.assert_ok();
    studio.advance_clock_to("09-30 09:00").await;
    let summary = &studio.sign_in_admin().await.list_items("/studios").await[0];
    assert_eq!(json!([summary["members"], summary["bookings"], summary["texts"]]), json!([10, 5, 5]));
    let usage = studio.owner.get("/usage").await.assert_ok();
    assert_eq!(usage["this_month"], json!({ "members": 10, "bookings": 5, "texts": 5, "codes": 1 }));
    assert_eq!(usage["days"][1], json!({ "day": "2026-09-02", "members": 10, "bookings": 5, "texts": 0, "codes": 0 }));

    studio.advance_clock_to("10-01 06:00").await;

    let statements = studio.owner.list_items("/statements").await;
    assert_eq!(collect_field(&statements, "month"), json!(["2026-09-01", "2026-08-01"]));
    assert_eq!(collect_field(&statements, "total"), json!([31_000 + 3 * 40, 1000]), "August was one day of 31");
    let admin = studio.sign_in_admin().await;
    admin.get_page("/billing").await.assert_contains("31,120원").submit("/payment", &[("is_paid", "true")]).await;
    assert_eq!(collect_field(&admin.list_items("/unpaid-statements").await, "total"), json!([31_120]));
    assert_eq!(studio.owner.get_page("/owner/billing").await.select_texts("summary .tag"), ["미납", "납부 완료"]);
    studio.audit_and_close().await;
}
