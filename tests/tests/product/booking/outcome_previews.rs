//! The outcome that a page previews matches the stored result and the SMS.

use crate::prelude::*;

const USE_RETURNS: &str = "돌아와요";
const USE_IS_LOST: &str = "돌아오지 않아요";
pub(super) const NO_USABLE_PASS: &str = "쓸 수 있는 회원권이 없어요";
pub(super) const OUTCOME_CHANGED: &str = "내용이 달라져서 저장하지 않았어요";

#[track_caller]
pub(super) fn assert_absent(page: &Page, text: &str) {
    assert!(!page.response.text.contains(text), "{} contains {text:?}: {:?}", page.path, page.select_texts("main"));
}

async fn load_cancellation_page(member: &TestClient, booking: &Value) -> Page {
    member.get_page(&format!("/bookings/{}/cancellation", get_id(booking))).await
}

pub(super) async fn load_offer_page(member: &TestClient) -> Page {
    member.get_page(member.get_latest_offer().await["path"].as_str().unwrap()).await
}

#[tokio::test]
async fn ledger_shows_late_cancellation_with_both_reasons() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let booking = mina.book_class(&studio.create_class("08-31 19:00").await).await.assert_ok();
    let (booking_path, pass_path) =
        (format!("/bookings/{}", get_id(&booking)), format!("/passes/{}", booking["pass_id"].as_str().unwrap()));
    mina.post(&format!("{booking_path}/cancellation"), json!({ "reason": "personal", "note": "Overtime" }))
        .await
        .assert_ok();
    mina.get_page(&pass_path)
        .await
        .assert_contains("마감 후 취소 2026년 8월 31일 09:00에 취소")
        .assert_contains("Overtime")
        .assert_contains("스튜디오 확인 전");

    let decision = json!({ "decision": "charge", "reason": "Third time this month" });
    studio.owner.post(&format!("{booking_path}/late-decision"), decision).await.assert_ok();

    for path in [&pass_path, "/me"] {
        mina.get_page(path)
            .await
            .assert_contains("개인 사정 · Overtime")
            .assert_contains("차감 확정 · 사유: Third time this month");
    }
    let ledger = mina.get(&format!("{pass_path}/ledger")).await.assert_ok();
    assert_eq!(collect_field(ledger["items"].as_array().unwrap(), "change"), json!([10, -1]));
    let details = ["status", "cancel_reason", "note", "ruling_reason"].map(|field| &ledger["bookings"][0][field]);
    assert_eq!(json!(details), json!(["late_cancelled", "personal", "Overtime", "Third time this month"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn lapsed_acceptance_cannot_be_decided_after_class_ends() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    let (_, acceptance) = studio.create_accepted_offer("08-31 19:00", &[&jisoo]).await;

    for time in ["08-31 19:50", "09-07 19:00"] {
        studio.advance_clock_to(time).await;
        studio.owner.approve_booking(&acceptance).await.assert_violation("class_ended");
        let rejection = json!({ "decision": "reject", "reason": "Too late" });
        studio.owner.decide_approval(&acceptance, rejection).await.assert_violation("class_ended");
    }

    assert_eq!(
        (&jisoo.get_booking(&acceptance).await["status"], jisoo.count_remaining_uses().await),
        (&json!("lapsed"), 10)
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn same_private_slot_is_charged_once_with_any_instructor() {
    for cancelled_index in [0, 1] {
        let studio = TestStudio::create().await;
        let ([willow], mina) =
            (studio.create_lessons([50], ("11:00", "13:00"), 1).await, studio.create_member("Mina").await);
        let resource = studio
            .create_instructor_with_hours("Birch", build_daily_bands("11:00", "13:00", &[&willow.service], 1))
            .await;
        let lessons = [willow.clone(), Lesson { resource, ..willow.clone() }];
        let cancelled = mina.book_appointment(&lessons[cancelled_index], "08-31 11:00").await.assert_ok();
        assert_eq!(mina.cancel_booking(&cancelled).await.assert_ok()["status"], "late_cancelled");

        let any_instructor = json!({ "service_id": willow.service, "starts_at": to_json_instant("08-31 11:00") });
        let rebooked = mina.post("/appointments", any_instructor).await.assert_ok();
        assert_eq!(mina.count_remaining_uses().await, 9);

        mina.cancel_booking(&rebooked).await.assert_ok();
        mina.book_appointment(&lessons[1 - cancelled_index], "08-31 11:00").await.assert_ok();
        assert_eq!(
            (mina.count_remaining_uses().await, studio.owner.list_items("/late-cancellations").await.len()),
            (9, 0)
        );
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn swap_lists_only_bookable_classes_with_their_deadlines() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member_without_pass("Mina").await;
    studio.issue_pass(&mina, json!({ "total": 2, "ends_on": "2026-09-04", "per_day": 1 })).await;
    let booking = mina.book_class(&studio.create_class("09-02 19:00").await).await.assert_ok();
    mina.book_class(&studio.create_class("09-03 19:00").await).await.assert_ok();
    let (past_deadline, same_time) =
        (studio.create_class("08-31 19:00").await, studio.create_class("09-02 19:30").await);
    // One overlaps the other booking, one exceeds `per_day`, and one is after `ends_on`.
    for time in ["09-03 19:30", "09-03 10:00", "09-05 19:00"] {
        studio.create_class(time).await;
    }
    let path = format!("/bookings/{}/swap", get_id(&booking));

    let (options, page) = (mina.list_items(&path).await, mina.get_page(&path).await);

    assert_eq!(page.select_attributes("[name=class_id]", "value"), [past_deadline.as_str(), same_time.as_str()]);
    let summaries = page.select_texts("summary");
    assert!(summaries[0].contains("무료 취소 마감이 지난 수업") && !summaries[1].contains("마감"), "{summaries:?}");
    let deadlines = options.iter().map(|option| json!([option["class"]["id"], option["outcome"]["can_cancel_free"]]));
    assert_eq!(deadlines.collect::<Value>(), json!([[past_deadline, false], [same_time, true]]));
    page.submit("/swap", &[]).await.assert_contains("예약을 바꿨어요");
    assert_eq!(
        (&mina.get_booking(&booking).await["status"], mina.count_remaining_uses().await),
        (&json!("cancelled"), 0)
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn swap_is_not_saved_if_new_class_passed_its_deadline() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let booking = mina.book_class(&studio.create_class("09-02 19:00").await).await.assert_ok();
    studio.create_class("08-31 21:30").await;
    let stale = mina.get_page(&format!("/bookings/{}/swap", get_id(&booking))).await;
    studio.advance_clock_to("08-31 09:30").await;

    let current = stale.submit("/swap", &[]).await;

    current.assert_contains(OUTCOME_CHANGED).assert_contains("무료 취소 마감이 지난 수업");
    assert_eq!(mina.get_booking(&booking).await["status"], "confirmed");
    current.submit("/swap", &[]).await.assert_contains("예약을 바꿨어요");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn cancellation_wording_depends_on_the_payment_source() {
    let studio = TestStudio::create().await;
    let [lesson] = studio.create_lessons([50], ("09:00", "21:00"), 2).await;
    let (unlimited, debtor) =
        (studio.create_member_without_pass("Una").await, studio.create_member_without_pass("Dana").await);
    studio.issue_pass(&unlimited, json!({ "total": null, "unlimited": true })).await;
    let desk_payer = studio.create_member("Cass").await;

    for (time, is_late) in [("09-03 19:00", false), ("08-31 19:00", true)] {
        let class = studio.create_class(time).await;
        let mut at_desk = lesson.build_booking_body(time);
        (at_desk["member_id"], at_desk["pays_at_desk"]) = (json!(desk_payer.id), json!(true));
        let owed = studio.owner.book_for_member(&debtor, &class, json!({ "reason": "Renewing" })).await.assert_ok();
        let cases = [
            (&unlimited, unlimited.book_class(&class).await.assert_ok(), "unlimited", "무제한 회원권이라"),
            (&debtor, owed, "owed_use", "미차감 수업 1회는"),
            (
                &desk_payer,
                studio.owner.post("/desk-appointments", at_desk).await.assert_ok(),
                "at_desk",
                "현장 결제 수업이라",
            ),
        ];
        for (member, booking, cost, wording) in cases {
            let path = format!("/members/{}/bookings/{}/cancellation", member.id, get_id(&booking));
            let outcome = &studio.owner.get(&path).await.assert_ok()["outcome"];
            assert_eq!((&outcome["cost"], &outcome["is_late"]), (&json!(cost), &json!(is_late)));
            studio.run_due_jobs().await;

            let preview = load_cancellation_page(member, &booking).await;
            let desk = studio.owner.get_page(&format!("/owner/bookings/{}", get_id(&booking))).await;
            for page in [preview.assert_contains(wording), desk.assert_contains(wording), &member.get_page("/me").await]
            {
                assert_absent(page, USE_RETURNS);
                assert_absent(page, USE_IS_LOST);
            }
            desk.submit("/cancellation", &[("reason", "other")])
                .await
                .assert_contains(&format!("{} 님의", member.name));

            let texts = studio.list_texts_to(member).await;
            assert!(texts.last().unwrap().contains(if is_late { wording } else { "차감은 없어요" }), "{texts:?}");
            assert!(!texts.concat().contains(USE_IS_LOST), "{texts:?}");
        }
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn rebooking_page_says_that_it_is_free() {
    let studio = TestStudio::create().await;
    let (mina, class) = (studio.create_member("Mina").await, studio.create_class("08-31 19:00").await);
    mina.cancel_booking(&mina.book_class(&class).await.assert_ok()).await.assert_ok();

    let page = mina.get_page(&format!("/classes/{class}")).await;

    assert_absent(page.assert_contains("다시 예약해도 추가 차감 없이 무료예요"), "1회 차감");
    page.submit("/bookings", &[]).await.assert_contains("Reformer 예약이 확정되었어요");
    assert_eq!(mina.count_remaining_uses().await, 9);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn booking_form_survives_grace_period_drift_but_not_another_pass() {
    let studio = TestStudio::with_settings(json!({ "cancel_grace_minutes": 10 })).await;
    let (mina, class) = (studio.create_member("Mina").await, studio.create_class("08-31 19:00").await);
    let stale = mina.get_page(&format!("/classes/{class}")).await;
    studio.issue_pass(&mina, json!({ "name": "Short pass", "ends_on": "2026-09-10" })).await;

    let current = stale.submit("/bookings", &[]).await;
    current
        .assert_contains(OUTCOME_CHANGED)
        .assert_contains("Short pass에서 1회 차감")
        .assert_contains("확정 후 10분 동안 무료 취소");
    studio.advance_clock_to("08-31 09:05").await;
    current.submit("/bookings", &[]).await;

    assert_eq!(
        collect_field(&mina.list_items("/me/bookings").await, "free_cancel_until"),
        json!([to_json_instant("08-31 09:15")])
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn accepted_seat_blocks_overlapping_booking_lesson_and_acceptance() {
    let studio = TestStudio::create().await;
    let ([lesson], jisoo) =
        (studio.create_lessons([50], ("19:00", "21:00"), 1).await, studio.create_member("Jisoo").await);
    let (_, acceptance) = studio.create_accepted_offer("09-01 19:00", &[&jisoo]).await;
    let overlapping = studio.create_class("09-01 19:30").await;
    let other = jisoo.book_class(&studio.create_class("09-03 19:00").await).await.assert_ok();

    jisoo.book_class(&overlapping).await.assert_violation("overlapping_booking");
    let swap = format!("/bookings/{}/swap", get_id(&other));
    jisoo.post(&swap, json!({ "class_id": overlapping })).await.assert_violation("overlapping_booking");
    jisoo.book_appointment(&lesson, "09-01 19:00").await.assert_violation("overlapping_booking");
    studio.advance_clock_to("08-31 09:01").await;
    studio.create_full_class("09-01 18:30", &[&jisoo]).await.cancel_one_booking().await;
    jisoo.accept_offer().await.assert_violation("overlapping_booking");
    load_offer_page(&jisoo).await.assert_contains("그 예약을 먼저 취소하거나 철회해 주세요");

    assert_eq!(studio.owner.approve_booking(&acceptance).await.assert_ok()["status"], "confirmed");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn private_only_pass_never_pays_for_group_class() {
    let studio = TestStudio::create().await;
    let (mina, class) = (studio.create_member("Mina").await, studio.create_class("09-01 19:00").await);
    let private = studio.issue_pass(&mina, json!({ "name": "Private 5", "total": 5, "kind": "private" })).await;
    let with_private_pass = json!({ "reason": "Asked", "pass_id": private["id"] });
    studio.owner.book_for_member(&mina, &class, with_private_pass).await.assert_violation("wrong_pass_kind");
    let booking = mina.book_class(&class).await.assert_ok();

    let correction = json!({ "before": booking["pass_id"], "after": private["id"], "reason": "Asked" });
    let path = format!("/bookings/{}", get_id(&booking));
    studio.owner.post(&format!("{path}/corrections/wrong-pass"), correction).await.assert_violation("wrong_pass_kind");

    assert_absent(&studio.owner.get_page(&format!("/owner{path}")).await, "Private 5");
    assert_eq!(studio.owner.get(&format!("/classes/{class}/roster")).await.assert_ok()["bookings"][0]["uses_left"], 9);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn offer_banner_ignores_week_and_expired_offer_stays_listed() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    studio.create_full_class("09-15 19:00", &[&jisoo]).await.cancel_one_booking().await;
    studio.run_due_jobs().await;
    let offer_path = jisoo.get_latest_offer().await["path"].clone();
    assert_eq!(json!(jisoo.get_page("/").await.select_attributes("a.notice.urgent", "href")), json!([offer_path]));

    studio.advance_clock_without_jobs("08-31 10:00");

    assert_absent(&jisoo.get_page("/").await, "빈자리가 났어요");
    jisoo.get_page("/me").await.assert_contains("2026년 8월 31일 10:00에 수락 기한이 지났어요");
    studio.advance_clock_to("09-15 19:50").await;
    assert_absent(&jisoo.get_page("/me").await, "수락 기한이 지났어요");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn decline_requires_confirmation() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    let mut class = studio.create_full_class("09-01 19:00", &[&jisoo]).await;
    class.cancel_one_booking().await;

    let (offer, roster) =
        (load_offer_page(&jisoo).await, studio.owner.get_page(&format!("/owner/classes/{}", class.id)).await);

    for page in [&offer, &roster] {
        let confirmations = page.select_texts("details.confirm:not([open]) > form[action$='/decline']");
        assert!(matches!(&confirmations[..], [text] if text.contains("다음 순번에게 넘어가고")), "{confirmations:?}");
        assert_absent(page, "formaction");
    }
    offer.submit("/decline", &[]).await.assert_contains("거절했어요");
    studio.audit_and_close().await;
}
