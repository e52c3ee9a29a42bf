//! Accepting an offer in place of another booking: what the pages promise, and what is charged.

use super::outcome_previews::{NO_USABLE_PASS, OUTCOME_CHANGED, assert_absent, load_offer_page};
use crate::prelude::*;

async fn accept_in_place_of(member: &TestClient, booking: &Value) -> TestResponse {
    let path = format!("/offers/{}/acceptance", get_id(&member.get_latest_offer().await));
    member.post(&path, json!({ "in_place_of": booking["id"], "expect_free": true })).await
}

/// At 11:05, `member` accepts a seat in place of a booking that is free to cancel until 12:00 and starts at midnight.
/// Returns the replaced booking and the acceptance.
async fn accept_before_noon_deadline(studio: &TestStudio, member: &TestClient) -> (Value, Value) {
    let replaced = member.book_class(&studio.create_class("09-01 00:00").await).await.assert_ok();
    assert_eq!(replaced["free_cancel_until"], to_json_instant("08-31 12:00"));
    let mut class = studio.create_full_class("09-02 19:00", &[member]).await;
    studio.advance_clock_to("08-31 11:05").await;
    class.cancel_one_booking().await;
    let acceptance = accept_in_place_of(member, &replaced).await.assert_ok();
    (replaced, acceptance)
}

#[tokio::test]
async fn acceptance_time_decides_whether_replaced_booking_is_free() {
    // The second approval comes after the replaced class has started, and the third after it has ended.
    for approved_at in ["08-31 12:15", "09-01 00:10", "09-01 09:00"] {
        let studio = TestStudio::create().await;
        let jisoo = studio.create_member("Jisoo").await;
        let (replaced, _) = accept_before_noon_deadline(&studio, &jisoo).await;
        studio.advance_clock_to(approved_at).await;
        jisoo.get_page("/me").await.assert_contains("00:00 Reformer 예약은 무료로 취소돼요");

        let decisions = studio.owner.get_page("/owner/decisions").await;
        decisions.assert_contains("00:00 Reformer 예약은 무료로 취소돼요");
        decisions
            .submit("/approval", &[("decision", "approve")])
            .await
            .assert_contains("Jisoo 님의 Reformer 예약을 승인했어요");

        assert_eq!(
            (&jisoo.get_booking(&replaced).await["status"], jisoo.count_remaining_uses().await),
            (&json!("cancelled"), 9)
        );
        assert!(studio.list_texts_to(&jisoo).await.concat().contains("00:00 Reformer 예약은 무료로 취소되었어요"));
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn attended_replaced_booking_stays_paid_and_stale_approval_card_saves_nothing() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    let (replaced, acceptance) = accept_before_noon_deadline(&studio, &jisoo).await;
    studio.advance_clock_to("09-01 00:10").await;
    let stale = studio.owner.get_page("/owner/decisions").await;
    studio.owner.mark_attendance(&replaced, "attended").await.assert_ok();

    let current = stale.submit("/approval", &[("decision", "approve")]).await;

    assert_absent(current.assert_contains(OUTCOME_CHANGED), "무료로 취소돼요");
    assert_eq!(jisoo.get_booking(&acceptance).await["status"], "awaiting_approval");
    current.submit("/approval", &[("decision", "approve")]).await;
    assert_eq!(
        (&jisoo.get_booking(&replaced).await["status"], jisoo.count_remaining_uses().await),
        (&json!("confirmed"), 8)
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn acceptance_is_not_saved_if_replaced_booking_stopped_being_free() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    let overlapping = jisoo.book_class(&studio.create_class("08-31 21:30").await).await.assert_ok();
    studio.create_full_class("08-31 22:00", &[&jisoo]).await.cancel_one_booking().await;
    let stale = load_offer_page(&jisoo).await;
    stale.assert_contains("21:30 Reformer 예약은 무료로 취소돼요");
    studio.advance_clock_to("08-31 09:30").await;

    accept_in_place_of(&jisoo, &overlapping).await.assert_violation("no_longer_free");
    let current = stale.submit("/acceptance", &[]).await;

    current.assert_contains(OUTCOME_CHANGED).assert_contains("21:30 Reformer 예약은 마감 후 취소로 처리돼요");
    assert_eq!(jisoo.get_latest_offer().await["status"], "open");
    current.submit("/acceptance", &[]).await.assert_contains("아직 확정 전이에요");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn offer_counts_the_use_restored_from_the_replaced_booking() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member_without_pass("Jisoo").await;
    let pass = studio.issue_pass(&jisoo, json!({ "total": 1 })).await;
    let other = jisoo.book_class(&studio.create_class("09-03 19:00").await).await.assert_ok();
    studio.create_full_class("09-02 19:00", &[&jisoo]).await.cancel_one_booking().await;

    let page = load_offer_page(&jisoo).await;

    assert_absent(
        page.assert_contains("남은 횟수가 다른 예약에 잡혀 있어요").assert_contains("Group 10에서 1회 차감"),
        NO_USABLE_PASS,
    );
    let terms = jisoo.get(&format!("/offers/{}", get_id(&jisoo.get_latest_offer().await))).await.assert_ok();
    assert_eq!(collect_field(terms["outcomes"].as_array().unwrap(), "pass_id"), json!([null, pass["id"]]));
    let digest = &page.select_attributes("form:has([name=in_place_of]) [name=_outcome]", "value")[0];
    page.submit("/acceptance", &[("in_place_of", get_id(&other)), ("_outcome", digest)])
        .await
        .assert_contains("아직 확정 전이에요");
    let pending = studio.owner.list_items("/approvals").await.remove(0);
    assert_eq!(studio.owner.approve_booking(&pending["booking"]).await.assert_ok()["pass_id"], pass["id"]);
    studio.audit_and_close().await;
}
