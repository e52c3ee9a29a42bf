use crate::prelude::*;

async fn create_studio_with_night_pause() -> TestStudio {
    TestStudio::with_settings(json!({ "night_pause": { "from": "22:00", "to": "07:00" } })).await
}

#[tokio::test]
async fn night_pause_defers_offer_sms_but_not_sign_in_code() {
    let studio = create_studio_with_night_pause().await;
    let [jisoo, hana] = studio.create_members(["Jisoo", "Hana"]).await;
    let mut class = studio.create_full_class("09-01 19:00", &[&jisoo]).await;
    studio.advance_clock_to("08-31 23:00").await;

    class.cancel_one_booking().await;
    hana.post("/auth/code", json!({ "phone": hana.phone })).await.assert_ok();

    studio.advance_clock_to("09-01 06:59").await;
    assert_eq!((studio.list_texts_to(&jisoo).await.len(), studio.list_texts_to(&hana).await.len()), (0, 1));
    assert_eq!(studio.owner.get("/texts/trouble").await.assert_ok()["stalled"], 0);
    studio.advance_clock_to("09-01 07:00").await;
    assert!(studio.list_texts_to(&jisoo).await.concat().contains("9월 1일 08:00까지"));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn offer_for_early_class_is_sent_immediately_and_only_one_expires_overnight() {
    let studio = create_studio_with_night_pause().await;
    let [jisoo, hana] = studio.create_members(["Jisoo", "Hana"]).await;
    let mut class = studio.create_full_class("09-01 07:30", &[&jisoo, &hana]).await;
    studio.advance_clock_to("08-31 23:00").await;

    class.cancel_one_booking().await;

    assert!(studio.list_texts_to(&jisoo).await.concat().contains("9월 1일 06:00까지"));
    studio.advance_clock_to("09-01 05:59").await;
    assert_eq!(hana.get_latest_offer().await, Value::Null);
    studio.advance_clock_to("09-01 06:00").await;
    assert_eq!(studio.list_texts_to(&hana).await.len(), 1);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn sms_delayed_by_outage_into_night_pause_is_deferred_until_morning() {
    let studio = create_studio_with_night_pause().await;
    let jisoo = studio.create_member("Jisoo").await;
    let mut class = studio.create_full_class("09-01 19:00", &[&jisoo]).await;
    studio.advance_clock_to("08-31 21:50").await;
    studio.set_provider_behavior(ProviderBehavior::Down);
    class.cancel_one_booking().await;
    studio.run_due_jobs().await;

    studio.set_provider_behavior(ProviderBehavior::Up);
    studio.advance_clock_to("09-01 02:00").await;

    assert_eq!(studio.list_texts_to(&jisoo).await.len(), 0);
    studio.advance_clock_to("09-01 07:00").await;
    assert_eq!(studio.list_texts_to(&jisoo).await.len(), 1);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn acceptance_during_night_pause_sends_owner_one_sms_in_the_morning() {
    let studio = create_studio_with_night_pause().await;
    let jisoo = studio.create_member("Jisoo").await;
    studio.advance_clock_to("08-31 23:00").await;
    studio.create_accepted_offer("09-01 19:00", &[&jisoo]).await;

    studio.advance_clock_to("09-01 06:59").await;
    assert_eq!(studio.list_texts_to(&studio.owner).await.len(), 0);
    studio.advance_clock_to("09-01 08:00").await;
    assert_eq!(studio.list_texts_to(&studio.owner).await.len(), 1);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn deferred_offer_is_sent_immediately_when_class_is_moved_earlier() {
    let studio = create_studio_with_night_pause().await;
    let jisoo = studio.create_member("Jisoo").await;
    let mut class = studio.create_full_class("09-01 12:00", &[&jisoo]).await;
    studio.advance_clock_to("08-31 23:00").await;
    class.cancel_one_booking().await;

    let earlier_times =
        json!({ "starts_at": to_json_instant("09-01 07:00"), "ends_at": to_json_instant("09-01 07:50") });
    studio.owner.patch(&format!("/classes/{}", class.id), earlier_times).await.assert_ok();

    assert!(studio.list_texts_to(&jisoo).await.concat().contains("9월 1일 05:30까지"));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn night_pause_is_excluded_from_approval_timeout() {
    let studio = create_studio_with_night_pause().await;
    studio.owner.patch("/settings", json!({ "release_hold_minutes": 30 })).await.assert_ok();
    let jisoo = studio.create_member("Jisoo").await;
    studio.advance_clock_to("08-31 22:06").await;

    let (_, hold) = studio.create_accepted_offer("09-01 19:00", &[&jisoo]).await;

    assert_eq!(hold["held_until"], to_json_instant("09-01 07:30"));
    studio.audit_and_close().await;
}
