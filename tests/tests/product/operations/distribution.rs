//! Citus's requirements for statements and policies, checked on plain Postgres. The tenant isolation tests check keys.

use std::collections::BTreeSet;

use crate::prelude::*;

/// Returns the tables that the plan `node` scans without a `studio_id` condition.
fn find_unscoped_tables(node: &Value) -> Vec<String> {
    let conditions =
        ["Index Cond", "Recheck Cond", "Filter"].map(|part| node[part].as_str().unwrap_or_default()).concat();
    let is_scan = node["Node Type"].as_str().is_some_and(|kind| kind.ends_with("Scan"));
    let table = node["Relation Name"]
        .as_str()
        .filter(|table| is_scan && !table.starts_with("pg_") && *table != "public_holiday");
    let unscoped_table = table.filter(|_| !conditions.contains("(studio_id = $")).map(String::from);
    unscoped_table
        .into_iter()
        .chain(node["Plans"].as_array().into_iter().flatten().flat_map(find_unscoped_tables))
        .collect()
}

#[tokio::test]
async fn every_statement_filters_every_table_by_studio_id() {
    let cluster = DedicatedCluster::start();
    let database = cluster.create_migrated_database().await;
    // Without the policies, a plan shows only the conditions of the statement itself.
    database.query_column("alter role binjari_app bypassrls").await;
    for setting in [
        "session_preload_libraries = auto_explain",
        "auto_explain.log_min_duration = 0",
        "auto_explain.log_format = json",
    ] {
        database.query_column(&format!("alter role binjari_app set {setting}")).await;
    }
    let studio = TestStudio::create_in(TestApp::with_database(database).await, "moon").await;
    let member = seed_fixtures(&studio).await;
    let mut fuzzer = RequestFuzzer::new(&studio, 0).await.with_target_member(&member).await;

    let mut routes: Vec<_> = Route::all().filter(|route| route.site != Site::Front && route.path != "/live").collect();
    routes.sort_by_key(|route| (!route.method.is_safe(), route.site));
    for route in routes.into_iter().filter(|route| route.is_json() || route.method == Method::GET) {
        let caller = studio.create_client_for_route(route, &member).await;
        for _ in 0..3 {
            let request = if route.is_json() {
                fuzzer.generate_request(route).build_request(&caller)
            } else {
                caller.build_page_request(Method::GET, &fuzzer.generate_path(route))
            };
            assert!(TestResponse::send(request).await.status < 500);
        }
    }
    studio.advance_clock_to("11-01 09:00").await;
    studio.audit_and_close().await;

    let log = cluster.read_log();
    let plan = |entry| serde_json::Deserializer::from_str(entry).into_iter::<Value>().next().unwrap().unwrap();
    let plans: Vec<_> = log.split("  plan:").skip(1).map(plan).collect();
    let statements: BTreeSet<_> =
        plans.iter().map(|plan| (find_unscoped_tables(&plan["Plan"]), plan["Query Text"].to_string())).collect();
    assert!(statements.len() > 300, "{}", statements.len());
    assert_eq!(statements.into_iter().filter(|(tables, _)| !tables.is_empty()).collect::<Vec<_>>(), []);
}

#[tokio::test]
async fn no_policy_has_a_subquery() {
    let studio = TestStudio::create().await;
    assert!(studio.count_rows("pg_policies").await > 50);
    assert_eq!(studio.count_rows("pg_policies where concat(qual, with_check) ilike '%select%'").await, 0);
    studio.audit_and_close().await;
}
