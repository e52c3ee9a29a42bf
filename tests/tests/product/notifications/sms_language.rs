//! The language of a member's SMS, and the notices that pages show while SMS is disabled.

use crate::prelude::*;

async fn load_page_in(language: &str, client: &TestClient, path: &str) -> Page {
    Page::new(
        client,
        path,
        TestResponse::send(client.build_page_request(Method::GET, path).header("accept-language", language)).await,
    )
}

#[tokio::test]
async fn preset_reason_is_translated_for_its_recipient() {
    let studio = TestStudio::create().await;
    let [jisoo, emma] = studio.create_members(["Jisoo", "Emma"]).await;
    emma.patch("/me", json!({ "language": "en" })).await.assert_ok();
    studio.create_accepted_offer("09-01 19:00", &[&jisoo, &emma]).await;

    for (owner_language, recipient, recipient_language, expected) in
        [("en", &jisoo, "ko", "사유: 회원권 확인 필요"), ("ko", &emma, "en", "Reason: The pass needs attention")]
    {
        if recipient.get_latest_offer().await["status"] == "open" {
            recipient.accept_offer().await.assert_ok();
        }
        let decisions = load_page_in(owner_language, &studio.owner, "/owner/decisions").await;
        let reason = &decisions.select_attributes("button[name=reason]", "value")[0];
        assert!(!expected.contains(reason), "{reason}");

        decisions.submit("/approval", &[("decision", "reject"), ("reason", reason)]).await;

        let texts = studio.list_texts_to(recipient).await;
        assert!(texts.last().unwrap().contains(expected), "{texts:?}");
        load_page_in(recipient_language, recipient, "/me").await.assert_contains(expected);
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn pages_state_that_no_sms_is_sent_until_studio_is_live() {
    let studio = TestStudio::create().await.create_via_console("sun").await;
    let jisoo = studio.create_member("Jisoo").await;
    let (class, _) = studio.create_accepted_offer("09-01 19:00", &[&jisoo]).await;

    studio.create_anonymous_client().get_page("/sign-in").await.assert_contains("인증번호 문자는 원장에게만 가요");
    studio.owner.get_page("/owner/decisions").await.assert_contains("운영 시작 전에는 문자가 가지 않아요");
    let cancellation = studio.owner.get_page(&format!("/owner/classes/{}/cancellation", class.id)).await;
    cancellation.assert_contains("운영 시작 전에는 문자가 가지 않아요");
    cancellation.submit("/cancellation", &[("reason", "Snow")]).await.assert_contains("문자는 보내지 않았어요");
    assert_eq!(studio.list_texts_to(&jisoo).await, Vec::<String>::new());

    studio.owner.get_page("/owner/setup").await.submit("/live", &[]).await;

    studio.create_anonymous_client().get_page("/sign-in").await.assert_contains("인증번호를 보내 드려요");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn sms_language_follows_accept_language_until_one_is_chosen() {
    let studio = TestStudio::create().await;
    let [emma, jisoo] = studio.create_members(["Emma", "Jisoo"]).await;
    let mut class = studio.create_full_class("09-01 19:00", &[&emma, &jisoo]).await;
    jisoo.patch("/me", json!({ "language": "ko" })).await.assert_ok();

    let sign_in = studio.create_anonymous_client().get_page("/sign-in").await;
    TestResponse::send(
        sign_in.build_form_request("/sign-in", &[("phone", &emma.phone)]).header("accept-language", "en-US"),
    )
    .await;
    assert!(studio.list_texts_to(&emma).await[0].contains("Your code is"));
    for member in [&emma, &jisoo] {
        load_page_in("en-US,en;q=0.9", member, "/").await.assert_contains("Timetable");
        class.cancel_one_booking().await;
    }

    assert!(studio.list_texts_to(&emma).await[1].contains("A seat is free"));
    assert!(studio.list_texts_to(&jisoo).await[0].contains("빈자리가 났어요"));
    studio.audit_and_close().await;
}
