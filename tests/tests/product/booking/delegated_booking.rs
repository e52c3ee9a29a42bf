//! Booking operations that the owner performs for a member.

use crate::prelude::*;

#[tokio::test]
async fn owner_acting_for_a_member_cannot_bypass_capacity_or_waitlist() {
    let studio = TestStudio::create().await;
    let (owner, [jisoo, hana]) = (&studio.owner, studio.create_members(["Jisoo", "Hana"]).await);
    let mut class = studio.create_full_class("09-01 19:00", &[]).await;
    let (class_id, reason) = (class.id.clone(), json!({ "reason": "A friend" }));
    owner.post(&format!("/members/{}/classes/{class_id}/waitlist", jisoo.id), json!({})).await.assert_ok();
    owner.book_for_member(&hana, &class_id, reason.clone()).await.assert_violation("class_full");
    class.cancel_one_booking().await;

    owner.book_for_member(&hana, &class_id, reason).await.assert_violation("class_full");
    let offer = get_id(&jisoo.get_latest_offer().await).to_owned();
    owner.post(&format!("/members/{}/offers/{offer}/acceptance", hana.id), json!({})).await.assert_not_found();
    let pending_booking =
        owner.post(&format!("/members/{}/offers/{offer}/acceptance", jisoo.id), json!({})).await.assert_ok();
    owner.decide_approval(&pending_booking, json!({ "decision": "reject", "reason": "Level" })).await.assert_ok();
    let booking = owner.book_for_member(&jisoo, &class_id, json!({})).await.assert_ok();
    assert!(studio.list_texts_to(&jisoo).await.concat().contains("예약이 확정되었어요"));
    owner
        .post(
            &format!("/members/{}/bookings/{}/cancellation", jisoo.id, get_id(&booking)),
            json!({ "reason": "other" }),
        )
        .await
        .assert_ok();

    assert!(studio.list_texts_to(&jisoo).await.last().unwrap().contains("스튜디오에서 예약을 취소"));
    assert_eq!(
        studio.count_rows(&format!("history where member_id = '{}' and actor_role = 'member'", jisoo.id)).await,
        0
    );
    studio.audit_and_close().await;
}
