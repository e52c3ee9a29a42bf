//! The receipt of a waitlist entry.

use crate::prelude::*;

#[tokio::test]
async fn receipt_lists_position_changes_without_identifying_other_members() {
    let studio = TestStudio::create().await;
    let [leaver, decliner, mina, missed] = studio.create_members(["Leaves", "Declines", "Mina", "Missed"]).await;
    let mut class = studio.create_full_class("09-01 19:00", &[&leaver, &decliner]).await;
    studio.advance_clock_to("08-31 09:10").await;
    let entry_path = format!("/waits/{}", get_id(&mina.join_waitlist(&class.id).await.assert_ok()));
    studio.advance_clock_to("08-31 09:20").await;
    leaver.post(&format!("/classes/{}/waitlist/departure", class.id), json!({})).await.assert_ok();
    studio.advance_clock_to("08-31 09:30").await;
    let correction = json!({ "member_id": missed.id, "before": null, "requested_at": to_json_instant("08-31 09:05"), "reason": "By phone" });
    studio.owner.post(&format!("/classes/{}/corrections/missed-place", class.id), correction).await.assert_ok();
    studio.advance_clock_to("08-31 09:40").await;
    class.cancel_one_booking().await;
    decliner.decline_offer().await.assert_ok();
    studio.run_due_jobs().await;
    studio.advance_clock_to("08-31 10:40").await;
    studio.owner.approve_booking(&mina.accept_offer().await.assert_ok()).await.assert_ok();

    let receipt = mina.get(&format!("{entry_path}/receipt")).await.assert_ok();

    let steps = receipt["steps"].as_array().unwrap();
    assert_eq!(
        collect_field(steps, "what"),
        json!(["joined", "ahead_left", "corrected_ahead", "ahead_left", "ahead_left", "offered"])
    );
    assert_eq!(collect_field(steps, "position"), json!([3, 2, 3, 2, 1, 1]));
    assert_eq!(collect_field(steps, "why"), json!([null, "left", null, "declined", "expired", null]));
    assert_eq!(receipt["booking"]["status"], "confirmed");
    let responses =
        mina.get_page(&entry_path).await.assert_contains("거절했어요").response.text.clone() + &receipt.to_string();
    assert!(
        [&leaver, &decliner, &missed]
            .iter()
            .all(|other| !responses.contains(&other.name) && !responses.contains(&other.id))
    );
    leaver.get(&format!("{entry_path}/receipt")).await.assert_not_found();
    studio.audit_and_close().await;
}
