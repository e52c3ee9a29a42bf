//! Postgres connections follow `DATABASE_URL` and do not depend on the server's default settings.

use std::{
    os::unix::fs::{MetadataExt, chown},
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use binjari_domain::{
    identity::sign_in,
    kernel::{Clock, Database, Keys},
};
use binjari_migration::PrivatePostgres;

use crate::prelude::*;

async fn connect(url: &str) -> binjari_domain::Result<Database> {
    Database::connect(url, 1, Clock::system(), Keys::new(SECRET.into())).await
}

fn generate_certificate(directory: &Path, name: &str) -> String {
    let [certificate, key] = ["crt", "key"].map(|extension| directory.join(format!("{name}.{extension}")));
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost \
        -addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:FALSE";
    let mut openssl = Command::new("openssl");
    openssl.args(request.split_whitespace()).arg("-out").arg(&certificate).arg("-keyout").arg(&key);
    assert!(openssl.output().unwrap().status.success());
    chown(key, Some(directory.metadata().unwrap().uid()), None).unwrap();
    certificate.display().to_string()
}

#[tokio::test]
async fn tls_verification_follows_sslmode() {
    let (directory, port) = (tempfile::tempdir().unwrap(), find_free_port());
    let data_directory = directory.path().join("postgres");
    drop(PrivatePostgres::start(&data_directory).unwrap());
    let [server_certificate, other_certificate] =
        ["server", "another"].map(|name| generate_certificate(&data_directory, name));
    std::fs::write(data_directory.join("pg_hba.conf"), "local all all trust\nhostssl all all all trust\n").unwrap();
    let settings = format!("-c ssl=on -c listen_addresses=127.0.0.1 -p {port}");
    let _postgres = PrivatePostgres::start_with_options(&data_directory, &settings).unwrap();

    for (host, query, should_connect) in [
        ("localhost", String::new(), true),
        ("localhost", "?sslmode=require".into(), true),
        ("localhost", "?sslmode=disable".into(), false),
        ("localhost", "?sslmode=verify-full".into(), false),
        ("localhost", format!("?sslmode=verify-full&sslrootcert={server_certificate}"), true),
        ("localhost", format!("?sslrootcert={other_certificate}&sslmode=verify-full"), false),
        ("127.0.0.1", format!("?sslmode=verify-full&sslrootcert={server_certificate}"), false),
    ] {
        let url = format!("postgres://postgres:p@ss@{host}:{port}/postgres{query}");
        assert_eq!(connect(&url).await.is_ok(), should_connect, "{url}");
    }
}

#[tokio::test]
async fn invalid_database_url_is_rejected_with_its_cause() {
    for (url, cause) in [
        ("postgres:///binjari?user=me", "host"),
        ("postgres://localhost/binjari", "no user"),
        ("postgres://localhost/binjari?sslcert=mine", "sslcert"),
    ] {
        let error = connect(url).await.err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[tokio::test]
async fn host_resolution_succeeds_at_the_postgres_connection_limit() {
    let database = TestDatabase::create_migrated().await;
    let db = connect(&database.app_url()).await.unwrap();
    database.query_column(&format!("alter database {} connection limit 1", database.name)).await;

    // Exceeds the lifetime of one shared connection.
    let deadline = Instant::now() + Duration::from_secs(3);
    let resolve_hosts = async || {
        while Instant::now() < deadline {
            assert!(matches!(
                sign_in::resolve_request_context(&db, "nowhere", None).await,
                Err(binjari_domain::Error::NotFound)
            ));
        }
    };
    join_all((0..8).map(|_| resolve_hosts())).await;
    db.close();
    database.drop_database().await;
}

#[tokio::test]
async fn server_timezone_and_datestyle_do_not_affect_exports() {
    let database = TestDatabase::create_migrated().await;
    for setting in ["timezone = 'America/Los_Angeles'", "datestyle = 'SQL, DMY'"] {
        database.query_column(&format!("alter database {} set {setting}", database.name)).await;
    }
    let studio = TestStudio::create_in(TestApp::with_database(database).await, "moon").await;
    let (lockers, mina) = (studio.create_locker_type(1).await, studio.create_member("Mina").await);
    mina.request_rental(&lockers, "09-02", "09-04").await.assert_ok();

    let rentals = String::from_utf8(studio.owner.export_data("rentals", "csv").await).unwrap();
    assert!(rentals.contains("2026-09-02,2026-09-04"), "{rentals}");
    let member_data = mina.post("/me/data", json!({})).await.assert_ok();
    assert_eq!(member_data["rentals"][0]["created_at"], "2026-08-31T00:00:00+00:00");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn unanswered_handshake_times_out() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("postgres://me@{}/binjari?connect_timeout=1", listener.local_addr().unwrap());

    let error = connect(&url).await.err().unwrap().to_string();

    assert_eq!(error, "Postgres did not answer within 1s");
}

#[tokio::test]
async fn statements_run_under_a_timeout() {
    let studio = TestStudio::create().await;
    studio.query_column("alter table history add timeout text default current_setting('statement_timeout')").await;

    studio.create_member("Mina").await;

    assert_eq!(studio.query_column("select timeout from history order by id desc limit 1").await, ["1min"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn write_is_retried_after_a_prepared_statement_changes_its_result_type() {
    let studio = TestStudio::create().await;
    let [mina, sora] = studio.create_members(["Mina", "Sora"]).await;
    let class = studio.create_class("09-01 19:00").await;
    mina.book_class(&class).await.assert_ok();

    studio.query_column("alter table lesson alter name type varchar(200)").await;

    sora.book_class(&class).await.assert_ok();
    studio.audit_and_close().await;
}
