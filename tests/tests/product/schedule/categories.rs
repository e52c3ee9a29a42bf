//! Managing categories, and assigning them to classes, weekly rules and services.

use crate::prelude::*;

async fn edit_class(studio: &TestStudio, class: &str, changes: Value) -> TestResponse {
    studio.owner.patch(&format!("/classes/{class}"), changes).await
}

#[tokio::test]
async fn category_is_renamed_retired_and_restored() {
    let studio = TestStudio::create().await;
    let (owner, member) = (&studio.owner, studio.create_member("Mina").await);
    let (id, class) = (studio.create_category("6:1", "group").await, studio.create_class("09-01 19:00").await);
    let (path, other_class) = (format!("/lesson-categories/{id}"), studio.create_class("09-02 19:00").await);
    edit_class(&studio, &class, json!({ "category_id": id })).await.assert_ok();
    owner.post("/lesson-categories", json!({ "name": "6:1", "kind": "private" })).await.assert_violation("name_taken");

    owner.patch(&path, json!({ "name": "Six", "is_retired": true })).await.assert_ok();
    assert_eq!(member.get_class(&class).await["category"], "Six");
    assert_eq!(collect_field(&member.list_items("/lesson-categories").await, "is_retired"), json!([true]));
    edit_class(&studio, &class, json!({ "category_id": id, "capacity": 6 })).await.assert_ok();
    edit_class(&studio, &other_class, json!({ "category_id": id })).await.assert_invalid_field("category_id");

    owner.patch(&path, json!({ "is_retired": false })).await.assert_ok();
    edit_class(&studio, &other_class, json!({ "category_id": id })).await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn category_of_another_kind_or_studio_is_invalid() {
    let studio = TestStudio::create().await;
    let (owner, class) = (&studio.owner, studio.create_class("09-01 19:00").await);
    let (group, private) =
        (studio.create_category("6:1", "group").await, studio.create_category("1:1", "private").await);
    let foreign = studio.create_other_studio().await.create_category("6:1", "group").await;

    for id in [&private, &foreign] {
        edit_class(&studio, &class, json!({ "category_id": id })).await.assert_invalid_field("category_id");
        let rule =
            json!({ "name": "Mat", "days": ["tue"], "time": "07:00", "minutes": 50, "capacity": 5, "category_id": id });
        owner.post("/weekly-slots", rule).await.assert_invalid_field("category_id");
        let pass_type = json!({ "name": "Ten", "total": 10, "days": 30, "kind": "group", "category_ids": [id] });
        owner.post("/pass-types", pass_type).await.assert_invalid_field("category_ids");
    }
    let service = json!({ "name": "Solo", "minutes": 50, "category_id": group });
    owner.post("/services", service).await.assert_invalid_field("category_id");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn series_edit_reaches_later_occurrences_that_do_not_override_the_category() {
    let studio = TestStudio::with_settings(json!({ "weeks_ahead": 3 })).await;
    let (six, eight) = (studio.create_category("6:1", "group").await, studio.create_category("8:1", "group").await);
    let rule =
        json!({ "name": "Mat", "days": ["tue"], "time": "19:00", "minutes": 50, "capacity": 5, "category_id": six });
    studio.owner.post("/weekly-slots", rule).await.assert_ok();
    let classes = studio.owner.list_items("/classes").await;

    let overriding = edit_class(&studio, get_id(&classes[2]), json!({ "category_id": null })).await.assert_ok();
    assert_eq!(overriding["overrides"], json!(["category"]));
    edit_class(&studio, get_id(&classes[1]), json!({ "category_id": eight, "and_later": true })).await.assert_ok();
    studio.advance_clock_to("09-01 08:00").await;

    let categories = collect_field(&studio.owner.list_items("/classes").await, "category");
    assert_eq!(categories, json!(["6:1", "8:1", null, "8:1"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn category_change_names_uncovered_members_and_keeps_their_charges() {
    let studio = TestStudio::create().await;
    let (six, eight) = (studio.create_category("6:1", "group").await, studio.create_category("8:1", "group").await);
    let (class, limited) = (studio.create_class("09-01 19:00").await, studio.create_member_without_pass("Mina").await);
    edit_class(&studio, &class, json!({ "category_id": six })).await.assert_ok();
    let pass = studio.issue_pass(&limited, json!({ "category_ids": [six] })).await;
    studio.issue_pass(&limited, json!({ "category_ids": [eight] })).await;
    let booking = limited.book_class(&class).await.assert_ok();
    studio.create_member("Hana").await.book_class(&class).await.assert_ok();

    edit_class(&studio, &class, json!({ "category_id": eight })).await.assert_violation("move_has_conflicts");
    let form = studio.owner.get_page(&format!("/owner/classes/{class}/edit")).await;
    let preview = form.submit("/edit", &[("category_id", &eight)]).await;
    assert_eq!(preview.assert_contains("6:1 → 8:1").select_texts(".outcome .caution b"), ["Mina"]);
    preview.submit("/edit", &[]).await;

    assert_eq!(limited.get_class(&class).await["category"], "8:1");
    assert_eq!(limited.get_booking(&booking).await["pass_id"], pass["id"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn forms_offer_categories_only_once_the_studio_has_some() {
    let studio = TestStudio::create().await;
    let (owner, member) = (&studio.owner, studio.create_member("Mina").await);
    let terms = format!("/owner/passes/{}/terms", get_id(&member.list_passes().await[0]));
    let sale = format!("/owner/members/{}/passes", member.id);
    let paths = ["/owner/classes/new", "/owner/weekly/new", "/owner/lessons/setup", "/owner/pass-types", &sale, &terms];
    let list_offering = async || {
        let pages = join_all(paths.map(|path| owner.get_page(path))).await;
        pages.iter().map(|page| !page.select_attributes("[name^=category_id]", "name").is_empty()).collect::<Vec<_>>()
    };
    assert_eq!(list_offering().await, [false; 6]);

    for (name, kind) in [("6:1", "group"), ("Duet", "private")] {
        let page = owner.get_page("/owner/categories").await;
        page.submit("/owner/categories", &[("name", name), ("kind", kind)]).await.assert_contains(name);
    }

    assert_eq!(list_offering().await, [true; 6]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn service_form_sets_and_clears_the_category() {
    let studio = TestStudio::create().await;
    let (duet, service) = (studio.create_category("Duet", "private").await, studio.create_service(50).await);
    for (input, expected) in [(duet.as_str(), json!(duet)), ("", Value::Null)] {
        studio.owner.get_page("/owner/lessons/setup").await.submit(&service, &[("category_id", input)]).await;
        assert_eq!(studio.owner.list_items("/services").await[0]["category_id"], expected);
    }
    studio.audit_and_close().await;
}
