//! The commands and the two programs, as an operator runs them.

use std::process::Stdio;

use nix::sys::signal::Signal;
use tokio::{io::AsyncWriteExt, process::Command};

use crate::{prelude::*, web::browser::sign_in};

async fn run_expecting_failure(command: &mut Command) -> String {
    let output = command.output().await.unwrap();
    assert!(!output.status.success());
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

async fn run_expecting_success(command: &mut Command) -> String {
    let output = command.output().await.unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn booking_scenario_runs_on_separate_processes_from_empty_database_and_survives_killed_worker() {
    let deployment = Deployment::with_database(TestDatabase::create_empty().await).await;
    run_expecting_success(
        deployment.build_command("binjari").arg("migrate").env("DATABASE_URL", deployment.database.admin_url()),
    )
    .await;
    let credentials = run_expecting_success(deployment.build_command("binjari").args(["admin", "add", "ops"])).await;
    let (api, worker) = (deployment.start_api(&[]).await, deployment.start_worker(&[]).await);

    let get_credential = |label| credentials.lines().find_map(|line| line.strip_prefix(label)).unwrap();
    let code = totp_rs::Totp::from_url(get_credential("authenticator: ")).unwrap().generate_current().to_string();
    let mut admin = TestClient::anonymous("admin.localhost", deployment.port);
    let token_response = admin
        .post("/auth/token", json!({ "name": "ops", "password": get_credential("password: "), "code": code }))
        .await;
    admin.token = token_response.assert_ok()["token"].as_str().map(String::from);
    let studio_fields = [("slug", "moon"), ("name", "Moon"), ("owner_name", "Owner"), ("owner_phone", "010-0000-1000")];
    admin
        .get_page("/studios/new")
        .await
        .submit("/studios/new", &studio_fields)
        .await
        .assert_contains("스튜디오를 만들었어요");

    let owner = deployment.sign_in("010-0000-1000").await;
    owner.get_page("/owner/setup").await.submit("/live", &[]).await;
    let class = deployment.create_class(&owner, 2).await;
    let mina = deployment.create_member(&owner, "Mina", "010-0000-1001").await;
    let jisoo = deployment.create_member(&owner, "Jisoo", "010-0000-1002").await;
    let booking = mina.book_class(&class).await.assert_ok();
    jisoo.join_waitlist(&class).await.assert_ok();

    worker.stop_with_signal(Signal::SIGKILL).await;
    mina.cancel_booking(&booking).await.assert_ok();
    let worker = deployment.start_worker(&[]).await;

    let (browser, earlier_code) = (Browser::launch().await, deployment.wait_for_sign_in_code(&jisoo.phone).await);
    browser.open_url(extract_link(&deployment.sms_provider.wait_for_text(&jisoo.phone, "빈자리가 났어요").await)).await;
    sign_in(&browser, &jisoo.phone, async || {
        wait_until(async || deployment.wait_for_sign_in_code(&jisoo.phone).await != earlier_code).await;
        deployment.wait_for_sign_in_code(&jisoo.phone).await
    })
    .await;
    browser.tap("수락").await;
    deployment.sms_provider.wait_for_text(&owner.phone, "Jisoo 님이 빈자리를 수락했어요").await;
    owner.get_page("/owner/decisions").await.submit("/approval", &[("decision", "approve")]).await;
    deployment.sms_provider.wait_for_text(&jisoo.phone, "예약이 확정되었어요").await;

    assert_eq!((mina.count_remaining_uses().await, jisoo.count_remaining_uses().await), (100, 99));
    assert_eq!(TestClient::anonymous("localhost", deployment.port).get_page("/demo/clock").await.response.status, 404);
    assert_eq!(TestResponse::send(admin.build_request(Method::POST, "/demo/enter")).await.status, 404);
    deployment.assert_audit_passes().await;
    drop(browser);
    assert!(
        api.stop_with_signal(Signal::SIGTERM).await.success()
            && worker.stop_with_signal(Signal::SIGTERM).await.success()
    );
}

#[tokio::test]
async fn startup_requires_secret_restricted_role_schema_and_real_provider() {
    let (deployment, empty_database) =
        (Deployment::with_database(TestDatabase::create_migrated().await).await, TestDatabase::create_empty().await);
    for (program, arguments) in [("binjari", &["serve"][..]), ("binjari-worker", &[])] {
        for (variable, value, expected_message) in [
            ("BINJARI_SECRET", "", "set BINJARI_SECRET"),
            ("BINJARI_SECRET", "short", "set BINJARI_SECRET"),
            ("BINJARI_SECRET", "CHANGE-ME-to-the-output-of-openssl-rand", "a placeholder"),
            ("BINJARI_SECRET", &"0".repeat(40), "a placeholder"),
            ("DATABASE_URL", &deployment.database.admin_url(), "bypass row-level security"),
            ("DATABASE_URL", &deployment.database.role_url("binjari_owner"), "bypass row-level security"),
            ("DATABASE_URL", &empty_database.app_url(), "binjari migrate"),
            ("DATABASE_URL", "postgres://app:hunter2/x@localhost/binjari", "percent-encode"),
            ("DATABASE_URL", "psql://app:hunter2@localhost/binjari", "postgres://USER"),
            ("BINJARI_TEXTS__PROVIDER", "", "set `texts.provider`"),
            ("BINJARI_TEXTS__PROVIDER", "simulated", "set `texts.provider`"),
            ("BINJARI_TEXTS__FALLBACK", "sens", "BINJARI_TEXTS__SENS__ACCESS_KEY"),
            ("BINJARI_TEXTS__SOLAPI__API_SECRET", "", "BINJARI_TEXTS__SOLAPI__API_SECRET"),
            ("BINJARI_REDIS_UR", "redis://localhost", "redis_ur"),
        ] {
            let output =
                run_expecting_failure(deployment.build_command(program).args(arguments).env(variable, value)).await;
            assert!(
                output.contains(expected_message) && !output.contains("hunter2"),
                "{program} with {variable}={value}: {output}"
            );
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn doctor_reports_each_failed_check_until_all_pass() {
    let deployment = Deployment::with_studio().await;
    let probes = format!("127.0.0.1:{}", find_free_port());
    let doctor_command = || {
        let mut command = deployment.build_command("binjari");
        command.arg("doctor").env("BINJARI_BASE_URL", "https://binjari.test").env("BINJARI_PROBES__API", &probes);
        command
    };
    let output = run_expecting_failure(doctor_command().env("BINJARI_TEXTS__SOLAPI__API_SECRET", "wrong")).await;
    for finding in [
        "FAIL  redis",
        "SignatureDoesNotMatch",
        "start binjari-worker",
        "start `binjari serve`",
        "binjari admin add",
        "ok    database",
    ] {
        assert!(output.contains(finding), "{finding}: {output}");
    }
    assert!(
        run_expecting_failure(doctor_command().env("DATABASE_URL", deployment.database.admin_url()))
            .await
            .contains("FAIL  database")
    );

    let (_redis, _worker) = (deployment.start_redis().await, deployment.start_worker(&[]).await);
    let _api = deployment.start_api(&[("BINJARI_PROBES__API", &probes)]).await;
    let mut add_admin = deployment.build_command("binjari");
    add_admin.args(["admin", "add", "ops", "--password-stdin"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut add_admin = add_admin.spawn().unwrap();
    add_admin.stdin.take().unwrap().write_all(b"a long example password\n").await.unwrap();
    assert!(add_admin.wait_with_output().await.unwrap().status.success());
    wait_until(async || doctor_command().output().await.unwrap().status.success()).await;

    deployment.sms_provider.lock_state().balance = 0;
    assert!(run_expecting_failure(&mut doctor_command()).await.contains("no balance"));
    assert_eq!(deployment.sms_provider.lock_state().send_count, 0);
    assert!(
        run_expecting_failure(deployment.build_command("binjari").args(["admin", "add", "OPS"]))
            .await
            .contains("already in use")
    );
}
