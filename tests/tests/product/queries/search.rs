//! Member and studio search. The test database has `LC_CTYPE=C`, where Postgres itself folds only ASCII.

use crate::prelude::*;

#[tokio::test]
async fn member_search_ignores_case_accents_and_spaces() {
    let studio = TestStudio::create().await;
    studio.create_members(["Élodie Roy", "Ольга", "Đặng Thu", "J. (Jay)", "Kim 상아"]).await;
    assert_eq!(studio.count_rows("person where lower(name) like 'élodie%'").await, 0);

    for (query, expected) in [
        ("élodie", json!(["Élodie Roy"])),
        ("ELODIEROY", json!(["Élodie Roy"])),
        ("оЛь", json!(["Ольга"])),
        ("đang", json!(["Đặng Thu"])),
        ("j.(", json!(["J. (Jay)"])),
        ("e.*", json!([])),
        ("kim상", json!(["Kim 상아"])),
        ("kim사", json!([])),
    ] {
        assert_eq!(
            collect_field(&studio.owner.list_items(&format!("/members?q={query}")).await, "name"),
            expected,
            "{query}"
        );
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn studio_search_ignores_case_and_accents() {
    let studio = TestStudio::create().await;
    let (admin, _neighbour) = (studio.sign_in_admin().await, studio.create_other_studio().await);
    admin.patch(&format!("/studios/{}", studio.record.id), json!({ "name": "Élan 필라테스" })).await.assert_ok();

    for query in ["élan", "ELAN", "필라", "MOO"] {
        assert_eq!(
            collect_field(&admin.list_items(&format!("/studios?q={query}")).await, "slug"),
            json!(["moon"]),
            "{query}"
        );
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn member_search_matches_name_substring_initial_consonants_or_phone_suffix() {
    let studio = TestStudio::create().await;
    studio.create_members(["김사과", "김수국", "박사과", "Zoë 100%"]).await;

    for (query, expected) in [
        ("사과", json!(["김사과", "박사과"])),
        ("ㄱㅅㄱ", json!(["김사과", "김수국"])),
        ("박ㅅ", json!(["박사과"])),
        ("김 사과", json!(["김사과"])),
        ("1002", json!(["김수국"])),
        ("010-0000-1003", json!(["박사과"])),
        ("ZOë", json!(["Zoë 100%"])),
        ("%25", json!(["Zoë 100%"])),
        ("_", json!([])),
    ] {
        assert_eq!(
            collect_field(&studio.owner.list_items(&format!("/members?q={query}")).await, "name"),
            expected,
            "{query}"
        );
    }
    studio.audit_and_close().await;
}
