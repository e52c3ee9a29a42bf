use super::fixture::{TeachingFixture, add_caution};
use crate::prelude::*;

async fn reset_feed(instructor: &TestClient) -> String {
    instructor.post("/teaching/calendar/reset", json!({})).await.assert_ok()["path"].as_str().unwrap().into()
}

async fn fetch_feed(studio: &TestStudio, path: &str) -> TestResponse {
    TestResponse::send(studio.create_anonymous_client().build_request(Method::GET, path)).await
}

#[tokio::test]
async fn feed_has_own_lessons_without_cautions_or_numbers() {
    let TeachingFixture { studio, fern, rowan } = TeachingFixture::new().await;
    add_caution(&studio.owner, &fern.member, json!({ "text": "Left knee" })).await;
    fern.book_private_lesson(&fern.member, "09-02 10:00").await.assert_ok();
    assert_eq!(fern.client.get("/teaching/calendar").await.assert_ok()["path"], Value::Null);

    let feed = fetch_feed(&studio, &reset_feed(&fern.client).await).await.text;

    assert_eq!(feed.matches("BEGIN:VEVENT").count(), 2);
    assert!(feed.contains(&fern.class) && feed.contains("SUMMARY:Lesson 50 · Mina"), "{feed}");
    assert!([&rowan.class, "knee", "010-"].iter().all(|text| !feed.contains(text)), "{feed}");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn reset_and_removal_revoke_the_url_permanently() {
    let TeachingFixture { studio, fern, .. } = TeachingFixture::new().await;
    let [first, second] = [reset_feed(&fern.client).await, reset_feed(&fern.client).await];
    assert_eq!([fetch_feed(&studio, &first).await.status, fetch_feed(&studio, &second).await.status], [404, 200]);

    studio.owner.post(&format!("/staff/{}/removal", fern.client.id), json!({})).await.assert_ok();
    let invitation = json!({ "name": "Fern", "phone": fern.client.phone, "role": "instructor" });
    studio.owner.post("/staff", invitation).await.assert_ok();

    assert_eq!(fetch_feed(&studio, &second).await.status, 404);
    studio.owner.post("/teaching/calendar/reset", json!({})).await.assert_violation("not_teaching");
    studio.audit_and_close().await;
}
