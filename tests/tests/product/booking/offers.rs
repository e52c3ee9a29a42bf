use crate::prelude::*;

#[tokio::test]
async fn offer_sms_contains_studio_class_deadline_and_link() {
    let studio = TestStudio::create().await;
    let [jisoo, hana] = studio.create_members(["Jisoo", "Hana"]).await;
    let mut class = studio.create_full_class("09-01 19:00", &[&jisoo, &hana]).await;
    hana.patch("/me", json!({ "language": "en" })).await.assert_ok();
    studio.advance_clock_to("08-31 17:19:01").await;

    class.cancel_one_booking().await;
    class.cancel_one_booking().await;

    let (korean, english) = (studio.list_texts_to(&jisoo).await.concat(), studio.list_texts_to(&hana).await.concat());
    for expected in ["[Studio moon]", "Reformer", "9월 1일 (화) 19:00", "2026년 8월 31일 18:20까지"] {
        assert!(korean.contains(expected), "{korean}");
    }
    assert!(english.contains("Accept by 31 Aug 2026, 18:20"), "{english}");
    let offer = jisoo.get_latest_offer().await;
    assert_eq!(extract_link(&korean), format!("http://{}{}", jisoo.host, offer["path"].as_str().unwrap()));
    assert_eq!(offer["deadline"], to_json_instant("08-31 18:20"));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn expired_offer_moves_to_next_waitlist_entry_then_seat_is_released() {
    let studio = TestStudio::create().await;
    let [jisoo, hana] = studio.create_members(["Jisoo", "Hana"]).await;
    let mut class = studio.create_full_class("08-31 11:30", &[&jisoo, &hana]).await;
    class.cancel_one_booking().await;

    let link = jisoo.get_latest_offer().await["path"].as_str().unwrap().to_owned();
    studio.advance_clock_to("08-31 09:59:59").await;
    assert_eq!(jisoo.get_latest_offer().await["status"], "open");
    studio.advance_clock_to("08-31 10:00").await;

    assert_eq!(jisoo.get_latest_offer().await["status"], "expired");
    assert_eq!(
        hana.get_latest_offer().await["deadline"],
        to_json_instant("08-31 10:10"),
        "within 2 hours of the start, the timeout is 10 minutes"
    );
    studio.advance_clock_to("08-31 10:10").await;
    assert_eq!(studio.get_seat_counts(&class.id).await, [4, 0, 0, 1]);
    jisoo.get_page(&link).await.assert_contains("2026년 8월 31일 10:00에 수락 기한이 지났어요");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn offer_expires_at_deadline_without_worker() {
    let studio = TestStudio::create().await;
    let [jisoo, hana, newcomer] = studio.create_members(["Jisoo", "Hana", "Newcomer"]).await;
    let mut class = studio.create_full_class("09-01 19:00", &[&jisoo, &hana]).await;
    class.cancel_one_booking().await;
    studio.run_due_jobs().await;

    studio.advance_clock_without_jobs("08-31 10:00");

    assert_eq!(jisoo.get_latest_offer().await["status"], "expired");
    jisoo.accept_offer().await.assert_violation("offer_ended");
    newcomer.book_class(&class.id).await.assert_violation("class_full");
    assert_eq!(hana.get_class(&class.id).await["my_position"], 1);
    assert_eq!(studio.get_seat_counts(&class.id).await, [4, 0, 1, 0]);
    assert_eq!(jisoo.join_waitlist(&class.id).await.assert_ok()["position"], 2);
    assert_eq!(hana.get_latest_offer().await["status"], "open");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn sms_outage_does_not_expire_offer() {
    let studio = TestStudio::create().await;
    let [jisoo, hana] = studio.create_members(["Jisoo", "Hana"]).await;
    let mut class = studio.create_full_class("09-01 19:00", &[&jisoo, &hana]).await;
    studio.set_provider_behavior(ProviderBehavior::Down);
    class.cancel_one_booking().await;

    studio.advance_clock_to("08-31 12:00").await;
    assert_eq!(
        (&jisoo.get_latest_offer().await["status"], hana.get_latest_offer().await),
        (&json!("open"), Value::Null)
    );
    studio.owner.get_page("/owner").await.assert_contains("나가지 못하고 있어요");
    studio.owner.get_page(&format!("/owner/classes/{}", class.id)).await.assert_contains("문자 발송 전");

    studio.set_provider_behavior(ProviderBehavior::Up);
    studio.advance_clock_to("08-31 12:01").await;
    assert!(studio.list_texts_to(&jisoo).await.concat().contains("13:01까지"));
    assert_eq!(jisoo.get_latest_offer().await["deadline"], to_json_instant("08-31 13:01"));
    assert_eq!(studio.owner.get("/texts/trouble").await.assert_ok()["stalled"], 0);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn accepting_unsent_offer_cancels_its_sms() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    studio.set_provider_behavior(ProviderBehavior::Down);
    studio.create_full_class("09-01 19:00", &[&jisoo]).await.cancel_one_booking().await;
    studio.advance_clock_to("08-31 12:00").await;

    assert_eq!(jisoo.accept_offer().await.assert_ok()["status"], "awaiting_approval");

    studio.set_provider_behavior(ProviderBehavior::Up);
    studio.advance_clock_to("08-31 12:05").await;
    assert_eq!(studio.list_texts_to(&jisoo).await, Vec::<String>::new());
    studio.audit_and_close().await;
}

#[tokio::test]
async fn offer_still_unsent_at_cutoff_is_withdrawn() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    let mut class = studio.create_full_class("08-31 19:00", &[&jisoo]).await;
    studio.set_provider_behavior(ProviderBehavior::Down);
    class.cancel_one_booking().await;

    studio.advance_clock_to("08-31 18:50").await;

    assert_eq!(jisoo.get_latest_offer().await["status"], "withdrawn");
    assert_eq!(studio.get_seat_counts(&class.id).await, [4, 0, 0, 1]);
    jisoo.book_class(&class.id).await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn offer_to_unreachable_number_expires_normally_and_notifies_owner() {
    let studio = TestStudio::create().await;
    let [jisoo, hana] = studio.create_members(["Jisoo", "Hana"]).await;
    let mut class = studio.create_full_class("08-31 19:00", &[&jisoo, &hana]).await;
    studio.set_provider_behavior(ProviderBehavior::Rejecting("3010"));
    class.cancel_one_booking().await;
    studio.run_due_jobs().await;

    studio.owner.get_page("/owner").await.assert_contains("Jisoo 님에게 빈자리 문자가 닿지 않아요");
    assert_eq!(studio.count_rows("text_message where kind = 'offer_unreachable'").await, 1);
    studio.set_provider_behavior(ProviderBehavior::Up);
    studio.advance_clock_to("08-31 10:00").await;
    assert_eq!(
        (&jisoo.get_latest_offer().await["status"], &hana.get_latest_offer().await["status"]),
        (&json!("expired"), &json!("open"))
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn link_preview_has_no_side_effects_and_leaks_no_data() {
    let studio = TestStudio::create().await;
    let [jisoo, hana] = studio.create_members(["Jisoo", "Hana"]).await;
    let mut class = studio.create_full_class("09-01 19:00", &[&jisoo, &hana]).await;
    class.cancel_one_booking().await;
    let link = jisoo.get_latest_offer().await["path"].as_str().unwrap().to_owned();
    let mut urls = vec![link.clone(), format!("{link}/decline")];
    let cancellation = format!("/bookings/{}/cancellation", get_id(&class.booked[0].1));
    for (client, path) in
        [(&jisoo, &link), (&hana, &format!("/classes/{}", class.id)), (&class.booked[0].0, &cancellation)]
    {
        urls.extend(client.get_page(path).await.select_attributes("form", "action"));
    }
    let event_count = studio.count_rows("history").await;

    for url in &urls {
        for method in [Method::GET, Method::HEAD] {
            let preview =
                TestResponse::send(studio.create_anonymous_client().build_page_request(method.clone(), url)).await;
            assert!(preview.status < 500 && !preview.text.contains("Jisoo") && !preview.text.contains("Reformer"));
            for client in [&jisoo, &hana, &class.booked[0].0] {
                TestResponse::send(client.build_page_request(method.clone(), url)).await;
            }
        }
    }

    assert_eq!(studio.count_rows("history").await, event_count);
    jisoo.get_page(&link).await.submit("/acceptance", &[]).await.assert_contains("아직 확정 전이에요");
    assert_eq!(
        studio.count_rows("request where strpos(location || body, '/o/') > 0").await,
        0,
        "the offer link must not be stored in `request`"
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn other_members_offer_link_is_indistinguishable_from_unknown_link() {
    let studio = TestStudio::create().await;
    let [jisoo, hana] = studio.create_members(["Jisoo", "Hana"]).await;
    studio.create_full_class("09-01 19:00", &[&jisoo, &hana]).await.cancel_one_booking().await;
    let offer = jisoo.get_latest_offer().await;
    let link = offer["path"].as_str().unwrap();

    let (foreign_page, unknown_page) = (hana.get_page(link).await, hana.get_page("/o/made-up").await);

    assert_eq!(
        (foreign_page.response.status, foreign_page.select_texts("main")),
        (404, unknown_page.select_texts("main"))
    );
    assert_eq!(
        TestResponse::send(hana.build_page_request(Method::POST, &format!("{link}/acceptance"))).await.status,
        404
    );
    hana.post(&format!("/offers/{}/decline", get_id(&offer)), json!({})).await.assert_not_found();
    assert_eq!(jisoo.get_latest_offer().await["status"], "open");
    studio.audit_and_close().await;
}
