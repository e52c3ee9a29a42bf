use crate::prelude::*;

pub async fn request_code(client: &TestClient, phone: &str) -> TestResponse {
    client.post("/auth/code", json!({ "phone": phone })).await
}

pub async fn submit_code(client: &TestClient, code: &str) -> TestResponse {
    client.post("/auth/token", json!({ "phone": client.phone, "code": code })).await
}

pub async fn get_latest_code(studio: &TestStudio, client: &TestClient) -> String {
    extract_sign_in_code(studio.list_texts_to(client).await.last().unwrap())
}

pub fn derive_wrong_code(code: &str) -> String {
    format!("{:06}", (code.parse::<u32>().unwrap() + 1) % 1_000_000)
}

#[tokio::test]
async fn sign_in_code_is_single_use_and_never_stored() {
    let studio = TestStudio::create().await;
    let mut mina = studio.create_member("Mina").await;
    assert_eq!(request_code(&studio.create_anonymous_client(), "+82 10 0000 1001").await.status, 202);
    let code = get_latest_code(&studio, &mina).await;

    let token = submit_code(&mina, &code).await.assert_ok()["token"].as_str().unwrap().to_owned();

    submit_code(&mina, &code).await.assert_error(401, "wrong_code");
    for table in ["sign_in_code", "text_message", "login", "fang_tasks", "request"] {
        let matching_rows =
            format!("{table} t, jsonb_each_text(to_jsonb(t)) where value = '{code}' or strpos(value, '{token}') > 0");
        assert_eq!(studio.count_rows(&matching_rows).await, 0, "{table}");
    }
    mina.token = Some(token);
    assert_eq!(mina.get("/me").await.assert_ok()["name"], "Mina");
    TestResponse::send(mina.build_api_request(Method::DELETE, "/auth/token")).await.assert_ok();
    mina.get("/me").await.assert_error(401, "signed_out");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn unknown_phone_gets_same_responses_and_no_sms() {
    let studio = TestStudio::create().await;
    let (mina, mut unknown_client) = (studio.create_member("Mina").await, studio.create_anonymous_client());
    unknown_client.phone = "010-0000-9999".into();

    for _ in 0..2 {
        let (known, unknown) = (
            request_code(&unknown_client, &mina.phone).await,
            request_code(&unknown_client, &unknown_client.phone).await,
        );
        assert_eq!((known.status, known.text), (unknown.status, unknown.text));
    }

    let wrong_code = derive_wrong_code(&get_latest_code(&studio, &mina).await);
    assert_eq!(submit_code(&mina, &wrong_code).await.text, submit_code(&unknown_client, &wrong_code).await.text);
    assert_eq!(studio.list_texts_to(&unknown_client).await.len(), 0);
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn code_expires_after_five_minutes_or_five_attempts() {
    let studio = TestStudio::create().await;
    let members = studio.create_members(["Four wrong", "Many wrong", "Slow"]).await;
    let mut codes = Vec::new();
    for member in &members {
        request_code(member, &member.phone).await.assert_ok();
        codes.push(get_latest_code(&studio, member).await);
    }

    for (index, attempt_count) in [(0, 4), (1, 20)] {
        let wrong_code = derive_wrong_code(&codes[index]);
        join_all(
            (0..attempt_count)
                .map(async |_| submit_code(&members[index], &wrong_code).await.assert_error(401, "wrong_code")),
        )
        .await;
    }

    assert_eq!(studio.query_column("select wrong_tries::text from sign_in_code order by id").await, ["4", "5", "0"]);
    studio.advance_clock_to("08-31 09:04:59").await;
    submit_code(&members[0], &codes[0]).await.assert_ok();
    submit_code(&members[1], &codes[1]).await.assert_error(401, "wrong_code");
    studio.advance_clock_to("08-31 09:05").await;
    submit_code(&members[2], &codes[2]).await.assert_error(401, "wrong_code");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn exhausting_code_rate_limit_does_not_block_sign_in_through_offer_link() {
    let studio = TestStudio::create().await;
    let (jisoo, other_client) = (studio.create_member("Jisoo").await, studio.create_anonymous_client());
    studio.create_full_class("09-01 19:00", &[&jisoo]).await.cancel_one_booking().await;
    for minute in 10..20 {
        studio.advance_clock_to(&format!("08-31 09:{minute}")).await;
        request_code(&other_client, &jisoo.phone).await.assert_ok();
        let rate_limited = request_code(&other_client, &jisoo.phone).await;
        rate_limited.assert_error(429, "too_many_requests");
        assert_eq!(rate_limited.header("retry-after") == "60", minute < 19);
    }
    studio.advance_clock_to("08-31 09:30").await;
    request_code(&other_client, &jisoo.phone).await.assert_error(429, "too_many_requests");

    let link = jisoo.get_latest_offer().await["path"].as_str().unwrap().replace("/o/", "");
    jisoo.post("/auth/code", json!({ "phone": jisoo.phone, "offer": link })).await.assert_ok();
    let code = get_latest_code(&studio, &jisoo).await;
    for _ in 0..5 {
        submit_code(&jisoo, &derive_wrong_code(&code)).await.assert_error(401, "wrong_code");
    }

    jisoo.post("/auth/token", json!({ "phone": jisoo.phone, "code": code, "offer": link })).await.assert_ok();
    studio.advance_clock_to("09-01 09:10").await;
    request_code(&jisoo, &jisoo.phone).await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn session_expires_after_90_idle_days_or_30_for_owner() {
    let studio = TestStudio::create().await;
    let [active, idle] = studio.create_members(["Active", "Idle"]).await;

    studio.advance_clock_to("09-30 09:00").await;
    studio.owner.get("/me").await.assert_error(401, "signed_out");
    active.get("/me").await.assert_ok();

    studio.advance_clock_to("11-29 09:00").await;
    idle.get("/me").await.assert_error(401, "signed_out");
    active.get("/me").await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn sign_in_sets_host_only_cookie_and_has_no_open_redirect() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    request_code(&mina, &mina.phone).await.assert_ok();
    let form = [("phone", mina.phone.clone()), ("code", get_latest_code(&studio, &mina).await), ("next", "/me".into())];

    let signed_in = TestResponse::send(
        studio.create_anonymous_client().build_page_request(Method::POST, "/sign-in/code").form(&form),
    )
    .await;

    let cookie = signed_in.header("set-cookie");
    assert_eq!(signed_in.header("location"), "/me");
    assert!(cookie.starts_with("login=") && cookie.contains("HttpOnly") && !cookie.contains("Domain"), "{cookie}");
    for external_url in ["//other.example", "https://other.example", "/%5Cother.example", "/%09/other.example"] {
        assert_eq!(
            mina.get_page(&format!("/sign-in?next={external_url}")).await.response.header("location"),
            "/",
            "{external_url}"
        );
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn offer_link_grants_no_extra_code_to_another_phone() {
    let studio = TestStudio::create().await;
    let [jisoo, mina] = studio.create_members(["Jisoo", "Mina"]).await;
    studio.create_full_class("09-01 19:00", &[&jisoo]).await.cancel_one_booking().await;
    let link = jisoo.get_latest_offer().await["path"].as_str().unwrap().replace("/o/", "");
    let request_code_with_link = async |client: &TestClient| {
        client.post("/auth/code", json!({ "phone": client.phone, "offer": link })).await.status
    };

    for client in [&jisoo, &mina] {
        request_code(client, &client.phone).await.assert_ok();
        assert_eq!(
            [request_code_with_link(client).await, request_code_with_link(client).await],
            [202, 429],
            "the responses must not reveal which member the offer belongs to"
        );
    }

    assert_eq!((studio.list_texts_to(&jisoo).await.len(), studio.list_texts_to(&mina).await.len()), (3, 1));
    studio.advance_clock_to("08-31 09:01").await;
    request_code(&jisoo, &jisoo.phone).await.assert_ok();
    let request = json!({ "phone": jisoo.phone, "code": get_latest_code(&studio, &jisoo).await, "offer": link });
    jisoo.post("/auth/token", request).await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_can_issue_code_without_sms_and_it_is_audited() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let issue_code =
        async |client: &TestClient| studio.owner.post(&format!("/members/{}/sign-in-code", client.id), json!({})).await;

    let code = issue_code(&mina).await.assert_ok()["code"].as_str().unwrap().to_owned();

    submit_code(&mina, &code).await.assert_ok();
    assert_eq!(studio.list_texts_to(&mina).await.len(), 0);
    assert_eq!(studio.owner.list_items(&format!("/members/{}/timeline", mina.id)).await[0]["event"], "code_issued");
    studio.owner.post("/owners", json!({ "name": "Mina", "phone": mina.phone })).await.assert_ok();
    issue_code(&mina).await.assert_violation("is_an_owner");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn phone_change_or_deactivation_revokes_sessions_and_codes() {
    let studio = TestStudio::create().await;
    for change in [json!({ "phone": "010-0000-2000" }), json!({ "is_active": false })] {
        let mina = studio.create_member("Mina").await;
        request_code(&mina, &mina.phone).await.assert_ok();
        let code = get_latest_code(&studio, &mina).await;

        studio.owner.patch(&format!("/members/{}", mina.id), change).await.assert_ok();

        mina.get("/me").await.assert_error(401, "signed_out");
        submit_code(&mina, &code).await.assert_error(401, "wrong_code");
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn language_selected_before_sign_in_becomes_sms_language() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    request_code(&mina, &mina.phone).await.assert_ok();

    for (time, (header, value), is_correct, is_english_afterwards) in [
        ("08-31 09:02", ("accept-language", "en"), true, false),
        ("08-31 09:04", ("cookie", "language=en"), false, false),
        ("08-31 09:06", ("cookie", "language=en"), true, true),
        ("08-31 09:08", ("accept-language", "ko"), true, true),
    ] {
        let code = get_latest_code(&studio, &mina).await;
        let fields =
            [("phone", mina.phone.clone()), ("code", if is_correct { code } else { derive_wrong_code(&code) })];
        let response =
            TestResponse::send(mina.build_request(Method::POST, "/sign-in/code").header(header, value).form(&fields))
                .await;
        assert_eq!(response.header("location") == "/", is_correct);

        studio.advance_clock_to(time).await;
        request_code(&mina, &mina.phone).await.assert_ok();
        let text = studio.list_texts_to(&mina).await.pop().unwrap();
        assert_eq!(text.contains("Your code"), is_english_afterwards, "{time}: {text}");
    }
    studio.audit_and_close().await;
}
