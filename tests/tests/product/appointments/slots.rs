use crate::prelude::*;

pub(super) async fn list_slot_starts(client: &TestClient, lesson: &Lesson, day: &str) -> Value {
    collect_field(&client.list_slots(lesson, day).await, "starts_at")
}

pub(super) fn build_instants(day: &str, times: &[&str]) -> Value {
    times.iter().map(|time| to_json_instant(&format!("{day} {time}"))).collect()
}

#[tokio::test]
async fn lessons_of_different_lengths_overlap_up_to_the_concurrency_limit() {
    let studio = TestStudio::create().await;
    let [short, long] = studio.create_lessons([10, 50], ("09:00", "17:00"), 2).await;
    let [a, b, c, d] = studio.create_members(["A", "B", "C", "D"]).await;

    a.book_appointment(&short, "09-01 09:00").await.assert_ok();
    b.book_appointment(&long, "09-01 09:00").await.assert_ok();
    c.book_appointment(&short, "09-01 09:10").await.assert_ok();

    d.book_appointment(&short, "09-01 09:00").await.assert_violation("slot_not_free");
    assert_eq!(list_slot_starts(&d, &short, "09-01").await[0], to_json_instant("09-01 09:20"));
    let blocks = studio.owner.list_items("/agenda?date=2026-09-01").await[0]["blocks"].take();
    let find_block =
        |from, to| blocks.as_array().unwrap().iter().find(|block| block["from"] == from && block["to"] == to);
    let lanes =
        [("09:00", "09:10"), ("09:10", "09:20"), ("09:00", "09:50")].map(|(a, b)| &find_block(a, b).unwrap()["lane"]);
    assert!(lanes[0] == lanes[1] && lanes[1] != lanes[2], "{blocks}");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn concurrency_limit_applies_to_peak_not_overlap_count() {
    let studio = TestStudio::create().await;
    let [short, long] = studio.create_lessons([10, 50], ("09:00", "17:00"), 2).await;
    let [a, b, c] = studio.create_members(["A", "B", "C"]).await;
    a.book_appointment(&short, "09-01 09:00").await.assert_ok();
    b.book_appointment(&short, "09-01 09:10").await.assert_ok();

    c.book_appointment(&long, "09-01 09:00").await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn slot_ends_within_its_band_and_adjacent_lessons_do_not_conflict() {
    let studio = TestStudio::create().await;
    let [shortest, short, long] = studio.create_lessons([5, 10, 50], ("11:00", "12:00"), 1).await;
    let [a, b] = studio.create_members(["A", "B"]).await;
    assert_eq!(list_slot_starts(&a, &long, "09-01").await, build_instants("09-01", &["11:00"]));
    assert_eq!(a.list_slots(&shortest, "09-01").await.len(), 12);
    a.book_appointment(&long, "09-01 11:10").await.assert_violation("slot_not_free");

    a.book_appointment(&long, "09-01 11:00").await.assert_ok();
    b.book_appointment(&short, "09-01 11:00").await.assert_violation("slot_not_free");
    b.book_appointment(&short, "09-01 11:50").await.assert_ok();

    a.book_appointment(&short, "09-02 11:00").await.assert_ok();
    assert_eq!(
        list_slot_starts(&b, &long, "09-02").await,
        build_instants("09-02", &["11:10"]),
        "a slot starts where another lesson ends"
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn band_concurrency_limit_is_shared_by_its_services() {
    let studio = TestStudio::create().await;
    let [first, other] = studio.create_lessons([30, 50], ("09:00", "12:00"), 3).await;
    let [a, b, c, d] = studio.create_members(["A", "B", "C", "D"]).await;
    for member in [a, b, c] {
        member.book_appointment(&first, "09-01 09:00").await.assert_ok();
    }

    assert_eq!(list_slot_starts(&d, &other, "09-01").await[0], to_json_instant("09-01 09:30"));
    d.book_appointment(&other, "09-01 09:00").await.assert_violation("slot_not_free");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn custom_week_overrides_the_template_and_its_holiday_pattern() {
    let studio = TestStudio::create().await;
    let (owner, service) = (&studio.owner, studio.create_service(60).await);
    let band = |day, from, to| json!({ "day": day, "from": from, "to": to, "service_ids": [service], "concurrent": 1 });
    let template = json!([band("tue", "09:00", "11:00"), band("holiday", "14:00", "15:00")]);
    let lesson =
        Lesson { resource: studio.create_instructor_with_hours("Pine", template).await, service: service.clone() };
    owner.post("/holidays", json!({ "name": "Off", "day": "2026-09-08" })).await.assert_ok();
    assert_eq!(list_slot_starts(owner, &lesson, "09-08").await, build_instants("09-08", &["14:00"]));
    let week = format!("/resources/{}/weeks/2026-09-10", lesson.resource);

    owner.put(&week, json!({ "version": 0, "bands": [band("tue", "18:00", "19:00")] })).await.assert_ok();

    assert_eq!(list_slot_starts(owner, &lesson, "09-08").await, build_instants("09-08", &["18:00"]));
    assert_eq!(list_slot_starts(owner, &lesson, "09-15").await, build_instants("09-15", &["09:00", "10:00"]));
    owner.put(&week, json!({ "version": 0, "bands": [] })).await.assert_violation("stale_version");
    assert_eq!(owner.get(&week).await.assert_ok()["bands"][0]["from"], "18:00");
    owner.put(&week, json!({ "version": 1, "bands": null })).await.assert_ok();
    assert_eq!(list_slot_starts(owner, &lesson, "09-08").await, build_instants("09-08", &["14:00"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn invalid_hours_are_rejected_with_the_field_name() {
    let studio = TestStudio::create().await;
    let [lesson] = studio.create_lessons([30], ("09:00", "12:00"), 1).await;
    let band =
        |from, to| json!({ "day": "mon", "from": from, "to": to, "service_ids": [lesson.service], "concurrent": 1 });
    let template = format!("/resources/{}/template", lesson.resource);

    for (bands, field) in [
        (json!([band("09:00", "12:00"), band("11:55", "13:00")]), "bands"),
        (json!([band("09:00", "09:00")]), "to"),
        (json!([band("12:00", "09:00")]), "to"),
        (json!([band("09:02", "10:00")]), "from"),
    ] {
        studio.owner.put(&template, json!({ "version": 1, "bands": bands })).await.assert_invalid_field(field);
    }
    studio.owner.post("/services", json!({ "name": "Odd", "minutes": 12 })).await.assert_invalid_field("minutes");
    for range in ["from=2026-09-02&to=2026-09-01", "from=2026-09-01&to=2026-12-01"] {
        studio.owner.get(&format!("/services/{}/slots?{range}", lesson.service)).await.assert_invalid_field("to");
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn appointment_is_charged_cancelled_and_marked_like_a_class() {
    let studio = TestStudio::create().await;
    let ([lesson], mina) =
        (studio.create_lessons([50], ("09:00", "17:00"), 1).await, studio.create_member("Mina").await);
    studio
        .create_member_without_pass("None")
        .await
        .book_appointment(&lesson, "09-02 09:00")
        .await
        .assert_violation("no_usable_pass");

    let early = mina.book_appointment(&lesson, "09-02 09:00").await.assert_ok();
    assert_eq!(mina.count_remaining_uses().await, 9);
    mina.cancel_booking(&early).await.assert_ok();
    assert_eq!(
        (mina.count_remaining_uses().await, &list_slot_starts(&mina, &lesson, "09-02").await[0]),
        (10, &to_json_instant("09-02 09:00"))
    );

    let late = mina.book_appointment(&lesson, "08-31 09:50").await.assert_ok();
    assert_eq!(mina.cancel_booking(&late).await.assert_ok()["status"], "late_cancelled");
    let rebooked = mina.book_appointment(&lesson, "08-31 09:50").await.assert_ok();
    studio.advance_clock_to("08-31 10:00").await;
    studio.owner.mark_attendance(&rebooked, "attended").await.assert_ok();
    assert_eq!(mina.count_remaining_uses().await, 9, "rebooking a late-cancelled slot is charged once");
    studio
        .create_member("Other")
        .await
        .join_waitlist(rebooked["class_id"].as_str().unwrap())
        .await
        .assert_violation("is_an_appointment");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn class_and_appointment_conflict_on_instructor_and_member() {
    let studio = TestStudio::create().await;
    let ([lesson], mina) =
        (studio.create_lessons([60], ("09:00", "12:00"), 2).await, studio.create_member("Mina").await);
    let (nine, ten) = (studio.create_class("09-01 09:00").await, studio.create_class("09-01 10:00").await);
    let assign_willow =
        async |class| studio.owner.patch(&format!("/classes/{class}"), json!({ "instructor": "Willow" })).await;

    assign_willow(&nine).await.assert_ok();
    mina.book_appointment(&lesson, "09-01 09:00").await.assert_violation("slot_not_free");
    mina.book_appointment(&lesson, "09-01 10:00").await.assert_ok();
    assign_willow(&ten).await.assert_violation("instructor_taken");
    mina.book_class(&ten).await.assert_violation("overlapping_booking");

    mina.book_class(&studio.create_class("09-01 11:05").await).await.assert_ok();
    assert_eq!(list_slot_starts(&mina, &lesson, "09-01").await, json!([]));
    mina.book_appointment(&lesson, "09-01 11:00").await.assert_violation("overlapping_booking");
    assert_eq!(
        collect_field(&mina.list_items("/classes?from=2026-09-01&to=2026-09-01").await, "name"),
        json!(["Reformer"; 3].to_vec())
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn booking_without_resource_id_selects_an_available_instructor() {
    let studio = TestStudio::create().await;
    let [lesson] = studio.create_lessons([60], ("09:00", "10:00"), 1).await;
    studio.create_instructor_with_hours("Pine", build_daily_bands("09:00", "10:00", &[&lesson.service], 1)).await;
    let [a, b, c] = studio.create_members(["A", "B", "C"]).await;
    let any_instructor = json!({ "service_id": lesson.service, "starts_at": to_json_instant("09-01 09:00") });
    assert_eq!(
        a.list_items(&format!("/services/{}/slots?from=2026-09-01&to=2026-09-30", lesson.service)).await.len(),
        60
    );

    a.post("/appointments", any_instructor.clone()).await.assert_ok();
    b.post("/appointments", any_instructor.clone()).await.assert_ok();

    c.post("/appointments", any_instructor).await.assert_violation("slot_not_free");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_books_a_walk_in_and_moves_an_appointment() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let [lesson] = studio.create_lessons([30], ("09:00", "12:00"), 1).await;
    let member_booking = mina.book_appointment(&lesson, "09-01 09:00").await.assert_ok();
    owner.book_walk_in(&lesson, "09-01 09:15").await.assert_violation("slot_not_free");
    let walk_in = owner.book_walk_in(&lesson, "09-01 10:15").await.assert_ok();
    let pass = json!({ "name": "Ten", "total": 10, "starts_on": "2026-08-01", "ends_on": "2026-12-31" });
    owner
        .post(&format!("/members/{}/passes", walk_in["member_id"].as_str().unwrap()), pass)
        .await
        .assert_violation("member_inactive");
    let path = format!("/appointments/{}/move", member_booking["class_id"].as_str().unwrap());

    owner.post(&path, json!({ "starts_at": to_json_instant("09-01 10:00") })).await.assert_violation("slot_not_free");
    owner.post(&path, json!({ "starts_at": to_json_instant("09-01 09:20") })).await.assert_ok();

    let blocks = owner.list_items("/agenda?date=2026-09-01").await[0]["blocks"].take();
    let describe_block = |index: usize| json!([blocks[index]["from"], blocks[index]["appointment"]["channel"]]);
    assert_eq!([describe_block(0), describe_block(1)], [json!(["09:20", "online"]), json!(["10:15", "desk"])]);
    assert!(studio.list_texts_to(&mina).await.last().unwrap().contains("09:20"));
    assert_eq!(
        collect_field(&owner.list_items("/members").await, "name"),
        json!(["Mina"]),
        "a walk-in is not listed as a member"
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn changing_hours_or_duration_keeps_existing_appointments() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let [lesson] = studio.create_lessons([30], ("09:00", "12:00"), 1).await;
    let first = mina.book_appointment(&lesson, "09-01 09:00").await.assert_ok();
    mina.book_appointment(&lesson, "09-01 11:00").await.assert_ok();

    let later = json!({ "version": 1, "bands": build_daily_bands("10:00", "12:00", &[&lesson.service], 1) });
    let saved = owner.put(&format!("/resources/{}/template", lesson.resource), later).await.assert_ok();
    owner.patch(&format!("/services/{}", lesson.service), json!({ "minutes": 40 })).await.assert_ok();

    assert_eq!(collect_field(saved["outside"].as_array().unwrap(), "booking_id"), json!([first["id"]]));
    assert_eq!(
        collect_field(&owner.list_items("/misfit-appointments").await, "misfit"),
        json!(["outside_hours", "other_length"])
    );
    assert_eq!(studio.count_rows("booking where status = 'confirmed' and ends_at - starts_at = '30 min'").await, 2);
    assert_eq!(list_slot_starts(owner, &lesson, "09-02").await, build_instants("09-02", &["10:00", "10:40", "11:20"]));
    owner.get_page("/owner/lessons/setup").await.assert_contains("Mina");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn week_editor_copies_and_clears_days_and_shows_both_versions_of_a_conflict() {
    let studio = TestStudio::create().await;
    let (owner, service) = (&studio.owner, studio.create_service(30).await);
    let editor = owner.get_page("/owner/lessons/setup").await.submit("/hours", &[("name", "Pine")]).await;
    let path = editor.path.split('?').next().unwrap().to_owned();
    let resource = path.rsplit('/').next().unwrap();
    let list_days = async || {
        collect_field(
            owner.get(&format!("/resources/{resource}/template")).await.assert_ok()["bands"].as_array().unwrap(),
            "day",
        )
    };
    let open_day = async |day| owner.get_page(&format!("{path}?on={day}")).await;

    open_day("mon").await.submit(resource, &[("step", "save_band")]).await;
    open_day("mon").await.submit(resource, &[("step", "copy_day"), ("onto_wed", "true"), ("onto_fri", "true")]).await;
    let stale = open_day("sun").await;
    open_day("wed").await.submit(resource, &[("step", "clear_day")]).await;
    assert_eq!(list_days().await, json!(["mon", "fri"]));

    let conflict = stale.submit(resource, &[("step", "save_band"), ("from", "07:00")]).await;
    assert_eq!(
        (conflict.response.status, conflict.select_texts(".bands").len(), list_days().await),
        (409, 2, json!(["mon", "fri"]))
    );
    conflict.assert_contains("두 시간표가 다른 날: 수요일, 일요일");
    conflict.assert_contains("07:00–18:00").submit(resource, &[("step", "keep")]).await;
    assert_eq!(list_days().await, json!(["mon", "wed", "fri", "sun"]));
    assert_eq!(owner.list_slots(&Lesson { service, resource: resource.into() }, "09-06").await.len(), 22);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn member_and_owner_book_appointments_with_forms() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member("Mina").await);
    let [lesson] = studio.create_lessons([30], ("10:00", "12:00"), 1).await;

    let first_slot_path = mina.get_page("/lessons").await.select_attributes(".times a", "href").remove(0);
    mina.get_page(&first_slot_path).await.submit("/lessons", &[]).await.assert_contains("Lesson 30");
    let desk = owner.get_page(&format!("/owner/lessons/new?day=2026-08-31&resource_id={}", lesson.resource)).await;
    let day = desk.preview_and_confirm("/owner/lessons", &[("guest_name", "Walk-in"), ("other_time", "11:05")]).await;

    assert_eq!(day.select_texts(".lesson b"), ["Mina", "Walk-in"]);
    assert_eq!(day.select_texts(".lesson:has(.online) b"), ["Mina"]);
    let class = day.select_attributes(".lesson", "href").remove(0);
    let move_path = owner.get_page(&class).await.select_attributes("a[href$='/move']", "href").remove(0);
    owner
        .get_page(&move_path)
        .await
        .preview_and_confirm("/move", &[("other_time", "10:30")])
        .await
        .assert_contains("10:30");
    assert_eq!(mina.count_remaining_uses().await, 9);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn lesson_and_rental_links_are_hidden_until_the_features_are_used() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let get_link_visibility = async || {
        let pages = [
            mina.get_page("/").await,
            studio.owner.get_page("/owner").await,
            studio.owner.get_page("/owner/studio").await,
        ];
        pages.map(|page| {
            ["lessons", "rentals"].map(|part| !page.select_texts(&format!("a[href$='/{part}']")).is_empty())
        })
    };
    assert_eq!(get_link_visibility().await, [[false; 2]; 3]);

    studio.create_service(30).await;
    studio.create_locker_type(1).await;

    assert_eq!(get_link_visibility().await[0], [true; 2]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn retired_service_or_rental_type_is_reactivated_from_its_page() {
    let studio = TestStudio::create().await;
    let (owner, service, lockers) =
        (&studio.owner, studio.create_service(30).await, studio.create_locker_type(1).await);
    for (list, page, id) in
        [("/services", "/owner/lessons/setup", service), ("/rental-types", "/owner/rentals", lockers)]
    {
        owner.patch(&format!("{list}/{id}"), json!({ "is_retired": true })).await.assert_ok();

        owner.get_page(page).await.assert_contains("중단한 항목 1개").submit(&id, &[("is_retired", "false")]).await;

        assert_eq!(collect_field(&owner.list_items(list).await, "id"), json!([id]));
    }
    studio.audit_and_close().await;
}
