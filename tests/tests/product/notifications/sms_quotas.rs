//! The SMS quotas that limit a studio's bill.

use crate::{
    notifications::sms_delivery::{create_studio_with_offer, get_offer_state},
    prelude::*,
};

#[tokio::test]
async fn exhausted_quota_acts_as_outage_warns_owner_and_operator_and_excludes_sign_in_codes() {
    let (studio, jisoo, hana) = create_studio_with_offer(&[SmsProtocol::Solapi], ProviderBehavior::Up).await;
    let admin = studio.sign_in_admin().await;
    studio.assign_new_plan(json!({ "texts_a_day": 1, "texts_a_month": 1, "codes_a_day": 1 })).await;
    let request_code = async |client: &TestClient| {
        client.post("/auth/code", json!({ "phone": client.phone })).await.assert_ok();
        studio.list_texts_to(client).await.iter().filter(|text| text.contains("인증번호")).count()
    };
    assert_eq!((request_code(&studio.owner).await, request_code(&hana).await), (1, 0));
    assert_eq!(
        (request_code(&jisoo).await, studio.list_texts_to(&jisoo).await.len()),
        (1, 2),
        "the member has an open offer"
    );
    studio.owner.get_page("/owner").await.assert_contains("인증번호를 다 썼어요");

    studio.advance_clock_to("08-31 10:00").await;
    studio.owner.get_page("/owner").await.assert_contains("이번 달 문자를 다 써서");
    admin.get_page("/health").await.assert_contains("moon: 문자 1건이").assert_contains("monthly_cap");
    studio.assign_new_plan(json!({ "texts_a_day": 1, "texts_a_month": 9 })).await;
    studio.advance_clock_to("08-31 23:59").await;
    studio.owner.get_page("/owner").await.assert_contains("오늘 보낼 수 있는 문자를 다 써서");
    assert_eq!((request_code(&jisoo).await, hana.get_latest_offer().await["delivery"].clone()), (2, json!("unsent")));

    studio.advance_clock_to("09-01 00:00").await;
    assert_eq!(get_offer_state(&hana).await, json!(["open", "sent", to_json_instant("09-01 01:00")]));
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn concurrent_workers_do_not_exceed_quota() {
    let studio = TestStudio::create().await;
    studio.assign_new_plan(json!({ "texts_a_day": 3 })).await;
    let class = studio.create_full_class("09-01 19:00", &[]).await;
    studio.owner.post(&format!("/classes/{}/cancellation", class.id), json!({ "reason": "Flood" })).await.assert_ok();

    join_all((0..5).map(|_| studio.run_due_jobs())).await;

    assert_eq!(studio.sms_provider().lock_state().messages.len(), 3);
    studio.audit_and_close().await;
}
