use crate::{
    prelude::*,
    teaching::fixture::{TeachingFixture, get_roster_row, sign_in_with_staff_code, write_note},
};

#[tokio::test]
async fn every_instructor_of_a_member_reads_a_note_and_only_its_author_or_an_owner_changes_it() {
    let TeachingFixture { studio, fern, rowan } = TeachingFixture::new().await;
    write_note(&rowan.client, &fern.member, "Not my member").await.assert_not_found();
    write_note(&fern.client, &fern.member, "Footwork").await.assert_ok();
    let path = format!("/lesson-notes/{}", get_id(&write_note(&fern.client, &fern.member, "Teser").await.assert_ok()));
    let correction = json!({ "text": "Teaser" });
    rowan.client.patch(&path, correction.clone()).await.assert_not_found();
    fern.member.book_class(&rowan.class).await.assert_ok();

    assert_eq!(rowan.client.patch(&path, correction.clone()).await.status, 403);
    assert!(fern.client.patch(&path, correction).await.assert_ok()["text"].is_null());
    let notes = rowan.client.list_items(&format!("/members/{}/lesson-notes", fern.member.id)).await;
    assert_eq!(collect_field(&notes, "text"), json!(["Teaser", "Footwork"]));
    assert!(notes[0]["edited_at"].is_string());

    studio.owner.post(&format!("{path}/removal"), json!({})).await.assert_ok();
    let last_note = get_roster_row(&fern.client, &fern.class).await["last_note"].take();
    assert_eq!([&last_note["text"], &last_note["author_name"]], ["Footwork", "Fern"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn note_names_only_an_own_lesson_that_the_member_booked() {
    let TeachingFixture { studio, fern, rowan } = TeachingFixture::new().await;
    let path = format!("/members/{}/lesson-notes", fern.member.id);
    let build_note = |class: &str| json!({ "text": "Footwork", "class_id": class });

    fern.client.post(&path, build_note(&rowan.class)).await.assert_not_found();
    studio.owner.post(&path, build_note(&rowan.class)).await.assert_violation("not_in_lesson");
    write_note(&fern.client, &fern.member, " ").await.assert_invalid_field("text");
    let request = fern.client.build_api_request(Method::POST, &path).header("Idempotency-Key", "1");
    TestResponse::send(request.json(&build_note(&fern.class))).await.assert_ok();
    assert_eq!(fern.client.list_items(&path).await[0]["class_id"], json!(fern.class));
    assert_eq!(studio.dump_rows().await.matches("Footwork").count(), 1, "the stored response has no text");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn front_desk_has_no_way_to_read_a_note() {
    let TeachingFixture { studio, fern, .. } = TeachingFixture::new().await;
    let (desk, member) = (studio.create_front_desk("Desk").await, &fern.member);
    studio.owner.patch(&format!("/staff/{}", desk.id), json!({ "grants": ["export_data"] })).await.assert_ok();
    let desk = studio.sign_in(&desk.phone).await;
    write_note(&fern.client, member, "Footwork").await.assert_ok();

    let responses = [
        desk.get(&format!("/classes/{}/roster", fern.class)).await,
        desk.get(&format!("/members/{}/timeline", member.id)).await,
        desk.get_page(&format!("/owner/members/{}", member.id)).await.response,
        desk.get_page(&format!("/owner/teaching/members/{}", member.id)).await.response,
        sign_in_with_staff_code(&studio, member).await.post("/me/data", json!({})).await,
    ];

    for response in responses {
        assert!(response.status == 200 && !response.text.contains("Footwork"), "{}", response.text);
    }
    assert_eq!(
        TestResponse::send(desk.build_page_request(Method::POST, "/owner/export/lesson_notes")).await.status,
        403
    );
    assert!(String::from_utf8_lossy(&studio.owner.export_data("lesson_notes", "csv").await).contains("Footwork"));
    assert_eq!(member.post("/me/data", json!({})).await.assert_ok()["lesson_notes"][0]["text"], "Footwork");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn erasure_deletes_the_notes_of_a_merged_record() {
    let studio = TestStudio::create().await;
    let (owner, [kept, duplicate]) = (&studio.owner, studio.create_members(["Mina", "Mina K"]).await);
    write_note(owner, &duplicate, "Footwork").await.assert_ok();
    owner.post(&format!("/members/{}/merge", kept.id), json!({ "duplicate_id": duplicate.id })).await.assert_ok();
    assert_eq!(owner.list_items(&format!("/members/{}/lesson-notes", kept.id)).await.len(), 1);

    owner.post(&format!("/members/{}/erasure", kept.id), json!({})).await.assert_ok();

    assert!(!studio.dump_rows().await.contains("Footwork"));
    studio.audit_and_close().await;
}
