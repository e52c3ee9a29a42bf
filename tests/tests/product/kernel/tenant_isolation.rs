//! Tenant isolation: no studio can read or write another studio's data.

use binjari_domain::platform;
use tokio_postgres::Client;

use crate::prelude::*;

/// The tables that belong to no studio.
const PLATFORM_TABLES: &str = "'seaql_migrations', 'public_holiday'";

/// The tables whose rows all belong to the operator's reserved studio.
const OPERATOR_TABLES: [&str; 6] = ["admin", "admin_action", "admin_login", "admin_try", "plan", "worker"];

async fn list_tenant_tables(studio: &TestStudio) -> Vec<String> {
    let query = format!(
        "select tablename::text from pg_tables where schemaname = 'public' and tablename not in ({PLATFORM_TABLES})"
    );
    studio.query_column(&query).await
}

/// Executes `statement`, and returns its row count.
async fn query_row_count(db: &Client, statement: &str) -> Result<usize, String> {
    db.query(statement, &[]).await.map(|rows| rows.len()).map_err(get_server_message)
}

#[tokio::test]
async fn application_role_cannot_access_rows_outside_current_tenant() {
    let moon = TestStudio::create().await;
    let river = moon.create_other_studio().await;
    seed_fixtures(&moon).await;
    moon.owner.patch("/settings", json!({ "sends_reminders": true })).await.assert_ok();
    moon.owner.post("/auth/code", json!({ "phone": moon.owner.phone })).await.assert_ok();
    moon.advance_clock_to("09-01 06:00").await;
    moon.owner.upload_roster(b"name,phone").await;
    moon.query_column("insert into worker select studio_id, id, '', now(), now(), '[]' from plan").await;
    moon.sign_in_admin().await.post("/auth/token", json!({ "name": "ops", "password": "wrong", "code": "" })).await;
    moon.run_due_jobs().await;
    let app = open_connection(&moon.database.app_url()).await;
    let build_set_tenant = |id| format!("set app.studio_id = '{id}'");

    for table in list_tenant_tables(&moon).await {
        let moon_id =
            if OPERATOR_TABLES.contains(&table.as_str()) { platform::get_platform_studio().id } else { moon.record.id };
        let moon_rows = format!("{table} where studio_id = '{moon_id}'");
        let row = moon.query_column(&format!("select to_jsonb({table})::text from {moon_rows} limit 1")).await;
        let row = row.first().unwrap_or_else(|| panic!("the fixtures create no row in {table}")).replace('\'', "''");
        let writable_columns = format!(
            "select column_name::text from information_schema.column_privileges
             where table_name = '{table}' and grantee = 'binjari_app' and privilege_type = 'UPDATE'"
        );
        let column = moon.query_column(&writable_columns).await.pop().unwrap_or("studio_id".into());
        app.batch_execute(&build_set_tenant(moon_id)).await.unwrap();
        assert!(query_row_count(&app, &format!("select from {moon_rows}")).await.unwrap() > 0, "{table}");

        for setting in ["reset app.studio_id".to_owned(), build_set_tenant(river.record.id)] {
            app.batch_execute(&setting).await.unwrap();
            assert_eq!(query_row_count(&app, &format!("select from {moon_rows}")).await.unwrap(), 0, "{table}");
            let update = format!("update {table} set {column} = {column} where studio_id = '{moon_id}' returning 1");
            for write in [update, format!("delete from {moon_rows} returning 1")] {
                let result = query_row_count(&app, &write).await.map_err(|error| error.to_string());
                assert!(
                    result.as_ref().map_or_else(|error| error.contains("permission denied"), |rows| *rows == 0),
                    "{write}"
                );
            }
            let insert = format!("insert into {table} select * from jsonb_populate_record(null::{table}, '{row}')");
            assert!(query_row_count(&app, &insert).await.unwrap_err().contains("row-level security"), "{table}");
        }
    }
    moon.audit_and_close().await;
}

#[tokio::test]
async fn every_table_has_forced_row_level_security_and_studio_scoped_keys() {
    let studio = TestStudio::create().await;
    let tables = format!(
        "pg_class t where t.relnamespace = 'public'::regnamespace and t.relkind = 'r' and t.relname not in ({PLATFORM_TABLES})"
    );
    let studio_column = "(select attnum from pg_attribute where attrelid = t.oid and attname = 'studio_id')";
    let defects = [
        "not (t.relrowsecurity and t.relforcerowsecurity)".to_owned(),
        "not exists (select from pg_policy where polrelid = t.oid and polname = 'tenant')".to_owned(),
        "exists (select from pg_trigger where tgrelid = t.oid and not tgisinternal)".to_owned(),
        format!(
            "exists (select from pg_constraint where conrelid = t.oid and contype = 'f' and conkey[1] <> {studio_column})"
        ),
        // A slug is unique across studios.
        format!(
            "exists (select from pg_index where indrelid = t.oid and indisunique
            and indkey[0] is distinct from {studio_column} and indexrelid <> 'studio_slug'::regclass)"
        ),
    ];

    assert!(studio.count_rows(&tables).await > 10);
    for defect in defects {
        assert_eq!(
            studio.query_column(&format!("select t.relname::text from {tables} and {defect}")).await,
            Vec::<String>::new(),
            "{defect}"
        );
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn application_role_cannot_modify_ledger_audit_log_or_waitlist_order() {
    let studio = TestStudio::create().await;
    seed_fixtures(&studio).await;
    let app = open_connection(&studio.database.app_url()).await;
    app.batch_execute(&format!("set app.studio_id = '{}'", studio.record.id)).await.unwrap();

    for statement in [
        "update ledger_entry set change = 0",
        "delete from ledger_entry",
        "truncate ledger_entry",
        "update history set at = now()",
        "delete from history",
        "update correction set after = before",
        "delete from correction",
        "update waitlist_entry set requested_at = now()",
        "update waitlist_entry set sequence = 0",
        "update waitlist_entry set member_id = id",
        "delete from waitlist_entry",
        "set role binjari_platform",
    ] {
        let error = get_server_message(app.batch_execute(statement).await.unwrap_err());
        assert!(error.contains("permission denied"), "{statement}: {error}");
    }
    assert_eq!(query_row_count(&app, "delete from public_holiday returning 1").await.unwrap(), 0);
    app.batch_execute("select purge_studio('2100-01-01')").await.unwrap();
    assert_eq!(studio.count_rows("studio").await, 1);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn token_cookie_code_id_and_link_are_invalid_at_another_studio() {
    let moon = TestStudio::create().await;
    let river = moon.create_other_studio().await;
    let (jisoo, river_member) = (moon.create_member("Jisoo").await, river.create_member("Jisoo").await);
    let mut class = moon.create_full_class("09-01 19:00", &[&jisoo]).await;
    class.cancel_one_booking().await;
    let (offer, booking) = (jisoo.get_latest_offer().await, &class.booked[0].1);
    assert_eq!(jisoo.phone, river_member.phone);

    moon.owner.with_host_of(&river_member).get("/members").await.assert_error(401, "signed_out");
    assert_eq!(
        jisoo.with_host_of(&river_member).get_page("/me").await.response.header("location"),
        "/sign-in?next=%2Fme"
    );
    assert_eq!(river_member.get_page(offer["path"].as_str().unwrap()).await.response.status, 404);
    river_member.book_class(&class.id).await.assert_not_found();
    river_member.join_waitlist(&class.id).await.assert_not_found();
    river_member.post(&format!("/offers/{}/acceptance", get_id(&offer)), json!({})).await.assert_not_found();
    river.owner.approve_booking(booking).await.assert_not_found();
    river.owner.patch(&format!("/classes/{}", class.id), json!({ "capacity": 9 })).await.assert_not_found();
    let (member, pass) = (&jisoo.id, booking["pass_id"].as_str().unwrap());
    for path in [
        format!("/classes/{}/roster", class.id),
        format!("/bookings/{}", get_id(booking)),
        format!("/members/{member}/passes"),
        format!("/members/{member}/timeline"),
        format!("/passes/{pass}/ledger"),
    ] {
        moon.owner.get(&path).await.assert_ok();
        river.owner.get(&path).await.assert_not_found();
    }

    jisoo.post("/auth/code", json!({ "phone": jisoo.phone })).await.assert_ok();
    let text = moon.list_texts_to(&jisoo).await.into_iter().find(|text| text.contains("인증번호")).unwrap();
    river_member
        .post("/auth/token", json!({ "phone": jisoo.phone, "code": extract_sign_in_code(&text) }))
        .await
        .assert_error(401, "wrong_code");
    moon.audit_and_close().await;
}

#[tokio::test]
async fn unknown_host_is_not_found() {
    let studio = TestStudio::create().await;
    for host in ["nobody.localhost", "a.moon.localhost", "moon.example", "127.0.0.1"] {
        let visitor = TestClient::anonymous(host, studio.port);
        assert_eq!(visitor.get_page("/").await.response.status, 404, "{host}");
        visitor.get("/classes").await.assert_not_found();
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn get_by_unknown_or_other_studios_id_is_not_found() {
    let moon = TestStudio::create().await;
    let (foreign_member, mina) =
        (moon.create_other_studio().await.create_member("Jisoo").await, moon.create_member("Mina").await);
    let document = TestResponse::send(moon.owner.build_request(Method::GET, "/api/openapi.json")).await.assert_ok();
    let reads = document["paths"]
        .as_object()
        .unwrap()
        .iter()
        .filter(|(path, methods)| path.contains("{id}") && methods["get"].is_object());
    let query = format!(
        "from=2026-09-01&to=2026-09-02&through=2026-09-02&date=2026-09-01&service_id={}\
         &starts_at=2026-09-01T10:00:00Z&ends_at=2026-09-01T11:00:00Z",
        moon.create_service(30).await
    );

    let paths: Vec<_> = reads.map(|(path, _)| path.replace("{day}", "2026-09-01")).collect();
    assert!(paths.iter().any(|path| path == "/members/{id}/waitlist"));
    for path in paths {
        for id in [foreign_member.id.clone(), uuid::Uuid::now_v7().to_string()] {
            let path = format!("{}?{query}", path.replace("{id}", &id));
            let reply = moon.owner.get(&path).await;
            let reply = if reply.status == 403 { mina.get(&path).await } else { reply };
            assert_eq!(reply.status, 404, "{path}: {}", reply.text);
        }
    }
    moon.audit_and_close().await;
}

#[tokio::test]
async fn tenant_query_cannot_use_cross_tenant_index() {
    let studio = TestStudio::create().await;
    let cross_tenant_indexes = format!(
        "select indexrelid::regclass::text from pg_index join pg_class t on t.oid = indrelid
         where t.relnamespace = 'public'::regnamespace and t.relname not in ('studio', {PLATFORM_TABLES})
           and pg_get_indexdef(indexrelid, 1, true) <> 'studio_id'
           and (indpred is null or exists (select from pg_index tenant_index where tenant_index.indrelid = t.oid
             and pg_get_indexdef(tenant_index.indexrelid, 1, true) = 'studio_id'
             and pg_get_expr(tenant_index.indpred, t.oid) = pg_get_expr(pg_index.indpred, t.oid)))"
    );
    assert_eq!(studio.database.query_column(&cross_tenant_indexes).await, [""; 0]);
    studio.audit_and_close().await;
}
