//! The sign-in forms under double submission and browser back navigation.

use binjari_domain::{platform, platform::admins};

use crate::{
    identity::sign_in::{derive_wrong_code, get_latest_code, request_code, submit_code},
    prelude::*,
};

/// Submits one rendering of a form twice concurrently.
async fn submit_twice(page: &Page, action: &str, fields: &[(&str, &str)]) -> Vec<TestResponse> {
    join_all([(); 2].map(|()| TestResponse::send(page.build_form_request(action, fields)))).await
}

fn get_cookie(reply: &TestResponse) -> &str {
    reply.header("set-cookie").split(';').next().unwrap()
}

/// Within 60 seconds of the first call, no further code is sent.
async fn open_code_page(studio: &TestStudio, member: &TestClient) -> Page {
    let visitor = studio.create_anonymous_client();
    request_code(&visitor, &member.phone).await;
    let request =
        visitor.build_request(Method::GET, "/sign-in/code").header("cookie", format!("phone={}", member.phone));
    Page::new(&visitor, "/sign-in/code", TestResponse::send(request).await)
}

#[tokio::test(flavor = "multi_thread")]
async fn second_code_request_succeeds_without_second_sms() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let (page, fields) =
        (studio.create_anonymous_client().get_page("/sign-in").await, [("phone", mina.phone.as_str())]);

    for (time, expected_text_count) in [("08-31 09:00", 1), ("08-31 09:04:59", 1), ("08-31 09:05", 2)] {
        studio.advance_clock_to(time).await;
        for reply in submit_twice(&page, "/sign-in", &fields).await {
            assert_eq!(reply.header("location"), "/sign-in/code", "{time}");
        }
        assert_eq!(studio.list_texts_to(&mina).await.len(), expected_text_count, "{time}");
    }

    let error_page = studio.create_anonymous_client().get_page("/sign-in").await.submit("/sign-in", &fields).await;
    assert_eq!(error_page.assert_contains("60초 뒤에").select_attributes("[name=phone]", "value"), [mina.phone]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn repeated_code_request_replaces_code_with_no_attempts_left() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let (page, fields) =
        (studio.create_anonymous_client().get_page("/sign-in").await, [("phone", mina.phone.as_str())]);
    page.submit("/sign-in", &fields).await;
    let wrong_code = derive_wrong_code(&get_latest_code(&studio, &mina).await);
    for _ in 0..5 {
        submit_code(&mina, &wrong_code).await.assert_error(401, "wrong_code");
    }
    studio.advance_clock_to("08-31 09:01").await;

    page.submit("/sign-in", &fields).await;

    submit_code(&mina, &get_latest_code(&studio, &mina).await).await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn second_sign_in_returns_the_same_session_until_sign_out() {
    let studio = TestStudio::create().await;
    let mut mina = studio.create_member("Mina").await;
    let (page, other_page) = (open_code_page(&studio, &mina).await, open_code_page(&studio, &mina).await);
    let code = get_latest_code(&studio, &mina).await;
    let (fields, session_count) = ([("code", code.as_str())], studio.count_rows("login").await);

    let mut replies = submit_twice(&page, "/sign-in/code", &fields).await;
    let from_other_form = TestResponse::send(other_page.build_form_request("/sign-in/code", &fields)).await;
    studio.advance_clock_to("09-03 09:00").await;
    replies.extend(submit_twice(&page, "/sign-in/code", &fields).await);

    let cookie = get_cookie(&replies[0]);
    assert!(replies.iter().all(|reply| (reply.header("location"), get_cookie(reply)) == ("/", cookie)));
    assert_eq!(from_other_form.header("location"), "/sign-in/code");
    assert_eq!(studio.count_rows("login").await, session_count + 1);
    mina.token = cookie.strip_prefix("login=").map(String::from);
    mina.get_page("/me").await.assert_contains("Mina").submit("/sign-out", &[]).await;
    assert_eq!(
        TestResponse::send(page.build_form_request("/sign-in/code", &fields)).await.header("location"),
        "/sign-in/code"
    );
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn double_submission_of_wrong_code_counts_as_one_attempt() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let page = open_code_page(&studio, &mina).await;
    let first_guess = derive_wrong_code(&get_latest_code(&studio, &mina).await);

    for guess in [&first_guess, &derive_wrong_code(&first_guess)] {
        submit_twice(&page, "/sign-in/code", &[("code", guess)]).await;
    }

    assert_eq!(studio.query_column("select wrong_tries::text from sign_in_code").await, ["2"]);
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn second_console_sign_in_returns_the_same_session() {
    let studio = TestStudio::create().await;
    let key = studio
        .db
        .transact(platform::get_platform_studio(), async |tx| admins::add_admin(tx, "root", &SECRET.into()).await)
        .await;
    let code = generate_totp_code(&key.unwrap(), studio.db.clock().now());
    let (visitor, fields) = (
        TestClient::anonymous("admin.localhost", studio.port),
        [("name", "root"), ("password", SECRET), ("code", &code)],
    );
    let page = visitor.get_page("/sign-in").await;

    let mut replies = submit_twice(&page, "/sign-in", &fields).await;
    visitor.get_page("/sign-in").await.submit("/sign-in", &fields).await.assert_contains("맞지 않아요");
    studio.advance_clock_to("08-31 10:00").await;
    replies.extend(submit_twice(&page, "/sign-in", &fields).await);

    let cookie = get_cookie(&replies[0]);
    assert!(cookie.starts_with("login="), "{cookie}");
    assert!(replies.iter().all(|reply| (reply.header("location"), get_cookie(reply)) == ("/", cookie)));
    assert_eq!(studio.count_rows("admin_login").await, 1);
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn back_after_a_mistyped_code_shows_the_form() {
    let (studio, browser) = tokio::join!(TestStudio::create(), Browser::launch());
    let mina = studio.create_member("Mina").await;
    browser.open_url(&format!("http://{}/sign-in", mina.host)).await;
    browser.type_keys(&mina.phone).await;
    browser.tap("인증번호 받기").await;
    let code = get_latest_code(&studio, &mina).await;
    for guess in [derive_wrong_code(&code), "12".into()] {
        browser.type_keys(&guess).await;
        browser.tap("로그인").await;
        // The page loads no script, so it behaves the same without JavaScript.
        let counts = browser
            .execute_script("return [document.scripts.length, document.querySelectorAll('[role=alert]').length]");
        assert_eq!(counts.await, json!([0, 1]));
    }

    browser.go_back().await;

    browser.assert_contains("010-****-1001").await;
    browser.execute_script("document.querySelector('[name=code]').value = ''").await;
    browser.fill_input("code", &code).await;
    browser.tap("로그인").await;
    browser.assert_contains("Mina").await;
    studio.audit_and_close().await;
}
