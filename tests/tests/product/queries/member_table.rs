//! The member table's rows, filters, sorts and pages.

use crate::prelude::*;

const SORT_COLUMNS: [&str; 7] = ["name", "pass", "uses_left", "ends_on", "last_visit", "instructor", "uses_owed"];

async fn list_names(studio: &TestStudio, query: &str) -> Value {
    collect_field(&studio.owner.list_items(&format!("/member-table?{query}")).await, "name")
}

async fn get_row(studio: &TestStudio, name: &str) -> Value {
    studio.owner.list_items(&format!("/member-table?q={name}")).await.remove(0)
}

/// Creates a member of each status, named after it, and returns the id of the instructor of Ending and Valid.
async fn create_member_of_each_status(studio: &TestStudio) -> String {
    let owner = &studio.owner;
    let [valid, held, inactive] = studio.create_members(["Valid", "Held", "Inactive"]).await;
    studio
        .issue_pass(&valid, json!({ "name": "Duet 5", "total": 5, "starts_on": "2027-01-01", "ends_on": "2027-01-31" }))
        .await;
    let hold = json!({ "from": "2026-08-30", "through": "2026-09-02", "reason": "Trip" });
    owner.post(&format!("/passes/{}/holds", get_id(&held.list_passes().await[0])), hold).await.assert_ok();
    owner.patch(&format!("/members/{}", inactive.id), json!({ "is_active": false })).await.assert_ok();
    let (ending, expired) =
        (studio.create_member_without_pass("Ending").await, studio.create_member_without_pass("Expired").await);
    let unlimited = json!({ "name": "Month", "total": null, "unlimited": true, "ends_on": "2026-09-14" });
    studio.issue_pass(&ending, unlimited).await;
    studio.issue_pass(&expired, json!({ "ends_on": "2026-08-30" })).await;
    let new_member = studio.create_member_without_pass("New").await;

    let started = studio.create_class("08-31 08:00").await;
    owner.book_for_member(&new_member, &started, json!({ "reason": "Trial" })).await.assert_ok();
    owner.book_for_member(&valid, &studio.create_class("08-29 08:00").await, json!({})).await.assert_ok();
    let instructor = owner.post("/resources", json!({ "name": "Pine" })).await.assert_ok();
    for member in [&ending, &valid] {
        owner.patch(&format!("/members/{}", member.id), json!({ "instructor_id": instructor["id"] })).await.assert_ok();
    }
    get_id(&instructor).into()
}

#[tokio::test]
async fn filters_select_the_matching_members() {
    let studio = TestStudio::create().await;
    let instructor_id = create_member_of_each_status(&studio).await;

    for (query, expected) in [
        ("", json!(["Ending", "Held", "New", "Valid"])),
        ("status=ending", json!(["Ending"])),
        ("status=on_hold", json!(["Held"])),
        ("status=no_pass", json!(["New"])),
        ("status=expired", json!(["Expired"])),
        ("status=inactive", json!(["Inactive"])),
        ("status=all", json!(["Ending", "Expired", "Held", "Inactive", "New", "Valid"])),
        ("q=i", json!(["Ending", "Expired", "Inactive", "Valid"])),
        ("q=i&status=current", json!(["Ending", "Valid"])),
        ("q=nobody", json!([])),
        ("pass=Group 10", json!(["Held", "Valid"])),
        (&format!("instructor_id={instructor_id}"), json!(["Ending", "Valid"])),
        (&format!("instructor_id={instructor_id}&pass=Duet 5"), json!(["Valid"])),
        (&format!("instructor_id={}", uuid::Uuid::nil()), json!(["Held", "New"])),
    ] {
        assert_eq!(list_names(&studio, query).await, expected, "{query}");
        let page = studio.owner.get_page(&format!("/owner/members?{query}")).await;
        assert_eq!(json!(page.select_texts("td.name a")), expected, "{query}");
    }
    let options = studio.owner.get("/member-table/options").await.assert_ok();
    assert_eq!(options["pass_names"], json!(["Duet 5", "Group 10", "Month"]));
    for (query, field) in [("status=gone", "status"), ("absent_days=0", "absent_days"), ("sort=phone", "sort")] {
        studio.owner.get(&format!("/member-table?{query}")).await.assert_invalid_field(field);
        assert_eq!(studio.owner.get_page(&format!("/owner/members?{query}")).await.response.status, 422);
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn row_sums_the_open_passes() {
    let studio = TestStudio::create().await;
    let instructor_id = create_member_of_each_status(&studio).await;

    let valid = get_row(&studio, "Valid").await;
    let expected = json!({
        "id": valid["id"], "name": "Valid", "phone": "010-****-1001", "status": "valid", "is_guest": false,
        "passes": ["Duet 5", "Group 10"], "uses_left": 14, "is_unlimited": false, "ends_on": "2027-01-31",
        "last_visit_at": to_json_instant("08-29 08:00"), "instructor_id": instructor_id, "instructor": "Pine", "uses_owed": 0,
    });
    assert_eq!(valid, expected);
    let (ending, expired) = (get_row(&studio, "Ending").await, get_row(&studio, "Expired").await);
    assert_eq!((&ending["uses_left"], &ending["is_unlimited"]), (&Value::Null, &json!(true)));
    assert_eq!((&expired["passes"], &expired["ends_on"]), (&json!([]), &json!("2026-08-30")));
    assert_eq!(get_row(&studio, "New").await["uses_owed"], 1);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn refunded_pass_has_expired_and_voided_pass_was_never_sold() {
    let studio = TestStudio::create().await;
    let [refunded, voided] = studio.create_members(["Refunded", "Voided"]).await;
    for (member, action) in [(&refunded, "refund"), (&voided, "void")] {
        let path = format!("/passes/{}/{action}", get_id(&member.list_passes().await[0]));
        studio.owner.post(&path, json!({ "amount": 0, "reason": "Moving" })).await.assert_ok();
    }

    assert_eq!(
        collect_field(&studio.owner.list_items("/member-table?status=all").await, "status"),
        json!(["expired", "no_pass"])
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn every_sort_pages_stably_with_empty_values_last() {
    let studio = TestStudio::create().await;
    create_member_of_each_status(&studio).await;

    for (query, expected) in [
        ("sort=name&order=desc", ["Valid", "New", "Held", "Ending"]),
        ("sort=pass", ["Valid", "Held", "Ending", "New"]),
        ("sort=pass&order=desc", ["Ending", "Held", "Valid", "New"]),
        ("sort=uses_left", ["Held", "Valid", "Ending", "New"]),
        ("sort=uses_left&order=desc", ["Ending", "Valid", "Held", "New"]),
        ("sort=ends_on", ["Ending", "Held", "Valid", "New"]),
        ("sort=last_visit", ["Valid", "New", "Ending", "Held"]),
        ("sort=last_visit&order=desc", ["New", "Valid", "Held", "Ending"]),
        ("sort=instructor", ["Ending", "Valid", "Held", "New"]),
        ("sort=uses_owed&order=desc", ["New", "Valid", "Held", "Ending"]),
    ] {
        assert_eq!(list_names(&studio, query).await, json!(expected), "{query}");
    }
    studio.create_members(["Valid", "Valid", &"𠀀".repeat(100)]).await;
    for (sort, order) in SORT_COLUMNS.iter().flat_map(|sort| [(sort, "asc"), (sort, "desc")]) {
        let path = format!("/member-table?status=all&sort={sort}&order={order}");
        let (mut items, mut after) = (Vec::new(), Some(String::new()));
        while let Some(query) = after {
            let page = studio.owner.get(&format!("{path}&limit=1{query}")).await.assert_ok();
            assert_eq!((&page["count"], &page["offset"]), (&json!(9), &json!(items.len())), "{path}");
            items.push(page["items"][0].clone());
            after = page["next"].as_str().map(|next| format!("&after={next}"));
        }
        assert_eq!(items, studio.owner.list_items(&path).await, "{path}");
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn last_visit_and_absence_are_the_same_before_and_after_caching() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    let [booked, early, kept, duplicate, _never, no_show] =
        studio.create_members(["Booked", "Early", "Kept", "Duplicate", "Never", "No-show"]).await;
    let mut bookings = Vec::new();
    for (member, time) in [(&booked, "08-02"), (&early, "08-03"), (&duplicate, "08-30"), (&no_show, "08-29")] {
        let class = studio.create_class(&format!("{time} 10:00")).await;
        bookings.push(owner.book_for_member(member, &class, json!({})).await.assert_ok());
    }
    owner.mark_attendance(&bookings[3], "no_show").await.assert_ok();
    owner.post(&format!("/members/{}/merge", kept.id), json!({ "duplicate_id": duplicate.id })).await.assert_ok();
    owner.book_for_member(&booked, &studio.create_class("10-20 10:00").await, json!({})).await.assert_ok();
    let list_sorted = async || list_names(&studio, "sort=last_visit").await;
    assert_eq!(list_sorted().await, json!(["Booked", "Early", "Kept", "Never", "No-show"]));
    assert_eq!(list_names(&studio, "absent_days=14").await, json!(["Early"]));

    studio.advance_clock_to("09-20 09:00").await;
    studio.run_due_jobs().await;

    assert_eq!(studio.count_rows("member_summary").await, 5);
    assert_eq!(list_sorted().await, json!(["Booked", "Early", "Kept", "Never", "No-show"]));
    assert_eq!(list_names(&studio, "absent_days=30").await, json!(["Early"]));
    assert_eq!(list_names(&studio, "absent_days=14").await, json!(["Early", "Kept", "Never", "No-show"]));

    studio.query_column("update member_summary set last_visit_at = null where name = 'Early'").await;
    assert!(studio.list_invariant_violations().await.concat().contains("a cached row of the member table"));
    studio.close_without_audit().await;
}

#[tokio::test]
async fn cached_rows_follow_changes_and_the_clock_without_a_refresh() {
    let studio = TestStudio::create().await;
    let (owner, [mina, jisoo, moved]) = (&studio.owner, studio.create_members(["Mina", "Jisoo", "Moved"]).await);
    let hold = json!({ "from": "2026-09-10", "through": "2026-09-11", "reason": "Trip" });
    owner.post(&format!("/passes/{}/holds", get_id(&jisoo.list_passes().await[0])), hold).await.assert_ok();
    let (class, later_class) = (studio.create_class("09-02 19:00").await, studio.create_class("09-06 19:00").await);
    jisoo.book_class(&class).await.assert_ok();
    moved.book_class(&later_class).await.assert_ok();
    studio.advance_clock_to("09-01 09:00").await;
    studio.run_due_jobs().await;
    assert_eq!(studio.count_rows("member_summary").await, 3);

    mina.book_class(&class).await.assert_ok();
    owner.patch(&format!("/members/{}", mina.id), json!({ "name": "Renamed" })).await.assert_ok();
    studio.create_member_without_pass("New").await;
    let times = json!({ "starts_at": to_json_instant("09-03 19:00"), "ends_at": to_json_instant("09-03 19:50") });
    owner.patch(&format!("/classes/{later_class}"), times).await.assert_ok();
    assert_eq!(list_names(&studio, "").await, json!(["Jisoo", "Moved", "New", "Renamed"]));
    assert_eq!(get_row(&studio, "Renamed").await["uses_left"], 9);

    studio.advance_clock_to("09-04 09:00").await;
    assert_eq!(get_row(&studio, "Jisoo").await["last_visit_at"], to_json_instant("09-02 19:00"));
    assert_eq!(get_row(&studio, "Moved").await["last_visit_at"], to_json_instant("09-03 19:00"));
    for (time, status) in [("09-09 23:59", "valid"), ("09-10 00:00", "on_hold"), ("09-12 00:00", "valid")] {
        studio.advance_clock_to(time).await;
        assert_eq!(get_row(&studio, "Jisoo").await["status"], status, "{time}");
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn query_count_does_not_grow_with_the_rows() {
    let studio = TestStudio::create().await;
    let instructor_id = create_member_of_each_status(&studio).await;
    let filters = [
        "status=all".into(),
        "q=e".into(),
        "absent_days=1&pass=Month".into(),
        format!("instructor_id={instructor_id}"),
    ];
    let queries: Vec<String> = SORT_COLUMNS.iter().map(|sort| format!("sort={sort}")).chain(filters).collect();
    let count_queries = async || {
        let mut counts = Vec::new();
        for query in &queries {
            let before = studio.db.query_count();
            assert_eq!(studio.owner.get_page(&format!("/owner/members?{query}")).await.response.status, 200);
            counts.push(studio.db.query_count() - before);
        }
        counts
    };
    let with_few_rows = count_queries().await;

    let rows: String =
        (0..60).map(|number| format!("Member {number},010-0001-{number:04},Month,5,2026-12-31\n")).collect();
    studio.owner.import_roster("", format!("name,phone,pass,remaining,ends_on\n{rows}")).await.assert_ok();

    studio.owner.get("/member-table").await.assert_ok();
    assert_eq!(studio.count_rows("member_summary").await, 66, "a read of many stale rows refreshes the cache");
    assert_eq!(count_queries().await, with_few_rows);
    let first_page = studio.owner.get_page("/owner/members?sort=uses_left&order=desc").await;
    let next_url = first_page.assert_contains("64명 중 1–50").select_attributes("[rel=next]", "href").remove(0);
    assert_eq!(
        studio.owner.get_page(&next_url).await.assert_contains("64명 중 51–64").select_texts("td.name a").len(),
        14
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn backdated_event_does_not_advance_the_watermark() {
    const EVENT_ID: &str = "ffffffff-ffff-ffff-ffff-ffffffffffff";
    let studio = TestStudio::create().await;
    studio.create_member("Mina").await;
    let insert_event = format!(
        "insert into history (studio_id, id, event, member_id, actor_role, at)
         select studio_id, '{EVENT_ID}', 'hold_lapsed', id, 'system', created_at from person where name = 'Mina'"
    );
    studio.query_column(&insert_event).await;

    studio.advance_clock_to("09-01 09:00").await;
    studio.run_due_jobs().await;

    assert_eq!(studio.count_rows(&format!("member_summary_refresh where event_id < '{EVENT_ID}'")).await, 1);
    studio.close_without_audit().await;
}
