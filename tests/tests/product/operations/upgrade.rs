//! Data stored by a release is intact after an upgrade. `tests/dumps/README.md` describes the fixtures.

use std::{fs, path::Path};

use binjari_entity::Instant;
use binjari_migration::{PrivatePostgres, migrate};
use chrono::Utc;
use serde::Deserialize;

use crate::prelude::*;

const DUMP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/dumps/0001_in_use.dump");
const SMS_LOG_LINE: &str = "{\"to\":\"01000001005\",\"text\":\"Sample text\",\"sent_at\":\"2026-08-24T00:00:09Z\"}\n";

/// The release's responses, recorded just before the dump.
#[derive(Deserialize)]
pub struct Recording {
    now: Instant,
    tokens: Value,
    offer_link: String,
    calendar_link: String,
    accepted_booking_id: String,
    pending_rental_id: String,
    responses: Vec<RecordedResponse>,
}

#[derive(Deserialize)]
struct RecordedResponse {
    caller: String,
    path: String,
    body: Value,
}

impl Recording {
    pub fn load() -> Self {
        serde_json::from_str(include_str!("../../../dumps/0001_in_use.json")).unwrap()
    }

    pub fn get_client(&self, caller: &str, port: u16) -> TestClient {
        let mut client = TestClient::anonymous("stone.localhost", port);
        client.token = Some(self.tokens[caller].as_str().unwrap().into());
        client
    }

    async fn assert_responses_unchanged(&self, port: u16) {
        let mut differences = Vec::new();
        for RecordedResponse { caller, path, body } in &self.responses {
            let actual = self.get_client(caller, port).get(path).await.assert_ok();
            collect_differences(path, body, &actual, &mut differences);
        }
        assert!(differences.is_empty(), "{}", differences.join("\n"));

        let offered = self.get_client("Offered", port);
        offered.get_page(&self.offer_link).await.assert_contains("09:31");
        assert!(offered.get_page(&self.calendar_link).await.response.text.contains("SUMMARY:Sample weekly"));
    }

    /// `advance_clock` moves the clock and runs the jobs that are then due. Returns once each kind has had its effect.
    async fn assert_queued_jobs_run(&self, port: u16, advance_clock: impl AsyncFn(&str)) {
        let [owner, offered, next] = ["owner", "Offered", "Late"].map(|caller| self.get_client(caller, port));
        let count_later_classes = async || owner.list_items("/classes?from=2026-10-06&to=2026-10-13").await.len();
        assert_eq!((next.get_latest_offer().await, count_later_classes().await), (Value::Null, 0));

        advance_clock("08-31 10:01").await;
        assert_eq!(
            [&offered.get_latest_offer().await["status"], &next.get_latest_offer().await["status"]],
            ["expired", "open"]
        );
        assert_eq!(
            owner.get(&format!("/bookings/{}", self.accepted_booking_id)).await.assert_ok()["status"],
            "confirmed"
        );

        advance_clock("09-06 12:00").await;
        assert_eq!(owner.get(&format!("/rentals/{}", self.pending_rental_id)).await.assert_ok()["status"], "lapsed");
        assert_eq!(count_later_classes().await, 2);
    }
}

/// Appends each value of `expected` that `actual` lacks or has changed. A new field is no difference.
fn collect_differences(path: &str, expected: &Value, actual: &Value, differences: &mut Vec<String>) {
    match (expected, actual) {
        (Value::Object(fields), Value::Object(_)) => {
            for (name, value) in fields {
                collect_differences(&format!("{path}.{name}"), value, &actual[name], differences);
            }
        }
        (Value::Array(items), Value::Array(actual_items)) if items.len() == actual_items.len() => {
            for (index, item) in items.iter().enumerate() {
                collect_differences(&format!("{path}[{index}]"), item, &actual_items[index], differences);
            }
        }
        _ if expected != actual => differences.push(format!("{path}: expected {expected}, got {actual}")),
        _ => {}
    }
}

pub async fn restore_released_database(cluster: &DedicatedCluster) -> TestDatabase {
    // The dump names the roles, which the first migration in a cluster creates.
    cluster.create_migrated_database().await;
    let database = cluster.create_empty_database().await;
    cluster.run_program("pg_restore", &["--single-transaction", "--dbname", &database.admin_url(), DUMP]).await;
    database
}

#[tokio::test]
async fn released_database_keeps_its_balances_dates_and_tokens_and_runs_its_jobs() {
    let (cluster, recording) = (DedicatedCluster::start(), Recording::load());
    let database = restore_released_database(&cluster).await;
    let text_count = database.count_rows("text_message").await;

    migrate(&database.role_url("binjari_owner")).await.unwrap();

    let service = TestApp::with_database(database).await;
    service.run_due_jobs().await;
    assert_eq!(service.count_rows("text_message").await, text_count, "the upgrade enqueued an SMS");
    recording.assert_responses_unchanged(service.port).await;
    // The released API token has no scopes, and so keeps even the permissions that no scope includes.
    let tokens = recording.get_client("api", service.port).list_items("/api-tokens").await;
    assert_eq!(collect_field(&tokens, "scopes"), json!([null]));
    recording.assert_queued_jobs_run(service.port, async |time| service.advance_clock_to(time).await).await;
    assert!(service.sms_provider().list_texts_to("010-0000-1009").iter().any(|text| text.contains("/o/")));
    service.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn released_demo_directory_is_migrated_and_opened() {
    let (directory, recording) = (tempfile::tempdir().unwrap(), Recording::load());
    write_released_demo_directory(directory.path(), recording.now).await;

    let demo =
        Process::start(build_command("binjari").args(["demo", "--port", "0", "--data-dir"]).arg(directory.path()))
            .await;

    recording.assert_responses_unchanged(demo.port()).await;
    let root_client = TestClient::anonymous("localhost", demo.port());
    let advance_clock = async |time: &str| {
        TestResponse::send(
            root_client.build_request(Method::POST, "/demo/clock").json(&json!({ "now": to_json_instant(time) })),
        )
        .await
        .assert_ok();
    };
    recording.assert_queued_jobs_run(demo.port(), advance_clock).await;
    let messages = root_client.get_page("/demo/messages?to=010-0000-1005").await.response.assert_ok();
    assert_eq!(messages[0]["text"], "Sample text");
    assert_eq!(root_client.get_page("/").await.response.status, 200);
    let audit = build_command("binjari").args(["audit", "--data-dir"]).arg(directory.path()).output().await.unwrap();
    assert!(audit.status.success(), "{audit:?}");
    assert!(demo.stop_with_signal(nix::sys::signal::Signal::SIGTERM).await.success());
}

/// Format 1: a cluster, the secret, the clock offset and the sent SMS.
async fn write_released_demo_directory(directory: &Path, now: Instant) {
    let postgres = PrivatePostgres::start(&directory.join("postgres")).unwrap();
    let address = postgres.address();
    address.execute_as_admin(include_str!("../../../../migration/sql/roles.sql")).await.unwrap();
    address.execute_as_admin("create database binjari").await.unwrap();
    let mut restore = tokio::process::Command::new(postgres.program_path("pg_restore"));
    assert!(restore.args(["--dbname", &address.admin_url("binjari"), DUMP]).status().await.unwrap().success());

    let clock_offset = (now - Utc::now()).num_microseconds().unwrap().to_string();
    for (name, content) in
        [("secret", SECRET), ("clock-lead-microseconds", &clock_offset), ("texts.jsonl", SMS_LOG_LINE)]
    {
        fs::write(directory.join(name), content).unwrap();
    }
}

#[tokio::test]
async fn failed_migration_changes_nothing() {
    let cluster = DedicatedCluster::start();
    let current_count = cluster.create_migrated_database().await.count_rows("seaql_migrations").await;
    let database = restore_released_database(&cluster).await;
    // Fails at the last step, after every script has run.
    let last_prefix = format!("{current_count:04}%");
    database.query_column(&format!("alter table seaql_migrations add check (version not like '{last_prefix}')")).await;
    let dump_database = async || {
        let dump = cluster.run_program("pg_dump", &[&database.admin_url()]).await;
        // pg_dump guards each script with a random key.
        dump.lines().filter(|line| !line.contains("restrict ")).collect::<Vec<_>>().join("\n")
    };
    let before = dump_database().await;

    let error = format!("{:#}", migrate(&database.role_url("binjari_owner")).await.unwrap_err());

    assert!(error.contains("the database is unchanged") && error.contains("seaql_migrations"), "{error}");
    assert!(dump_database().await == before);
}
