use crate::prelude::*;

#[tokio::test]
async fn attendance_opens_at_class_start_is_audited_and_never_deducts_twice() {
    let studio = TestStudio::create().await;
    let (mina, class) = (studio.create_member("Mina").await, studio.create_class("08-31 19:00").await);
    let booking = mina.book_class(&class).await.assert_ok();
    studio.owner.mark_attendance(&booking, "attended").await.assert_violation("class_not_started");
    studio.advance_clock_to("08-31 19:00").await;
    mina.mark_attendance(&booking, "attended").await.assert_error(403, "wrong_role");

    for status in ["on_hold", "late", "attended"] {
        assert_eq!(studio.owner.mark_attendance(&booking, status).await.assert_ok()["attendance"], status);
    }
    let no_show = json!({ "status": "no_show", "note": "Did not answer" });
    studio.owner.post(&format!("/bookings/{}/attendance", get_id(&booking)), no_show).await.assert_ok();

    studio.owner.mark_attendance(&booking, "no_show").await.assert_violation("already_marked");
    studio.owner.decide_charge(&booking, "charge").await.assert_ok();
    assert_eq!(mina.count_remaining_uses().await, 9);
    let marked = &studio.owner.list_items(&format!("/members/{}/timeline", mina.id)).await[1];
    let fields = ["event", "actor_name", "at", "note"].map(|field| marked[field].clone());
    assert_eq!(json!(fields), json!(["marked_no_show", "Owner", to_json_instant("08-31 19:00"), "Did not answer"]));
    assert!(!mina.get_booking(&booking).await.to_string().contains("Did not answer"));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn bulk_attendance_preserves_existing_marks_and_cancellations() {
    let studio = TestStudio::create().await;
    let mut class = studio.create_full_class("08-31 19:00", &[]).await;
    let cancelled = class.booked[4].1.clone();
    class.cancel_one_booking().await;
    studio.advance_clock_to("08-31 19:50").await;
    studio.owner.mark_attendance(&class.booked[0].1, "no_show").await.assert_ok();

    studio.owner.post(&format!("/classes/{}/attendance", class.id), json!({})).await.assert_ok();

    let roster = studio.owner.get(&format!("/classes/{}/roster", class.id)).await.assert_ok();
    assert_eq!(
        collect_field(roster["bookings"].as_array().unwrap(), "attendance"),
        json!(["no_show", "attended", "attended", "attended", null])
    );
    studio.owner.mark_attendance(&cancelled, "attended").await.assert_violation("not_confirmed");
    assert_eq!(studio.owner.get(&format!("/members/{}/record", class.booked[0].0.id)).await.assert_ok()["no_shows"], 1);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn note_is_saved_after_the_mark() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let booking = mina.book_class(&studio.create_class("08-31 19:00").await).await.assert_ok();
    studio.advance_clock_to("08-31 19:00").await;
    studio.owner.mark_attendance(&booking, "late").await.assert_ok();

    let page = studio.owner.get_page(&format!("/owner/bookings/{}", get_id(&booking))).await;
    assert_eq!(page.select_attributes("[name=status]:not([disabled])", "value")[0], "late", "Enter saves the note");
    page.submit("/attendance", &[("status", "late"), ("note", "Sore knee")]).await;

    let timeline = studio.owner.list_items(&format!("/members/{}/timeline", mina.id)).await;
    assert_eq!(collect_field(&timeline[..2], "event"), json!(["attendance_noted", "marked_late"]));
    assert_eq!(timeline[0]["note"], "Sore knee");
    assert_eq!(mina.get_booking(&booking).await["attendance"], "late");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owed_use_increments_the_badge_until_decided() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member_without_pass("Mina").await);
    let read_badge = async || owner.get_page("/owner").await.select_texts(".tabs a[href='/owner/decisions'] .count");

    let booking = owner
        .book_for_member(&mina, &studio.create_class("09-01 19:00").await, json!({ "reason": "Renews" }))
        .await
        .assert_ok();

    assert_eq!(read_badge().await, ["1"]);
    owner.decide_charge(&booking, "waive").await.assert_ok();
    assert_eq!(read_badge().await, [] as [String; 0]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn waitlist_correction_rejects_a_date_long_before_the_waitlist_began() {
    let studio = TestStudio::create().await;
    let [first, missed] = studio.create_members(["First", "Missed"]).await;
    let class = studio.create_full_class("09-01 19:00", &[&first]).await;
    let backdate = async |requested_at: &str| {
        let correction = json!({ "member_id": missed.id, "requested_at": requested_at, "reason": "Phoned" });
        studio.owner.post(&format!("/classes/{}/corrections/missed-place", class.id), correction).await
    };

    backdate("2025-08-31T08:00:00+09:00").await.assert_invalid_field("requested_at");
    backdate("2026-06-08T08:59:00+09:00").await.assert_invalid_field("requested_at");
    backdate("2026-06-08T09:00:00+09:00").await.assert_ok();
    studio.audit_and_close().await;
}
