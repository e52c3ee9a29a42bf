use crate::prelude::*;

#[tokio::test]
async fn memo_is_hidden_from_the_member_and_revealing_the_phone_is_audited() {
    let studio = TestStudio::create().await;
    let [mina, sora] = studio.create_members(["Mina", "Sora"]).await;
    let path = format!("/members/{}", mina.id);
    let form = studio.owner.get_page(&format!("/owner{path}/edit")).await;
    assert!(!form.response.text.contains("0000-1001"));

    form.submit("/edit", &[("name", "김민아"), ("memo", "Likes the window")])
        .await
        .assert_contains("Likes the window")
        .assert_contains("010-****-1001");
    form.submit("/number", &[]).await.assert_contains("010-0000-1001");

    assert_eq!(
        collect_field(&studio.owner.list_items(&format!("{path}/timeline?limit=2")).await, "event"),
        json!(["number_revealed", "member_edited"])
    );
    assert_eq!(studio.owner.list_items("/members?q=ㄱㅁㅇ").await.len(), 1);
    assert!(!mina.get("/me").await.text.contains("window"));
    mina.get(&path).await.assert_error(403, "wrong_role");
    studio.owner.patch(&path, json!({ "phone": sora.phone })).await.assert_violation("phone_taken");
    assert_eq!(studio.count_rows("request where strpos(body, '0000-1001') > 0").await, 0);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn deactivation_requires_no_upcoming_bookings_and_keeps_passes() {
    let studio = TestStudio::create().await;
    let (mina, class) = (studio.create_member("Mina").await, studio.create_class("09-01 19:00").await);
    let set_active = async |is_active: bool| {
        studio.owner.patch(&format!("/members/{}", mina.id), json!({ "is_active": is_active })).await
    };
    let booking = mina.book_class(&class).await.assert_ok();

    set_active(false).await.assert_violation("has_upcoming_places");
    mina.cancel_booking(&booking).await.assert_ok();
    set_active(false).await.assert_ok();

    studio.owner.book_for_member(&mina, &class, json!({})).await.assert_violation("member_inactive");
    set_active(true).await.assert_ok();
    assert_eq!(studio.sign_in(&mina.phone).await.count_remaining_uses().await, 10);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owners_are_audited_individually_and_the_last_cannot_be_removed() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    studio.owner.post("/owners", json!({ "name": "Partner", "phone": "010-0000-2000" })).await.assert_ok();
    let partner = studio.sign_in("010-0000-2000").await;

    let (_, pending_booking) = studio.create_accepted_offer("09-01 19:00", &[&jisoo]).await;

    assert_eq!((studio.list_texts_to(&studio.owner).await.len(), studio.list_texts_to(&partner).await.len()), (1, 1));
    partner.approve_booking(&pending_booking).await.assert_ok();
    assert_eq!(jisoo.list_ledger_entries().await[1]["actor_name"], "Partner");
    partner.post(&format!("/owners/{}/removal", studio.owner.id), json!({})).await.assert_ok();
    studio.owner.get("/members").await.assert_error(401, "signed_out");
    partner.post(&format!("/owners/{}/removal", partner.id), json!({})).await.assert_violation("last_owner");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn member_page_shows_balance_history_and_offer_history() {
    let studio = TestStudio::create().await;
    let [unresponsive, decliner, jisoo] = studio.create_members(["Silent", "Declines", "Jisoo"]).await;
    studio.create_full_class("09-01 19:00", &[&unresponsive, &decliner, &jisoo]).await.cancel_one_booking().await;
    studio.advance_clock_to("08-31 10:00").await;
    decliner.decline_offer().await.assert_ok();
    studio.run_due_jobs().await;
    studio.owner.approve_booking(&jisoo.accept_offer().await.assert_ok()).await.assert_ok();
    jisoo
        .cancel_booking(&jisoo.book_class(&studio.create_class("08-31 19:00").await).await.assert_ok())
        .await
        .assert_ok();

    let page = studio.owner.get_page(&format!("/owner/members/{}", jisoo.id)).await;

    page.assert_contains("8회 남음")
        .assert_contains("앞 순번: Silent (무응답), Declines (거절)")
        .assert_contains("빈자리 안내 문자 · 발송함")
        .assert_contains("마감 후 취소 · 건강");
    assert_eq!(page.select_texts(".change small"), ["9 → 8", "10 → 9", "0 → 10"]);
    studio.audit_and_close().await;
}
