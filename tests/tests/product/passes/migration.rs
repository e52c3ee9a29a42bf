//! Passes that the first release stored without adjustments.

use binjari_migration::migrate;

use crate::{
    operations::upgrade::{Recording, restore_released_database},
    passes::fixture::reverse_adjustment,
    prelude::*,
};

/// Rows as the first release wrote them: a merged pass with 3 lessons, 3 bonus uses and an extension; an `ends_on`
/// inside a hold; and an import with `total` but no `starts_on`.
const RELEASED_ROWS: [&str; 3] = [
    "with old as (select p.* from pass p join person m on m.id = p.member_id where m.name = 'Extended' and p.total = 10),
       successor as (
         insert into pass (studio_id, id, member_id, name, total, balance, entries, posted_at, starts_on, ends_on, days, is_renewable, price, holds)
         select studio_id, gen_random_uuid(), (select id from person where name = 'Renter'), 'Merged', total, balance, 1, posted_at,
           starts_on, ends_on, days, true, price, holds from old returning id),
       closed as (
         update pass set balance = 0, entries = pass.entries + 1, closed_on = '2026-08-30', moved_to = successor.id
         from old, successor where pass.id = old.id)
     insert into ledger_entry (studio_id, id, pass_id, position, kind, change, balance_before, balance_after, actor_role, at)
     select studio_id, gen_random_uuid(), successor.id, 1, 'merge', balance, 0, balance, 'system', posted_at from old, successor
     union all
     select studio_id, gen_random_uuid(), id, entries + 1, 'merge', -balance, balance, 0, 'system', posted_at from old",
    r#"update pass set name = 'Overrun', ends_on = '2026-11-09', holds = '[{"from": "2026-11-03", "through": "2026-11-12"}]'
       where member_id = (select id from person where name = 'Late')"#,
    "update pass set name = 'Roster', total = 20, price = 400000 where not is_renewable",
];

#[tokio::test]
async fn migrated_passes_keep_their_dates_and_get_correct_refund() {
    let cluster = DedicatedCluster::start();
    let database = restore_released_database(&cluster).await;
    for statement in RELEASED_ROWS {
        database.query_column(statement).await;
    }
    let passes_query =
        "select (id, total, balance, entries, starts_on, ends_on, days, holds, refund)::text from pass order by id";
    let before = database.query_column(passes_query).await;

    migrate(&database.role_url("binjari_owner")).await.unwrap();

    assert_eq!(database.query_column(passes_query).await, before);
    let service = TestApp::with_database(database).await;
    let owner = Recording::load().get_client("owner", service.port);
    assert_eq!(service.list_invariant_violations().await, Vec::<String>::new());
    let find_pass = async |name: &str| {
        format!(
            "/passes/{}",
            service.query_column(&format!("select id::text from pass where name = '{name}'")).await[0]
        )
    };
    for (name, expected_refund) in [("Merged", 180_000), ("Roster", 200_000)] {
        let quote = owner.get(&format!("{}/refund", find_pass(name).await)).await.assert_ok();
        assert_eq!(quote["refund"], expected_refund, "{name}");
    }
    for name in ["Merged", "Overrun"] {
        assert_eq!(
            reverse_adjustment(&owner, &find_pass(name).await, "extension").await.assert_ok()["ends_on"],
            "2026-10-30"
        );
    }
    service.audit_and_close().await;
}
