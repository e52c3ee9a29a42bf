//! The operations that the front desk may use do not let it do what only the owner may.

use crate::prelude::*;

#[tokio::test]
async fn late_cancellation_by_the_front_desk_stays_charged_until_the_owner_decides() {
    let studio = TestStudio::create().await;
    let (desk, mina) = (studio.create_front_desk("Desk").await, studio.create_member("Mina").await);
    let booking = mina.book_class(&studio.create_class("08-31 12:00").await).await.assert_ok();

    let path = format!("/members/{}/bookings/{}/cancellation", mina.id, get_id(&booking));
    let cancelled = desk.post(&path, json!({ "reason": "health" })).await.assert_ok();

    assert_eq!((cancelled["ruling"].as_str(), mina.count_remaining_uses().await), (Some("pending"), 9));
    desk.decide_charge(&booking, "waive").await.assert_error(403, "wrong_role");
    assert!(desk.get_page("/owner/decisions").await.select_texts("main form[action$=charge]").is_empty());
    studio.owner.decide_charge(&booking, "waive").await.assert_ok();
    assert_eq!(mina.count_remaining_uses().await, 10);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn booking_by_exception_leaves_an_owed_use_that_the_front_desk_cannot_waive() {
    let studio = TestStudio::create().await;
    let (desk, mina) = (studio.create_front_desk("Desk").await, studio.create_member_without_pass("Mina").await);
    let class = studio.create_class("09-02 19:00").await;

    let booking = desk.book_for_member(&mina, &class, json!({ "reason": "Renewing" })).await.assert_ok();

    assert_eq!(booking["charge"], "owed");
    desk.decide_charge(&booking, "waive").await.assert_error(403, "wrong_role");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn hold_by_the_front_desk_cannot_waive_a_late_booking() {
    let studio = TestStudio::create().await;
    let (desk, mina) = (studio.create_front_desk("Desk").await, studio.create_member("Mina").await);
    mina.book_class(&studio.create_class("08-31 12:00").await).await.assert_ok();
    mina.book_class(&studio.create_class("09-03 12:00").await).await.assert_ok();
    let path = format!("/passes/{}/holds", get_id(&mina.list_passes().await[0]));
    let build_hold =
        |from, through| json!({ "from": from, "through": through, "reason": "Ill", "cancel_bookings": true });

    desk.post(&path, build_hold("2026-08-31", "2026-09-05")).await.assert_violation("hold_would_waive");
    desk.post(&path, build_hold("2026-09-01", "2026-09-05")).await.assert_ok();
    assert_eq!(mina.count_remaining_uses().await, 9);

    studio.owner.post(&path, build_hold("2026-08-31", "2026-08-31")).await.assert_ok();
    assert_eq!(mina.count_remaining_uses().await, 10);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn front_desk_undoes_its_own_hold_from_the_pass_page() {
    let studio = TestStudio::create().await;
    let (desk, mina) = (studio.create_front_desk("Desk").await, studio.create_member("Mina").await);
    let path = format!("/passes/{}", get_id(&mina.list_passes().await[0]));
    let hold = json!({ "from": "2026-09-10", "through": "2026-09-19", "reason": "Travel" });
    assert_eq!(desk.post(&format!("{path}/holds"), hold).await.assert_ok()["ends_on"], "2027-01-10");

    let end_link = desk.get_page(&path).await.select_attributes("a[href$='/end']", "href").remove(0);
    desk.get_page(&end_link).await.preview_and_confirm("/end", &[]).await;

    assert_eq!(mina.list_passes().await[0]["ends_on"], "2026-12-31");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn rental_cancelled_by_the_front_desk_waits_for_the_owners_refund() {
    let studio = TestStudio::create().await;
    let (desk, mina) = (studio.create_front_desk("Desk").await, studio.create_member("Mina").await);
    let rental = mina.request_rental(&studio.create_locker_type(1).await, "09-01", "09-03").await.assert_ok();
    let path = format!("/rentals/{}", get_id(&rental));
    desk.post(&format!("{path}/confirmation"), json!({})).await.assert_ok();

    assert_eq!(desk.post(&format!("{path}/cancellation"), json!({})).await.assert_ok()["refund_due"], 2000);

    desk.post(&format!("{path}/refund"), json!({})).await.assert_error(403, "wrong_role");
    assert_eq!(studio.owner.post(&format!("{path}/refund"), json!({})).await.assert_ok()["refunded"], 2000);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn forbidden_page_says_that_the_role_lacks_the_permission() {
    let studio = TestStudio::create().await;

    let page = studio.create_front_desk("Desk").await.get_page("/owner/export").await;

    assert_eq!((page.response.status, page.select_texts("h1")), (403, vec!["권한이 없어요".to_owned()]));
    page.assert_contains("지금 역할에는 이 권한이 없어요");
    studio.audit_and_close().await;
}
