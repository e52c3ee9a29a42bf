//! The minimum head count. A class at 19:00 is checked at 07:00.

use crate::prelude::*;

const CLASS_TIME: &str = "09-01 19:00";
const CHECK_TIME: &str = "09-01 07:00";

async fn create_studio() -> TestStudio {
    TestStudio::with_settings(json!({ "min_head_count": 2, "min_capacity": 1 })).await
}

async fn is_cancelled(studio: &TestStudio, class: &str) -> bool {
    studio.owner.get_class(class).await["is_cancelled"] == true
}

#[tokio::test]
async fn class_below_its_minimum_is_cancelled_once_with_uses_returned() {
    let studio = create_studio().await;
    let (class, [mina, hana]) = (studio.create_class(CLASS_TIME).await, studio.create_members(["Mina", "Hana"]).await);
    mina.get_page(&format!("/classes/{class}")).await.assert_contains("2명보다 적으면 휴강해요");
    let booking = mina.book_class(&class).await.assert_ok();
    studio.advance_clock_to("09-01 06:59").await;
    assert!(!is_cancelled(&studio, &class).await);

    studio.advance_clock_without_jobs(CHECK_TIME);
    assert!(is_cancelled(&studio, &class).await);
    assert_eq!(mina.get_booking(&booking).await["has_missed_minimum"], true);
    hana.book_class(&class).await.assert_violation("class_cancelled");

    studio.run_due_jobs().await;
    studio.advance_clock_to("09-01 08:00").await;
    assert_eq!(mina.get_booking(&booking).await["status"], "cancelled");
    assert_eq!(mina.count_remaining_uses().await, 10);
    let texts = studio.list_texts_to(&mina).await;
    assert!(texts.len() == 1 && texts[0].contains("최소 인원 미달"), "{texts:?}");
    mina.get_page("/me").await.assert_contains("최소 인원이 모이지 않아");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn cancellation_after_the_check_does_not_cancel_the_class_even_if_the_worker_is_late() {
    let studio = create_studio().await;
    let (class, [mina, hana]) = (studio.create_class(CLASS_TIME).await, studio.create_members(["Mina", "Hana"]).await);
    let booking = mina.book_class(&class).await.assert_ok();
    hana.book_class(&class).await.assert_ok();

    studio.advance_clock_without_jobs("09-01 07:30");
    mina.cancel_booking(&booking).await.assert_ok();
    studio.advance_clock_to("09-01 18:00").await;

    assert!(!is_cancelled(&studio, &class).await);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn class_that_starts_before_the_worker_runs_takes_place() {
    let studio = create_studio().await;
    let class = studio.create_class(CLASS_TIME).await;
    studio.advance_clock_to(CLASS_TIME).await;
    assert!(!is_cancelled(&studio, &class).await);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn enabling_creating_or_moving_inside_the_window_cancels_nothing() {
    let studio = TestStudio::create().await;
    let (existing, later) = (studio.create_class(CLASS_TIME).await, studio.create_class("09-01 21:00").await);
    let moved = studio.create_class("09-05 19:00").await;
    studio.advance_clock_to("09-01 06:30").await;

    studio.owner.patch("/settings", json!({ "min_head_count": 2 })).await.assert_ok();
    let created = studio.create_class("09-01 15:00").await;
    let times = json!({ "starts_at": to_json_instant("09-01 17:00"), "ends_at": to_json_instant("09-01 17:50") });
    studio.owner.patch(&format!("/classes/{moved}"), times).await.assert_ok();
    studio.advance_clock_to("09-01 12:00").await;

    let results = join_all([&existing, &created, &moved, &later].map(|class| is_cancelled(&studio, class))).await;
    assert_eq!(results, [false, false, false, true]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn disabling_the_setting_removes_pending_checks() {
    let studio = create_studio().await;
    let class = studio.create_class(CLASS_TIME).await;
    studio.owner.patch("/settings", json!({ "min_head_count": null })).await.assert_ok();
    studio.advance_clock_to(CHECK_TIME).await;
    assert!(!is_cancelled(&studio, &class).await);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn full_class_with_one_seat_takes_place() {
    let studio = create_studio().await;
    let class = studio.create_class(CLASS_TIME).await;
    studio.owner.patch(&format!("/classes/{class}"), json!({ "capacity": 1 })).await.assert_ok();
    studio.create_member("Mina").await.book_class(&class).await.assert_ok();
    studio.advance_clock_to(CHECK_TIME).await;
    assert!(!is_cancelled(&studio, &class).await);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_keeps_a_class_at_risk_and_can_undo_that() {
    let studio = create_studio().await;
    let (kept, undone) = (studio.create_class(CLASS_TIME).await, studio.create_class("09-01 19:30").await);
    studio.create_class("09-03 19:00").await;
    assert_eq!(collect_field(&studio.owner.list_items("/at-risk-classes").await, "id"), json!([kept, undone]));

    for (path, class) in [("/owner/decisions".to_owned(), &kept), (format!("/owner/classes/{undone}"), &undone)] {
        let page = studio.owner.get_page(&path).await;
        page.submit(&format!("{class}/exemption"), &[]).await.assert_contains("인원과 상관없이 진행해요");
    }
    assert!(studio.owner.list_items("/at-risk-classes").await.is_empty());
    let form = studio.owner.get_page(&format!("/owner/classes/{undone}/edit")).await;
    form.preview_and_confirm("/edit", &[("min_head_count", "")]).await;
    studio.advance_clock_to("09-01 08:00").await;

    assert_eq!([is_cancelled(&studio, &kept).await, is_cancelled(&studio, &undone).await], [false, true]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn generated_and_restored_occurrences_have_the_minimum_of_their_rule() {
    let studio = TestStudio::with_settings(json!({ "min_head_count": 2, "weeks_ahead": 1 })).await;
    let mut rule =
        json!({ "name": "Mat", "days": ["tue"], "time": "19:00", "minutes": 50, "capacity": 5, "min_head_count": 6 });
    studio.owner.post("/weekly-slots", rule.clone()).await.assert_invalid_field("min_head_count");
    rule["min_head_count"] = 3.into();
    studio.owner.post("/weekly-slots", rule).await.assert_ok();
    let dates = json!({ "from": "2026-09-01", "through": "2026-09-01", "reason": "Repairs" });
    let closure = studio.owner.post("/closures", dates).await.assert_ok();
    studio.owner.post(&format!("/closures/{}/removal", get_id(&closure)), json!({})).await.assert_ok();

    studio.advance_clock_to(CHECK_TIME).await;

    let classes = studio.owner.list_items("/classes").await;
    assert_eq!(collect_field(&classes, "has_missed_minimum"), json!([true, false]));
    assert_eq!(classes[1]["head_count_check"], json!({ "required_count": 3, "at": to_json_instant("09-08 07:00") }));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn suspended_studio_cancels_no_class() {
    let studio = create_studio().await;
    let (class, admin) = (studio.create_class(CLASS_TIME).await, studio.sign_in_admin().await);
    admin.post(&format!("/studios/{}/suspension", studio.record.id), json!({})).await.assert_ok();
    studio.advance_clock_to(CHECK_TIME).await;
    let cancelled = studio
        .query_column(&format!("select id::text from lesson where id = '{class}' and cancelled_at is not null"))
        .await;
    assert!(cancelled.is_empty());
    studio.audit_and_close().await;
}
