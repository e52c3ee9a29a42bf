use std::path::Path;

use binjari_entity::Instant;
use chrono::TimeDelta;
use nix::sys::signal::Signal;

use crate::prelude::*;

async fn start_demo(data_directory: &Path, port: u16) -> Process {
    Process::start(
        build_command("binjari").args(["demo", "--port", &port.to_string(), "--data-dir"]).arg(data_directory),
    )
    .await
}

async fn passes_audit(data_directory: &Path) -> bool {
    build_command("binjari").args(["audit", "--data-dir"]).arg(data_directory).output().await.unwrap().status.success()
}

#[tokio::test(flavor = "multi_thread")]
async fn demo_guide_completes_the_waitlist_scenario_and_signs_in_each_role() {
    let data_directory = tempfile::tempdir().unwrap();
    let (demo, browser) = tokio::join!(start_demo(data_directory.path(), 0), Browser::launch());
    browser.open_url(&format!("http://localhost:{}/", demo.port())).await;

    browser.tap("김사과 님이 되어 취소하기").await;
    browser.tap_without_navigation("개인 사정").await;
    browser.tap("예약 취소").await;
    browser.tap("데모 안내로").await;
    browser.assert_contains("빈자리가 났어요").await;
    for label in [
        "답하지 않고 기한 넘기기",
        "박포도 님이 되어 답하기",
        "수락",
        "데모 안내로",
        "원장이 되어 승인하기",
        "승인 (1회 차감)",
    ] {
        browser.tap(label).await;
    }
    browser.tap("데모 안내로").await;
    browser.tap("박포도 님의 회원권 이력 보기").await;
    browser.assert_contains("대기 승인 차감").await;

    browser.tap("데모 안내로").await;
    browser.tap("처음부터").await;
    browser.assert_contains("김사과 님이 되어 취소하기").await;

    for (entry_label, expected_name) in [("데스크 화면", "문새벽"), ("강사 화면", "송자작")] {
        browser.tap(entry_label).await;
        browser.assert_contains(expected_name).await;
        browser.tap("데모 안내로").await;
    }
    assert!(passes_audit(data_directory.path()).await);
    drop(browser);
    assert!(demo.stop_with_signal(Signal::SIGTERM).await.success());
}

#[tokio::test(flavor = "multi_thread")]
async fn demo_keeps_data_sessions_and_clock_after_sigkill() {
    let parent = tempfile::tempdir().unwrap();
    let (data_directory, port) = (parent.path().join("not yet/made"), find_free_port());
    let demo = start_demo(&data_directory, port).await;
    let root_client = TestClient::anonymous("localhost", port);
    let call = async |method, path: &str, body: Value| {
        TestResponse::send(root_client.build_request(method, path).json(&body)).await
    };
    let studio = json!({ "slug": "pine", "name": "Pine", "owner_name": "Owner", "owner_phone": "010-0000-1000" });
    call(Method::POST, "/demo/studios", studio.clone()).await.assert_ok();
    call(Method::POST, "/demo/studios", studio).await.assert_violation("slug_taken");

    let mut owner = TestClient::anonymous("pine.localhost", port);
    let tomorrow = chrono::Utc::now() + TimeDelta::days(1);
    call(Method::POST, "/demo/clock", json!({ "now": tomorrow })).await.assert_ok();
    owner.post("/auth/code", json!({ "phone": "010-0000-1000" })).await.assert_ok();
    call(Method::POST, "/demo/clock", json!({ "now": tomorrow })).await.assert_ok();
    let texts = root_client.get_page("/demo/messages?to=01000001000").await.response.assert_ok();
    let code = extract_sign_in_code(texts[0]["text"].as_str().unwrap());
    let session = owner.post("/auth/token", json!({ "phone": "010-0000-1000", "code": code })).await.assert_ok();
    owner.token = session["token"].as_str().map(String::from);
    owner.post("/members", json!({ "name": "Mina" })).await.assert_ok();
    let second = build_command("binjari")
        .args(["demo", "--port", "0", "--data-dir"])
        .arg(&data_directory)
        .output()
        .await
        .unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another demo is running"));

    demo.stop_with_signal(Signal::SIGKILL).await;
    let demo = start_demo(&data_directory, port).await;

    assert_eq!(collect_field(&owner.list_items("/members").await, "name"), json!(["Mina"]));
    let now: Instant =
        serde_json::from_value(root_client.get_page("/demo/clock").await.response.assert_ok()["now"].take()).unwrap();
    assert!(now > tomorrow);
    assert_eq!(root_client.get_page("/demo/messages?to=010-0000-1000").await.response.assert_ok(), texts);
    let soon = now + TimeDelta::minutes(5);
    owner.patch("/settings", json!({ "min_capacity": 1 })).await.assert_ok();
    let class = owner
        .post(
            "/classes",
            json!({ "name": "Mat", "starts_at": soon, "ends_at": soon + TimeDelta::hours(1), "capacity": 1 }),
        )
        .await
        .assert_ok();
    for (name, action) in [("Booked", "bookings"), ("Waiting", "waitlist")] {
        let member = owner.post("/members", json!({ "name": name })).await.assert_ok();
        owner
            .post(
                &format!("/members/{}/classes/{}/{action}", get_id(&member), get_id(&class)),
                json!({ "reason": "Trial" }),
            )
            .await
            .assert_ok();
    }
    owner.patch(&format!("/classes/{}", get_id(&class)), json!({ "capacity": 2 })).await.assert_ok();
    assert!(passes_audit(&data_directory).await, "by the demo's clock it is too late to offer the free seat");
    assert!(demo.stop_with_signal(Signal::SIGTERM).await.success());
    assert!(!passes_audit(&data_directory).await, "its Postgres has stopped");
}
