use super::fixture::{TeachingFixture, add_caution, create_class_of};
use crate::prelude::*;

#[tokio::test]
async fn day_page_takes_attendance_and_a_note_that_the_next_roster_shows() {
    let TeachingFixture { studio, fern, .. } = TeachingFixture::new().await;
    add_caution(&studio.owner, &fern.member, json!({ "text": "Left knee" })).await;
    fern.book_private_lesson(&fern.member, "09-03 10:00").await.assert_ok();
    studio.advance_clock_to("09-01 10:05").await;

    let page = fern.client.get_page("/owner/teaching").await;
    assert_eq!(page.select_texts(".lesson summary b"), ["Mina"]);
    page.assert_contains("Left knee");
    let page = page.submit("/attendance", &[("status", "no_show")]).await;
    assert!(page.path.ends_with(&format!("#booking-{}", get_id(&fern.booking))), "{}", page.path);
    let page = page.submit("/attendance/removal", &[]).await;
    page.submit("/lesson-notes", &[("text", "Footwork on two springs")]).await.assert_contains("Mina");

    assert_eq!(fern.member.get_booking(&fern.booking).await["attendance"], Value::Null);
    fern.client.get_page("/owner/teaching?day=2026-09-03").await.assert_contains("Footwork on two springs");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn earlier_lesson_is_collapsed_once_its_attendance_is_complete() {
    let TeachingFixture { studio, fern, .. } = TeachingFixture::new().await;
    create_class_of(&studio, "Fern", "09-01 12:00").await;
    let count_open_lessons = async || fern.client.get_page("/owner/teaching").await.select_texts(".lesson").len();
    studio.advance_clock_to("09-01 12:00").await;
    assert_eq!(count_open_lessons().await, 2);

    fern.client.mark_attendance(&fern.booking, "attended").await.assert_ok();

    assert_eq!(count_open_lessons().await, 1);
    studio.advance_clock_to("09-01 13:20").await;
    assert_eq!(count_open_lessons().await, 0);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn lesson_page_cancels_a_private_lesson() {
    let TeachingFixture { studio, fern, .. } = TeachingFixture::new().await;
    let booking = fern.book_private_lesson(&fern.member, "09-05 10:00").await.assert_ok();
    let page =
        fern.client.get_page(&format!("/owner/teaching/lessons/{}", booking["class_id"].as_str().unwrap())).await;

    page.submit("/cancellation", &[("reason", "personal")]).await.assert_contains("Mina");

    assert_eq!(fern.member.get_booking(&booking).await["status"], "cancelled");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_who_teaches_sees_only_own_lessons_and_members() {
    let TeachingFixture { studio, .. } = TeachingFixture::new().await;
    let (class, member) = (create_class_of(&studio, "Owner", "09-01 15:00").await, studio.create_member("Yuna").await);
    member.book_class(&class).await.assert_ok();
    let link = json!({ "resource_id": studio.owner.get_class(&class).await["instructor_id"] });
    studio.owner.patch(&format!("/staff/{}", studio.owner.id), link).await.assert_ok();
    let owner = studio.sign_in(&studio.owner.phone).await;

    assert_eq!(owner.get_page("/owner/teaching?day=2026-09-01").await.select_texts(".lesson summary b"), ["Yuna"]);
    assert_eq!(owner.get_page("/owner/teaching/members").await.select_texts("main .row b"), ["Yuna"]);
    studio.audit_and_close().await;
}
