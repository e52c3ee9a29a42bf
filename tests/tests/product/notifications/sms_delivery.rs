//! The production SMS clients against a mock of each provider.

use crate::prelude::*;

pub const PROVIDERS: [SmsProtocol; 2] = [SmsProtocol::Solapi, SmsProtocol::Sens];

/// Creates a studio in which Jisoo has an unsent offer, and Hana is next on the waitlist.
pub async fn create_studio_with_offer(
    providers: &[SmsProtocol],
    network: ProviderBehavior,
) -> (TestStudio, TestClient, TestClient) {
    let studio = TestStudio::create_in(TestApp::with_providers(providers).await, "moon").await;
    let [jisoo, hana] = studio.create_members(["Jisoo", "Hana"]).await;
    studio.set_provider_behavior(network);
    studio.create_full_class("09-01 19:00", &[&jisoo, &hana]).await.cancel_one_booking().await;
    (studio, jisoo, hana)
}

pub async fn get_offer_sms(studio: &TestStudio) -> Value {
    studio.run_due_jobs().await;
    studio.owner.list_items("/texts").await.into_iter().rfind(|text| text["kind"] == "offer").unwrap()
}

pub async fn get_offer_state(client: &TestClient) -> Value {
    let offer = client.get_latest_offer().await;
    json!([offer["status"], offer["delivery"], offer["deadline"]])
}

pub fn select_provider_code(provider: SmsProtocol, [solapi, sens]: [&'static str; 2]) -> &'static str {
    if provider == SmsProtocol::Solapi { solapi } else { sens }
}

#[tokio::test]
async fn sms_status_progresses_from_requested_to_delivered() {
    for provider in PROVIDERS {
        let (studio, jisoo, _) = create_studio_with_offer(&[provider], ProviderBehavior::Up).await;
        assert_eq!(studio.owner.list_items("/texts").await[0]["status"], "requested");

        let submitted = get_offer_sms(&studio).await;
        assert_eq!((&submitted["status"], &submitted["tries"]), (&json!("taken"), &json!(1)));
        assert!(submitted["provider_id"].as_str().unwrap().ends_with("M00000000"));
        assert_eq!(studio.sms_provider().lock_state().messages[0].fields["type"], "LMS");

        studio.advance_clock_to("08-31 09:00:05").await;
        assert_eq!(get_offer_sms(&studio).await["status"], "delivered");
        studio.owner.get_page("/owner/texts").await.assert_contains("Jisoo").assert_contains("도착");
        jisoo.get("/texts").await.assert_error(403, "wrong_role");
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn deliveries_are_checked_in_batches_across_pages() {
    for provider in PROVIDERS {
        let studio = TestStudio::create_in(TestApp::with_providers(&[provider]).await, "moon").await;
        for member in join_all((0..20).map(|_| studio.create_member_without_pass("Mina"))).await {
            member.post("/auth/code", json!({ "phone": member.phone })).await.assert_ok();
        }

        studio.advance_clock_to("08-31 09:01").await;

        assert_eq!(studio.count_rows("text_message where status = 'delivered'").await, 20);
        assert_eq!(studio.sms_provider().lock_state().read_count, 3, "the page size is 7");
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn two_hour_provider_outage_expires_no_offer_and_sends_no_stale_sms() {
    for provider in PROVIDERS {
        let (studio, jisoo, hana) = create_studio_with_offer(&[provider], ProviderBehavior::Down).await;
        let mina = studio.create_member("Mina").await;
        mina.post("/auth/code", json!({ "phone": mina.phone })).await.assert_ok();
        studio.owner.book_for_member(&mina, &studio.create_class("08-31 09:30").await, json!({})).await.assert_ok();
        for minute in (5..=120).step_by(5) {
            studio.advance_clock_to(&format!("08-31 {:02}:{:02}", 9 + minute / 60, minute % 60)).await;
        }
        assert_eq!(
            (&jisoo.get_latest_offer().await["status"], hana.get_latest_offer().await),
            (&json!("open"), Value::Null)
        );
        assert_eq!(get_offer_sms(&studio).await["failure_code"], "http_503");

        studio.set_provider_behavior(ProviderBehavior::Up);
        studio.advance_clock_to("08-31 11:01").await;

        assert_eq!(get_offer_state(&jisoo).await, json!(["open", "sent", to_json_instant("08-31 12:01")]));
        assert!(matches!(&studio.list_texts_to(&jisoo).await[..], [sms] if sms.contains("12:01까지")));
        assert_eq!(
            studio.list_texts_to(&mina).await,
            Vec::<String>::new(),
            "the code has expired, and the class has ended"
        );
        assert_eq!(studio.owner.get("/usage").await.assert_ok()["this_month"]["texts"], 1);
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn rejection_in_200_response_empty_balance_and_429_are_outages() {
    for provider in PROVIDERS {
        let rejection_code = select_provider_code(provider, ["1062", "400"]);
        for (network, balance, code) in [
            (ProviderBehavior::Rejecting(rejection_code), 1000, rejection_code),
            (ProviderBehavior::Up, 0, select_provider_code(provider, ["1030", "http_429"])),
            (ProviderBehavior::Throttling, 1000, "http_429"),
        ] {
            let (studio, jisoo, _) = create_studio_with_offer(&[provider], network).await;
            studio.sms_provider().lock_state().balance = balance;
            studio.advance_clock_to("08-31 10:30").await;
            let text = get_offer_sms(&studio).await;
            assert_eq!((&text["status"], &text["failure_code"]), (&json!("requested"), &json!(code)));
            studio.owner.get_page("/owner").await.assert_contains("나가지 못하고 있어요");

            studio.set_provider_behavior(ProviderBehavior::Up);
            studio.sms_provider().lock_state().balance = 1000;
            studio.advance_clock_to("08-31 10:31").await;
            assert_eq!(get_offer_state(&jisoo).await, json!(["open", "sent", to_json_instant("08-31 11:31")]));
            assert_eq!(studio.list_texts_to(&jisoo).await.len(), 1);
            studio.audit_and_close().await;
        }
    }
}

#[tokio::test]
async fn retry_after_429_waits_for_requested_delay() {
    let (studio, jisoo, _) = create_studio_with_offer(&[SmsProtocol::Solapi], ProviderBehavior::Throttling).await;
    studio.run_due_jobs().await;
    studio.set_provider_behavior(ProviderBehavior::Up);

    studio.advance_clock_to("08-31 09:00:29").await;
    assert_eq!(studio.sms_provider().lock_state().send_count, 1);

    studio.advance_clock_to("08-31 09:00:40").await;
    assert_eq!(studio.list_texts_to(&jisoo).await.len(), 1);
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn sms_with_lost_response_is_looked_up_and_not_sent_twice() {
    let cases = PROVIDERS
        .map(|provider| {
            [(provider, ProviderBehavior::DroppingResponses), (provider, ProviderBehavior::FailingAfterAccepting)]
        })
        .concat();
    join_all(cases.into_iter().map(async |(provider, network)| {
        let (studio, jisoo, _) = create_studio_with_offer(&[provider], network).await;
        assert_eq!(get_offer_sms(&studio).await["status"], "requested");
        studio.set_provider_behavior(ProviderBehavior::Down);
        studio.advance_clock_to("08-31 09:05").await;
        studio.set_provider_behavior(ProviderBehavior::Up);

        studio.advance_clock_to("08-31 09:07").await;

        assert_eq!(get_offer_sms(&studio).await["status"], "delivered");
        assert!(matches!(&studio.list_texts_to(&jisoo).await[..], [sms] if sms.contains("10:00까지")));
        assert_eq!(get_offer_state(&jisoo).await, json!(["open", "sent", to_json_instant("08-31 10:00")]));
        studio.audit_and_close().await;
    }))
    .await;
}

#[tokio::test]
async fn sms_with_lost_response_found_after_deadline_does_not_expire_offer() {
    let (studio, jisoo, _) =
        create_studio_with_offer(&[SmsProtocol::Solapi], ProviderBehavior::FailingAfterAccepting).await;
    studio.run_due_jobs().await;
    studio.set_provider_behavior(ProviderBehavior::Down);
    studio.advance_clock_to("08-31 11:00").await;
    studio.set_provider_behavior(ProviderBehavior::Up);

    studio.advance_clock_to("08-31 11:01").await;
    studio.advance_clock_to("08-31 11:02").await;

    assert_eq!(get_offer_state(&jisoo).await, json!(["open", "sent", to_json_instant("08-31 12:02")]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn handset_failure_is_retried_twice_with_same_deadline() {
    for provider in PROVIDERS {
        let (studio, jisoo, _) = create_studio_with_offer(
            &[provider],
            ProviderBehavior::ReportingFailure(select_provider_code(provider, ["3041", "2003"])),
        )
        .await;
        for minute in 1..=15 {
            studio.advance_clock_to(&format!("08-31 09:{minute:02}")).await;
        }

        let text = get_offer_sms(&studio).await;
        assert_eq!((&text["status"], &text["tries"]), (&json!("undelivered"), &json!(3)));
        let sent = studio.sms_provider().lock_state().messages.clone();
        assert_eq!(sent.iter().filter(|sent| sent.to == "01000001001" && sent.text.contains("10:00까지")).count(), 3);
        assert_eq!(get_offer_state(&jisoo).await, json!(["open", "unreachable", to_json_instant("08-31 10:00")]));
        studio.owner.get_page("/owner").await.assert_contains("Jisoo 님에게 빈자리 문자가 닿지 않아요");
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn outage_during_resend_pauses_offer_deadline() {
    let (studio, jisoo, hana) =
        create_studio_with_offer(&[SmsProtocol::Solapi], ProviderBehavior::ReportingFailure("3041")).await;
    studio.advance_clock_to("08-31 09:01").await;
    studio.set_provider_behavior(ProviderBehavior::Down);

    for time in ["09:04", "09:30", "11:00"] {
        studio.advance_clock_to(&format!("08-31 {time}")).await;
    }
    assert_eq!(studio.owner.get("/texts/trouble").await.assert_ok()["stalled"], 1);
    studio.set_provider_behavior(ProviderBehavior::Up);
    studio.advance_clock_to("08-31 11:01").await;

    assert_eq!(
        (get_offer_state(&jisoo).await, hana.get_latest_offer().await),
        (json!(["open", "sent", to_json_instant("08-31 12:01")]), Value::Null)
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn hold_is_not_released_while_approval_request_is_unsent() {
    let (studio, jisoo, _) = create_studio_with_offer(&[SmsProtocol::Solapi], ProviderBehavior::Up).await;
    studio.owner.patch("/settings", json!({ "release_hold_minutes": 60 })).await.assert_ok();
    studio.run_due_jobs().await;
    studio.set_provider_behavior(ProviderBehavior::Down);
    let hold = jisoo.accept_offer().await.assert_ok();

    studio.advance_clock_to("08-31 11:00").await;
    studio.set_provider_behavior(ProviderBehavior::Up);
    studio.advance_clock_to("08-31 11:01").await;

    assert_eq!(jisoo.get_booking(&hold).await["held_until"], to_json_instant("08-31 12:01"));
    assert_eq!(studio.list_texts_to(&studio.owner).await.len(), 1, "no reminder may accompany the approval request");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn delivery_failure_caused_by_sender_resets_offer_to_unsent() {
    for provider in PROVIDERS {
        let (studio, jisoo, hana) = create_studio_with_offer(
            &[provider],
            ProviderBehavior::ReportingFailure(select_provider_code(provider, ["2230", "3023"])),
        )
        .await;
        studio.advance_clock_to("08-31 09:01").await;
        assert_eq!(jisoo.get_latest_offer().await["delivery"], "unsent");
        assert_eq!(studio.count_rows("text_usage where texts > 0").await, 0, "a failed SMS must not be billed");
        studio.set_provider_behavior(ProviderBehavior::Up);

        studio.advance_clock_to("08-31 10:30").await;

        assert_eq!(
            (get_offer_state(&jisoo).await, hana.get_latest_offer().await),
            (json!(["open", "sent", to_json_instant("08-31 11:30")]), Value::Null)
        );
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn unknown_failure_code_is_stored_not_retried_and_expires_no_offer() {
    let cases = [
        (SmsProtocol::Solapi, ProviderBehavior::Rejecting("9876")),
        (SmsProtocol::Solapi, ProviderBehavior::ReportingFailure("9876")),
        (SmsProtocol::Sens, ProviderBehavior::ReportingFailure("9876")),
    ];
    for (provider, network) in cases {
        let (studio, jisoo, hana) = create_studio_with_offer(&[provider], network).await;
        studio.advance_clock_to("08-31 09:01").await;
        studio.set_provider_behavior(ProviderBehavior::Up);
        studio.advance_clock_to("08-31 12:00").await;

        let text = get_offer_sms(&studio).await;
        assert_eq!(json!([text["status"], text["failure_code"], text["tries"]]), json!(["failed", "9876", 1]));
        assert_eq!(
            (&jisoo.get_latest_offer().await["status"], hana.get_latest_offer().await),
            (&json!("open"), Value::Null)
        );
        assert_eq!(studio.list_invariant_violations().await, Vec::<String>::new());
        studio.owner.get_page("/owner").await.assert_contains("Jisoo 님에게 보낸 빈자리 문자가 실패했어요");

        studio
            .owner
            .get_page("/owner/texts")
            .await
            .submit("/resending", &[])
            .await
            .assert_contains("다시 보내고 있어요");
        assert!(studio.list_texts_to(&jisoo).await.concat().contains("13:00까지"));
        studio
            .owner
            .post(&format!("/texts/{}/resending", get_id(&text)), json!({}))
            .await
            .assert_violation("nothing_to_resend");
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn fallback_provider_sends_sms_that_primary_does_not_accept() {
    for (network, sent_by) in
        [(ProviderBehavior::Rejecting("1030"), "08-31 09:00"), (ProviderBehavior::Down, "08-31 09:00:10")]
    {
        let (studio, jisoo, _) = create_studio_with_offer(&PROVIDERS, network).await;

        studio.advance_clock_to(sent_by).await;

        assert_eq!(get_offer_sms(&studio).await["provider"], "sens");
        assert_eq!(studio.sms_providers[1].list_texts_to(&jisoo.phone).len(), 1);
        studio.advance_clock_to("08-31 09:01").await;
        assert_eq!(get_offer_sms(&studio).await["status"], "delivered");
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn fallback_provider_does_not_resend_sms_that_primary_accepted() {
    let (studio, ..) = create_studio_with_offer(&PROVIDERS, ProviderBehavior::FailingAfterAccepting).await;
    studio.advance_clock_to("08-31 09:01").await;
    assert_eq!(
        (&get_offer_sms(&studio).await["provider"], studio.sms_providers[1].lock_state().send_count),
        (&json!("solapi"), 0)
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn sms_with_lost_response_is_found_among_many_later_messages() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    studio.create_full_class("09-01 19:00", &[&jisoo]).await.cancel_one_booking().await;
    studio.set_provider_behavior(ProviderBehavior::FailingAfterAccepting);
    studio.run_due_jobs().await;
    {
        let mut provider_state = studio.sms_provider().lock_state();
        for index in 1..200 {
            let mut later = provider_state.messages[0].clone();
            (later.id, later.accepted_at, later.fields) =
                (format!("M{index:08}"), parse_seoul_time("08-31 09:20"), json!({}));
            provider_state.messages.push(later);
        }
        provider_state.behavior = ProviderBehavior::Up;
    }

    studio.advance_clock_to("08-31 09:21").await;

    assert_eq!(
        (studio.query_column("select delivery from offer").await, studio.sms_provider().lock_state().send_count),
        (vec!["sent".into()], 1)
    );
    studio.audit_and_close().await;
}
