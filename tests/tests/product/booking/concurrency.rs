use crate::prelude::*;

pub async fn create_members(studio: &TestStudio, count: usize) -> Vec<TestClient> {
    join_all((0..count).map(async |index| studio.create_member(&format!("Racer {index}")).await)).await
}

/// Returns the number of successful responses, and asserts that all others have `violation_code`.
pub fn count_successes(replies: &[TestResponse], violation_code: &str) -> usize {
    replies.iter().filter(|reply| reply.status >= 300).for_each(|reply| reply.assert_violation(violation_code));
    replies.iter().filter(|reply| reply.status < 300).count()
}

#[tokio::test(flavor = "multi_thread")]
async fn two_hundred_concurrent_requests_for_five_seats_create_five_bookings_and_deductions() {
    let studio = TestStudio::create().await;
    let (members, class) = (create_members(&studio, 200).await, studio.create_class("09-01 19:00").await);

    let replies = join_all(members.iter().map(|member| member.book_class(&class))).await;

    assert_eq!(count_successes(&replies, "class_full"), 5);
    assert_eq!((studio.count_rows("booking").await, studio.count_rows("ledger_entry where change = -1").await), (5, 5));
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn concurrent_requests_for_last_seat_create_one_booking() {
    let studio = TestStudio::create().await;
    let (members, mut class) = (create_members(&studio, 20).await, studio.create_full_class("09-01 19:00", &[]).await);
    class.cancel_one_booking().await;

    let replies = join_all(members.iter().map(|member| member.book_class(&class.id))).await;

    assert_eq!(count_successes(&replies, "class_full"), 1);
    assert_eq!(join_all(members.iter().map(TestClient::count_remaining_uses)).await.iter().sum::<i64>(), 199);
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn last_use_pays_for_one_of_ten_concurrent_bookings() {
    let studio = TestStudio::create().await;
    let mina = studio.create_member_without_pass("Mina").await;
    studio.issue_pass(&mina, json!({ "total": 1 })).await;
    let classes = join_all((10..20).map(async |day| studio.create_class(&format!("09-{day} 19:00")).await)).await;

    let replies = join_all(classes.iter().map(|class| mina.book_class(class))).await;

    assert_eq!(count_successes(&replies, "no_usable_pass"), 1);
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn concurrent_joins_get_distinct_positions_and_concurrent_cancellations_offer_in_order() {
    let studio = TestStudio::create().await;
    let (members, class) = (create_members(&studio, 20).await, studio.create_full_class("09-01 19:00", &[]).await);

    let positions = join_all(
        members.iter().map(async |member| member.join_waitlist(&class.id).await.assert_ok()["position"].as_i64()),
    )
    .await;
    join_all(class.booked.iter().map(async |(member, booking)| member.cancel_booking(booking).await.assert_ok())).await;

    let mut sorted: Vec<_> = positions.iter().flatten().copied().collect();
    sorted.sort_unstable();
    assert_eq!(sorted, (1..=20).collect::<Vec<_>>());
    for (member, position) in members.iter().zip(positions) {
        assert_eq!(member.get_latest_offer().await.is_object(), position <= Some(5));
    }
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn concurrent_approval_and_withdrawal_never_charges_for_released_seat() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    for day in 10..15 {
        let (_, hold) = studio.create_accepted_offer(&format!("09-{day} 19:00"), &[&jisoo]).await;

        let (approval, withdrawal) = tokio::join!(studio.owner.approve_booking(&hold), jisoo.cancel_booking(&hold));

        count_successes(&[approval], "already_decided");
        assert_eq!((&withdrawal.assert_ok()["status"], jisoo.count_remaining_uses().await), (&json!("cancelled"), 10));
    }
    studio.audit_and_close().await;
}
