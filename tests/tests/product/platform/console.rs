use binjari_domain::{platform, platform::admins};
use secrecy::SecretString;

use crate::prelude::*;

const PASSWORD: &str = "a long made-up password";

async fn create_admin(studio: &TestStudio, name: &str) -> SecretString {
    let key = studio
        .db
        .transact(platform::get_platform_studio(), async |tx| admins::add_admin(tx, name, &PASSWORD.into()).await)
        .await;
    key.unwrap()
}

fn generate_current_code(studio: &TestStudio, totp: &SecretString) -> String {
    generate_totp_code(totp, studio.db.clock().now())
}

async fn attempt_sign_in(
    studio: &TestStudio,
    ip_octet: u8,
    (name, password, code): (&str, &str, &str),
) -> TestResponse {
    let request = TestClient::anonymous("admin.localhost", studio.port).build_api_request(Method::POST, "/auth/token");
    let credentials = json!({ "name": name, "password": password, "code": code });
    TestResponse::send(request.header("x-forwarded-for", format!("198.51.100.{ip_octet}")).json(&credentials)).await
}

#[tokio::test]
async fn admin_signs_in_with_password_and_single_use_totp_code() {
    let studio = TestStudio::create().await;
    let (totp, mut visitor) =
        (create_admin(&studio, "Root").await, TestClient::anonymous("admin.localhost", studio.port));
    let code = generate_current_code(&studio, &totp);
    assert_eq!(visitor.get_page("/health").await.response.header("location"), "/sign-in?next=%2Fhealth");
    let refused = visitor
        .get_page("/sign-in")
        .await
        .submit("/sign-in", &[("name", "root"), ("password", PASSWORD), ("code", "000000")])
        .await;
    assert!(!refused.assert_contains("맞지 않아요").response.text.contains(PASSWORD));
    attempt_sign_in(&studio, 1, ("root", "another long password", &code)).await.assert_error(401, "wrong_credentials");
    attempt_sign_in(&studio, 1, ("nobody\0", PASSWORD, &code)).await.assert_error(401, "wrong_credentials");

    visitor.token =
        attempt_sign_in(&studio, 1, (" ROOT ", PASSWORD, &code)).await.assert_ok()["token"].as_str().map(String::from);

    visitor.get_page("/").await.assert_contains("Studio moon");
    attempt_sign_in(&studio, 1, ("root", PASSWORD, &code)).await.assert_error(401, "wrong_credentials");
    assert!(studio.query_column("select password_hash from admin").await[0].starts_with("$argon2id$"));
    visitor.with_host_of(&studio.owner).get("/members").await.assert_error(401, "signed_out");
    studio.owner.with_host_of(&visitor).get("/studios").await.assert_error(401, "signed_out");
    studio.advance_clock_to("08-31 21:00").await;
    visitor.get("/studios").await.assert_error(401, "signed_out");
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn sign_in_rate_limit_does_not_lock_out_other_addresses() {
    let studio = TestStudio::create().await;
    let totp = create_admin(&studio, "root").await;
    let guesses =
        join_all((0..12).map(|_| attempt_sign_in(&studio, 1, ("root", "a wrong long password", "000000")))).await;
    assert_eq!(guesses.iter().filter(|reply| reply.status == 401).count(), 5);
    let locked_out = attempt_sign_in(&studio, 1, ("root", PASSWORD, &generate_current_code(&studio, &totp))).await;
    locked_out.assert_error(429, "too_many_requests");
    assert!(locked_out.text.contains("15분 뒤에"), "{}", locked_out.text);
    attempt_sign_in(&studio, 2, ("root", PASSWORD, &generate_current_code(&studio, &totp))).await.assert_ok();

    studio.advance_clock_to("08-31 09:01").await;
    for ip_octet in 10..15 {
        attempt_sign_in(&studio, ip_octet, ("root", PASSWORD, "000000")).await.assert_error(401, "wrong_credentials");
    }
    attempt_sign_in(&studio, 20, ("root", PASSWORD, &generate_current_code(&studio, &totp)))
        .await
        .assert_error(401, "wrong_credentials");
    studio.advance_clock_to("08-31 09:16").await;
    attempt_sign_in(&studio, 1, ("root", PASSWORD, &generate_current_code(&studio, &totp))).await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn removing_an_admin_revokes_its_sessions() {
    let studio = TestStudio::create().await;
    let admin = studio.sign_in_admin().await;
    studio
        .db
        .transact(platform::get_platform_studio(), async |tx| admins::remove_admin(tx, "ops").await)
        .await
        .unwrap();
    admin.get("/studios").await.assert_error(401, "signed_out");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn studio_creation_requires_an_active_plan() {
    let studio = TestStudio::create().await;
    let admin = studio.sign_in_admin().await;
    let free = admin.list_items("/plans").await.remove(0);
    admin.post(&format!("/plans/{}/retirement", get_id(&free)), json!({})).await.assert_ok();

    let mut new_studio = json!({ "slug": "sun", "name": "Sun", "owner_name": "Owner", "owner_phone": "010-0000-2000" });
    admin.post("/studios", new_studio.clone()).await.assert_violation("no_plan_on_sale");
    new_studio["plan_id"] = free["id"].clone();
    admin.post("/studios", new_studio).await.assert_invalid_field("plan_id");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn studio_creation_rename_and_code_issue_are_in_the_append_only_log() {
    let studio = TestStudio::create().await;
    let admin = studio.sign_in_admin().await;
    let new_studio =
        |slug: &str| json!({ "slug": slug, "name": "Sun", "owner_name": "Owner", "owner_phone": "010-0000-2000" });
    for slug in ["admin", "WWW", "", "-sun", "sun.moon", "해", "xn--9t4b", &"s".repeat(64)] {
        admin.post("/studios", new_studio(slug)).await.assert_invalid_field("slug");
    }
    admin.post("/studios", new_studio("Moon")).await.assert_violation("slug_taken");

    let sun = admin.post("/studios", new_studio(" Sun ")).await.assert_ok();
    let path = format!("/studios/{}", get_id(&sun));
    admin.get_page(&path).await.submit(&path, &[("name", "Sunrise")]).await.assert_contains("Sunrise");

    let visitor = TestClient::anonymous("sun.localhost", studio.port);
    visitor.get_page("/sign-in").await.assert_contains("Sunrise");
    assert_eq!(collect_field(&admin.list_items("/studios?q=RISE").await, "slug"), json!(["sun"]));
    let first = admin.get("/studios?limit=1").await.assert_ok();
    assert_eq!(
        collect_field(&admin.list_items(&format!("/studios?after={}", first["next"].as_str().unwrap())).await, "slug"),
        json!(["sun"])
    );

    let issued =
        admin.post(&format!("{path}/owners/{}/sign-in-code", get_id(&sun["owners"][0])), json!({})).await.assert_ok();
    visitor.post("/auth/token", json!({ "phone": "010-0000-2000", "code": issued["code"] })).await.assert_ok();
    let mina = studio.create_member("Mina").await;
    admin
        .post(&format!("/studios/{}/owners/{}/sign-in-code", studio.record.id, mina.id), json!({}))
        .await
        .assert_not_found();

    let actions = json!(["code_issued", "studio_renamed", "studio_created", "signed_in", "admin_added"]);
    assert_eq!(collect_field(&admin.list_items("/log").await, "action"), actions);
    admin.get_page("/log").await.assert_contains("sun · Sunrise");
    let app = open_connection(&studio.database.app_url()).await;
    app.batch_execute(&format!("set app.studio_id = '{}'", platform::get_platform_studio().id)).await.unwrap();
    for statement in ["update admin_action set at = now()", "delete from admin_action"] {
        assert!(get_server_message(app.batch_execute(statement).await.unwrap_err()).contains("permission denied"));
    }
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn health_reports_queues_failures_workers_and_deliveries_without_member_data() {
    let studio = TestStudio::create().await;
    let [jisoo, mina] = studio.create_members(["Jisoo", "Mina"]).await;
    studio.create_full_class("09-01 19:00", &[&jisoo]).await.cancel_one_booking().await;
    let admin = studio.sign_in_admin().await;
    studio.advance_clock_without_jobs("08-31 09:03");
    let find_offer_queue =
        |health: &Value| health["lanes"].as_array().unwrap().iter().find(|lane| lane["lane"] == "offers").cloned();
    assert_eq!(
        find_offer_queue(&admin.get("/health").await.assert_ok()),
        Some(json!({ "lane": "offers", "depth": 1, "lag_seconds": 180 }))
    );
    admin.get_page("/health").await.assert_contains("살아 있는 워커가 없어").assert_contains("moon: 문자 1건이");

    studio.advance_clock_to("08-31 09:04").await;
    studio.query_column("revoke insert on text_usage from binjari_app").await;
    mina.post("/auth/code", json!({ "phone": mina.phone })).await.assert_ok();
    studio.run_due_jobs().await;
    studio.query_column("grant insert on text_usage to binjari_app").await;
    let page = admin.get_page("/health").await;
    page.assert_contains("permission denied")
        .assert_contains("100%")
        .submit("/retry", &[])
        .await
        .assert_contains("곧 다시 실행돼요");
    assert_eq!(studio.list_texts_to(&mina).await.len(), 1);

    let (stop, stopped) = tokio::sync::oneshot::channel::<()>();
    let inspect_console = async {
        wait_until(async || admin.get("/health").await.assert_ok()["providers"][0]["balance"] == 100_000_000).await;
        let mut responses = admin
            .get_page("/health")
            .await
            .assert_contains("잔액 100,000,000원")
            .assert_contains("마지막 신호")
            .response
            .text
            .clone();
        let path = format!("/studios/{}", studio.record.id);
        for path in ["/", &path, "/billing", "/log"] {
            responses += &admin.get_page(path).await.response.text;
        }
        for path in ["/studios", &path, "/health", "/log"] {
            responses += &admin.get(path).await.assert_ok().to_string();
        }
        for private in ["Jisoo", "Mina", "Seated", "-1001", "01000001", &jisoo.id] {
            assert!(!responses.contains(private), "the console shows {private}");
        }
        drop(stop);
    };
    tokio::join!(inspect_console, studio.worker.run_until(async { drop(stopped.await) }));
    assert_eq!(admin.get("/health").await.assert_ok()["workers"], json!([]));
    studio.audit_and_close().await;
}
