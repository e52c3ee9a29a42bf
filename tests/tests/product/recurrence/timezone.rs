use crate::{prelude::*, recurrence::fixture::*};

#[tokio::test]
async fn timezone_change_keeps_wall_clock_times_after_a_preview() {
    let studio = create_studio(json!({})).await;
    let (owner, mondays) = (&studio.owner, add_rule(&studio, "mon", "10:00").await);
    let (member, [service]) =
        (add_member(&studio, "Mina", json!({})).await, studio.create_lessons([30], ("09:00", "12:00"), 1).await);
    let class_booking = member.book_class(&mondays[0]).await.assert_ok();
    let request = json!({ "service_id": service.service, "starts_at": parse_time("01-12 09:00") });
    let lesson_booking = member.post("/appointments", request).await.assert_ok();
    let past_class_id = add_class(&studio, "01-09 07:00").await;

    let preview = owner.get("/settings/timezone-preview?timezone=America/Los_Angeles").await.assert_ok();
    let page = owner
        .get_page("/owner/settings/general")
        .await
        .submit("/general", &[("timezone", "America/Los_Angeles")])
        .await;
    assert_eq!([&preview["lesson_count"], &preview["booking_count"]], [5, 2]);
    assert_eq!(preview["lessons"][0]["after"], "2027-01-11T18:00:00Z");
    assert_eq!(owner.get("/settings").await.assert_ok()["timezone"], "Asia/Seoul");
    page.assert_contains("1월 11일 (월) 10:00")
        .assert_contains("Mina")
        .submit("/general", &[])
        .await
        .assert_contains("저장했어요");

    // Los Angeles is 8 hours behind UTC.
    let class_booking = member.get_booking(&class_booking).await;
    assert_eq!(class_booking["class"]["starts_at"], "2027-01-11T18:00:00Z");
    assert_eq!(class_booking["free_cancel_until"], "2027-01-11T06:00:00Z");
    assert_eq!(member.get_booking(&lesson_booking).await["class"]["starts_at"], "2027-01-12T17:00:00Z");
    assert_eq!(owner.get_class(&past_class_id).await["starts_at"], json!(parse_time("01-09 07:00")));
    assert_eq!(studio.list_texts_to(&member).await.len(), 0);
    advance_clock(&studio, "01-19 00:00").await;
    let classes = list_occurrences(&studio).await;
    let expected = ["01-18", "01-25", "02-01", "02-15"].map(|day| format!("2027-{day}T18:00:00Z"));
    assert_eq!(
        (collect_field(&classes, "starts_at"), collect_field(&classes, "overrides")),
        (json!(expected), json!([[], [], [], []]))
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn timezone_change_skips_no_lesson_and_no_free_deadline() {
    let studio = TestStudio::create().await;
    let [accepted, offered] = studio.create_members(["Accepted", "Offered"]).await;
    let (mut class, hold) = studio.create_accepted_offer("08-31 23:00", &[&accepted, &offered]).await;
    class.cancel_one_booking().await;
    let (early_class_id, offer_deadline) =
        (studio.create_class("08-31 10:00").await, offered.get_latest_offer().await["deadline"].take());
    // Auckland is 3 hours ahead of Seoul, where it is 09:00.
    let change_zone = async || studio.owner.patch("/settings", json!({ "timezone": "Pacific/Auckland" })).await;

    change_zone().await.assert_violation("timezone_skips_lesson");
    studio
        .owner
        .post(&format!("/classes/{early_class_id}/cancellation"), json!({ "reason": "Moving" }))
        .await
        .assert_ok();
    change_zone().await.assert_ok();

    let (member, booking) = &class.booked[0];
    assert_eq!(member.get_booking(booking).await["free_cancel_until"], to_json_instant("08-31 20:00"));
    assert_eq!(accepted.get_booking(&hold).await["held_until"], to_json_instant("08-31 20:00"));
    assert_eq!(offered.get_latest_offer().await["deadline"], offer_deadline);
    assert_eq!(studio.list_invariant_violations().await, Vec::<String>::new());
    studio.advance_clock_to("08-31 20:00").await;
    assert_eq!(accepted.get_booking(&hold).await["status"], "lapsed");
    studio.owner.get("/settings/timezone-preview?timezone=Seoul").await.assert_invalid_field("timezone");
    studio.audit_and_close().await;
}
