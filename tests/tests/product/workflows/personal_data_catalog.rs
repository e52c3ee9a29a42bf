//! Each table with a person's key declares how erasure, merge and the member's data export treat it.

use std::collections::BTreeSet;

use binjari_domain::queries::member_table;

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Erasure {
    Deleted,
    /// The rows stay, and their free text or identifying columns are cleared.
    Redacted,
    /// The rows identify nobody once `person` and `note` are redacted.
    Kept,
}

#[derive(Clone, Copy, PartialEq)]
enum Merge {
    Deleted,
    /// Live rows move to the kept record, or are closed and created again on it.
    Moved,
    /// Every row gets the id of the kept record.
    Reassigned,
    /// The rows stay on the duplicate.
    Kept,
}

#[derive(Clone, Copy)]
enum Export {
    /// The JSON pointer of the table's data in the export.
    At(&'static str),
    /// Credentials, and the studio's internal records.
    Omitted,
}

const DECLARATIONS: &[(&str, Erasure, Merge, Export)] = &[
    ("booking", Erasure::Kept, Merge::Moved, Export::At("/bookings")),
    ("caution", Erasure::Deleted, Merge::Reassigned, Export::At("/cautions/0/text")),
    ("consent", Erasure::Deleted, Merge::Reassigned, Export::At("/consents/0/purpose")),
    ("correction", Erasure::Kept, Merge::Kept, Export::Omitted),
    ("history", Erasure::Kept, Merge::Kept, Export::Omitted),
    ("ledger_entry", Erasure::Kept, Merge::Kept, Export::At("/passes/0/ledger")),
    ("lesson_note", Erasure::Deleted, Merge::Reassigned, Export::At("/lesson_notes/0/text")),
    ("login", Erasure::Deleted, Merge::Deleted, Export::Omitted),
    // A cache of the other tables.
    ("member_summary", Erasure::Deleted, Merge::Kept, Export::Omitted),
    ("note", Erasure::Redacted, Merge::Kept, Export::At("/bookings/0/note")),
    ("offer", Erasure::Kept, Merge::Kept, Export::At("/offers")),
    ("pass", Erasure::Kept, Merge::Moved, Export::At("/passes")),
    // Keyed by `purchase_id`, which a moved pass keeps.
    ("pass_adjustment", Erasure::Kept, Merge::Kept, Export::At("/passes/0/adjustments")),
    ("person", Erasure::Redacted, Merge::Kept, Export::At("/name")),
    ("rental", Erasure::Kept, Merge::Kept, Export::At("/rentals")),
    ("request", Erasure::Redacted, Merge::Kept, Export::Omitted),
    ("sign_in_code", Erasure::Deleted, Merge::Kept, Export::Omitted),
    ("standing", Erasure::Kept, Merge::Moved, Export::At("/standing_bookings")),
    ("standing_try", Erasure::Kept, Merge::Moved, Export::Omitted),
    // Only staff have a row, and they can be neither erased nor merged away. Their removal deletes it.
    ("teaching_feed", Erasure::Kept, Merge::Kept, Export::Omitted),
    ("text_message", Erasure::Deleted, Merge::Kept, Export::At("/texts")),
    ("waitlist_entry", Erasure::Kept, Merge::Kept, Export::At("/waits")),
];

/// A person's key is a foreign key to `person` or to one member's row, or a column named like a person's id, since log
/// tables have no foreign keys.
async fn list_tables_with_person_key(studio: &TestStudio) -> BTreeSet<String> {
    let tables = "select conrelid::regclass::text from pg_constraint
        where confrelid = any ('{person,pass,booking,rental}'::regclass[])
        union select table_name::text from information_schema.columns
        where table_schema = 'public' and data_type = 'uuid' and column_name ~ '(member|person|actor|caller|owner)_id$'";
    studio.query_column(tables).await.into_iter().collect()
}

#[tokio::test]
async fn every_table_with_a_person_key_is_declared() {
    let studio = TestStudio::create().await;
    let declared: BTreeSet<_> = DECLARATIONS.iter().map(|(table, ..)| (*table).to_owned()).collect();

    assert_eq!(list_tables_with_person_key(&studio).await, declared);

    studio.audit_and_close().await;
}

#[tokio::test]
async fn declarations_match_export_merge_and_erasure() {
    let studio = TestStudio::create().await;
    let (owner, [kept, duplicate]) = (&studio.owner, studio.create_members(["Mina", "Mina K"]).await);
    duplicate.book_class(&studio.create_class("09-01 19:00").await).await.assert_ok();
    duplicate.post("/auth/code", json!({ "phone": duplicate.phone })).await.assert_ok();
    duplicate.put("/me/consents/health", json!({ "is_granted": true })).await.assert_ok();
    for kind in ["cautions", "lesson-notes"] {
        owner.post(&format!("/members/{}/{kind}", duplicate.id), json!({ "text": "Sample" })).await.assert_ok();
    }
    studio.db.transact(&studio.record, async |tx| member_table::refresh_member_summaries(tx).await).await.unwrap();
    let count_rows = async || {
        let rows_about = |table| format!("{table} t where strpos(t::text, '{}') > 0", duplicate.id);
        join_all(DECLARATIONS.iter().map(async |(table, ..)| studio.count_rows(&rows_about(table)).await)).await
    };

    let export = duplicate.post("/me/data", json!({})).await.assert_ok();
    let at_start = count_rows().await;
    owner.post(&format!("/members/{}/merge", kept.id), json!({ "duplicate_id": duplicate.id })).await.assert_ok();
    let after_merge = count_rows().await;
    kept.cancel_booking(&kept.list_items("/me/bookings").await[0]).await.assert_ok();
    owner.post(&format!("/members/{}/erasure", kept.id), json!({})).await.assert_ok();
    let after_erasure = count_rows().await;

    for (index, &(table, erasure, merge, exported)) in DECLARATIONS.iter().enumerate() {
        if let Export::At(pointer) = exported {
            assert!(export.pointer(pointer).is_some(), "{table}: the export has no {pointer}");
        }
        let has_rows = at_start[index] > 0;
        assert!(has_rows || erasure != Erasure::Deleted, "{table}: the scenario must create a row");
        let leaves_duplicate = matches!(merge, Merge::Deleted | Merge::Reassigned);
        assert_eq!(has_rows && after_merge[index] == 0, leaves_duplicate, "{table}: merge");
        assert_eq!(has_rows && after_erasure[index] == 0, erasure == Erasure::Deleted, "{table}: erasure");
    }
    studio.audit_and_close().await;
}
