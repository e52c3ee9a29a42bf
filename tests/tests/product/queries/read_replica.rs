use binjari_domain::kernel;

use crate::prelude::*;

#[tokio::test(flavor = "multi_thread")]
async fn reports_and_exports_use_replica_only_while_it_is_current() {
    let (primary, data_directory) = (DedicatedCluster::start(), tempfile::tempdir().unwrap());
    let deployment = Deployment::with_studio_in(primary.create_migrated_database().await).await;
    let replica = primary.postgres.replicate_to(&data_directory.path().join("replica")).unwrap();
    let url = replica.address().app_url(&deployment.database.name);
    let _processes =
        (deployment.start_api(&[("BINJARI_DATABASE__REPLICA_URL", &url)]).await, deployment.start_worker(&[]).await);
    let (owner, standby) = (
        deployment.sign_in("010-0000-1000").await,
        open_connection(&replica.address().admin_url(&deployment.database.name)).await,
    );
    let (mut names, today) = (Vec::new(), kernel::Clock::system().now().date_naive());
    let mut assert_new_member_visible = async |name: &'static str| {
        names.push(name);
        owner.post("/members", json!({ "name": name })).await.assert_ok();
        let exported = String::from_utf8(owner.export_data("members", "csv").await).unwrap();
        assert!(names.iter().all(|name| exported.contains(name)), "{exported}");
        owner.get(&format!("/reports/{today}")).await.assert_ok();
        owner.get_page("/owner/lists").await.assert_contains("Moon");
    };
    let scan_query = "select from pg_stat_user_tables where relname = 'pass' and idx_scan > 0";
    let count_warnings = || deployment.read_log().matches("the replica is down or behind").count();

    wait_until(async || {
        assert_new_member_visible("Current").await;
        standby.execute(scan_query, &[]).await.unwrap() > 0
    })
    .await;

    let before = count_warnings();
    standby.batch_execute("select pg_wal_replay_pause()").await.unwrap();
    assert_new_member_visible("Lagging").await;
    assert_eq!(count_warnings(), before + 3);

    drop(replica);
    assert_new_member_visible("Down").await;
    deployment.assert_audit_passes().await;
}
