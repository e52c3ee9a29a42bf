//! Backups, restores and upgrades, with the commands in the manual.

use binjari_domain::{
    kernel::{Clock, Database, Keys},
    queries::audit,
};
use binjari_migration::migrate;

use crate::prelude::*;

/// Dumps the tables, functions, owners, policies and grants.
async fn dump_schema(cluster: &DedicatedCluster, database: &TestDatabase) -> Vec<String> {
    let dump = cluster.run_program("pg_dump", &["--schema-only", &database.admin_url()]).await;
    // pg_dump writes a random `\restrict` key into each script, and lists roles in their creation order.
    dump.lines()
        .filter(|line| !line.starts_with('\\'))
        .map(|line| line.replace("binjari_app, binjari_owner", "binjari_owner, binjari_app"))
        .collect()
}

/// Returns the first pair of lines that differ.
fn find_first_difference<'a>(left: &'a [String], right: &'a [String]) -> Option<[Option<&'a String>; 2]> {
    (0..left.len().max(right.len())).map(|line| [left.get(line), right.get(line)]).find(|[left, right]| left != right)
}

#[tokio::test]
async fn restore_preserves_data_and_policies_and_sends_no_stale_sms() {
    let (studio, server, backup_directory) =
        (TestStudio::create().await, DedicatedCluster::start(), tempfile::tempdir().unwrap());
    let jisoo = seed_fixtures(&studio).await;
    studio.run_due_jobs().await;
    // A sign-in code, offers and approval requests are queued but unsent.
    let [hana, yuna] = studio.create_members(["Hana", "Yuna"]).await;
    studio.create_accepted_offer("08-31 19:00", &[&hana, &yuna]).await.0.cancel_one_booking().await;
    hana.post("/auth/code", json!({ "phone": hana.phone })).await.assert_ok();
    assert_eq!(studio.count_rows("text_message where try_at <= '2026-08-31 00:00Z'").await, 6);

    let [roles, dump] =
        ["roles.sql", "binjari.dump"].map(|name| backup_directory.path().join(name).display().to_string());
    server.run_program("pg_dumpall", &["--roles-only", "--dbname", &studio.admin_url(), "--file", &roles]).await;
    server.run_program("pg_dump", &["--format", "custom", "--file", &dump, &studio.admin_url()]).await;
    let restored = server.create_empty_database().await;
    server.run_program("psql", &["--file", &roles, &restored.admin_url()]).await;
    server.run_program("pg_restore", &["--single-transaction", "--dbname", &restored.admin_url(), &dump]).await;

    assert_eq!(
        find_first_difference(&dump_schema(&server, &restored).await, &dump_schema(&server, &studio).await),
        None
    );
    assert!(restored.dump_rows().await == studio.dump_rows().await);
    binjari_migration::verify_role_and_schema(&restored.app_url()).await.unwrap();
    let next_day = TestApp::with_database(restored).await;
    next_day.advance_clock_without_jobs("09-01 09:00");
    next_day.run_due_jobs().await;
    let sent: Vec<_> = next_day.sms_provider().lock_state().messages.iter().map(|text| text.text.clone()).collect();
    assert!(sent.iter().all(|text| !text.contains("8월 31일") && !text.contains("인증번호")), "{sent:#?}");
    assert_eq!(jisoo.with_port(next_day.port).count_remaining_uses().await, jisoo.count_remaining_uses().await);
    next_day.audit_and_close().await;
    studio.audit_and_close().await;
}

#[tokio::test]
async fn concurrent_migrations_on_a_new_cluster_succeed_and_apply_once() {
    let cluster = DedicatedCluster::start();
    let deployment = Deployment::with_database(cluster.create_empty_database().await).await;

    let migrate = async |_| {
        deployment
            .build_command("binjari")
            .arg("migrate")
            .env("DATABASE_URL", deployment.database.admin_url())
            .output()
            .await
    };
    for run in join_all((0..4).map(migrate)).await {
        assert!(run.as_ref().unwrap().status.success(), "{run:?}");
    }

    binjari_migration::verify_role_and_schema(&deployment.database.app_url()).await.unwrap();
    assert_eq!(deployment.database.count_rows("plan").await, 1);
}

#[tokio::test]
async fn every_command_rejects_a_newer_schema() {
    let deployment = Deployment::with_studio().await;
    deployment.database.query_column("insert into seaql_migrations values ('9999_from_the_future', 0)").await;

    let mut commands = ["serve", "audit", "migrate"].map(|subcommand| {
        let mut command = deployment.build_command("binjari");
        command
            .arg(subcommand)
            .envs((subcommand == "migrate").then(|| ("DATABASE_URL", deployment.database.admin_url())));
        command
    });
    for command in commands.iter_mut().chain([&mut deployment.build_command("binjari-worker")]) {
        let output = command.output().await.unwrap();
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains("newer than this program"),
            "{output:?}"
        );
    }
}

/// `tests/dumps` has a dump of the demo for each released schema.
#[tokio::test]
async fn every_released_dump_migrates_to_the_current_schema_and_passes_the_audit() {
    let cluster = DedicatedCluster::start();
    let current = dump_schema(&cluster, &cluster.create_migrated_database().await).await;
    let files =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/dumps")).unwrap().map(|file| file.unwrap().path());
    let dumps: Vec<_> = files.filter(|path| path.extension().is_some_and(|extension| extension == "dump")).collect();
    assert!(!dumps.is_empty());

    for dump in dumps {
        let database = cluster.create_empty_database().await;
        cluster
            .run_program(
                "pg_restore",
                &["--single-transaction", "--dbname", &database.admin_url(), dump.to_str().unwrap()],
            )
            .await;
        let totals = "select concat_ws(' ', (select count(*) from booking), count(*), sum(change)) from ledger_entry";
        let before = database.query_column(totals).await;

        migrate(&database.role_url("binjari_owner")).await.unwrap();

        assert_eq!(
            find_first_difference(&dump_schema(&cluster, &database).await, &current),
            None,
            "{dump:?}; see tests/dumps/README.md"
        );
        assert_eq!(database.query_column(totals).await, before);
        let dumped_at =
            database.query_column("select to_json(max(at)) #>> '{}' from history").await[0].parse().unwrap();
        let db = Database::new(&database.app_url(), 1, Clock::frozen_at(dumped_at), Keys::new(SECRET.into())).unwrap();
        let studios = audit::audit_all_studios(&db).await.unwrap();
        assert!(studios.iter().all(|studio| studio.violations.is_empty()), "{studios:?}");
        assert!(studios.iter().any(|studio| studio.read_row_count > 500), "{studios:?}");
    }
}
