//! Issuing a pass from a pass type, and renewing it.

use crate::prelude::*;

#[tokio::test]
async fn renewal_starts_after_the_pass_or_today_if_it_is_used_up() {
    let studio = TestStudio::create().await;
    let (mina, owner) = (studio.create_member_without_pass("Mina").await, &studio.owner);
    let pass_type = owner
        .post("/pass-types", json!({ "name": "Trial", "total": 1, "days": 30, "price": 20_000 }))
        .await
        .assert_ok();
    let issue_pass = async || {
        owner.post(&format!("/members/{}/passes/from-type", mina.id), json!({ "pass_type_id": pass_type["id"] })).await
    };
    let pass = issue_pass().await.assert_ok();
    let renew_pass = async || {
        let renewal = owner.post(&format!("/passes/{}/renewal", get_id(&pass)), json!({})).await.assert_ok();
        json!(["starts_on", "ends_on", "remaining", "price"].map(|field| renewal[field].clone()))
    };

    assert_eq!(renew_pass().await, json!(["2026-09-30", "2026-10-29", 1, 20_000]));
    mina.book_class(&studio.create_class("09-01 19:00").await).await.assert_ok();
    assert_eq!(renew_pass().await, json!(["2026-08-31", "2026-09-29", 1, 20_000]));

    owner.post(&format!("/pass-types/{}/retirement", get_id(&pass_type)), json!({})).await.assert_ok();
    issue_pass().await.assert_not_found();
    assert_eq!(mina.get_page("/me/passes").await.select_texts(".pass").len(), 3);
    studio.audit_and_close().await;
}
