//! The owner's daily tasks in Chromium at 360 px. Each button press and each filled field counts as one tap.

use crate::{prelude::*, web::browser::sign_in_and_open};

#[tokio::test(flavor = "multi_thread")]
async fn attendance_takes_one_tap_for_all_and_three_with_a_no_show() {
    let (studio, browser) = tokio::join!(TestStudio::create(), Browser::launch());
    let (first, second) =
        (studio.create_full_class("08-31 10:00", &[]).await, studio.create_full_class("08-31 11:00", &[]).await);
    studio.advance_clock_to("08-31 10:50").await;
    sign_in_and_open(&browser, &studio, &studio.owner, &format!("http://{}/owner", studio.owner.host)).await;
    for text in ["Seated 1", "Seated 5", "모두 출석", "11:00"] {
        browser.assert_above_fold(text).await;
    }

    browser.tap("모두 출석").await;

    studio.advance_clock_to("08-31 11:50").await;
    browser.tap("11:00").await;
    browser.assert_above_fold("Seated 5").await;
    browser.tap_without_navigation("Seated 2").await;
    browser.tap("노쇼").await;
    browser.tap("나머지 4명 출석").await;

    for (class, second_mark) in [(first, "attended"), (second, "no_show")] {
        let roster = studio.owner.get(&format!("/classes/{}/roster", class.id)).await.assert_ok();
        assert_eq!(
            collect_field(roster["bookings"].as_array().unwrap(), "attendance"),
            json!(["attended", second_mark, "attended", "attended", "attended"])
        );
    }
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn adding_a_member_to_a_class_takes_three_taps_and_issuing_a_pass_two() {
    let (studio, browser) = tokio::join!(TestStudio::create(), Browser::launch());
    let (mina, jisoo) = (studio.create_member_without_pass("김사과").await, studio.create_member("Jisoo").await);
    studio.owner.post("/pass-types", json!({ "name": "그룹 20회", "total": 20, "days": 90 })).await.assert_ok();
    let (empty, mut full) =
        (studio.create_class("08-31 10:00").await, studio.create_full_class("08-31 19:00", &[&jisoo]).await);
    full.cancel_one_booking().await;
    studio.run_due_jobs().await;
    let build_url = |path: &str| format!("http://{}/owner{path}", studio.owner.host);
    sign_in_and_open(&browser, &studio, &studio.owner, &build_url("")).await;

    browser.execute_script("document.querySelector('#global-search').focus()").await;
    browser.type_keys("ㄱㅅㄱ\n").await;
    browser.tap("김사과").await;
    browser.tap_without_navigation("회원권 등록").await;
    browser.tap("그룹 20회").await;
    browser.tap_without_navigation("재등록").await;
    browser.tap("그룹 20회 재등록").await;

    browser.open_url(&build_url(&format!("/classes/{empty}"))).await;
    browser.fill_input("q", "1001").await;
    browser.tap("찾기").await;
    browser.tap("예약").await;
    assert_eq!(collect_field(&mina.list_passes().await, "remaining"), json!([20, 19]));

    browser.open_url(&build_url(&format!("/classes/{}", full.id))).await;
    for text in ["찾기", "Seated 4", "9회 남음", "첫 수업", "2026년 8월 31일 10:00까지"] {
        browser.assert_above_fold(text).await;
    }
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn late_cancellation_is_charged_or_waived_in_two_taps() {
    let (studio, browser) = tokio::join!(TestStudio::create(), Browser::launch());
    let mut class = studio.create_full_class("08-31 19:00", &[]).await;
    let members = [class.booked[3].0.clone(), class.booked[4].0.clone()];
    class.cancel_one_booking().await;
    class.cancel_one_booking().await;
    sign_in_and_open(&browser, &studio, &studio.owner, &format!("http://{}/owner/decisions", studio.owner.host)).await;
    for text in ["Seated 4", "건강", "채워지지 않음", "노쇼 0", "차감 안 함"] {
        browser.assert_above_fold(text).await;
    }

    browser.tap_without_navigation("차감 안 함").await;
    browser.tap("부득이한 사정").await;
    browser.tap_without_navigation("차감").await;
    browser.tap("취소 규정에 따름").await;

    browser.assert_contains("처리할 일이 없어요").await;
    assert_eq!((members[0].count_remaining_uses().await, members[1].count_remaining_uses().await), (10, 9));
    studio.audit_and_close().await;
}
