use binjari_migration::migrate;

use crate::{operations::upgrade::restore_released_database, prelude::*};

const STUDIO_ID_QUERY: &str = "(select studio_id from studio where slug = 'stone')";

#[tokio::test]
async fn released_series_keep_their_dates_and_a_duplicate_becomes_a_single_class() {
    let cluster = DedicatedCluster::start();
    let database = restore_released_database(&cluster).await;
    // State that the first release could produce: the booked occurrence of 30 September moved onto that of the 23rd.
    let is_last = format!("studio_id = {STUDIO_ID_QUERY} and starts_at = '2026-09-30 11:00+09'");
    let earlier = "starts_at = starts_at - interval '7 days', ends_at = ends_at - interval '7 days'";
    database.query_column(&format!("update booking set {earlier} where {is_last}")).await;
    database
        .query_column(&format!(
            "update lesson set {earlier}, rescheduled_at = now(), instructor_id = null, room_id = null where {is_last}"
        ))
        .await;
    let read_times = "select concat_ws(' ', id, starts_at, ends_at, confirmed, cancelled_at) from lesson order by id";
    let times = database.query_column(read_times).await;

    migrate(&database.role_url("binjari_owner")).await.unwrap();

    assert_eq!(database.query_column(read_times).await, times);
    let read_series = format!(
        "select concat_ws(' ', (starts_at at time zone 'Asia/Seoul')::date, original_on, overrides) from lesson
         where studio_id = {STUDIO_ID_QUERY} and name = 'Sample weekly' and confirmed > 0 and starts_at > '2026-09-03' order by id"
    );
    let expected = [
        "2026-09-10 2026-09-09 {date,time}",
        "2026-09-16 2026-09-16 {instructor}",
        "2026-09-23 2026-09-23 {}",
        "2026-09-23 {}",
    ];
    assert_eq!(database.query_column(&read_series).await, expected);
    assert_eq!(database.count_rows("lesson where awaits_reopening and original_on = '2026-09-19'").await, 1);
    TestApp::with_database(database).await.audit_and_close().await;
}
