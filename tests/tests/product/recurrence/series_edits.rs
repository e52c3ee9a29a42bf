use crate::{prelude::*, recurrence::fixture::*};

#[tokio::test]
async fn weekday_change_shifts_every_occurrence_by_the_same_days() {
    // Without an instructor, no other check rejects a duplicate. With one, the series must not conflict with itself.
    for instructor in [Value::Null, json!("Pine")] {
        let studio = create_studio(json!({})).await;
        let (member, sundays) = (add_member(&studio, "Mina", json!({})).await, add_rule(&studio, "sun", "11:00").await);
        edit_class(&studio, &sundays[0], json!({ "instructor": instructor, "and_later": true })).await.assert_ok();
        let booking = member.book_class(&sundays[2]).await.assert_ok();

        edit_class(&studio, &sundays[1], build_move("01-18 11:00", json!({ "and_later": true }))).await.assert_ok();

        assert_starts(&studio, &["01-10 11:00", "01-18 11:00", "01-25 11:00", "02-01 11:00"]).await;
        assert_eq!(member.get_booking(&booking).await["class"]["starts_at"], json!(parse_time("01-25 11:00")));
        // 8 February is a public holiday.
        advance_clock(&studio, "01-18 00:00").await;
        assert_starts(&studio, &["01-18 11:00", "01-25 11:00", "02-01 11:00", "02-15 11:00"]).await;
        let original_dates = collect_field(&list_occurrences(&studio).await, "original_on");
        assert_eq!(original_dates, json!(["2027-01-17", "2027-01-24", "2027-01-31", "2027-02-14"]));
        let rule = &studio.owner.list_items("/weekly-slots").await[0];
        assert_eq!([&rule["day"], &rule["starts_on"]], ["mon", "2027-01-10"]);
        studio.audit_and_close().await;
    }
}

#[tokio::test]
async fn time_edit_from_a_moved_occurrence_keeps_the_rules_weekday() {
    let studio = create_studio(json!({})).await;
    let wednesdays = add_rule(&studio, "wed", "19:00").await;
    edit_class(&studio, &wednesdays[0], build_move("01-14 19:00", json!({}))).await.assert_ok();

    let page = get_edit_page(&studio, &wednesdays[0]).await;
    page.preview_and_confirm("/edit", &[("starts_at", "20:00"), ("and_later", "true")]).await;
    assert_starts(&studio, &["01-14 20:00", "01-20 20:00", "01-27 20:00", "02-03 20:00"]).await;
    edit_class(&studio, &wednesdays[0], build_move("01-14 21:00", json!({ "and_later": true }))).await.assert_ok();

    assert_starts(&studio, &["01-14 21:00", "01-20 21:00", "01-27 21:00", "02-03 21:00"]).await;
    assert_eq!(studio.owner.list_items("/weekly-slots").await[0]["day"], "wed");
    assert_eq!(studio.owner.get_class(&wednesdays[0]).await["overrides"], json!(["date"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn resaving_moved_occurrence_applies_its_time_to_later_weeks() {
    let studio = create_studio(json!({})).await;
    let mondays = add_rule(&studio, "mon", "10:00").await;
    edit_class(&studio, &mondays[1], build_move("01-18 14:00", json!({}))).await.assert_ok();

    let page = get_edit_page(&studio, &mondays[1]).await;
    page.assert_contains("이 회차만 따로 정한 항목: 시각").preview_and_confirm("/edit", &[("and_later", "true")]).await;
    assert_starts(&studio, &["01-11 10:00", "01-18 14:00", "01-25 14:00", "02-01 14:00"]).await;
    for and_later in [false, true] {
        edit_class(&studio, &mondays[2], build_move("01-25 16:00", json!({ "and_later": and_later })))
            .await
            .assert_ok();
    }

    assert_starts(&studio, &["01-11 10:00", "01-18 14:00", "01-25 16:00", "02-01 16:00"]).await;
    assert_eq!(collect_field(&list_occurrences(&studio).await, "overrides"), json!([[], [], [], []]));
    assert_eq!(studio.owner.list_items("/weekly-slots").await[0]["time"], "16:00");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn capacity_edit_does_not_propagate_substitute_or_closed_booking() {
    let studio = create_studio(json!({})).await;
    let saturdays = add_rule(&studio, "sat", "10:00").await;
    edit_class(&studio, &saturdays[1], json!({ "instructor": "Substitute", "booking_open": false })).await.assert_ok();

    let page = get_edit_page(&studio, &saturdays[1]).await;
    page.preview_and_confirm("/edit", &[("capacity", "8"), ("and_later", "true")]).await.assert_contains("저장했어요");

    let classes = list_occurrences(&studio).await;
    assert_eq!(collect_field(&classes, "capacity"), json!([6, 8, 8, 8]));
    assert_eq!(collect_field(&classes, "instructor"), json!(["Pine", "Substitute", "Pine", "Pine"]));
    assert_eq!(collect_field(&classes, "booking_open"), json!([true, false, true, true]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn series_edit_skips_an_override_until_it_is_set_back_to_the_rule() {
    let studio = create_studio(json!({})).await;
    let mondays = add_rule(&studio, "mon", "10:00").await;
    for (index, instructor) in [(1, "Substitute"), (2, "Substitute"), (2, "Pine")] {
        edit_class(&studio, &mondays[index], json!({ "instructor": instructor })).await.assert_ok();
    }

    edit_class(&studio, &mondays[0], json!({ "instructor": "Maple", "and_later": true })).await.assert_ok();

    assert_eq!(
        collect_field(&list_occurrences(&studio).await, "instructor"),
        json!(["Maple", "Substitute", "Maple", "Maple"])
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn restored_occurrences_have_the_time_and_instructor_of_a_series_edit() {
    let studio = create_studio(json!({})).await;
    let (owner, mondays) = (&studio.owner, add_rule(&studio, "mon", "10:00").await);
    let member = add_member(&studio, "Mina", json!({})).await;
    member.cancel_booking(&member.book_class(&mondays[1]).await.assert_ok()).await.assert_ok();
    let reopening = close_dates(&studio, "01-11", "01-18").await;
    owner.post("/holidays", json!({ "day": "2027-01-25", "name": "Off" })).await.assert_ok();
    assert_eq!(owner.list_items("/weekly-slots").await[0]["first_occurrence_id"], mondays[0]);

    let changes = build_move("01-11 14:00", json!({ "instructor": "Maple", "and_later": true }));
    edit_class(&studio, &mondays[0], changes).await.assert_ok();
    assert_starts(&studio, &["02-01 14:00"]).await;
    owner.post(&reopening, json!({})).await.assert_ok();
    owner
        .post(&format!("/holidays/{}/removal", get_id(&owner.list_items("/holidays").await[0])), json!({}))
        .await
        .assert_ok();

    assert_starts(&studio, &["01-11 14:00", "01-18 14:00", "01-25 14:00", "02-01 14:00"]).await;
    assert_eq!(
        collect_field(&list_occurrences(&studio).await, "instructor"),
        json!(["Maple", "Maple", "Maple", "Maple"])
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn series_moved_onto_closed_dates_is_not_bookable_there() {
    let studio = create_studio(json!({})).await;
    let (member, mondays) = (add_member(&studio, "Mina", json!({})).await, add_rule(&studio, "mon", "10:00").await);
    let booking = member.book_class(&mondays[2]).await.assert_ok();
    // The new dates of an empty and of a booked occurrence are closed, and so is the old date of the last.
    let reopening = close_dates(&studio, "01-19", "01-19").await;
    close_dates(&studio, "01-26", "01-26").await;
    close_dates(&studio, "02-01", "02-01").await;
    let to_tuesday = |accept_conflicts| {
        build_move("01-12 10:00", json!({ "and_later": true, "accept_conflicts": accept_conflicts }))
    };

    edit_class(&studio, &mondays[0], to_tuesday(false)).await.assert_violation("move_has_conflicts");
    let page = get_edit_page(&studio, &mondays[0]).await;
    let preview = page.submit("/edit", &[("day", "2027-01-12"), ("and_later", "true")]).await;
    preview.assert_contains("휴관이라 쉼").assert_contains("휴관일이라 이 수업은 휴강돼요").assert_contains("Mina");
    edit_class(&studio, &mondays[0], to_tuesday(true)).await.assert_ok();

    assert_starts(&studio, &["01-12 10:00", "02-02 10:00"]).await;
    member.book_class(&mondays[1]).await.assert_violation("class_cancelled");
    assert_eq!(
        (&member.get_booking(&booking).await["status"], member.count_remaining_uses().await),
        (&json!("cancelled"), 10)
    );
    let texts = studio.list_texts_to(&member).await;
    assert!(matches!(&texts[..], [text] if text.contains("1월 25일") && text.contains("Repairs")), "{texts:?}");
    studio.owner.post(&reopening, json!({})).await.assert_ok();
    assert_starts(&studio, &["01-12 10:00", "01-19 10:00", "02-02 10:00"]).await;
    studio.audit_and_close().await;
}

#[tokio::test]
async fn edit_cannot_create_overlapping_occurrences_of_one_rule() {
    let studio = create_studio(json!({})).await;
    let mondays = add_rule(&studio, "mon", "10:00").await;
    edit_class(&studio, &mondays[0], json!({ "instructor": null, "and_later": true })).await.assert_ok();
    edit_class(&studio, &mondays[3], build_move("03-09 10:00", json!({}))).await.assert_ok();

    // Onto a generated week, a week that is not generated, an earlier week, and the moved occurrence.
    for (index, time, and_later) in
        [(0, "01-18 10:30", false), (0, "02-22 10:00", false), (1, "01-11 10:00", true), (0, "01-12 10:00", true)]
    {
        let changes = build_move(time, json!({ "and_later": and_later }));
        edit_class(&studio, &mondays[index], changes).await.assert_violation("series_overlap");
    }

    // A cancelled occurrence frees its time, and is marked as displaced when it is restored.
    let reopening = close_dates(&studio, "01-18", "01-18").await;
    edit_class(&studio, &mondays[0], build_move("01-18 10:00", json!({ "accept_conflicts": true }))).await.assert_ok();
    studio.owner.post(&reopening, json!({})).await.assert_ok();
    assert_eq!(collect_field(&studio.owner.list_items("/displaced-classes").await, "id"), json!([mondays[1]]));
    let decision = format!("/displaced-classes/{}/decision", mondays[1]);
    studio.owner.post(&decision, json!({ "is_held": true })).await.assert_violation("series_overlap");
    assert_starts(&studio, &["01-18 10:00", "01-25 10:00", "03-09 10:00"]).await;
    studio.audit_and_close().await;
}

#[tokio::test]
async fn series_shifted_by_a_week_has_no_conflict_with_its_own_old_times() {
    let studio = create_studio(json!({})).await;
    let member = add_member(&studio, "Mina", json!({ "per_week": 1 })).await;
    let tuesdays = add_rule(&studio, "tue", "10:00").await;
    for class_id in &tuesdays[..2] {
        member.book_class(class_id).await.assert_ok();
    }

    edit_class(&studio, &tuesdays[0], build_move("01-19 10:00", json!({ "and_later": true }))).await.assert_ok();

    assert_starts(&studio, &["01-19 10:00", "01-26 10:00", "02-02 10:00"]).await;
    studio.audit_and_close().await;
}

#[tokio::test]
async fn preview_shows_each_date_and_member_and_saves_nothing() {
    let studio = create_studio(json!({})).await;
    let (member, sundays) = (add_member(&studio, "Mina", json!({})).await, add_rule(&studio, "sun", "11:00").await);
    member.book_class(&sundays[2]).await.assert_ok();
    edit_class(&studio, &sundays[3], json!({ "room": "B" })).await.assert_ok();
    let changes = build_move("01-18 11:00", json!({ "room": "A", "and_later": true }));

    let preview = studio.owner.post(&format!("/classes/{}/preview", sundays[1]), changes).await.assert_ok();
    let page = get_edit_page(&studio, &sundays[1]).await;
    let page = page.submit("/edit", &[("day", "2027-01-18"), ("room", "A"), ("and_later", "true")]).await;

    let classes = preview["classes"].as_array().unwrap();
    let dates: Vec<_> = classes.iter().map(|class| ["before", "after"].map(|side| &class[side]["starts_at"])).collect();
    let expected = [["01-17 11:00", "01-18 11:00"], ["01-24 11:00", "01-25 11:00"], ["01-31 11:00", "02-01 11:00"]];
    assert_eq!(json!(dates), json!(expected.map(|times| times.map(parse_time))));
    assert_eq!(collect_field(classes, "overridden_fields"), json!([[], [], ["room"]]));
    assert_eq!([&classes[1]["members"][0]["member_name"], &preview["rule"]["day"]], ["Mina", "mon"]);
    page.assert_contains("1월 24일 (일) 11:00 → 1월 25일 (월) 11:00")
        .assert_contains("Mina")
        .assert_contains("룸: 없음 → A")
        .assert_contains("월요일 11:00");
    // An input that changed since the preview is previewed again.
    page.submit("/edit", &[("day", "2027-01-19")]).await.assert_contains("1월 26일 (화) 11:00");
    assert_starts(&studio, &["01-10 11:00", "01-17 11:00", "01-24 11:00", "01-31 11:00"]).await;
    assert_eq!((studio.owner.list_items("/resources").await.len(), studio.list_texts_to(&member).await.len()), (2, 0));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn concurrent_moves_to_one_time_admit_one_occurrence() {
    let studio = create_studio(json!({})).await;
    let mondays = add_rule(&studio, "mon", "10:00").await;
    edit_class(&studio, &mondays[0], json!({ "instructor": null, "and_later": true })).await.assert_ok();

    let moves = mondays.iter().map(|class_id| edit_class(&studio, class_id, build_move("01-14 10:00", json!({}))));
    let mut statuses: Vec<_> = join_all(moves).await.iter().map(|reply| reply.status).collect();

    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn date_edit_from_a_moved_occurrence_keeps_the_rules_time() {
    let studio = create_studio(json!({})).await;
    let mondays = add_rule(&studio, "mon", "10:00").await;
    edit_class(&studio, &mondays[0], build_move("01-11 14:00", json!({}))).await.assert_ok();

    edit_class(&studio, &mondays[0], build_move("01-12 14:00", json!({ "and_later": true }))).await.assert_ok();

    assert_starts(&studio, &["01-12 14:00", "01-19 10:00", "01-26 10:00", "02-02 10:00"]).await;
    studio.audit_and_close().await;
}

#[tokio::test]
async fn occurrence_that_missed_a_released_series_edit_is_reopened_with_the_rules_fields() {
    let studio = create_studio(json!({})).await;
    add_rule(&studio, "mon", "10:00").await;
    let reopening = close_dates(&studio, "01-18", "01-18").await;
    let migrated_state_sql = "update lesson set missed_series_edit = true, instructor_id = null,
        starts_at = starts_at - interval '1 hour', ends_at = ends_at - interval '1 hour' where awaits_reopening";
    studio.query_column(migrated_state_sql).await;

    studio.owner.post(&reopening, json!({})).await.assert_ok();

    assert_starts(&studio, &["01-11 10:00", "01-18 10:00", "01-25 10:00", "02-01 10:00"]).await;
    assert_eq!(list_occurrences(&studio).await[1]["instructor"], "Pine");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn preview_stores_no_job() {
    let studio = create_studio(json!({ "min_head_count": 2 })).await;
    let wednesdays = add_rule(&studio, "wed", "19:00").await;
    let job_count = studio.database.count_rows("fang_tasks").await;

    let earlier_time = build_move("01-13 10:00", json!({ "and_later": true }));
    studio.owner.post(&format!("/classes/{}/preview", wednesdays[0]), earlier_time).await.assert_ok();

    assert_eq!(studio.database.count_rows("fang_tasks").await, job_count);
    studio.audit_and_close().await;
}
