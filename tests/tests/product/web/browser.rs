//! End-to-end tests in Chromium, with a 360 px viewport.

use crate::prelude::*;

/// Signs in from the sign-in page: submits `phone`, then the code that `read_code` returns.
pub async fn sign_in(browser: &Browser, phone: &str, read_code: impl AsyncFnOnce() -> String) {
    browser.type_keys(phone).await;
    browser.tap("인증번호 받기").await;
    browser.type_keys(&read_code().await).await;
    browser.tap("로그인").await;
}

pub async fn sign_in_and_open(browser: &Browser, studio: &TestStudio, client: &TestClient, url: &str) {
    browser.open_url(&format!("http://{}/sign-in", client.host)).await;
    browser.clear_cookies().await;
    browser.open_url(url).await;
    sign_in(browser, &client.phone, async || extract_sign_in_code(studio.list_texts_to(client).await.last().unwrap()))
        .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn cancelled_seat_is_offered_to_and_booked_by_the_first_waitlisted_member() {
    let (studio, browser) = tokio::join!(TestStudio::create(), Browser::launch());
    let [jisoo, hana] = studio.create_members(["Jisoo", "Hana"]).await;
    let class = studio.create_full_class("09-01 19:00", &[&jisoo, &hana]).await;
    let mina = &class.booked[0].0;

    sign_in_and_open(&browser, &studio, mina, &format!("http://{}/me", mina.host)).await;
    browser.assert_above_fold("2026년 9월 1일 07:00까지 무료 취소").await;
    browser.tap("예약 취소").await;
    browser.tap_without_navigation("건강").await;
    browser.tap("예약 취소").await;
    browser.assert_contains("예약을 무료로 취소했어요").await;

    sign_in_and_open(&browser, &studio, &jisoo, extract_link(&studio.list_texts_to(&jisoo).await[0])).await;
    for text in [
        "Reformer",
        "9월 1일 (화) 19:00",
        "2026년 8월 31일 10:00까지",
        "스튜디오에서 승인하면",
        "07:00까지 무료 취소",
        "거절",
    ] {
        browser.assert_above_fold(text).await;
    }
    browser.tap("수락").await;
    browser.assert_above_fold("아직 확정 전이에요").await;

    sign_in_and_open(&browser, &studio, &studio.owner, extract_link(&studio.list_texts_to(&studio.owner).await[0]))
        .await;
    for text in ["Jisoo", "10회 남음", "8월 31일 (월) 09:00", "승인 (1회 차감)"] {
        browser.assert_above_fold(text).await;
    }
    browser.tap("승인 (1회 차감)").await;
    browser.assert_contains("승인했어요").await;

    assert_eq!(
        (mina.count_remaining_uses().await, jisoo.count_remaining_uses().await, hana.get_latest_offer().await),
        (10, 9, Value::Null)
    );
    assert!(studio.list_texts_to(&jisoo).await.last().unwrap().contains("예약이 확정되었어요"));
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn booking_joining_a_waitlist_and_rejecting_each_take_two_taps() {
    let (studio, browser) = tokio::join!(TestStudio::create(), Browser::launch());
    let mina = studio.create_member("Mina").await;
    let mut full = studio.create_full_class("08-31 10:00", &[]).await;
    for time in ["08-31 12:00", "08-31 18:00", "08-31 21:30"] {
        studio.create_class(time).await;
    }

    sign_in_and_open(&browser, &studio, &mina, &format!("http://{}/", mina.host)).await;
    for text in ["10회 남음", "2026년 12월 31일까지", "마감 · 대기 가능", "21:30"] {
        browser.assert_above_fold(text).await;
    }
    browser.tap("21:30").await;
    browser.assert_above_fold("2026년 8월 31일 09:30까지 무료 취소").await;
    browser.tap("예약하기").await;
    browser.tap("시간표").await;
    browser.tap("10:00").await;
    browser.tap("대기 신청").await;
    browser.assert_above_fold("대기 1번 / 1명").await;
    browser.tap("9회 남음").await;
    browser.assert_above_fold("10 → 9").await;

    full.cancel_one_booking().await;
    let pending_booking = mina.accept_offer().await.assert_ok();
    studio.run_due_jobs().await;
    sign_in_and_open(&browser, &studio, &studio.owner, &format!("http://{}/owner/decisions", mina.host)).await;
    browser.tap_without_navigation("반려").await;
    browser.tap("회원권 확인 필요").await;
    assert_eq!(mina.get_booking(&pending_booking).await["note"], "회원권 확인 필요");
    studio.audit_and_close().await;
}
