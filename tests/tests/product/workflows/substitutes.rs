//! Substitutes. The clock starts on Monday 31 August 2026, at 09:00 in Seoul.

use crate::prelude::*;

const ABSENCE: (&str, &str) = ("2026-09-01", "2026-09-03");

/// Returns the ids of the instructors Pine, Alder and Birch.
async fn create_instructors(studio: &TestStudio) -> [String; 3] {
    let create = |name| studio.create_resource(name, "instructor");
    [create("Pine").await, create("Alder").await, create("Birch").await]
}

/// Returns who teaches the lesson, and its regular instructor.
async fn get_instructors(studio: &TestStudio, class_id: &str) -> Value {
    let class = studio.owner.get_class(class_id).await;
    json!([class["instructor"], class["regular_instructor"]])
}

async fn remove_substitution(studio: &TestStudio, substitution: &Value) -> TestResponse {
    studio.owner.post(&format!("/substitutions/{}/removal", get_id(substitution)), json!({})).await
}

async fn move_class(studio: &TestStudio, class_id: &str, time: &str) -> TestResponse {
    let starts_at = parse_seoul_time(time);
    let changes = json!({ "starts_at": starts_at, "ends_at": starts_at + chrono::TimeDelta::minutes(50) });
    studio.owner.patch(&format!("/classes/{class_id}"), changes).await
}

/// Adds a class on Tuesdays at 10:00 with Pine, and returns the ids of its generated occurrences.
async fn add_weekly_class(studio: &TestStudio) -> Vec<String> {
    let rule =
        json!({ "name": "Mat", "days": ["tue"], "time": "10:00", "minutes": 50, "capacity": 5, "instructor": "Pine" });
    studio.owner.post("/weekly-slots", rule).await.assert_ok();
    studio.owner.list_items("/classes").await.iter().map(|class| get_id(class).into()).collect()
}

#[tokio::test]
async fn range_covers_both_kinds_texts_each_member_once_and_can_be_removed() {
    let studio = TestStudio::create().await;
    let (owner, [mina, hana]) = (&studio.owner, studio.create_members(["Mina", "Hana"]).await);
    let [lesson] = studio.create_lessons([60], ("09:00", "18:00"), 1).await;
    let (alder, alder_id) = studio.create_instructor("Alder").await;
    let [inside, outside] = [
        studio.create_class_taught_by("Willow", "09-01 19:00").await,
        studio.create_class_taught_by("Willow", "09-04 19:00").await,
    ];
    let class_booking = mina.book_class(&inside).await.assert_ok();
    mina.book_appointment(&lesson, "09-02 10:00").await.assert_ok();
    hana.book_class(&outside).await.assert_ok();

    let body =
        json!({ "instructor_id": lesson.resource, "substitute_id": alder_id, "from": ABSENCE.0, "through": ABSENCE.1 });
    let preview = owner.post("/substitutions/preview", body).await.assert_ok();
    assert_eq!(collect_field(preview["recipients"].as_array().unwrap(), "name"), json!(["Mina"]));
    assert_eq!(get_instructors(&studio, &inside).await, json!(["Willow", null]));
    let substitution = studio.cover_dates(&lesson.resource, &alder_id, ABSENCE).await.assert_ok();

    assert_eq!((&substitution["lessons"], preview["lessons"].as_array().unwrap().len()), (&preview["lessons"], 2));
    assert_eq!(get_instructors(&studio, &inside).await, json!(["Alder", "Willow"]));
    assert_eq!(get_instructors(&studio, &outside).await, json!(["Willow", null]));
    assert_eq!(mina.get_booking(&class_booking).await["resource"]["name"], "Alder");
    mina.get_page("/").await.assert_contains("Alder (대강)");
    alder.get(&format!("/classes/{inside}/roster")).await.assert_ok();
    let texts = studio.list_texts_to(&mina).await;
    assert!(texts.len() == 1 && texts[0].contains("강사: Alder\n이후 예약 1건"), "{texts:?}");
    assert!(studio.list_texts_to(&hana).await.is_empty());
    owner.get_page(&format!("/owner/members/{}", mina.id)).await.assert_contains("강사 변경");
    assert!(String::from_utf8(owner.export_data("bookings", "csv").await).unwrap().contains("Alder"));

    assert!(hana.list_slots(&lesson, "09-03").await.is_empty());
    hana.book_appointment(&lesson, "09-02 10:00").await.assert_violation("slot_not_free");
    assert!(!hana.list_slots(&lesson, "09-04").await.is_empty());

    assert_eq!(remove_substitution(&studio, &substitution).await.assert_ok()["is_removed"], true);
    remove_substitution(&studio, &substitution).await.assert_not_found();
    assert_eq!(get_instructors(&studio, &inside).await, json!(["Willow", null]));
    let texts = studio.list_texts_to(&mina).await;
    assert!(texts.len() == 2 && texts[1].contains("강사: Willow"), "{texts:?}");
    assert!(!hana.list_slots(&lesson, "09-03").await.is_empty() && owner.list_items("/substitutions").await.is_empty());
    studio.audit_and_close().await;
}

#[tokio::test]
async fn covered_lesson_frees_no_online_slot_and_its_removal_needs_the_regular_instructor() {
    let studio = TestStudio::create().await;
    let ([_, alder_id, _], mina) = (create_instructors(&studio).await, studio.create_member("Mina").await);
    let [lesson] = studio.create_lessons([60], ("09:00", "12:00"), 1).await;
    let class_id = studio.create_class_taught_by("Willow", "09-01 10:00").await;
    let substitution = studio.cover_lesson(&class_id, &alder_id).await.assert_ok();

    let slots = mina.list_slots(&lesson, "09-01").await;
    assert_eq!(collect_field(&slots, "starts_at"), json!(["09-01 09:00", "09-01 11:00"].map(to_json_instant)));
    studio.owner.book_walk_in(&lesson, "09-01 10:00").await.assert_ok();
    remove_substitution(&studio, &substitution).await.assert_violation("instructor_unavailable");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn lesson_with_a_conflict_keeps_its_instructor_until_it_gets_another_substitute() {
    let studio = TestStudio::create().await;
    let (owner, [pine_id, alder_id, birch_id]) = (&studio.owner, create_instructors(&studio).await);
    let [busy, away] = [
        studio.create_class_taught_by("Pine", "09-01 10:00").await,
        studio.create_class_taught_by("Pine", "09-03 10:00").await,
    ];
    studio.create_class_taught_by("Pine", "09-02 10:00").await;
    studio.create_class_taught_by("Alder", "09-01 10:30").await;
    studio.cover_dates(&alder_id, &birch_id, ("2026-09-03", "2026-09-03")).await.assert_ok();

    studio.cover_dates(&pine_id, &alder_id, ABSENCE).await.assert_violation("instructor_unavailable");
    let inputs =
        [("instructor_id", &*pine_id), ("substitute_id", &alder_id), ("from", ABSENCE.0), ("through", ABSENCE.1)];
    let preview = owner.get_page("/owner/substitutes").await.submit("/substitutes", &inputs).await;
    assert_eq!(preview.select_texts(".outcome .tag"), ["시간 겹침", "부재 중"]);
    let saved = preview.submit("/substitutes", &[]).await;

    let uncovered_paths = saved.select_attributes("main a[href$='/substitute']", "href");
    assert_eq!(uncovered_paths, [&busy, &away].map(|id| format!("/owner/classes/{id}/substitute")));
    assert_eq!(owner.get_page("/owner/calendar").await.select_texts(".lesson .needs_substitute").len(), 2);
    studio.cover_lesson(&busy, &alder_id).await.assert_violation("instructor_unavailable");
    let single = studio.cover_lesson(&busy, &birch_id).await.assert_ok();
    assert_eq!(get_instructors(&studio, &busy).await, json!(["Birch", "Pine"]));
    // The range's substitute is still busy, so the lesson returns to its regular instructor.
    remove_substitution(&studio, &single).await.assert_ok();
    assert_eq!(get_instructors(&studio, &busy).await, json!(["Pine", null]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn second_substitution_keeps_the_regular_instructor_and_either_can_be_removed() {
    let studio = TestStudio::create().await;
    let [pine_id, alder_id, birch_id] = create_instructors(&studio).await;
    let class_id = studio.create_class_taught_by("Pine", "09-02 10:00").await;
    let first = studio.cover_dates(&pine_id, &alder_id, ABSENCE).await.assert_ok();

    let second = studio.cover_dates(&alder_id, &birch_id, ABSENCE).await.assert_ok();
    assert_eq!(get_instructors(&studio, &class_id).await, json!(["Birch", "Pine"]));
    remove_substitution(&studio, &second).await.assert_ok();
    assert_eq!(get_instructors(&studio, &class_id).await, json!(["Alder", "Pine"]));

    studio.cover_dates(&alder_id, &birch_id, ABSENCE).await.assert_ok();
    remove_substitution(&studio, &first).await.assert_ok();
    assert_eq!(get_instructors(&studio, &class_id).await, json!(["Pine", null]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn undo_before_the_text_is_sent_texts_nobody() {
    let studio = TestStudio::create().await;
    let ([_, alder_id, _], mina) = (create_instructors(&studio).await, studio.create_member("Mina").await);
    let class_id = studio.create_class_taught_by("Pine", "09-02 10:00").await;
    mina.book_class(&class_id).await.assert_ok();
    let form = studio.owner.get_page(&format!("/owner/classes/{class_id}/substitute")).await;

    let saved = form.preview_and_confirm("/substitute", &[("substitute_id", &alder_id)]).await;
    saved.assert_contains("Pine 강사 대신 Alder 강사").submit("/undo", &[]).await.assert_contains("대강을 취소");

    assert_eq!(get_instructors(&studio, &class_id).await, json!(["Pine", null]));
    assert!(studio.list_texts_to(&mina).await.is_empty());
    studio.audit_and_close().await;
}

#[tokio::test]
async fn started_lesson_keeps_its_substitute_and_can_be_corrected_without_a_text() {
    let studio = TestStudio::create().await;
    let ([pine_id, alder_id, birch_id], mina) = (create_instructors(&studio).await, studio.create_member("Mina").await);
    let [taught, upcoming] = [
        studio.create_class_taught_by("Pine", "09-01 10:00").await,
        studio.create_class_taught_by("Pine", "09-03 10:00").await,
    ];
    let substitution = studio.cover_dates(&pine_id, &alder_id, ABSENCE).await.assert_ok();
    mina.book_class(&taught).await.assert_ok();
    studio.advance_clock_to("09-02 09:00").await;

    let removal = studio.owner.get_page(&format!("/owner/substitutes/{}/removal", get_id(&substitution))).await;
    removal.assert_contains("수업 1개").submit("/removal", &[]).await.assert_contains("대강을 취소");
    assert_eq!(get_instructors(&studio, &taught).await, json!(["Alder", "Pine"]));
    assert_eq!(get_instructors(&studio, &upcoming).await, json!(["Pine", null]));

    assert_eq!(studio.cover_lesson(&taught, &birch_id).await.assert_ok()["recipients"], json!([]));
    assert_eq!(get_instructors(&studio, &taught).await, json!(["Birch", "Pine"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn occurrence_that_is_generated_or_restored_inside_the_range_is_covered() {
    let studio = TestStudio::with_settings(json!({ "weeks_ahead": 1 })).await;
    let (owner, [pine_id, alder_id, _]) = (&studio.owner, create_instructors(&studio).await);
    let first_id = add_weekly_class(&studio).await.remove(0);
    let closure = json!({ "from": "2026-09-01", "through": "2026-09-01", "reason": "Repairs" });
    let closure = owner.post("/closures", closure).await.assert_ok();
    studio.cover_dates(&pine_id, &alder_id, ("2026-09-01", "2026-09-15")).await.assert_ok();
    studio.create_class_taught_by("Alder", "09-15 10:00").await;

    owner.post(&format!("/closures/{}/removal", get_id(&closure)), json!({})).await.assert_ok();
    assert_eq!(get_instructors(&studio, &first_id).await, json!(["Alder", "Pine"]));
    owner.patch("/settings", json!({ "weeks_ahead": 4 })).await.assert_ok();
    studio.run_due_jobs().await;

    let mut entries = owner.list_items("/calendar-entries?through=2026-09-22").await;
    entries.retain(|entry| entry["name"] == "Mat");
    assert_eq!(collect_field(&entries, "instructor"), json!(["Alder", "Alder", "Pine", "Pine"]));
    assert_eq!(collect_field(&entries, "needs_substitute"), json!([false, false, true, false]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn edits_name_the_regular_instructor_and_moves_follow_the_range() {
    let studio = TestStudio::create().await;
    let (owner, [pine_id, alder_id, _]) = (&studio.owner, create_instructors(&studio).await);
    let class_ids = add_weekly_class(&studio).await;
    studio.cover_dates(&pine_id, &alder_id, ABSENCE).await.assert_ok();
    let (covered, later) = (&class_ids[0], &class_ids[1]);

    // A series edit from a covered class gives the substitute to neither the rule nor the later weeks.
    let form = owner.get_page(&format!("/owner/classes/{covered}/edit")).await;
    form.preview_and_confirm("/edit", &[("starts_at", "11:00"), ("and_later", "true")]).await;
    assert_eq!(get_instructors(&studio, covered).await, json!(["Alder", "Pine"]));
    assert_eq!(get_instructors(&studio, later).await, json!(["Pine", null]));
    assert_eq!(owner.get_class(covered).await["overrides"], json!([]));
    assert_eq!(owner.list_items("/weekly-slots").await[0]["instructor"], "Pine");

    assert_eq!(move_class(&studio, covered, "09-04 11:00").await.assert_ok()["instructor"], "Pine");
    studio.create_class_taught_by("Alder", "09-03 11:00").await;
    move_class(&studio, covered, "09-03 11:00").await.assert_violation("instructor_taken");
    assert_eq!(move_class(&studio, covered, "09-02 11:00").await.assert_ok()["instructor"], "Alder");

    owner.patch(&format!("/classes/{covered}"), json!({ "instructor": "Birch", "and_later": true })).await.assert_ok();
    assert_eq!(get_instructors(&studio, covered).await, json!(["Birch", null]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn moved_private_lesson_keeps_its_substitute_unless_it_is_reassigned() {
    let studio = TestStudio::create().await;
    let ([pine_id, alder_id, _], mina) = (create_instructors(&studio).await, studio.create_member("Mina").await);
    let [lesson] = studio.create_lessons([60], ("09:00", "18:00"), 1).await;
    let booking = mina.book_appointment(&lesson, "09-02 10:00").await.assert_ok();
    let class_id = booking["class_id"].as_str().unwrap();
    studio.cover_dates(&lesson.resource, &alder_id, ABSENCE).await.assert_ok();
    let (move_path, starts_at) = (format!("/appointments/{class_id}/move"), to_json_instant("09-02 14:00"));

    studio.owner.post(&move_path, json!({ "starts_at": starts_at })).await.assert_ok();
    assert_eq!(get_instructors(&studio, class_id).await, json!(["Alder", "Willow"]));
    studio.owner.post(&move_path, json!({ "starts_at": starts_at, "resource_id": pine_id })).await.assert_ok();
    assert_eq!(get_instructors(&studio, class_id).await, json!(["Pine", null]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn concurrent_substitutions_do_not_double_book_the_substitute() {
    let studio = TestStudio::create().await;
    let substitute_id = studio.create_resource("Alder", "instructor").await;
    let mut class_ids = Vec::new();
    for number in 0..6 {
        class_ids.push(studio.create_class_taught_by(&format!("Pine {number}"), "09-01 10:00").await);
    }
    let responses = join_all(class_ids.iter().map(|id| studio.cover_lesson(id, &substitute_id))).await;
    let count_status = |status| responses.iter().filter(|response| response.status == status).count();
    assert_eq!((count_status(201), count_status(409)), (1, 5));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn invalid_substitution_names_its_field() {
    let studio = TestStudio::create().await;
    let ([pine_id, alder_id, _], room_id) =
        (create_instructors(&studio).await, studio.create_resource("Loft", "room").await);
    let class_id = studio.create_class_taught_by("Pine", "09-01 10:00").await;

    studio.cover_dates(&pine_id, &room_id, ABSENCE).await.assert_invalid_field("substitute_id");
    studio.cover_dates(&room_id, &pine_id, ABSENCE).await.assert_invalid_field("instructor_id");
    studio.cover_dates(&pine_id, &pine_id, ABSENCE).await.assert_invalid_field("substitute_id");
    for dates in [("2026-09-03", "2026-09-01"), ("2026-08-01", "2026-08-30"), ("2026-09-01", "2027-09-02")] {
        studio.cover_dates(&pine_id, &alder_id, dates).await.assert_invalid_field("through");
    }
    studio
        .owner
        .post("/substitutions", json!({ "substitute_id": alder_id }))
        .await
        .assert_invalid_field("instructor_id");
    let mixed = json!({ "substitute_id": alder_id, "class_id": class_id, "from": ABSENCE.0 });
    studio.owner.post("/substitutions", mixed).await.assert_invalid_field("from");
    studio.cover_lesson(&class_id, &pine_id).await.assert_invalid_field("substitute_id");
    studio.cover_lesson(&studio.create_class("09-02 10:00").await, &alder_id).await.assert_violation("no_instructor");
    studio.owner.post(&format!("/classes/{class_id}/cancellation"), json!({ "reason": "Ill" })).await.assert_ok();
    studio.cover_lesson(&class_id, &alder_id).await.assert_violation("class_cancelled");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn removal_keeps_the_unsent_text_of_a_lesson_that_keeps_its_substitute() {
    let studio = TestStudio::create().await;
    let ([_, alder_id, _], mina) = (create_instructors(&studio).await, studio.create_member("Mina").await);
    let [lesson] = studio.create_lessons([60], ("09:00", "12:00"), 1).await;
    let class_id = studio.create_class_taught_by("Willow", "09-01 10:00").await;
    mina.book_class(&class_id).await.assert_ok();
    let substitution = studio.cover_dates(&lesson.resource, &alder_id, ABSENCE).await.assert_ok();
    studio.owner.book_walk_in(&lesson, "09-01 10:00").await.assert_ok();

    let path = format!("/substitutions/{}/removal", get_id(&substitution));
    studio.owner.post(&path, json!({ "accept_conflicts": true })).await.assert_ok();

    assert_eq!(get_instructors(&studio, &class_id).await, json!(["Alder", "Willow"]));
    let texts = studio.list_texts_to(&mina).await;
    assert!(texts.len() == 1 && texts[0].contains("강사: Alder"), "{texts:?}");
    studio.audit_and_close().await;
}
