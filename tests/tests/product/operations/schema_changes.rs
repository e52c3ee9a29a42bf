//! Data migrations apply to every studio, and running processes tolerate schema changes.

use binjari_domain::queries::audit;
use binjari_migration::verify_role_and_schema;

use crate::prelude::*;

/// Runs `script` as a migration does.
async fn run_as_migration(studio: &TestStudio, script: &str) -> Result<(), String> {
    let connection = open_connection(&studio.role_url("binjari_owner")).await;
    let result = connection.batch_execute(&format!("set local row_security = off; {script}")).await;
    result.map_err(get_server_message)
}

#[tokio::test]
async fn data_migration_applies_to_every_studio_or_fails() {
    let studio = TestStudio::create().await;
    let _other_studio = studio.create_other_studio().await;
    let build_rename = |condition: &str| {
        format!(
            "call migrate_each_studio($$update studio set name = 'Renamed' where studio_id = $1 and {condition}$$,
                $$select count(*) from studio where studio_id = $1$$)"
        )
    };

    let plain_update = run_as_migration(&studio, "update studio set name = 'Renamed'").await.unwrap_err();
    assert!(plain_update.contains("row-level security"), "{plain_update}");
    let short_count = run_as_migration(&studio, &build_rename("slug = 'moon'")).await.unwrap_err();
    assert!(short_count.contains("wrote 0 rows") && short_count.contains("expected 1"), "{short_count}");
    assert_eq!(studio.count_rows("studio where name = 'Renamed'").await, 0);

    run_as_migration(&studio, &build_rename("true")).await.unwrap();
    assert_eq!(studio.count_rows("studio where name = 'Renamed'").await, 2);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn running_process_survives_a_column_added_to_every_table() {
    let studio = TestStudio::create().await;
    let member = seed_fixtures(&studio).await;
    studio.run_due_jobs().await;
    let (class, token) =
        (studio.create_class("09-08 19:00").await, studio.owner.list_items("/api-tokens").await.remove(0));

    for table in studio.query_column("select tablename::text from pg_tables where schemaname = 'public'").await {
        run_as_migration(&studio, &format!("alter table {table} add column added integer")).await.unwrap();
    }

    member.book_class(&class).await.assert_ok();
    studio.owner.post(&format!("/api-tokens/{}/revocation", get_id(&token)), json!({})).await.assert_ok();
    seed_fixtures(&studio.create_other_studio().await).await;
    studio.advance_clock_to("09-01 09:00").await;
    studio.audit_and_close().await;
}

#[tokio::test]
async fn unknown_stored_setting_fails_no_request_and_is_kept() {
    let studio = TestStudio::with_settings(json!({ "night_pause": { "from": "22:00", "to": "07:00" } })).await;
    let (member, class) = (studio.create_member("Mina").await, studio.create_class("09-01 19:00").await);
    studio
        .query_column(
            r#"update studio set settings = jsonb_set(settings || '{"later": 1}', '{night_pause,later}', '2')"#,
        )
        .await;

    member.book_class(&class).await.assert_ok();
    assert_eq!(member.get_page("/").await.response.status, 200);
    assert_eq!(studio.owner.patch("/settings", json!({ "offer_minutes": 30 })).await.assert_ok().get("later"), None);
    studio.create_locker_type(1).await;

    assert_eq!(studio.query_column("select settings ->> 'later' from studio").await, ["1"]);
    studio.owner.patch("/settings", json!({ "later": 2 })).await.assert_invalid_field("later");
    let pause = json!({ "night_pause": { "from": "22:00", "to": "07:00", "later": 3 } });
    studio.owner.patch("/settings", pause).await.assert_invalid_field("night_pause.later");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn audit_reports_unreadable_studio_and_audits_the_others() {
    let studio = TestStudio::create().await;
    studio.create_other_studio().await.create_member("Mina").await;
    let build_update = |value: &str| {
        format!("update studio set settings = settings || '{{\"offer_minutes\": {value}}}' where slug = 'moon'")
    };
    studio.query_column(&build_update("\"soon\"")).await;

    let audits = audit::audit_all_studios(&studio.db).await.unwrap();

    assert_eq!([&audits[0].slug, &audits[1].slug], ["moon", "river"]);
    assert!(audits[0].violations[0].invariant.contains("soon"), "{audits:?}");
    assert!(audits[1].violations.is_empty() && audits[1].read_row_count > 0);
    studio.query_column(&build_update("60")).await;
    studio.audit_and_close().await;
}

#[tokio::test]
async fn startup_compares_migration_names() {
    let database = TestDatabase::create_migrated().await;
    verify_role_and_schema(&database.app_url()).await.unwrap();

    database.query_column("update seaql_migrations set version = '0002_other' where version like '0002%'").await;
    let unknown = verify_role_and_schema(&database.app_url()).await.unwrap_err().to_string();
    assert!(unknown.contains("0002_other is unknown"), "{unknown}");

    database.query_column("delete from seaql_migrations where version = '0002_other'").await;
    let pending = verify_role_and_schema(&database.app_url()).await.unwrap_err().to_string();
    assert!(pending.contains("0002_migration_helpers is pending"), "{pending}");
    database.drop_database().await;
}
