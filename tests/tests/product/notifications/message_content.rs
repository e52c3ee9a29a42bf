//! Message content, and the choice between SMS, LMS and KakaoTalk.

use binjari_entity::TextKind;
use binjari_worker::rendering::render_kakao_template;
use sea_orm::Iterable;

use crate::{notifications::sms_delivery::PROVIDERS, prelude::*};

#[tokio::test]
async fn sign_in_code_fits_one_sms_and_unsupported_characters_block_no_message() {
    for provider in PROVIDERS {
        let studio = TestStudio::create_in(TestApp::with_providers(&[provider]).await, "moon").await;
        let member = studio.create_member(&format!("똠 Zoë 🧘 {}", "가".repeat(90))).await;
        let (class, hold) = studio.create_accepted_offer("09-01 19:00", &[&member]).await;
        studio.owner.patch(&format!("/classes/{}", class.id), json!({ "name": "🔥 햏 Flow" })).await.assert_ok();
        assert!(studio.list_texts_to(&studio.owner).await[0].contains("? Zoe 가가"));
        studio
            .owner
            .decide_approval(&hold, json!({ "decision": "reject", "reason": "죄송해요😢\n".repeat(80) }))
            .await
            .assert_ok();
        assert!(studio.list_texts_to(&member).await.concat().contains("? Flow"));

        for (language, time) in [("ko", "08-31 09:01"), ("en", "08-31 09:02")] {
            studio.advance_clock_to(time).await;
            member.patch("/me", json!({ "language": language })).await.assert_ok();
            member.post("/auth/code", json!({ "phone": member.phone })).await.assert_ok();
            extract_sign_in_code(&studio.list_texts_to(&member).await.pop().unwrap());
            assert_eq!(studio.sms_provider().lock_state().messages.last().unwrap().fields["type"], "SMS");
        }
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn registered_template_is_sent_by_kakaotalk_and_falls_back_to_sms() {
    let studio =
        TestStudio::create_in(TestApp::with_kakao(&["offer", "approval_request", "approved"]).await, "moon").await;
    let [jisoo, hana] = studio.create_members(["Jisoo", "Hana"]).await;
    let mut class = studio.create_full_class("09-01 19:00", &[&jisoo, &hana]).await;
    let get_last_type = || studio.sms_provider().lock_state().messages.last().unwrap().fields["type"].clone();
    class.cancel_one_booking().await;
    assert!(studio.list_texts_to(&jisoo).await[0].contains("10:00까지") && get_last_type() == "ATA");
    assert_eq!(studio.sms_provider().lock_state().messages[0].fields["kakaoOptions"]["disableSms"], false);
    let hold = jisoo.accept_offer().await.assert_ok();
    assert!(studio.list_texts_to(&studio.owner).await[0].contains("Jisoo 님이") && get_last_type() == "ATA");

    studio.sms_provider().lock_state().templates.retain(|(id, _)| id != "approved");
    studio.owner.approve_booking(&hold).await.assert_ok();
    assert!(studio.list_texts_to(&jisoo).await[1].contains("확정") && get_last_type() == "LMS");

    studio.set_provider_behavior(ProviderBehavior::ReportingFailure("3104"));
    class.cancel_one_booking().await;
    studio.advance_clock_to("08-31 09:01").await;
    studio.set_provider_behavior(ProviderBehavior::Up);
    studio.advance_clock_to("08-31 09:04").await;
    assert!(studio.list_texts_to(&hana).await[0].contains("10:00까지") && get_last_type() == "LMS");
    studio.audit_and_close().await;
}

#[test]
fn manual_lists_each_kakaotalk_template_as_rendered() {
    let manual = include_str!("../../../../docs/operations.md");
    for kind in TextKind::iter() {
        if let Some(template) = render_kakao_template(&TEMPLATES, kind).unwrap() {
            let entry = format!("{}:\n{template}\n", json!(kind).as_str().unwrap());
            assert!(manual.contains(&entry), "docs/operations.md lacks\n{entry}");
        }
    }
}
