//! Concurrent appointment requests.

use super::rooms::create_lessons_with_room;
use crate::{
    booking::concurrency::{count_successes, create_members},
    prelude::*,
};

#[tokio::test(flavor = "multi_thread")]
async fn concurrent_requests_for_last_slot_create_one_appointment() {
    let studio = TestStudio::create().await;
    let (members, [lesson]) =
        (create_members(&studio, 20).await, studio.create_lessons([50], ("09:00", "10:00"), 1).await);

    let replies = join_all(members.iter().map(|member| member.book_appointment(&lesson, "09-01 09:00"))).await;

    assert_eq!(count_successes(&replies, "slot_not_free"), 1);
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn concurrent_requests_for_second_seat_of_duet_create_one_booking() {
    let studio = TestStudio::create().await;
    let (members, duet) = (create_members(&studio, 21).await, studio.create_duet().await);
    members[0].book_appointment(&duet, "09-01 09:00").await.assert_ok();

    let replies = join_all(members[1..].iter().map(|member| member.book_appointment(&duet, "09-01 09:00"))).await;

    assert_eq!(count_successes(&replies, "slot_not_free"), 1);
    assert_eq!((studio.count_rows("lesson").await, studio.count_rows("booking").await), (1, 2));
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn concurrent_requests_for_empty_duet_slot_create_one_lesson() {
    let studio = TestStudio::create().await;
    let (members, duet) = (create_members(&studio, 20).await, studio.create_duet().await);

    let replies = join_all(members.iter().map(|member| member.book_appointment(&duet, "09-01 09:00"))).await;

    assert_eq!(count_successes(&replies, "slot_not_free"), 2);
    assert_eq!((studio.count_rows("lesson").await, studio.count_rows("booking").await), (1, 2));
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn concurrent_requests_for_two_instructors_and_one_room_create_one_lesson() {
    let studio = TestStudio::create().await;
    let (members, lessons) = (create_members(&studio, 20).await, create_lessons_with_room(&studio).await.0);

    let requests = members.iter().zip(lessons.iter().cycle());
    let replies = join_all(requests.map(|(member, lesson)| member.book_appointment(lesson, "09-01 09:00"))).await;

    assert_eq!(count_successes(&replies, "slot_not_free"), 1);
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn concurrent_lessons_of_mixed_lengths_never_exceed_limit() {
    let studio = TestStudio::create().await;
    let (members, durations) = (create_members(&studio, 200).await, [10, 30, 50]);
    let lessons = studio.create_lessons(durations, ("09:00", "11:30"), 3).await;

    let replies = join_all(members.iter().zip(0..).map(async |(member, index): (_, usize)| {
        let duration = durations[index % 3];
        let minute = i64::try_from(index / 3).unwrap() * duration % 150;
        member.book_appointment(&lessons[index % 3], &format!("09-01 {:02}:{:02}", 9 + minute / 60, minute % 60)).await
    }))
    .await;

    assert!(count_successes(&replies, "slot_not_free") >= 9);
    let peak_query = "select max((select count(*) from booking b where b.starts_at <= a.starts_at and a.starts_at < b.ends_at))::text
        from booking a";
    assert_eq!(studio.query_column(peak_query).await, ["3"]);
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn appointment_request_blocks_only_on_overlapping_request() {
    let studio = TestStudio::create().await;
    let ([lesson], [blocked_member, overlapping_member, adjacent_member]) =
        (studio.create_lessons([30], ("09:00", "12:00"), 2).await, studio.create_members(["A", "B", "C"]).await);
    let wait_for_blocked = async |count| {
        let blocked = "pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
        wait_until(async || studio.count_rows(blocked).await == count).await;
    };
    // The member's row is locked last, so the first request blocks while it holds the locks of its time cells.
    let blocking_tx = open_connection(&studio.database.admin_url()).await;
    blocking_tx
        .batch_execute(&format!("begin; select from person where id = '{}' for update", blocked_member.id))
        .await
        .unwrap();

    let (first, ()) = tokio::join!(blocked_member.book_appointment(&lesson, "09-01 09:00"), async {
        wait_for_blocked(1).await;
        let (second, ()) = tokio::join!(overlapping_member.book_appointment(&lesson, "09-01 09:00"), async {
            wait_for_blocked(2).await;
            adjacent_member.book_appointment(&lesson, "09-01 09:30").await.assert_ok();
            assert_eq!(studio.count_rows("booking").await, 1);
            blocking_tx.batch_execute("rollback").await.unwrap();
        });
        second.assert_ok();
    });

    first.assert_ok();
    studio.audit_and_close().await;
}
