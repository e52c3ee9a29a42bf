use crate::prelude::*;

fn build_move_request(time: &str) -> Value {
    json!({ "starts_at": parse_seoul_time(time), "ends_at": parse_seoul_time(time) + chrono::TimeDelta::minutes(50) })
}

#[tokio::test]
async fn capacity_cannot_drop_below_taken_seats_including_offers() {
    let studio = TestStudio::create().await;
    let [jisoo, hana] = studio.create_members(["Jisoo", "Hana"]).await;
    let class = studio.create_full_class("09-01 19:00", &[&jisoo, &hana]).await.id;
    let set_capacity =
        async |seats| studio.owner.patch(&format!("/classes/{class}"), json!({ "capacity": seats })).await;
    set_capacity(6).await.assert_ok();

    set_capacity(5).await.assert_violation("capacity_below_taken");

    assert_eq!((studio.get_seat_counts(&class).await, hana.get_latest_offer().await), ([5, 0, 1, 0], Value::Null));
    jisoo.decline_offer().await.assert_ok();
    hana.decline_offer().await.assert_ok();
    assert_eq!(set_capacity(5).await.assert_ok()["free"], 0);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn classes_are_filtered_by_local_date_and_paginated() {
    let studio = TestStudio::create().await;
    for time in ["09-02 00:00", "09-01 23:00", "09-01 00:00", "08-31 23:00", "09-01 07:00"] {
        studio.create_class(time).await;
    }
    let day = "/classes?from=2026-09-01&to=2026-09-01&limit=2";

    let first = studio.owner.get(day).await.assert_ok();
    let second = studio.owner.get(&format!("{day}&after={}", first["next"].as_str().unwrap())).await.assert_ok();

    assert_eq!(
        collect_field(first["items"].as_array().unwrap(), "starts_at"),
        json!([to_json_instant("09-01 00:00"), to_json_instant("09-01 07:00")])
    );
    assert_eq!((&second["items"][0]["starts_at"], &second["next"]), (&to_json_instant("09-01 23:00"), &Value::Null));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn class_times_follow_the_studio_timezone_and_daylight_saving() {
    let studio = TestStudio::with_settings(json!({ "timezone": "America/New_York" })).await;
    studio.owner.patch("/settings", json!({ "offer_minutes": 30 })).await.assert_ok();
    let form = studio.owner.get_page("/owner/classes/new").await;

    let skipped = form.submit("/classes", &[("name", "Mat"), ("day", "2027-03-14"), ("starts_at", "02:30")]).await;
    skipped.assert_contains("서머타임").submit("/classes", &[("starts_at", "22:30")]).await.assert_contains("22:30");

    let classes = studio.owner.list_items("/classes?from=2027-03-14&to=2027-03-14").await;
    assert_eq!(collect_field(&classes, "starts_at"), json!(["2027-03-15T02:30:00Z"]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn moving_a_class_keeps_bookings_restores_late_cancellations_and_notifies_members() {
    let studio = TestStudio::create().await;
    let [jisoo, hana] = studio.create_members(["Jisoo", "Hana"]).await;
    let mut class = studio.create_full_class("08-31 19:00", &[&jisoo, &hana]).await;
    let (late, _) = class.booked.last().unwrap().clone();
    class.cancel_one_booking().await;
    let pending_booking = jisoo.accept_offer().await.assert_ok();

    studio.owner.patch(&format!("/classes/{}", class.id), build_move_request("08-31 21:00")).await.assert_ok();

    let (booked, booking) = &class.booked[0];
    assert_eq!(booked.get_booking(booking).await["free_cancel_until"], to_json_instant("08-31 21:00"));
    assert_eq!((booked.count_remaining_uses().await, late.count_remaining_uses().await), (9, 10));
    assert_eq!(jisoo.get_booking(&pending_booking).await["held_until"], to_json_instant("08-31 21:00"));
    for person in [booked, &late, &jisoo, &hana] {
        assert!(studio.list_texts_to(person).await.concat().contains("8월 31일 (월) 21:00"), "{}", person.name);
    }
    studio.advance_clock_to("08-31 18:59").await;
    assert_eq!(studio.list_texts_to(&studio.owner).await.len(), 2, "the reminder for two hours before has moved too");
    studio.advance_clock_to("08-31 19:00").await;
    assert_eq!(
        (studio.list_texts_to(&studio.owner).await.len(), studio.get_seat_counts(&class.id).await),
        (3, [4, 1, 0, 0])
    );
    assert_eq!(
        studio.owner.approve_booking(&pending_booking).await.assert_ok()["free_cancel_until"],
        to_json_instant("08-31 21:00")
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn move_preview_lists_member_conflicts() {
    let studio = TestStudio::create().await;
    let (mina, sora) = (studio.create_member("Mina").await, studio.create_member_without_pass("Sora").await);
    studio.issue_pass(&sora, json!({ "ends_on": "2026-09-01" })).await;
    let class = studio.create_class("09-01 19:00").await;
    for (member, class) in [(&mina, &class), (&sora, &class), (&mina, &studio.create_class("09-02 19:30").await)] {
        member.book_class(class).await.assert_ok();
    }
    let form = studio.owner.get_page(&format!("/owner/classes/{class}/edit")).await;

    let warned = form.submit("/edit", &[("day", "2026-09-02")]).await;

    warned.assert_contains("Mina · 같은 시간에 다른 예약이 있어요").assert_contains("Sora · 회원권 기간을 벗어나요");
    assert_eq!(studio.owner.get_class(&class).await["starts_at"], to_json_instant("09-01 19:00"));
    warned.submit("/edit", &[]).await.assert_contains("저장했어요");
    assert_eq!(studio.owner.get_class(&class).await["starts_at"], to_json_instant("09-02 19:00"));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn move_clamps_the_offer_deadline_and_rejects_past_times() {
    let studio = TestStudio::create().await;
    let jisoo = studio.create_member("Jisoo").await;
    let mut class = studio.create_full_class("09-01 19:00", &[&jisoo]).await;
    let path = format!("/classes/{}", class.id);
    class.cancel_one_booking().await;
    studio.run_due_jobs().await;

    studio.owner.patch(&path, build_move_request("08-31 08:00")).await.assert_invalid_field("starts_at");
    studio.owner.patch(&path, build_move_request("08-31 09:30")).await.assert_ok();

    assert_eq!(jisoo.get_latest_offer().await["deadline"], to_json_instant("08-31 09:30"));
    studio.owner.patch(&path, build_move_request("08-31 19:00")).await.assert_ok();
    assert_eq!(
        jisoo.get_latest_offer().await["deadline"],
        to_json_instant("08-31 10:00"),
        "correcting a mistyped start restores the offer deadline"
    );
    studio.advance_clock_to("08-31 19:00").await;
    studio.owner.patch(&path, build_move_request("09-01 19:00")).await.assert_violation("class_started");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn edit_form_updates_only_changed_fields() {
    let studio = TestStudio::create().await;
    let (mina, class) = (studio.create_member("Mina").await, studio.create_class("09-01 19:00:30").await);
    studio.owner.patch(&format!("/classes/{class}"), json!({ "instructor": "Pine", "room": "A" })).await.assert_ok();
    mina.book_class(&class).await.assert_ok();

    let form = studio.owner.get_page(&format!("/owner/classes/{class}/edit")).await;
    form.preview_and_confirm("/edit", &[("name", "Chair"), ("room", "")]).await;

    let saved = studio.owner.get_class(&class).await;
    let fields = ["name", "instructor", "room", "starts_at", "booking_open"].map(|field| saved[field].clone());
    assert_eq!(json!(fields), json!(["Chair", "Pine", null, to_json_instant("09-01 19:00:30"), true]));
    assert_eq!(studio.list_texts_to(&mina).await.len(), 0);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn changing_only_the_end_time_restores_no_use_and_sends_no_sms() {
    let studio = TestStudio::create().await;
    let mut class = studio.create_full_class("08-31 19:00", &[]).await;
    let (late, _) = class.booked.last().unwrap().clone();
    class.cancel_one_booking().await;

    studio
        .owner
        .patch(&format!("/classes/{}", class.id), json!({ "ends_at": to_json_instant("08-31 20:00") }))
        .await
        .assert_ok();

    assert_eq!((late.count_remaining_uses().await, studio.list_texts_to(&class.booked[0].0).await.len()), (9, 0));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn cancelling_a_class_reverses_charges_ends_the_waitlist_and_notifies_members() {
    let studio = TestStudio::create().await;
    let [pending, offered, waiting] = studio.create_members(["Held", "Offered", "Waiting"]).await;
    let (mut class, pending_booking) =
        studio.create_accepted_offer("08-31 19:00", &[&pending, &offered, &waiting]).await;
    let (late, late_booking) = class.booked.last().unwrap().clone();
    class.cancel_one_booking().await;
    let (booked, booking) = &class.booked[0];
    let cancel =
        async || studio.owner.post(&format!("/classes/{}/cancellation", class.id), json!({ "reason": "Flood" })).await;

    assert_eq!(cancel().await.assert_ok()["is_cancelled"], true);

    for person in [booked, &late, &pending, &offered, &waiting] {
        let texts = studio.list_texts_to(person).await;
        assert!(
            matches!(&texts[..], [text] if text.contains("휴강") && text.contains("Flood")),
            "{}: {texts:?}",
            person.name
        );
        assert_eq!(person.count_remaining_uses().await, 10, "{}", person.name);
    }
    assert_eq!(booked.get_booking(booking).await["status"], "cancelled");
    assert_eq!(offered.get_latest_offer().await["status"], "withdrawn");
    assert_eq!(studio.owner.list_items("/late-cancellations").await.len(), 0);
    for refused in
        [cancel().await, waiting.book_class(&class.id).await, studio.owner.approve_booking(&pending_booking).await]
    {
        refused.assert_violation("class_cancelled");
    }
    studio.owner.decide_charge(&late_booking, "charge").await.assert_violation("class_cancelled");
    waiting.get_page("/").await.assert_contains("휴강");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn cancelling_a_class_extends_the_pass_to_a_week_after_it() {
    let studio = TestStudio::create().await;
    let (expiring, long_valid) =
        (studio.create_member_without_pass("Ending").await, studio.create_member("Lasting").await);
    studio.issue_pass(&expiring, json!({ "ends_on": "2026-09-02" })).await;
    let class = studio.create_class("09-01 07:00").await;
    expiring.book_class(&class).await.assert_ok();
    long_valid.book_class(&class).await.assert_ok();

    studio.owner.post(&format!("/classes/{class}/cancellation"), json!({ "reason": "Flood" })).await.assert_ok();

    assert_eq!(
        (&expiring.list_passes().await[0]["ends_on"], &long_valid.list_passes().await[0]["ends_on"]),
        (&json!("2026-09-08"), &json!("2026-12-31"))
    );
    studio.audit_and_close().await;
}
