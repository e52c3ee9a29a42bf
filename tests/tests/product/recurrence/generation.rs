use binjari_domain::kernel::jobs;

use crate::prelude::*;

/// Creates a rule for Tuesdays at 19:00 that skips holidays, and returns its id.
async fn create_tuesday_rule(studio: &TestStudio) -> String {
    let slots = json!({ "name": "Mat", "days": ["tue"], "time": "19:00", "minutes": 50, "capacity": 6, "instructor": "Pine", "skips_holidays": true });
    get_id(&studio.owner.post("/weekly-slots", slots).await.assert_ok()["items"][0]).into()
}

async fn list_start_times(owner: &TestClient) -> Value {
    collect_field(&owner.list_items("/classes").await, "starts_at")
}

fn build_evening_start_times(days: &[&str]) -> Value {
    days.iter().map(|day| to_json_instant(&format!("{day} 19:00"))).collect()
}

#[tokio::test]
async fn worker_generates_classes_four_weeks_ahead_without_duplicates() {
    let studio = TestStudio::create().await;
    create_tuesday_rule(&studio).await;
    assert_eq!(list_start_times(&studio.owner).await, build_evening_start_times(&["09-01", "09-08", "09-15", "09-22"]));

    studio.advance_clock_to("09-09 00:00").await;
    assert_eq!(list_start_times(&studio.owner).await, build_evening_start_times(&["09-15", "09-22", "09-29", "10-06"]));

    studio.owner.patch("/settings", json!({ "weeks_ahead": 5 })).await.assert_ok();
    studio.run_due_jobs().await;
    studio.query_column("delete from fang_tasks").await;
    studio.advance_clock_without_jobs("09-15 00:00");
    jobs::sweep_overdue_work(&studio.db).await.unwrap();
    studio.run_due_jobs().await;
    assert_eq!(
        list_start_times(&studio.owner).await,
        build_evening_start_times(&["09-15", "09-22", "09-29", "10-06", "10-13", "10-20"])
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn rule_skips_public_holidays_only_if_configured_and_keeps_local_time_across_dst() {
    let studio = TestStudio::with_settings(json!({ "timezone": "America/New_York" })).await;
    studio.db.clock().advance_to("2027-02-20T12:00:00Z".parse().unwrap());
    let owner = studio.sign_in(&studio.owner.phone).await;
    let form = owner.get_page("/owner/weekly/new").await;
    form.submit("/weekly", &[("name", "Skips"), ("time", "09:00")]).await.assert_contains("꼭 입력해 주세요");

    form.submit("/weekly", &[("name", "Skips"), ("time", "09:00"), ("mon", "mon")]).await.assert_contains("월요일");
    owner
        .post(
            "/weekly-slots",
            json!({ "name": "Always", "days": ["mon"], "time": "10:00", "minutes": 50, "capacity": 5 }),
        )
        .await
        .assert_ok();

    let mut classes = owner.list_items("/classes").await;
    assert_eq!(classes.iter().filter(|class| class["name"] == "Always").count(), 4);
    classes.retain(|class| class["name"] == "Skips");
    assert_eq!(
        collect_field(&classes, "starts_at"),
        json!(["2027-02-22T14:00:00Z", "2027-03-08T14:00:00Z", "2027-03-15T13:00:00Z"])
    );
    owner.get_page("/owner/calendar?day=2027-03-01").await.assert_contains("삼일절");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn holiday_cancels_empty_class_lists_booked_class_and_is_reversible() {
    let studio = TestStudio::create().await;
    let (mina, owner) = (studio.create_member("Mina").await, &studio.owner);
    create_tuesday_rule(&studio).await;
    let classes = owner.list_items("/classes").await;
    mina.book_class(get_id(&classes[1])).await.assert_ok();
    let holidays = owner.get_page("/owner/closures").await;

    let listed = holidays.submit("/holidays", &[("day", "2026-09-08"), ("name", "Booked")]).await;
    let kept = owner.post("/holidays", json!({ "day": "2026-09-01", "name": "Empty" })).await.assert_ok();

    assert_eq!(
        listed.select_attributes("form > a[href*='/classes/']", "href"),
        [format!("/owner/classes/{}", get_id(&classes[1]))]
    );
    assert_eq!(
        (&kept["kept"], list_start_times(owner).await),
        (&json!([]), build_evening_start_times(&["09-08", "09-15", "09-22"]))
    );
    mina.book_class(get_id(&classes[0])).await.assert_violation("class_cancelled");
    owner.post("/holidays", json!({ "day": "2026-09-01", "name": "Again" })).await.assert_violation("holiday_exists");
    owner
        .post(&format!("/holidays/{}/removal", get_id(&owner.list_items("/holidays").await[0])), json!({}))
        .await
        .assert_ok();
    mina.book_class(get_id(&classes[0])).await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn ending_rule_cancels_no_booking() {
    let studio = TestStudio::create().await;
    let (mina, slot) = (studio.create_member("Mina").await, create_tuesday_rule(&studio).await);
    let booking = mina.book_class(get_id(&studio.owner.list_items("/classes").await[2])).await.assert_ok();

    let kept =
        studio.owner.post(&format!("/weekly-slots/{slot}/ending"), json!({ "from": "2026-09-08" })).await.assert_ok();

    assert_eq!(collect_field(kept["kept"].as_array().unwrap(), "id"), json!([booking["class_id"]]));
    assert_eq!(list_start_times(&studio.owner).await, build_evening_start_times(&["09-01", "09-15"]));
    studio.advance_clock_to("09-14 09:00").await;
    assert_eq!(
        (list_start_times(&studio.owner).await, &mina.get_booking(&booking).await["status"]),
        (build_evening_start_times(&["09-15"]), &json!("confirmed"))
    );
    assert_eq!(studio.owner.list_items("/weekly-slots").await.len(), 0);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn series_edit_applies_only_changed_fields_and_updates_rule() {
    let studio = TestStudio::create().await;
    let (mina, owner) = (studio.create_member("Mina").await, &studio.owner);
    create_tuesday_rule(&studio).await;
    let paths: Vec<_> =
        owner.list_items("/classes").await.iter().map(|class| format!("/classes/{}", get_id(class))).collect();
    owner.patch(&paths[2], json!({ "instructor": "Stand-in" })).await.assert_ok();
    mina.post(&format!("{}/bookings", paths[3]), json!({})).await.assert_ok();
    let overlapping_booking = mina.book_class(&studio.create_class("09-23 20:00").await).await.assert_ok();
    let form = owner.get_page(&format!("/owner{}/edit", paths[1])).await;

    let conflict_page = form
        .submit("/edit", &[("name", "Chair"), ("day", "2026-09-09"), ("starts_at", "20:00"), ("and_later", "true")])
        .await;

    conflict_page.assert_contains("Mina · 같은 시간에 다른 예약이 있어요").assert_contains("9월 23일 (수) 20:00");
    assert_eq!(owner.get(&paths[1]).await.assert_ok()["name"], "Mat");
    mina.cancel_booking(&overlapping_booking).await.assert_ok();
    conflict_page.preview_and_confirm("/edit", &[]).await.assert_contains("저장했어요");
    assert!(studio.list_texts_to(&mina).await.concat().contains("9월 23일 (수) 20:00"));
    studio.advance_clock_to("09-02 09:00").await;
    let mut classes = owner.list_items("/classes?from=2026-09-01").await;
    classes.retain(|class| class["slot_id"].is_string());
    let wednesdays = ["09-01 19:00", "09-09 20:00", "09-16 20:00", "09-23 20:00", "09-30 20:00"];
    assert_eq!(collect_field(&classes, "starts_at"), json!(wednesdays.map(to_json_instant)));
    assert_eq!(collect_field(&classes, "name"), json!(["Mat", "Chair", "Chair", "Chair", "Chair"]));
    assert_eq!(collect_field(&classes, "instructor"), json!(["Pine", "Pine", "Stand-in", "Pine", "Pine"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn series_edit_below_booked_count_of_later_class_changes_nothing() {
    let studio = TestStudio::create().await;
    create_tuesday_rule(&studio).await;
    let classes = studio.owner.list_items("/classes").await;
    for member in studio.create_members(["A", "B", "C", "D", "E", "F"]).await {
        member.book_class(get_id(&classes[3])).await.assert_ok();
    }
    let reduce_capacity = async |class: &str| {
        studio.owner.patch(&format!("/classes/{class}"), json!({ "capacity": 5, "and_later": true })).await
    };

    reduce_capacity(get_id(&classes[0])).await.assert_violation("capacity_below_taken");

    assert_eq!(collect_field(&studio.owner.list_items("/classes").await, "capacity"), json!([6, 6, 6, 6]));
    reduce_capacity(&studio.create_class("09-02 19:00").await).await.assert_violation("not_weekly");
    let pine = format!("/resources/{}", get_id(&studio.owner.list_items("/resources").await[0]));
    studio.owner.patch(&pine, json!({ "name": "Maple" })).await.assert_ok();
    assert_eq!(studio.owner.get_class(get_id(&classes[0])).await["instructor"], "Maple");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn override_can_be_applied_to_series_and_holiday_is_a_conflict() {
    let studio = TestStudio::create().await;
    let (mina, owner) = (studio.create_member("Mina").await, &studio.owner);
    create_tuesday_rule(&studio).await;
    owner.post("/holidays", json!({ "day": "2026-09-11", "name": "Off" })).await.assert_ok();
    let classes = owner.list_items("/classes").await;
    mina.book_class(get_id(&classes[1])).await.assert_ok();
    let edit_first_class = async |day: &str, and_later: bool, accept_conflicts: bool| {
        let (starts_at, ends_at) = (to_json_instant(&format!("{day} 19:00")), to_json_instant(&format!("{day} 19:50")));
        let changes = json!({ "starts_at": starts_at, "ends_at": ends_at, "instructor": "Maple", "and_later": and_later, "accept_conflicts": accept_conflicts });
        owner.patch(&format!("/classes/{}", get_id(&classes[0])), changes).await
    };
    edit_first_class("09-03", false, false).await.assert_ok();

    edit_first_class("09-04", true, false).await.assert_violation("move_has_conflicts");
    edit_first_class("09-04", true, true).await.assert_ok();

    assert_eq!(list_start_times(owner).await, build_evening_start_times(&["09-04", "09-11", "09-18", "09-25"]));
    assert_eq!(
        collect_field(&owner.list_items("/classes").await, "instructor"),
        json!(["Maple", "Maple", "Maple", "Maple"])
    );
    assert_eq!(owner.list_items("/weekly-slots").await[0]["day"], "fri");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn restored_class_with_instructor_conflict_is_listed_as_displaced() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    create_tuesday_rule(&studio).await;
    owner.post("/holidays", json!({ "day": "2026-09-01", "name": "Off" })).await.assert_ok();
    owner
        .post("/closures", json!({ "from": "2026-09-08", "through": "2026-09-08", "reason": "Repairs" }))
        .await
        .assert_ok();
    for day in ["09-01", "09-08"] {
        let (starts_at, ends_at) = (to_json_instant(&format!("{day} 19:30")), to_json_instant(&format!("{day} 20:30")));
        let other = json!({ "name": "Workshop", "starts_at": starts_at, "ends_at": ends_at, "capacity": 5, "instructor": "Pine" });
        owner.post("/classes", other).await.assert_ok();
    }
    assert_eq!(owner.list_items("/displaced-classes").await.len(), 0);

    let days_off = owner.get_page("/owner/closures").await;
    let holiday_removal = days_off.select_attributes("#holidays form[action$='/removal']", "action").remove(0);
    days_off.submit(&holiday_removal, &[]).await.assert_contains("올리지 못한 주간 수업 1개");
    owner.get_page("/owner/closures").await.submit("/removal", &[]).await.assert_contains("올리지 못한 주간 수업 2개");

    owner.get_page("/owner").await.assert_contains("올리지 못한 주간 수업 2개");
    let displaced = owner.list_items("/displaced-classes").await;
    assert_eq!(collect_field(&displaced, "starts_at"), build_evening_start_times(&["09-01", "09-08"]));
    let confirm_class = async || {
        owner.post(&format!("/displaced-classes/{}/decision", get_id(&displaced[0])), json!({ "is_held": true })).await
    };
    confirm_class().await.assert_violation("instructor_taken");
    let form = owner.get_page(&format!("/owner/classes/{}/edit", get_id(&displaced[0]))).await;
    form.preview_and_confirm("/edit", &[("instructor", "Maple")]).await.assert_contains("저장했어요");
    confirm_class().await.assert_ok();
    studio.create_member("Mina").await.book_class(get_id(&displaced[0])).await.assert_ok();
    owner.get_page("/owner/decisions").await.submit("/displacement", &[("is_held", "false")]).await;
    assert_eq!(
        collect_field(&owner.list_items("/classes?from=2026-09-08&to=2026-09-08").await, "is_cancelled"),
        json!([true, false])
    );
    assert_eq!(owner.list_items("/displaced-classes").await.len(), 0);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn class_is_restored_only_after_all_its_holidays_and_closures_are_removed() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    create_tuesday_rule(&studio).await;
    for order in [["/holidays", "/closures", "/closures"], ["/closures", "/closures", "/holidays"]] {
        let request = json!({ "day": "2026-09-08", "name": "Off", "from": "2026-09-08", "through": "2026-09-08", "reason": "Off" });
        let mut removals = Vec::new();
        for kind in order {
            let added = owner.post(kind, request.clone()).await.assert_ok();
            let added = if kind == "/holidays" { owner.list_items(kind).await.remove(0) } else { added };
            removals.push(format!("{kind}/{}/removal", get_id(&added)));
            studio.db.clock().advance_to(studio.db.clock().now() + chrono::TimeDelta::minutes(1));
        }

        let mut is_scheduled = Vec::new();
        for removal in removals {
            owner.post(&removal, json!({})).await.assert_ok();
            let classes = owner.list_items("/classes?from=2026-09-08&to=2026-09-08").await;
            is_scheduled.push(classes.iter().any(|class| class["is_cancelled"] == false));
        }

        assert_eq!(is_scheduled, [false, false, true], "{order:?}");
    }
    studio.audit_and_close().await;
}
