use crate::prelude::*;

async fn post_with_key(client: &TestClient, key: &str, path: &str, body: Value) -> TestResponse {
    TestResponse::send(client.build_api_request(Method::POST, path).header("Idempotency-Key", key).json(&body)).await
}

#[tokio::test(flavor = "multi_thread")]
async fn twenty_concurrent_retries_create_one_booking_and_get_same_response() {
    let studio = TestStudio::create().await;
    let (mina, class) = (studio.create_member("Mina").await, studio.create_class("09-01 19:00").await);
    let path = format!("/classes/{class}/bookings");

    let replies = join_all((0..20).map(|_| post_with_key(&mina, "key-1", &path, json!({})))).await;

    assert!(replies.iter().all(|reply| (reply.status, &reply.text) == (201, &replies[0].text)));
    assert_eq!((studio.count_rows("booking").await, mina.count_remaining_uses().await), (1, 9));
    post_with_key(&mina, "key-2", &path, json!({})).await.assert_violation("already_booked");
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn write_without_uniqueness_rule_is_applied_once_per_key() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member_without_pass("Mina").await;
    let path = format!("/members/{}/passes", mina.id);
    let pass = json!({ "name": "Ten", "total": 10, "starts_on": "2026-09-01", "ends_on": "2026-12-01" });

    let replies = join_all((0..20).map(|_| post_with_key(&studio.owner, "key-1", &path, pass.clone()))).await;

    assert!(replies.iter().all(|reply| reply.assert_ok() == replies[0].assert_ok()));
    assert_eq!(mina.count_remaining_uses().await, 10);
    studio.owner.post(&path, pass).await.assert_ok();
    assert_eq!(mina.count_remaining_uses().await, 20, "a write without a key is a new request");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn late_retry_gets_stored_response_and_changes_nothing() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let path = format!("/classes/{}/bookings", studio.create_class("09-01 19:00").await);
    let booking = post_with_key(&mina, "key-1", &path, json!({})).await.assert_ok();
    mina.cancel_booking(&booking).await.assert_ok();

    assert_eq!(post_with_key(&mina, "key-1", &path, json!({})).await.assert_ok(), booking);
    assert_eq!(mina.count_remaining_uses().await, 10);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn key_is_scoped_to_caller_and_request_and_not_consumed_by_rejection() {
    let studio = TestStudio::create().await;
    let (mina, sora) = (studio.create_member("Mina").await, studio.create_member_without_pass("Sora").await);
    let first = format!("/classes/{}/bookings", studio.create_class("09-01 19:00").await);
    let second = format!("/classes/{}/bookings", studio.create_class("09-02 19:00").await);
    post_with_key(&mina, "key-1", &first, json!({})).await.assert_ok();

    post_with_key(&mina, "key-1", &second, json!({})).await.assert_error(422, "idempotency_key_reused");
    post_with_key(&sora, "key-1", &first, json!({})).await.assert_violation("no_usable_pass");
    studio.issue_pass(&sora, json!({})).await;

    assert_eq!(post_with_key(&sora, "key-1", &first, json!({})).await.assert_ok()["member_id"], sora.id);
    post_with_key(&mina, &"k".repeat(256), &second, json!({})).await.assert_invalid_field("Idempotency-Key");
    assert_eq!(mina.count_remaining_uses().await, 9);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn form_submitted_twice_books_once_and_shows_success_both_times() {
    let studio = TestStudio::create().await;
    let (mina, class) = (studio.create_member("Mina").await, studio.create_class("09-01 19:00").await);
    let page = mina.get_page(&format!("/classes/{class}")).await;

    for result_page in join_all([page.submit("/bookings", &[]), page.submit("/bookings", &[])]).await {
        assert_eq!((result_page.path.as_str(), result_page.select_texts(".flash").len()), ("/me", 1));
    }
    assert_eq!(mina.count_remaining_uses().await, 9);
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn secret_is_generated_once_never_stored_and_retry_returns_already_shown() {
    let studio = TestStudio::create().await;
    let (owner, admin, mina) = (&studio.owner, studio.sign_in_admin().await, studio.create_member("Mina").await);
    let writes = [
        (owner, "/api-tokens".into(), "login where api_token_id is not null"),
        (owner, format!("/members/{}/phone-reveal", mina.id), "history where event = 'number_revealed'"),
        (owner, format!("/members/{}/sign-in-code", mina.id), "sign_in_code"),
        (&mina, "/me/calendar/reset".into(), "person where feed_resets = 1"),
        (&mina, "/me/data".into(), "history where event = 'exported'"),
        (
            &admin,
            format!("/studios/{}/owners/{}/sign-in-code", studio.record.id, owner.id),
            "admin_action a where a::text like '%code_issued%'",
        ),
    ];

    for (client, path, written_rows) in &writes {
        let mut replies =
            join_all((0..3).map(|_| post_with_key(client, path, path, json!({ "name": "Script" })))).await;

        replies.sort_by_key(|reply| reply.status);
        replies[0].assert_ok();
        replies[1..].iter().for_each(|retry| retry.assert_violation("already_shown"));
        assert_eq!(studio.count_rows(written_rows).await, 1, "{path}");
    }
    assert_eq!(studio.query_column("select body from request").await, [""; 6]);
    post_with_key(owner, "/api-tokens", "/api-tokens", json!({ "name": "Other" }))
        .await
        .assert_error(422, "idempotency_key_reused");
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn second_submission_shows_the_same_secret_and_writes_nothing() {
    let studio = TestStudio::create().await;
    let (owner, admin, mina) = (&studio.owner, studio.sign_in_admin().await, studio.create_member("Mina").await);
    let member_path = format!("/owner/members/{}/edit", mina.id);

    for (client, path, action, written_rows) in [
        (owner, "/owner/api-tokens", "/api-tokens", "login where api_token_id is not null"),
        (owner, &member_path, "/number", "history where event = 'number_revealed'"),
        (owner, &member_path, "/code", "sign_in_code"),
        (&mina, "/me/account", "/me/data", "history where event = 'exported'"),
        (
            &admin,
            &format!("/studios/{}", studio.record.id),
            "/code",
            "admin_action a where a::text like '%code_issued%'",
        ),
    ] {
        let (page, fields) = (client.get_page(path).await, [("name", "Script"), ("owner_id", &owner.id)]);
        let mut responses = join_all([(); 2].map(|()| page.submit(action, &fields))).await;
        responses.push(page.submit(action, &fields).await);

        let get_secret = |response: &Page| match action {
            "/me/data" => response.response.assert_ok()["phone"].to_string(),
            _ => response.select_texts(".shown, [role=status]").concat(),
        };
        assert_ne!(get_secret(&responses[0]), "", "{path}");
        for response in &responses {
            assert_eq!((response.response.status, get_secret(response)), (200, get_secret(&responses[0])), "{path}");
        }
        assert_eq!(studio.count_rows(written_rows).await, 1, "{path}");
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn second_submission_does_not_restore_a_revoked_api_token() {
    let studio = TestStudio::create().await;
    let page = studio.owner.get_page("/owner/api-tokens").await;
    let issue_token = async || {
        page.submit("/api-tokens", &[("name", "Script")]).await;
        studio.query_column("select token_hash::text from login where api_token_id is not null").await
    };
    let revoked = issue_token().await;
    studio.owner.get_page("/owner/api-tokens").await.submit("/revocation", &[]).await;

    let reissued = issue_token().await;

    assert_eq!((revoked.len(), reissued.len()), (1, 1));
    assert_ne!(revoked, reissued);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn retry_within_rate_limit_window_gets_stored_response() {
    let studio = TestStudio::create().await;
    let first = post_with_key(&studio.owner, "key-1", "/setup/trial-text", json!({})).await.assert_ok();

    assert_eq!(post_with_key(&studio.owner, "key-1", "/setup/trial-text", json!({})).await.assert_ok(), first);
    assert_eq!(studio.list_texts_to(&studio.owner).await.len(), 1);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn form_is_rerendered_with_same_key_after_connection_loss() {
    let studio = TestStudio::create().await;
    let (mina, class) = (studio.create_member("Mina").await, studio.create_class("09-01 19:00").await);
    let (page, key_selector) = (mina.get_page(&format!("/classes/{class}")).await, "[action$='/bookings'] [name=_key]");
    let blocking_connection = open_connection(&studio.admin_url()).await;
    blocking_connection.batch_execute("begin; select from lesson for update").await.unwrap();
    let terminate_query = "select pg_terminate_backend(pid)::text from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";

    let (retry_page, ()) = tokio::join!(
        page.submit("/bookings", &[]),
        wait_until(async || !studio.query_column(terminate_query).await.is_empty())
    );

    assert_eq!(
        (retry_page.response.status, retry_page.select_attributes(key_selector, "value")),
        (503, page.select_attributes(key_selector, "value"))
    );
    drop(blocking_connection);
    retry_page.submit("/bookings", &[]).await;
    assert_eq!(mina.count_remaining_uses().await, 9);
    studio.audit_and_close().await;
}
