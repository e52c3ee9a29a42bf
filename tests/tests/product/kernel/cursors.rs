//! A cursor contains its sort key, so the next page is unaffected by changes to the previous page's last row.

use crate::prelude::*;

/// Reads `limit` items of `path`, runs `change` with the last one, and returns the remaining items.
async fn read_remaining_after_change(
    client: &TestClient,
    path: &str,
    limit: usize,
    change: impl AsyncFnOnce(&Value),
) -> Vec<Value> {
    let first = client.get(&format!("{path}limit={limit}")).await.assert_ok();
    change(&first["items"][limit - 1]).await;
    client.list_items(&format!("{path}after={}", first["next"].as_str().unwrap())).await
}

#[tokio::test]
async fn moving_the_last_class_of_a_page_skips_no_class() {
    let studio = TestStudio::create().await;
    let (owner, mut class_ids) = (&studio.owner, Vec::new());
    for hour in 10..17 {
        class_ids.push(studio.create_class(&format!("09-01 {hour}:00")).await);
    }

    let rest = read_remaining_after_change(owner, "/classes?from=2026-09-01&to=2026-09-01&", 2, async |last| {
        let times = json!({ "starts_at": to_json_instant("09-01 20:00"), "ends_at": to_json_instant("09-01 20:50") });
        owner.patch(&format!("/classes/{}", get_id(last)), times).await.assert_ok();
    })
    .await;

    assert_eq!(collect_field(&rest, "id"), json!([2, 3, 4, 5, 6, 1].map(|index| &class_ids[index])));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn renaming_the_last_member_of_a_page_repeats_no_member() {
    let studio = TestStudio::create().await;
    let (owner, longest_name) = (&studio.owner, "𠀀".repeat(100));
    studio.create_members(["B", "C", &longest_name, "𠀁"]).await;

    let rest = read_remaining_after_change(owner, "/members?", 3, async |last| {
        owner.patch(&format!("/members/{}", get_id(last)), json!({ "name": "A" })).await.assert_ok();
    })
    .await;

    assert_eq!(collect_field(&rest, "name"), json!(["𠀁"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn contact_list_continues_after_a_member_who_has_left_it() {
    let studio = TestStudio::create().await;
    let mut members = Vec::new();
    for (name, ends_on) in [("Third", "2026-09-09"), ("First", "2026-09-02"), ("Second", "2026-09-05")] {
        let member = studio.create_member_without_pass(name).await;
        studio.issue_pass(&member, json!({ "ends_on": ends_on })).await;
        members.push(member);
    }

    let renew = async |_: &Value| drop(studio.issue_pass(&members[2], json!({})).await);
    let rest = read_remaining_after_change(&studio.owner, "/lists/ending?", 2, renew).await;

    assert_eq!(collect_field(&rest, "name"), json!(["Third"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn cursor_of_another_list_or_with_an_invalid_key_is_refused() {
    let studio = TestStudio::create().await;
    studio.create_members(["A", "B"]).await;
    let by_name = studio.owner.get("/members?limit=1").await.assert_ok()["next"].as_str().unwrap().to_owned();
    let (row_id, _) = by_name.split_once('.').unwrap();

    for (path, cursor) in [
        ("/classes", by_name.clone()),
        ("/lists/ending", by_name.clone()),
        ("/members", row_id.to_owned()),
        ("/members", format!("{row_id}.{}", "A".repeat(600))),
        // "\u0000"
        ("/members", format!("{row_id}.Ilx1MDAwMCI")),
        // "-9999-01-01T00:00:00Z"
        ("/classes", format!("{row_id}.Ii05OTk5LTAxLTAxVDAwOjAwOjAwWiI")),
    ] {
        studio.owner.get(&format!("{path}?after={cursor}")).await.assert_invalid_field("after");
    }
    studio.audit_and_close().await;
}
