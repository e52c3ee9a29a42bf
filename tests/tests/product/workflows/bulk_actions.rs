//! Extending, assigning and exporting a selection of members.

use crate::prelude::*;

fn select_members(members: &[&TestClient]) -> Value {
    json!({ "member_ids": members.iter().map(|member| &member.id).collect::<Vec<_>>() })
}

fn build_extension(selection: Value) -> Value {
    json!({ "members": selection, "days": 7, "reason": "Repairs" })
}

async fn list_end_dates(member: &TestClient) -> Value {
    collect_field(&member.list_passes().await, "ends_on")
}

#[tokio::test]
async fn ticked_members_are_previewed_extended_and_restored() {
    let studio = TestStudio::create().await;
    let [mina, jisoo, other] = studio.create_members(["Mina", "Jisoo", "Other"]).await;
    let without_pass = studio.create_member_without_pass("New").await;
    let ticked = [&mina, &jisoo, &without_pass].map(|member| format!("&member_id={}", member.id)).concat();
    let form = studio.owner.get_page(&format!("/owner/members/selection?status=all&action=extend{ticked}")).await;

    let preview = form.submit("/bulk-extensions", &[("reason", "Repairs")]).await;
    let expected = ["Jisoo", "Mina"].map(|name| format!("{name} Group 10 2026-12-31 → 2027-01-07"));
    assert_eq!(preview.select_texts(".bulk-changes li"), expected);
    preview.assert_contains("1명은 빠져요: New");
    assert_eq!(list_end_dates(&mina).await, json!(["2026-12-31"]));

    let table = preview.submit("/bulk-extensions", &[]).await;
    assert_eq!(table.assert_contains("Jisoo 님 등의 회원권 2개를 7일씩 연장했어요").path, "/owner/members?status=all");
    assert_eq!(
        (list_end_dates(&mina).await, list_end_dates(&other).await),
        (json!(["2027-01-07"]), json!(["2026-12-31"]))
    );

    let undone = table.submit("/reversal", &[]).await;
    assert_eq!(undone.assert_contains("회원권 2개의 연장을 되돌렸어요").path, table.path);
    assert_eq!(list_end_dates(&jisoo).await, json!(["2026-12-31"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn member_who_joins_the_filter_after_the_preview_is_not_extended() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let form = studio.owner.get_page("/owner/members/selection?is_all=true&action=extend").await;
    let preview = form.submit("/bulk-extensions", &[("reason", "Repairs")]).await;
    let later = studio.create_member("Later").await;

    preview.submit("/bulk-extensions", &[]).await;

    assert_eq!(
        (list_end_dates(&mina).await, list_end_dates(&later).await),
        (json!(["2027-01-07"]), json!(["2026-12-31"]))
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn reversal_keeps_a_pass_that_is_booked_on_an_added_day_and_follows_a_merge() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    let [booked, duplicate, renewed] =
        join_all(["Booked", "Duplicate", "Renewed"].map(|name| studio.create_member_without_pass(name)))
            .await
            .try_into()
            .ok()
            .unwrap();
    for member in [&booked, &duplicate] {
        studio.issue_pass(member, json!({ "ends_on": "2026-09-01" })).await;
    }
    let unlimited =
        studio.issue_pass(&renewed, json!({ "total": null, "unlimited": true, "ends_on": "2026-09-01" })).await;
    owner.post(&format!("/passes/{}/renewal", get_id(&unlimited)), json!({})).await.assert_ok();
    let original_dates = list_end_dates(&renewed).await;
    let extension = build_extension(json!({ "filter": {} }));
    let dry_run = owner.post("/bulk-extensions?dry_run=true", extension.clone()).await.assert_ok();
    let batch = owner.post("/bulk-extensions", extension).await.assert_ok();
    assert_eq!(dry_run["items"], batch["items"]);
    assert_eq!(list_end_dates(&renewed).await, json!(["2026-10-10", "2026-09-08"]));
    let booking = booked.book_class(&studio.create_class("09-05 19:00").await).await.assert_ok();
    let kept = studio.create_member_without_pass("Kept").await;
    owner.post(&format!("/members/{}/merge", kept.id), json!({ "duplicate_id": duplicate.id })).await.assert_ok();
    let reverse_batch = async || owner.post(&format!("/bulk-extensions/{}/reversal", get_id(&batch)), json!({})).await;

    let reversal = reverse_batch().await.assert_ok();

    assert_eq!((&reversal["reversed_count"], &reversal["kept"][0]["member_name"]), (&json!(2), &json!("Booked")));
    assert_eq!((list_end_dates(&kept).await, list_end_dates(&renewed).await), (json!(["2026-09-01"]), original_dates));
    assert_eq!(booked.get_booking(&booking).await["status"], "confirmed");
    let summary = owner.list_items("/bulk-extensions").await.remove(0);
    assert_eq!(
        [&summary["pass_count"], &summary["reversed_count"], &summary["reason"]],
        [&json!(3), &json!(2), &json!("Repairs")]
    );

    booked.cancel_booking(&booking).await.assert_ok();
    assert_eq!(reverse_batch().await.assert_ok(), json!({ "reversed_count": 1, "kept": [] }));
    reverse_batch().await.assert_violation("already_reversed");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn invalid_selection_names_the_field() {
    let studio = TestStudio::create().await;
    let (owner, without_pass) = (&studio.owner, studio.create_member_without_pass("New").await);
    let rows: String = (0..1000).map(|number| format!("Member {number},010-0001-{number:04}\n")).collect();
    owner.import_roster("", format!("name,phone\n{rows}")).await.assert_ok();

    for (selection, problem) in [
        (json!({}), "required"),
        (json!({ "filter": { "status": "expired" } }), "required"),
        (json!({ "filter": {} }), "too_many"),
        (json!({ "filter": {}, "member_ids": [without_pass.id] }), "malformed"),
        (select_members(&[owner]), "unknown"),
        (select_members(&[&studio.create_other_studio().await.create_member("Mina").await]), "unknown"),
    ] {
        let response = owner.post("/bulk-extensions", build_extension(selection)).await;
        response.assert_invalid_field("members");
        assert_eq!(response.json()["problem"], problem);
    }
    owner
        .post("/bulk-extensions", build_extension(select_members(&[&without_pass])))
        .await
        .assert_violation("no_current_pass");
    owner.get_page("/owner/members/selection?is_all=true").await.assert_contains("1,000명까지");
    owner.get_page("/owner/members/selection").await.assert_contains("선택한 회원이 없어요");

    // The ids of a selection at the limit fit in one form.
    owner.post("/resources", json!({ "name": "Pine" })).await.assert_ok();
    let form = owner.get_page("/owner/members/selection?is_all=true&q=Member").await;
    form.preview_and_confirm("/bulk-assignments", &[]).await.assert_contains("1000명의 담당");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn front_desk_assigns_an_instructor_and_is_offered_no_other_action() {
    let studio = TestStudio::create().await;
    let [mina, jisoo] = studio.create_members(["Mina", "Jisoo"]).await;
    let (desk, (_, instructor_id)) = (studio.create_front_desk("Desk").await, studio.create_instructor("Pine").await);
    let table = desk.get_page("/owner/members").await;
    assert_eq!(table.select_attributes("[name=action]", "value"), ["assign"]);
    assert_eq!(desk.get_page("/owner/members/selection?is_all=true&action=export").await.response.status, 403);

    let form = desk.get_page("/owner/members/selection?is_all=true&action=assign").await;
    form.preview_and_confirm("/bulk-assignments", &[]).await.assert_contains("Jisoo 님 등 2명의 담당을 Pine 강사로");

    let unassignment = json!({ "members": select_members(&[&mina]), "instructor_id": null });
    let outcome = desk.post("/bulk-assignments", unassignment.clone()).await.assert_ok();
    assert_eq!(outcome["items"][0]["previous_instructor_id"], instructor_id);
    desk.post("/bulk-assignments", unassignment).await.assert_invalid_field("instructor_id");
    assert_eq!(desk.get(&format!("/members/{}", jisoo.id)).await.assert_ok()["instructor_id"], instructor_id);
    let timeline = desk.list_items(&format!("/members/{}/timeline?limit=2", mina.id)).await;
    assert_eq!(collect_field(&timeline, "event"), json!(["instructor_unassigned", "instructor_assigned"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn export_has_only_the_selected_members_and_is_logged() {
    let studio = TestStudio::create().await;
    let [mina, _] = studio.create_members(["Mina", "Jisoo"]).await;

    let json_file =
        studio.owner.post("/bulk-exports?format=csv", json!({ "members": select_members(&[&mina]) })).await.text;
    let form = studio.owner.get_page("/owner/members/selection?is_all=true&q=Mina&action=export").await;
    let form_file = TestResponse::send(form.build_form_request("/bulk-exports", &[("format", "csv")])).await.text;

    assert_eq!(json_file, form_file);
    assert!(json_file.lines().count() == 2 && json_file.contains(&format!("Mina,{}", mina.phone)), "{json_file}");
    assert_eq!(studio.count_rows("history where event = 'exported'").await, 2);
    studio.audit_and_close().await;
}
