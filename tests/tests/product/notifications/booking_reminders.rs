//! SMS reminders of the free cancellation deadline.

use crate::prelude::*;

#[tokio::test]
async fn reminder_states_the_deadline_once_per_day_for_active_bookings_only() {
    let studio = TestStudio::with_settings(json!({ "sends_reminders": true })).await;
    let [a, b] = studio.create_members(["A", "B"]).await;
    let class = studio.create_class("09-01 19:00").await;
    let (cancelled, _) = (a.book_class(&class).await.assert_ok(), b.book_class(&class).await.assert_ok());
    for time in ["09-01 21:00", "09-02 19:00"] {
        b.book_class(&studio.create_class(time).await).await.assert_ok();
    }
    studio.set_provider_behavior(ProviderBehavior::Down);
    studio.advance_clock_to("08-31 18:00").await;

    a.cancel_booking(&cancelled).await.assert_ok();
    studio.set_provider_behavior(ProviderBehavior::Up);
    studio.advance_clock_to("08-31 18:02").await;

    assert_eq!(studio.list_texts_to(&a).await.len(), 0);
    assert!(matches!(&studio.list_texts_to(&b).await[..], [only] if only.contains("9월 1일 07:00까지")));
    for time in ["09-01 06:00", "09-01 18:00"] {
        studio.advance_clock_to(time).await;
    }
    assert!(matches!(&studio.list_texts_to(&b).await[..], [_, next] if next.contains("9월 2일 07:00까지")));
    studio.audit_and_close().await;
}
