//! Every statement that `sql!` declares, whether or not another test runs it.

use std::collections::{BTreeMap, BTreeSet};

use binjari_db::Sql;
use binjari_domain::kernel::RuleViolation;
use binjari_entity::{
    AdjustmentKind, Attendance, BookingStatus, Charge, ConsentPurpose, Delivery, EntryStatus, Event, LedgerKind,
    LessonKind, OfferStatus, RentalStatus, ResourceKind, Ruling, TextKind, TextStatus,
};
use regex::{Captures, Regex};
use sea_orm::ActiveEnum;

use crate::prelude::*;

#[tokio::test]
async fn hand_written_statements_are_valid_for_the_application_role() {
    let database = TestDatabase::create_migrated().await;
    let app = open_connection(&database.app_url()).await;
    app.batch_execute(&format!("set app.studio_id = '{}'", uuid::Uuid::new_v4())).await.unwrap();
    // Preparing checks names and types. Privileges are checked at execution, which `explain` starts without running.
    let check = async |text: &str| {
        let parameter_count = app.prepare(text).await?.params().len();
        if ["set ", "savepoint ", "rollback "].iter().any(|command| text.starts_with(command)) {
            return Ok(());
        }
        let arguments =
            if parameter_count == 0 { "".into() } else { format!("({})", ["null"].repeat(parameter_count).join(", ")) };
        app.batch_execute(&format!("deallocate all; prepare checked as {text};\nexplain execute checked {arguments}"))
            .await
    };
    app.batch_execute("set plan_cache_mode = force_generic_plan").await.unwrap();
    assert!(get_server_message(check("select missing from lesson").await.unwrap_err()).contains("does not exist"));
    assert!(get_server_message(check("delete from ledger_entry").await.unwrap_err()).contains("permission denied"));

    let mut failures = Vec::new();
    for sql in Sql::list_all() {
        if let Err(error) = check(sql.text()).await {
            failures.push(format!("{}: {}", sql.location, get_server_message(error)));
        }
    }

    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(Sql::list_all().count() > 80, "only {} statements are registered", Sql::list_all().count());
    database.drop_database().await;
}

/// A misspelt enum value is valid SQL that matches no row.
#[test]
fn enum_literals_are_values_of_their_column() {
    let list_allowed = |column: &str| match column {
        "attendance" => Attendance::values(),
        "charge" => Charge::values(),
        "delivery" => Delivery::values(),
        "event" => Event::values(),
        "failure_code" => vec!["not_live".into()],
        "kind" => [
            AdjustmentKind::values(),
            LedgerKind::values(),
            LessonKind::values(),
            ResourceKind::values(),
            TextKind::values(),
        ]
        .concat(),
        "purpose" => ConsentPurpose::values(),
        "refusal" => RuleViolation::list_all().map(|violation| violation.code().into()).collect(),
        "ruling" => Ruling::values(),
        "state" => ["new", "in_progress", "retried", "failed"].map(String::from).into(),
        "status" => [
            BookingStatus::values(),
            EntryStatus::values(),
            OfferStatus::values(),
            RentalStatus::values(),
            TextStatus::values(),
        ]
        .concat(),
        _ => Vec::new(),
    };
    let comparison = Regex::new(r"\b(\w+) (?:(?:=|<>|is distinct from) '\w+'|(?:not )?in \('[^)]*\))").unwrap();
    let literal = Regex::new(r"'([a-z_]+)'").unwrap();
    let list_compared = |text: &str| -> Vec<_> {
        let list_pairs = |found: Captures| -> Vec<_> {
            literal.captures_iter(&found[0]).map(|value| (found[1].to_owned(), value[1].to_owned())).collect()
        };
        comparison.captures_iter(text).flat_map(list_pairs).collect()
    };
    let is_unknown = |(column, value): &(String, String)| !list_allowed(column).contains(value);

    let compared: BTreeSet<_> = Sql::list_all().flat_map(|sql| list_compared(sql.text())).collect();

    assert!(compared.len() > 30 && list_compared("b.status in ('confirmed', 'confirmd')").iter().any(is_unknown));
    assert_eq!(compared.into_iter().filter(is_unknown).collect::<Vec<_>>(), []);
}

/// Postgres rejects a prepared statement whose result has gained a column, and only a write is then retried.
#[tokio::test]
async fn added_column_changes_the_result_of_no_statement() {
    let database = TestDatabase::create_migrated().await;
    let admin = open_connection(&database.admin_url()).await;
    let count_columns = async || {
        let mut column_counts = BTreeMap::new();
        let statements = Sql::list_all().map(|sql| (sql.location, sql.text()));
        for statement in statements.chain([("wildcard", "select l.* from lesson l")]) {
            column_counts.insert(statement, admin.prepare(statement.1).await.unwrap().columns().len());
        }
        column_counts
    };
    let original_counts = count_columns().await;

    for table in database.query_column("select tablename::text from pg_tables where schemaname = 'public'").await {
        admin.batch_execute(&format!("alter table {table} add column added int")).await.unwrap();
    }

    let changed = count_columns().await.into_iter().filter(|(statement, count)| original_counts[statement] != *count);
    assert_eq!(changed.map(|((location, _), _)| location).collect::<Vec<_>>(), ["wildcard"]);
    database.drop_database().await;
}
