//! The failure cause of each delivery code, and its effect on an offer's deadline.

use binjari_domain::notifications::{DeliveryStatus, FailureCause, PendingDelivery};
use binjari_worker::providers::{DailyQuota, ProviderChain};

use crate::{
    notifications::sms_delivery::{
        PROVIDERS, create_studio_with_offer, get_offer_sms, get_offer_state, select_provider_code,
    },
    prelude::*,
};

fn fail_sms_to(studio: &TestStudio, recipient: &TestClient, code: &'static str) {
    studio.sms_provider().lock_state().failures_by_phone.insert(recipient.phone.replace('-', ""), code);
}

async fn request_sign_in_code(client: &TestClient) {
    client.post("/auth/code", json!({ "phone": client.phone })).await.assert_ok();
}

async fn advance_each_minute(studio: &TestStudio, minutes: impl Iterator<Item = u32>) {
    for minute in minutes {
        studio.advance_clock_to(&format!("08-31 09:{minute:02}")).await;
    }
}

#[tokio::test]
async fn suspended_phone_line_does_not_block_waitlist() {
    for provider in PROVIDERS {
        let (studio, jisoo, hana) = create_studio_with_offer(&[provider], ProviderBehavior::Up).await;
        fail_sms_to(&studio, &jisoo, select_provider_code(provider, ["3045", "3004"]));

        studio.advance_clock_to("08-31 09:01").await;
        assert_eq!(get_offer_state(&jisoo).await, json!(["open", "unreachable", to_json_instant("08-31 10:00")]));

        studio.advance_clock_to("08-31 10:00").await;
        assert_eq!(get_offer_state(&hana).await, json!(["open", "sent", to_json_instant("08-31 11:00")]));
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn server_error_in_delivery_report_pauses_deadline() {
    for (provider, code) in [
        (SmsProtocol::Solapi, "3012"),
        (SmsProtocol::Solapi, "3024"),
        (SmsProtocol::Solapi, "3053"),
        (SmsProtocol::Sens, "3011"),
    ] {
        let (studio, jisoo, hana) =
            create_studio_with_offer(&[provider], ProviderBehavior::ReportingFailure(code)).await;
        advance_each_minute(&studio, [1, 4, 5, 8, 9].into_iter()).await;
        studio.set_provider_behavior(ProviderBehavior::Up);

        studio.advance_clock_to("08-31 10:30").await;

        let expected = json!(["open", "sent", to_json_instant("08-31 11:30")]);
        assert_eq!((get_offer_state(&jisoo).await, hana.get_latest_offer().await), (expected, Value::Null), "{code}");
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn every_documented_provider_code_maps_to_its_cause() {
    let solapi = [
        (FailureCause::Handset, "3040 3041 3042 3043 3044 3056 3057 3102 3104 3107"),
        (FailureCause::InvalidNumber, "1060 1061 2060 2061 3010 3032 3045 3046 3047 3050 3051 3055 3060"),
        (
            FailureCause::Sender,
            "1020 1021 1022 1024 1030 1062 1064 2024 2062 2063 2064 2230 3012 3013 3024 3052 3053 3059",
        ),
        (
            FailureCause::Sender,
            "1033 1041 1042 1043 1044 1045 1046 1047 1048 1049 1050 1051 1052 1053 3101 3103 3105 3106 3108",
        ),
        (FailureCause::Content, "1010 1011 1013 1014 1023 1025 1026 1027 1028 1029 1031 1032 1034 2011 2254 3011 3054"),
        (FailureCause::Unknown, "1058 3014 3031 3048 3058"),
    ];
    let sens = [
        (FailureCause::Handset, "2000 2001 2002 2003 2004 2005 2006 2007 3005"),
        (FailureCause::InvalidNumber, "1002 3001 3002 3003 3004 3006 3007 3008 3010 E916 E917"),
        (FailureCause::Sender, "1001 1003 1005 1008 1011 1018 1019 3011 3017 3018 3019 3023"),
        (FailureCause::Sender, "S000 S001 S004 S010 S011 S012 S998 E900 E905 E918 E919"),
        (FailureCause::Content, "1004 1006 1010 1020 3009 3012 3016 3022 S002 S003 S009 E901 E915 E922"),
        (FailureCause::Unknown, "3000 3013 3014 3015 S999 E999"),
    ];
    for (provider, table) in PROVIDERS.into_iter().zip([solapi, sens]) {
        let (studio, ..) = create_studio_with_offer(&[provider], ProviderBehavior::Up).await;
        let provider_id = get_offer_sms(&studio).await["provider_id"].as_str().unwrap().to_owned();
        let (studio_id, id) = (studio.record.id, binjari_entity::TextId::generate());
        let pending_reports =
            [PendingDelivery { studio_id, id, provider_id, taken_at: parse_seoul_time("08-31 09:00") }];
        let client = studio.sms_provider().build_client();
        studio.advance_clock_without_jobs("08-31 09:01");
        for (expected, code) in
            table.into_iter().flat_map(|(cause, codes)| codes.split(' ').map(move |code| (cause, code)))
        {
            studio.sms_provider().lock_state().messages[0].failure_code = Some(code);
            let status = client.fetch_reports(&pending_reports).await.unwrap().remove(0).status;
            assert!(
                matches!(&status, DeliveryStatus::Failed(failure) if failure.cause == expected),
                "{provider:?} {code}: {status:?}"
            );
        }
        studio.sms_provider().lock_state().messages[0].failure_code = None;
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn unknown_code_is_recipient_failure_if_other_messages_were_delivered() {
    for provider in PROVIDERS {
        let (studio, jisoo, hana) = create_studio_with_offer(&[provider], ProviderBehavior::Up).await;
        fail_sms_to(&studio, &jisoo, "9876");
        advance_each_minute(&studio, 1..=3).await;
        assert_eq!(jisoo.get_latest_offer().await["delivery"], "unsent", "no other SMS has been attempted");

        request_sign_in_code(&studio.create_other_studio().await.owner).await;
        advance_each_minute(&studio, 4..=5).await;

        assert_eq!(get_offer_state(&jisoo).await, json!(["open", "unreachable", to_json_instant("08-31 10:00")]));
        studio.advance_clock_to("08-31 10:00").await;
        assert_eq!(get_offer_state(&hana).await, json!(["open", "sent", to_json_instant("08-31 11:00")]));
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn unknown_code_for_later_recipients_too_is_an_outage() {
    let studio = TestStudio::create().await;
    let [jisoo, hana, mina, sora] = studio.create_members(["Jisoo", "Hana", "Mina", "Sora"]).await;
    let mut class = studio.create_full_class("09-01 19:00", &[&jisoo]).await;
    join_all([&hana, &mina].map(request_sign_in_code)).await;
    studio.advance_clock_to("08-31 09:01").await;

    studio.set_provider_behavior(ProviderBehavior::ReportingFailure("9876"));
    class.cancel_one_booking().await;
    request_sign_in_code(&sora).await;
    advance_each_minute(&studio, 2..=12).await;
    studio.advance_clock_to("08-31 12:00").await;

    assert_eq!(studio.count_rows("text_message where status = 'delivered'").await, 2);
    let offer = jisoo.get_latest_offer().await;
    assert_eq!(json!([offer["status"], offer["delivery"]]), json!(["open", "unsent"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn sms_filtered_as_spam_is_resent_twice_and_each_attempt_is_counted() {
    for (provider, network) in [
        (SmsProtocol::Solapi, ProviderBehavior::ReportingFailure("3054")),
        (SmsProtocol::Solapi, ProviderBehavior::Rejecting("2254")),
        (SmsProtocol::Sens, ProviderBehavior::ReportingFailure("3012")),
    ] {
        let (studio, jisoo, _) = create_studio_with_offer(&[provider], network).await;
        advance_each_minute(&studio, 1..=20).await;

        let text = get_offer_sms(&studio).await;
        assert_eq!(json!([text["status"], text["tries"]]), json!(["failed", 3]));
        assert_eq!(studio.owner.get("/usage").await.assert_ok()["this_month"]["texts"], 3);
        assert_eq!(jisoo.get_latest_offer().await["delivery"], "unsent");
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn failed_delivery_check_is_counted_and_retried() {
    let (studio, ..) = create_studio_with_offer(&[SmsProtocol::Solapi], ProviderBehavior::Up).await;
    studio.run_due_jobs().await;
    studio.set_provider_behavior(ProviderBehavior::Down);
    studio.advance_clock_to("08-31 09:01").await;

    let mut metrics = String::new();
    prometheus_client::encoding::text::encode(&mut metrics, &studio.worker.metrics()).unwrap();
    assert!(metrics.contains(r#"binjari_delivery_checks_total{provider="solapi",outcome="failed"} 1"#), "{metrics}");

    studio.set_provider_behavior(ProviderBehavior::Up);
    studio.advance_clock_to("08-31 09:02").await;
    assert_eq!(get_offer_sms(&studio).await["status"], "delivered");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn kakaotalk_failure_replaced_by_solapi_sms_is_not_resent() {
    for code in ["3101", "3102", "3104", "3106", "3108"] {
        let studio = TestStudio::create_in(TestApp::with_kakao(&["offer"]).await, "moon").await;
        let jisoo = studio.create_member("Jisoo").await;
        studio.sms_provider().lock_state().kakao_failure = Some(code);
        studio.create_full_class("09-01 19:00", &[&jisoo]).await.cancel_one_booking().await;

        studio.advance_clock_to("08-31 09:00:10").await;
        assert_eq!(get_offer_sms(&studio).await["status"], "taken", "{code}");
        studio.advance_clock_to("08-31 09:05").await;

        assert_eq!(get_offer_sms(&studio).await["status"], "delivered", "{code}");
        assert!(matches!(&studio.sms_provider().lock_state().messages[..], [sms] if sms.fields["type"] == "ATA"));
        assert_eq!(get_offer_state(&jisoo).await, json!(["open", "sent", to_json_instant("08-31 10:00")]));
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn sms_over_provider_daily_quota_pauses_deadline_and_uses_fallback() {
    let (studio, jisoo, _) = create_studio_with_offer(&PROVIDERS, ProviderBehavior::Up).await;
    studio.sms_provider().lock_state().daily_quota = 0;

    studio.advance_clock_to("08-31 09:01").await;
    assert_eq!(get_offer_sms(&studio).await["failure_code"], "group_failed");
    assert_eq!(jisoo.get_latest_offer().await["delivery"], "unsent");
    studio.advance_clock_to("08-31 09:02").await;

    assert_eq!(studio.sms_providers[1].list_texts_to(&jisoo.phone).len(), 1);
    assert_eq!(get_offer_state(&jisoo).await, json!(["open", "sent", to_json_instant("08-31 10:02")]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn health_check_reads_provider_daily_quota() {
    let (studio, ..) = create_studio_with_offer(&PROVIDERS, ProviderBehavior::Up).await;
    studio.sms_provider().lock_state().daily_quota = 50;
    studio.run_due_jobs().await;
    let providers =
        ProviderChain::new(studio.sms_providers.iter().map(MockSmsProvider::build_client).collect(), studio.db.clock());

    for (time, sent_count) in [("09-01 08:59", 1), ("09-01 09:01", 0)] {
        studio.advance_clock_without_jobs(time);
        providers.check_health().await;
        assert_eq!(providers.get_daily_quotas(), [("solapi".to_owned(), DailyQuota { limit: 50, sent_count })].into());
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn correcting_phone_resends_open_offer_with_new_deadline() {
    for failure in [None, Some("3032")] {
        let (studio, jisoo, hana) = create_studio_with_offer(
            &[SmsProtocol::Solapi],
            failure.map_or(ProviderBehavior::Up, ProviderBehavior::ReportingFailure),
        )
        .await;
        studio.advance_clock_to("08-31 09:01").await;
        studio.set_provider_behavior(ProviderBehavior::Up);
        studio.advance_clock_to("08-31 09:40").await;

        studio.owner.patch(&format!("/members/{}", jisoo.id), json!({ "phone": "010-0000-3001" })).await.assert_ok();
        studio.advance_clock_to("08-31 10:30").await;

        assert!(
            matches!(&studio.sms_provider().list_texts_to("010-0000-3001")[..], [sms] if sms.contains("10:40까지"))
        );
        assert_eq!(
            get_offer_state(&studio.sign_in("010-0000-3001").await).await,
            json!(["open", "sent", to_json_instant("08-31 10:40")])
        );
        assert_eq!(hana.get_latest_offer().await, Value::Null);
        studio.audit_and_close().await;
    }
}
