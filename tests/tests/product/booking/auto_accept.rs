//! Automatic acceptance of waitlist offers.

use crate::prelude::*;

#[tokio::test]
async fn auto_accept_applies_in_order_before_the_free_deadline_and_without_overlap() {
    let studio = TestStudio::with_settings(json!({ "offers_accept_for_me": true })).await;
    let [first, automatic, busy, late] = studio.create_members(["First", "Eager", "Busy", "Late"]).await;
    let mut class = studio.create_full_class("09-01 19:00", &[&first, &automatic, &busy, &late]).await;
    busy.book_class(&studio.create_class("09-01 19:30").await).await.assert_ok();
    for member in [&automatic, &busy, &late] {
        member
            .get_page(&format!("/classes/{}", class.id))
            .await
            .submit("/accept-for-me", &[("accept_for_me", "true")])
            .await;
    }
    class.cancel_one_booking().await;
    studio.run_due_jobs().await;
    assert_eq!(studio.get_seat_counts(&class.id).await, [4, 0, 1, 0]);

    first.decline_offer().await.assert_ok();
    class.cancel_one_booking().await;
    studio.advance_clock_to("08-31 09:01").await;

    assert_eq!(automatic.get_class(&class.id).await["my_status"], "awaiting_approval");
    assert_eq!((studio.list_texts_to(&automatic).await.len(), studio.list_texts_to(&busy).await.len()), (0, 1));
    busy.accept_offer().await.assert_violation("overlapping_booking");
    late.post(&format!("/classes/{}/waitlist/departure", class.id), json!({})).await.assert_ok();
    let mut soon = studio.create_full_class("08-31 19:00", &[&late]).await;
    late.post(&format!("/classes/{}/waitlist/accept-for-me", soon.id), json!({ "accept_for_me": true }))
        .await
        .assert_ok();
    soon.cancel_one_booking().await;
    studio.run_due_jobs().await;
    assert_eq!(studio.get_seat_counts(&soon.id).await, [4, 0, 1, 0], "it would not be free to cancel");
    studio.audit_and_close().await;
}
