//! Pass holds, and their effect on bookings.

use crate::{passes::fixture::create_member_with_pass, prelude::*};

#[tokio::test]
async fn hold_previews_affected_bookings_and_offers_their_seats() {
    let studio = TestStudio::create().await;
    let (owner, jisoo) = (&studio.owner, studio.create_member("Jisoo").await);
    let class = studio.create_full_class("09-10 19:00", &[&jisoo]).await;
    let (mina, booking) = &class.booked[0];
    let pass = format!("/passes/{}", get_id(&mina.list_passes().await[0]));
    let dates = json!({ "from": "2026-09-07", "through": "2026-09-20", "reason": "Trip" });
    owner.post(&format!("{pass}/holds"), dates.clone()).await.assert_violation("has_bookings_inside");

    let form = owner.get_page(&format!("/owner{pass}/hold")).await;
    let preview = form.submit("/hold", &[("from", "2026-09-07"), ("through", "2026-09-20"), ("reason", "Trip")]).await;
    preview.assert_contains("예약 1건이").submit("/hold", &[]).await.assert_contains("2027년 1월 14일");

    assert_eq!(
        (&mina.get_booking(booking).await["status"], mina.count_remaining_uses().await),
        (&json!("cancelled"), 10)
    );
    assert_eq!(jisoo.get_latest_offer().await["status"], "open");
    mina.book_class(&studio.create_class("09-20 19:00").await).await.assert_violation("no_usable_pass");
    owner.post(&format!("{pass}/holds"), dates).await.assert_invalid_field("from");
    let reversed_dates = [("from", "2026-09-07"), ("through", "2026-09-01"), ("reason", "Trip")];
    owner
        .get_page(&format!("/owner{pass}/hold"))
        .await
        .submit("/hold", &reversed_dates)
        .await
        .assert_contains("뒤여야");

    studio.advance_clock_to("09-12 09:00").await;
    assert_eq!(mina.get(&pass).await.assert_ok()["state"], "on_hold");
    let in_added_days =
        json!({ "name": "Mat", "starts_at": "2027-01-10T10:00:00Z", "ends_at": "2027-01-10T11:00:00Z", "capacity": 5 });
    mina.book_class(get_id(&owner.post("/classes", in_added_days).await.assert_ok())).await.assert_ok();
    owner.post(&format!("{pass}/holds/2026-09-07/end"), json!({})).await.assert_violation("has_bookings_beyond");
    let form = owner.get_page(&owner.get_page(&pass).await.select_attributes("a[href$='/end']", "href")[0]).await;
    form.submit("/end", &[]).await.assert_contains("예약 1건이").submit("/end", &[]).await;
    let ended = mina.get(&pass).await.assert_ok();
    assert_eq!(ended["remaining"], 10);
    assert_eq!((&ended["ends_on"], &ended["state"]), (&json!("2027-01-05"), &json!("active")));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn moving_class_into_pass_hold_is_a_conflict() {
    let studio = TestStudio::create().await;
    let ((mina, pass), class) =
        (create_member_with_pass(&studio, json!({})).await, studio.create_class("09-01 19:00").await);
    mina.book_class(&class).await.assert_ok();
    let hold = json!({ "from": "2026-09-02", "through": "2026-09-09", "reason": "Trip" });
    studio.owner.post(&format!("{pass}/holds"), hold).await.assert_ok();

    let new_times = json!({ "starts_at": to_json_instant("09-02 19:00"), "ends_at": to_json_instant("09-02 19:50") });

    studio.owner.patch(&format!("/classes/{class}"), new_times).await.assert_violation("move_has_conflicts");
    studio.audit_and_close().await;
}
