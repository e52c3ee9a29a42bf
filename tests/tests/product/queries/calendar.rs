//! The desk's calendar. The clock starts on Monday 31 August 2026, at 09:00 in Seoul.

use crate::prelude::*;

const WEEK_ENTRIES: &str = "/calendar-entries?from=2026-08-31&through=2026-09-06";

#[tokio::test]
async fn calendar_has_both_kinds_of_lesson_with_what_needs_attention() {
    let studio = TestStudio::create().await;
    let (owner, [mina, hana, sora]) = (&studio.owner, studio.create_members(["Mina", "Hana", "Sora"]).await);
    let started = studio.create_class("08-31 08:30").await;
    owner.book_for_member(&mina, &started, json!({})).await.assert_ok();
    let [lesson] = studio.create_lessons([50], ("09:00", "18:00"), 1).await;
    hana.cancel_booking(&hana.book_appointment(&lesson, "08-31 09:50").await.assert_ok()).await.assert_ok();
    mina.book_appointment(&lesson, "09-01 09:00").await.assert_ok();
    hana.cancel_booking(&hana.book_appointment(&lesson, "09-02 09:00").await.assert_ok()).await.assert_ok();
    studio.create_accepted_offer("09-03 19:00", &[&hana, &sora]).await;
    studio.create_class("09-04 19:00").await;
    owner
        .post("/closures", json!({ "from": "2026-09-04", "through": "2026-09-04", "reason": "Repairs" }))
        .await
        .assert_ok();
    owner.post("/holidays", json!({ "day": "2026-09-05", "name": "Picnic" })).await.assert_ok();

    let calendar = owner.get(WEEK_ENTRIES).await.assert_ok();
    let entries = calendar["items"].as_array().unwrap();
    // The free cancellation is gone, and the late one stays until its charge is decided.
    assert_eq!(collect_field(entries, "member_names"), json!([[], ["Hana"], ["Mina"], [], []]));
    assert_eq!(collect_field(entries, "unmarked_count"), json!([1, 0, 0, 0, 0]));
    assert_eq!(collect_field(entries, "decision_count"), json!([0, 1, 0, 1, 0]));
    assert_eq!(collect_field(entries, "waiting"), json!([0, 0, 0, 1, 0]));
    assert_eq!(collect_field(entries, "is_cancelled"), json!([false, false, false, false, true]));
    assert_eq!(calendar["days"][4]["closure_reason"], "Repairs");
    assert_eq!(calendar["days"][5]["holiday"]["name"], "Picnic");

    let page = owner.get_page("/owner/calendar").await;
    page.assert_contains("Repairs").assert_contains("Picnic");
    assert_eq!(page.select_texts(".lesson b"), ["Reformer", "Hana", "Mina", "Reformer", "Reformer"]);
    let flags = page.select_attributes(".lesson i", "class");
    assert_eq!(flags, ["unmarked", "cancelled", "decisions", "decisions", "waiting", "cancelled"]);
    assert_eq!(page.select_attributes(".today .calendar-now", "class"), ["calendar-now h1 m0"]);
    assert!(!page.response.text.contains(" style="));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn overlapping_lessons_share_a_day_and_get_a_column_each_in_the_day_view() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    let first = studio.create_class_taught_by("Pine", "09-01 10:00").await;
    studio.create_class_taught_by("Alder", "09-01 10:30").await;
    studio.create_class("09-01 12:00").await;
    owner.patch(&format!("/classes/{first}"), json!({ "room": "Loft" })).await.assert_ok();

    let week = owner.get_page("/owner/calendar").await;
    assert_eq!(
        week.select_attributes(".lesson", "class"),
        [
            "lesson h1 m0 dh0 dm50 l0 w1 n2 colour-0",
            "lesson h1 m30 dh0 dm50 l1 w1 n2 colour-1",
            "lesson h3 m0 dh0 dm50 l0 w1 n1"
        ]
    );
    let by_instructor = owner.get_page("/owner/calendar?view=day&day=2026-09-01").await;
    assert_eq!(by_instructor.select_texts(".calendar-column h2"), ["Pine", "Alder", "강사 미지정"]);
    let by_room = owner.get_page("/owner/calendar?view=day&day=2026-09-01&by=room").await;
    assert_eq!(by_room.select_texts(".calendar-column h2"), ["Loft", "룸 미지정"]);

    let filtered = owner.get_page(&week.select_attributes(".chips a", "href")[2]).await;
    assert_eq!(filtered.select_texts(".lesson small"), ["Alder"]);
    assert_eq!(filtered.select_texts(".chips a"), ["전체", "Pine", "Alder", "Loft"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn lessons_beyond_six_lanes_are_reached_through_the_list_view() {
    let studio = TestStudio::create().await;
    for _ in 0..8 {
        studio.create_class("09-01 23:55").await;
    }
    let week = studio.owner.get_page("/owner/calendar").await;
    assert_eq!(week.assert_contains("+2").select_texts(".lesson.overflow").len(), 2);
    let list = studio.owner.get_page(&week.select_attributes(".calendar-column header > a", "href")[0]).await;
    assert_eq!(list.select_texts(".view-list .lesson").len(), 8);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn attendance_is_marked_beside_the_calendar_without_losing_its_state() {
    let studio = TestStudio::create().await;
    let (desk, mina) = (studio.create_front_desk("Dana").await, studio.create_member("Mina").await);
    let class_id = studio.create_class_taught_by("Pine", "08-31 08:30").await;
    let booking = studio.owner.book_for_member(&mina, &class_id, json!({})).await.assert_ok();
    let instructor_id = studio.owner.get_class(&class_id).await["instructor_id"].take();
    let path = format!("/owner/calendar?view=day&day=2026-08-31&instructor_id={}", instructor_id.as_str().unwrap());

    let opened = desk.get_page(&desk.get_page(&path).await.select_attributes(".lesson", "href")[0]).await;
    assert!(opened.select_texts(".calendar-panel")[0].contains("Mina"));
    assert_eq!(opened.select_attributes(".calendar-panel .actions a", "href"), [format!("/owner/classes/{class_id}")]);
    let marked = opened.submit("/attendance", &[("status", "late")]).await;

    assert!(marked.path.starts_with(&format!("{path}&lesson={class_id}")), "{}", marked.path);
    assert!(marked.select_texts(".lesson .unmarked").is_empty());
    assert_eq!(mina.get_booking(&booking).await["attendance"], "late");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn empty_slot_prefills_the_forms_that_the_viewer_may_use() {
    let studio = TestStudio::create().await;
    let (owner, desk) = (&studio.owner, studio.create_front_desk("Dana").await);
    let get_slot_actions = async |client: &TestClient| {
        client.get_page("/owner/calendar?view=day&day=2026-09-01").await.select_attributes(".calendar-slots", "action")
    };
    assert_eq!(get_slot_actions(owner).await, ["/owner/classes/new"]);
    assert!(get_slot_actions(&desk).await.is_empty());
    let [lesson] = studio.create_lessons([60], ("09:00", "18:00"), 1).await;
    assert_eq!(get_slot_actions(owner).await, ["/owner/calendar#selected"]);
    assert_eq!(get_slot_actions(&desk).await, ["/owner/lessons/new"]);

    let slot = owner
        .get_page(&format!("/owner/calendar?view=day&day=2026-09-01&resource_id={}&time=14:00", lesson.resource))
        .await;
    assert_eq!(slot.select_attributes("#selected", "value"), ["14:00"]);
    let links = slot.select_attributes(".calendar-panel .actions a", "href");
    assert_eq!(owner.get_page(&links[0]).await.select_attributes("[name=time][checked]", "value"), ["14:00"]);
    let added = owner.get_page(&links[1]).await.submit("/owner/classes", &[("name", "Mat")]).await;

    assert_eq!(added.select_texts(".lesson > *"), ["14:00 –14:50", "Mat", "0/5", "Willow"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn instructor_gets_only_own_lessons() {
    let studio = TestStudio::create().await;
    let (pine, pine_id) = studio.create_instructor("Pine").await;
    let own_id = studio.create_class_taught_by("Pine", "09-01 10:00").await;
    let [lesson] = studio.create_lessons([60], ("09:00", "18:00"), 1).await;
    studio.create_member("Mina").await.book_appointment(&lesson, "09-01 10:00").await.assert_ok();

    let calendar = pine.get(WEEK_ENTRIES).await.assert_ok();
    assert_eq!(collect_field(calendar["items"].as_array().unwrap(), "id"), json!([own_id]));
    assert_eq!(collect_field(calendar["resources"].as_array().unwrap(), "id"), json!([pine_id]));
    pine.get(&format!("{WEEK_ENTRIES}&instructor_id={}", lesson.resource)).await.assert_invalid_field("instructor_id");
    let page = pine.get_page("/owner/calendar?day=2026-09-01").await;
    assert_eq!(page.response.header("location"), "/owner/teaching?day=2026-09-01");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn invalid_parameter_is_named_and_released_url_leads_to_the_day_view() {
    let studio = TestStudio::create().await;
    let (owner, instructor_id) = (&studio.owner, studio.create_resource("Pine", "instructor").await);
    for (query, field) in [
        ("from=2026-09-02&through=2026-09-01", "through"),
        ("from=2026-09-01&through=2026-10-02", "through"),
        ("from=1999-12-31", "from"),
        (&format!("room_id={instructor_id}"), "room_id"),
    ] {
        owner.get(&format!("/calendar-entries?{query}")).await.assert_invalid_field(field);
    }
    for query in ["view=year", "day=9999-01-01", "by=colour", "lesson=1", "time=25:00"] {
        assert_eq!(owner.get_page(&format!("/owner/calendar?{query}")).await.response.status, 422, "{query}");
    }
    let released = owner.get_page("/owner/lessons?day=2026-09-02").await;
    assert_eq!(released.response.header("location"), "/owner/calendar?view=day&day=2026-09-02");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn query_count_does_not_grow_with_lessons() {
    let studio = TestStudio::create().await;
    let [lesson] = studio.create_lessons([60], ("09:00", "18:00"), 1).await;
    let mut query_counts = Vec::new();
    for hour in 10..14 {
        let member = studio.create_member("Mina").await;
        member.book_appointment(&lesson, &format!("09-01 {hour}:00")).await.assert_ok();
        studio
            .create_accepted_offer(&format!("09-01 {}:00", hour + 6), &[&member, &studio.create_member("Hana").await])
            .await;
        let class_id = studio.create_class_taught_by(&format!("Pine {hour}"), &format!("09-02 {hour}:00")).await;
        studio.cover_lesson(&class_id, &lesson.resource).await.assert_ok();

        let before = studio.db.query_count();
        studio.owner.get(WEEK_ENTRIES).await.assert_ok();
        for view in ["day", "week", "list"] {
            let page =
                studio.owner.get_page(&format!("/owner/calendar?view={view}&day=2026-09-01&lesson={class_id}")).await;
            assert_eq!(page.response.status, 200);
        }
        query_counts.push(studio.db.query_count() - before);
    }
    assert!(query_counts.iter().all(|count| *count == query_counts[0]), "{query_counts:?}");
    studio.audit_and_close().await;
}
