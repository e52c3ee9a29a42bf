use crate::prelude::*;

#[tokio::test]
async fn released_seat_is_offered_to_first_waitlist_entry_and_class_stays_full_for_others() {
    let studio = TestStudio::create().await;
    let [jisoo, hana, newcomer] = studio.create_members(["Jisoo", "Hana", "Newcomer"]).await;
    let mut class = studio.create_full_class("09-01 19:00", &[&jisoo, &hana]).await;

    class.cancel_one_booking().await;

    assert_eq!(
        (&jisoo.get_latest_offer().await["status"], hana.get_latest_offer().await),
        (&json!("open"), Value::Null)
    );
    newcomer.book_class(&class.id).await.assert_violation("class_full");
    hana.book_class(&class.id).await.assert_violation("class_full");
    assert_eq!(studio.get_seat_counts(&class.id).await, [4, 0, 1, 0]);
    let class_view = hana.get_class(&class.id).await;
    assert_eq!(
        (&class_view["my_position"], &class_view["waiting"], &class_view["free"]),
        (&json!(2), &json!(2), &json!(0))
    );
    assert_eq!(newcomer.get_class(&class.id).await.get("my_position"), Some(&Value::Null));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn joining_requires_full_class_and_open_waitlist_but_no_pass() {
    let studio = TestStudio::create().await;
    let (jisoo, hana) = (studio.create_member_without_pass("Jisoo").await, studio.create_member("Hana").await);
    let mut class = studio.create_full_class("09-01 19:00", &[]).await;

    jisoo.join_waitlist(&studio.create_class("09-02 19:00").await).await.assert_violation("class_not_full");
    class.booked[0].0.join_waitlist(&class.id).await.assert_violation("already_booked");
    assert_eq!(jisoo.join_waitlist(&class.id).await.assert_ok()["position"], 1);
    jisoo.join_waitlist(&class.id).await.assert_violation("already_waiting");

    studio.owner.patch(&format!("/classes/{}", class.id), json!({ "waitlist_open": false })).await.assert_ok();
    hana.join_waitlist(&class.id).await.assert_violation("waitlist_closed");
    class.cancel_one_booking().await;
    assert_eq!(jisoo.get_latest_offer().await["status"], "open");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn member_who_declines_or_leaves_rejoins_at_end_of_waitlist() {
    let studio = TestStudio::create().await;
    let [jisoo, hana, yuna] = studio.create_members(["Jisoo", "Hana", "Yuna"]).await;
    let mut class = studio.create_full_class("09-01 19:00", &[&jisoo, &hana, &yuna]).await;
    let departure = format!("/classes/{}/waitlist/departure", class.id);
    class.cancel_one_booking().await;

    assert_eq!(jisoo.decline_offer().await.assert_ok()["status"], "declined");
    assert_eq!(jisoo.join_waitlist(&class.id).await.assert_ok()["position"], 3);
    hana.post(&departure, json!({})).await.assert_ok();

    assert_eq!(
        (&hana.get_latest_offer().await["status"], &yuna.get_latest_offer().await["status"]),
        (&json!("declined"), &json!("open"))
    );
    assert_eq!(jisoo.list_items("/me/waitlist").await[0]["position"], 2);
    hana.post(&departure, json!({})).await.assert_violation("not_waiting");
    jisoo.accept_offer().await.assert_violation("offer_ended");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn every_seat_release_creates_offer_in_same_transaction() {
    let studio = TestStudio::create().await;
    let waitlisted = studio.create_members(["A", "B", "C", "D", "E", "F", "G"]).await;
    let [a, b, c, d, e, f, g] = &waitlisted;
    let mut class = studio.create_full_class("09-01 19:00", &waitlisted.each_ref()).await;
    // No job runs in this test, so each offer can only have come from the write itself.
    let assert_offered =
        async |member: &TestClient| assert_eq!(member.get_latest_offer().await["status"], "open", "{}", member.name);

    class.cancel_one_booking().await;
    assert_offered(a).await;

    studio
        .owner
        .decide_approval(&a.accept_offer().await.assert_ok(), json!({ "decision": "reject", "reason": "Level" }))
        .await
        .assert_ok();
    assert_offered(b).await;

    b.cancel_booking(&b.accept_offer().await.assert_ok()).await.assert_ok();
    assert_offered(c).await;

    let (member, booking) = class.booked.pop().unwrap();
    let owner_cancellation = format!("/members/{}/bookings/{}/cancellation", member.id, get_id(&booking));
    studio.owner.post(&owner_cancellation, json!({ "reason": "other" })).await.assert_ok();
    assert_offered(d).await;

    let (switching_member, replaced_booking) = class.booked.pop().unwrap();
    studio.create_full_class("09-02 19:00", &[&switching_member]).await.cancel_one_booking().await;
    let acceptance = format!("/offers/{}/acceptance", get_id(&switching_member.get_latest_offer().await));
    studio
        .owner
        .approve_booking(
            &switching_member.post(&acceptance, json!({ "in_place_of": replaced_booking["id"] })).await.assert_ok(),
        )
        .await
        .assert_ok();
    assert_offered(e).await;

    studio.owner.patch(&format!("/classes/{}", class.id), json!({ "capacity": 6 })).await.assert_ok();
    assert_offered(f).await;

    let duplicate = format!("/bookings/{}/corrections/duplicate-booking", get_id(&class.booked[0].1));
    studio.owner.post(&duplicate, json!({ "before": "confirmed", "reason": "Twice" })).await.assert_ok();
    assert_offered(g).await;
    assert_eq!(studio.get_seat_counts(&class.id).await, [1, 0, 5, 0]);
    assert_eq!(studio.list_texts_to(&class.booked[0].0).await.len(), 1);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn seat_released_after_cutoff_is_bookable_by_anyone_and_waitlist_closes_at_start() {
    let studio = TestStudio::create().await;
    let [jisoo, hana, newcomer] = studio.create_members(["Jisoo", "Hana", "Newcomer"]).await;
    let mut class = studio.create_full_class("08-31 19:00", &[&jisoo, &hana]).await;
    studio.advance_clock_to("08-31 18:50").await;

    class.cancel_one_booking().await;
    class.cancel_one_booking().await;

    assert_eq!(jisoo.get_latest_offer().await, Value::Null);
    newcomer.book_class(&class.id).await.assert_ok();
    hana.book_class(&class.id).await.assert_ok();
    assert_eq!(hana.get_class(&class.id).await["waiting"], 1);
    studio.advance_clock_to("08-31 19:00").await;
    assert_eq!(jisoo.get_class(&class.id).await["my_position"], Value::Null);
    assert_eq!(studio.query_column("select status from waitlist_entry order by sequence").await, ["closed", "booked"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn shortening_cutoff_offers_free_seat_to_waitlist() {
    let studio = TestStudio::with_settings(json!({ "offer_cutoff_minutes": 120 })).await;
    let jisoo = studio.create_member("Jisoo").await;
    let mut class = studio.create_full_class("08-31 10:00", &[&jisoo]).await;
    class.cancel_one_booking().await;
    assert_eq!(studio.get_seat_counts(&class.id).await, [4, 0, 0, 1]);

    studio.owner.patch("/settings", json!({ "offer_cutoff_minutes": 10 })).await.assert_ok();

    assert_eq!(studio.list_texts_to(&jisoo).await.len(), 1);
    studio.audit_and_close().await;
}
