use crate::prelude::*;

async fn post_correction(studio: &TestStudio, path: String, mut correction: Value) -> TestResponse {
    correction["reason"] = "Input error".into();
    studio.owner.post(&path, correction).await
}

#[tokio::test]
async fn ledger_shows_actor_time_and_balances_of_owner_booking_and_correction() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let booking =
        studio.owner.book_for_member(&mina, &studio.create_class("09-01 19:00").await, json!({})).await.assert_ok();
    let path = || format!("/passes/{}/corrections/wrong-count", booking["pass_id"].as_str().unwrap());

    post_correction(&studio, path(), json!({ "before": 10, "after": 12 })).await.assert_violation("changed_since");
    post_correction(&studio, path(), json!({ "before": 9, "after": -1 })).await.assert_invalid_field("after");
    post_correction(&studio, path(), json!({ "before": 9, "after": 9 })).await.assert_invalid_field("after");
    post_correction(&studio, path(), json!({ "before": 9, "after": 11 })).await.assert_ok();

    let entries = &mina.list_ledger_entries().await[1..];
    assert_eq!(
        (collect_field(entries, "balance_before"), collect_field(entries, "balance_after")),
        (json!([10, 9]), json!([9, 11]))
    );
    assert!(
        entries.iter().all(|entry| entry["actor_name"] == "Owner" && entry["at"] == to_json_instant("08-31 09:00"))
    );
    studio
        .owner
        .get_page("/owner/corrections")
        .await
        .assert_contains("Mina · 잔여 횟수 조정")
        .assert_contains("9회 남음 → 11회 남음")
        .assert_contains("Input error");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn pass_correction_restores_the_original_pass_and_deducts_from_the_new_one() {
    let studio = TestStudio::create().await;
    let [mina, sora] = studio.create_members(["Mina", "Sora"]).await;
    let booking = mina.book_class(&studio.create_class("09-01 19:00").await).await.assert_ok();
    let correct_pass = studio.issue_pass(&mina, json!({ "name": "Gift", "total": 1, "ends_on": "2027-01-31" })).await;
    let path = || format!("/bookings/{}/corrections/wrong-pass", get_id(&booking));
    let build_correction = |pass: &Value| json!({ "before": booking["pass_id"], "after": pass["id"] });

    post_correction(&studio, path(), build_correction(&sora.list_passes().await[0])).await.assert_not_found();
    let correction = post_correction(&studio, path(), build_correction(&correct_pass)).await.assert_ok();

    assert_eq!((&correction["before"], &correction["after"]), (&json!("Group 10"), &json!("Gift")));
    assert_eq!(collect_field(&mina.list_passes().await, "remaining"), json!([0, 10]));
    post_correction(&studio, path(), build_correction(&correct_pass)).await.assert_violation("changed_since");
    mina.cancel_booking(&booking).await.assert_ok();
    assert_eq!(collect_field(&mina.list_passes().await, "remaining"), json!([1, 10]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn passes_valid_on_the_class_date_are_listed_first() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let booking = mina.book_class(&studio.create_class("09-10 19:00").await).await.assert_ok();
    let mut passes = Vec::new();
    for (starts_on, ends_on) in
        [("2026-08-31", "2027-01-31"), ("2026-08-31", "2026-09-05"), ("2027-02-01", "2027-04-30")]
    {
        let terms = json!({ "name": "Gift", "total": 5, "starts_on": starts_on, "ends_on": ends_on });
        passes.push(get_id(&studio.issue_pass(&mina, terms).await).to_owned());
    }

    let page = studio.owner.get_page(&format!("/owner/bookings/{}", get_id(&booking))).await;

    assert_eq!(page.select_attributes("[action$=wrong-pass] [name=after]", "value"), passes);
    assert_eq!(page.select_attributes("[action$=wrong-pass] [name=after][checked]", "value"), passes[..1]);
    assert_eq!(page.select_texts("[action$=wrong-pass] .tag"), ["기간 만료", "시작 전"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn attendance_and_booking_can_be_corrected_after_the_class() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let booking = mina.book_class(&studio.create_class("08-31 19:00").await).await.assert_ok();
    studio.advance_clock_to("09-01 09:00").await;
    studio.owner.mark_attendance(&booking, "no_show").await.assert_ok();
    let path = |kind| format!("/bookings/{}/corrections/{kind}", get_id(&booking));

    post_correction(&studio, path("wrong-attendance"), json!({ "before": "late", "after": "attended" }))
        .await
        .assert_violation("changed_since");
    post_correction(&studio, path("wrong-attendance"), json!({ "before": "no_show", "after": "attended" }))
        .await
        .assert_ok();
    assert_eq!(mina.get_booking(&booking).await["attendance"], "attended");
    post_correction(&studio, path("duplicate-booking"), json!({ "before": "confirmed" })).await.assert_ok();

    post_correction(&studio, path("duplicate-booking"), json!({ "before": "confirmed" }))
        .await
        .assert_violation("changed_since");
    assert_eq!(collect_field(&mina.list_ledger_entries().await, "kind"), json!(["issue", "booking", "correction"]));
    assert_eq!(
        collect_field(&studio.owner.list_items("/corrections").await, "before"),
        json!(["confirmed", "no_show"])
    );
    studio
        .owner
        .get_page("/owner/corrections")
        .await
        .assert_contains("노쇼 → 출석")
        .assert_contains("예약 확정 → 취소");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn waitlist_correction_keeps_open_offers_and_is_visible_to_later_entries() {
    let studio = TestStudio::create().await;
    let [offered, behind, missed] = studio.create_members(["Offered", "Behind", "Missed"]).await;
    let mut class = studio.create_full_class("09-01 19:00", &[&offered, &behind]).await;
    class.cancel_one_booking().await;
    studio.advance_clock_to("08-31 09:30").await;
    let build_correction = |time| json!({ "member_id": missed.id, "requested_at": to_json_instant(time) });
    let path = || format!("/classes/{}/corrections/missed-place", class.id);

    post_correction(&studio, path(), build_correction("08-31 09:31")).await.assert_invalid_field("requested_at");
    post_correction(&studio, path(), build_correction("08-31 08:00")).await.assert_ok();

    post_correction(&studio, path(), build_correction("08-31 07:00")).await.assert_violation("changed_since");
    assert_eq!(
        (&offered.get_latest_offer().await["status"], missed.get_latest_offer().await),
        (&json!("open"), Value::Null)
    );
    assert_eq!(studio.get_seat_counts(&class.id).await, [4, 0, 1, 0]);
    assert!(
        !behind
            .get_page("/me")
            .await
            .assert_contains("대기 3번")
            .assert_contains("바로잡아")
            .response
            .text
            .contains("Missed")
    );
    offered.decline_offer().await.assert_ok();
    assert_eq!(
        (&missed.get_latest_offer().await["status"], behind.get_latest_offer().await),
        (&json!("open"), Value::Null)
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_backdates_a_waitlist_entry_with_the_form() {
    let studio = TestStudio::create().await;
    let [first, missed] = studio.create_members(["First", "Missed"]).await;
    let class = studio.create_full_class("09-01 19:00", &[&first, &missed]).await;
    let form = studio.owner.get_page(&format!("/owner/classes/{}/members/{}/missed-place", class.id, missed.id)).await;

    form.submit("/missed-place", &[("requested_at", "08:30"), ("reason", "Phoned")]).await.assert_contains("조정됨");

    assert_eq!(missed.get_class(&class.id).await["my_position"], 1);
    studio.owner.get_page("/owner/corrections").await.assert_contains("09:00 신청 → 8월 31일 (월) 08:30 신청");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn no_op_correction_reports_the_edited_field() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let class = studio.create_full_class("09-01 19:00", &[&mina]).await;
    let requested_at = mina.list_items("/me/waitlist").await[0]["requested_at"].take();

    let page = owner
        .get_page(&format!("/passes/{}", get_id(&mina.list_passes().await[0])))
        .await
        .submit("/wrong-count", &[("reason", "Typo")])
        .await;
    let same =
        json!({ "member_id": mina.id, "before": requested_at, "requested_at": requested_at, "reason": "Phoned" });

    assert_eq!(page.select_texts("[role=alert] b"), ["맞는 잔여 횟수"]);
    owner
        .post(&format!("/classes/{}/corrections/missed-place", class.id), same)
        .await
        .assert_invalid_field("requested_at");
    studio.audit_and_close().await;
}
