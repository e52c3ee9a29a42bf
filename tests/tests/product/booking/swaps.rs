//! Swapping a booking for another class.

use crate::prelude::*;

#[tokio::test]
async fn swap_is_atomic_and_follows_the_booking_rules() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    let (from, full) =
        (studio.create_full_class("09-02 19:00", &[&jisoo]).await, studio.create_full_class("09-03 19:00", &[]).await);
    let (mina, booking) = &from.booked[0];
    let build_swap_path = |booking: &Value| format!("/bookings/{}/swap", get_id(booking));

    mina.post(&build_swap_path(booking), json!({ "class_id": full.id })).await.assert_violation("class_full");
    assert_eq!(
        (&mina.get_booking(booking).await["status"], jisoo.get_latest_offer().await),
        (&json!("confirmed"), Value::Null)
    );

    let soon = studio.create_class("08-31 19:00").await;
    mina.get_page(&build_swap_path(booking))
        .await
        .submit("/swap", &[("class_id", &soon)])
        .await
        .assert_contains("바꿨어요");
    assert_eq!((mina.count_remaining_uses().await, &jisoo.get_latest_offer().await["status"]), (9, &json!("open")));

    let (late, later) = (mina.list_items("/me/bookings").await.remove(0), studio.create_class("09-04 19:00").await);
    mina.post(&build_swap_path(&late), json!({ "class_id": later, "expect_free": true }))
        .await
        .assert_violation("no_longer_free");
    mina.post(&build_swap_path(&late), json!({ "class_id": later })).await.assert_ok();
    assert_eq!(mina.count_remaining_uses().await, 8);
    studio.audit_and_close().await;
}
