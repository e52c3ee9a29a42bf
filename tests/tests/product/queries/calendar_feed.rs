use crate::prelude::*;

/// Returns the values of the property `name` in the feed of `member`.
async fn read_property(studio: &TestStudio, member: &TestClient, name: &str) -> Vec<String> {
    let path = member.get("/me/calendar").await.assert_ok()["path"].as_str().unwrap().to_owned();
    let feed = studio.create_anonymous_client().get_page(&path).await.response.text;
    feed.split("\r\n").filter_map(|line| line.strip_prefix(name)?.strip_prefix(':')).map(String::from).collect()
}

#[tokio::test]
async fn feed_without_bookings_has_one_component() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;

    assert_eq!(read_property(&studio, &mina, "BEGIN").await, ["VCALENDAR", "VTIMEZONE", "STANDARD"]);
    assert_eq!(read_property(&studio, &mina, "END").await, ["STANDARD", "VTIMEZONE", "VCALENDAR"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn sequence_increments_on_approval_and_each_move() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member("Mina").await;
    let (class, pending_booking) = studio.create_accepted_offer("09-01 19:00", &[&mina]).await;
    assert_eq!(read_property(&studio, &mina, "SEQUENCE").await, ["0"]);
    studio.owner.approve_booking(&pending_booking).await.assert_ok();
    assert_eq!(read_property(&studio, &mina, "SEQUENCE").await, ["1"]);
    studio.advance_clock_to("08-31 10:00").await;

    for (hour, expected) in [(20, "2"), (19, "3")] {
        let times = json!({ "starts_at": to_json_instant(&format!("09-01 {hour}:00")), "ends_at": to_json_instant(&format!("09-01 {hour}:50")) });
        studio.owner.patch(&format!("/classes/{}", class.id), times).await.assert_ok();
        assert_eq!(read_property(&studio, &mina, "SEQUENCE").await, [expected]);
    }
    assert_eq!(read_property(&studio, &mina, "DTSTAMP").await, ["20260831T010000Z"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn instructor_change_increments_the_sequence() {
    let studio = TestStudio::create().await;
    let (mina, [lesson]) =
        (studio.create_member("Mina").await, studio.create_lessons([50], ("09:00", "17:00"), 1).await);
    let booking = mina.book_appointment(&lesson, "09-01 09:00").await.assert_ok();
    let reassignment = json!({ "starts_at": to_json_instant("09-01 09:00"), "resource_id": studio.create_instructor_with_hours("Pine", json!([])).await });

    studio
        .owner
        .post(&format!("/appointments/{}/move", booking["class_id"].as_str().unwrap()), reassignment)
        .await
        .assert_ok();

    assert_eq!(read_property(&studio, &mina, "SUMMARY").await, ["Lesson 50 · Pine"]);
    assert_eq!(read_property(&studio, &mina, "SEQUENCE").await, ["1"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn feed_lists_active_bookings_with_escaped_text_until_reset() {
    let studio = TestStudio::create().await;
    let (mina, class) = (studio.create_member("Mina").await, studio.create_class("09-01 19:00").await);
    studio.owner.patch(&format!("/classes/{class}"), json!({ "name": "Mat; core, END:VEVENT" })).await.assert_ok();
    mina.book_class(&class).await.assert_ok();
    mina.cancel_booking(&mina.book_class(&studio.create_class("09-02 19:00").await).await.assert_ok())
        .await
        .assert_ok();
    let path = mina.get("/me/calendar").await.assert_ok()["path"].as_str().unwrap().to_owned();

    let feed = studio.create_anonymous_client().get_page(&path).await.response;

    assert_eq!(
        (feed.header("content-type"), feed.text.matches("BEGIN:VEVENT").count()),
        ("text/calendar; charset=utf-8", 1)
    );
    assert!(
        feed.text.contains("DTSTART:20260901T100000Z") && feed.text.contains(r"SUMMARY:Mat\; core\, END:VEVENT"),
        "{}",
        feed.text
    );
    assert_eq!(studio.create_other_studio().await.create_anonymous_client().get_page(&path).await.response.status, 404);
    mina.get_page("/me/account").await.assert_contains(&path).submit("/reset", &[]).await;
    assert_eq!(studio.create_anonymous_client().get_page(&path).await.response.status, 404);
    studio.audit_and_close().await;
}
