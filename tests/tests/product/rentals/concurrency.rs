//! Concurrent rental requests.

use crate::{
    booking::concurrency::{count_successes, create_members},
    prelude::*,
};

#[tokio::test(flavor = "multi_thread")]
async fn concurrent_overlapping_rentals_oversell_no_day_and_leave_no_partial_reservation() {
    let studio = TestStudio::create().await;
    let (members, lockers) = (create_members(&studio, 200).await, studio.create_locker_type(7).await);

    let replies = join_all(members.iter().zip(0..).map(async |(member, index)| {
        let from = 1 + index * 7 % 20;
        member.request_rental(&lockers, &format!("09-{from:02}"), &format!("09-{:02}", from + 1 + index % 9)).await
    }))
    .await;

    assert_eq!(count_successes(&replies, "sold_out"), studio.count_rows("rental").await);
    let daily_totals_query = "select max(rentals)::text || ' ' || bool_and(rentals = reserved) from rental_day,
        lateral (select count(*) from rental where starts_on <= day and day < returns_on) as counted (rentals)";
    assert_eq!(studio.query_column(daily_totals_query).await, ["7 true"]);
    studio.audit_and_close().await;
}
