use crate::prelude::*;

async fn merge_records(studio: &TestStudio, kept: &TestClient, duplicate: &TestClient) -> Value {
    studio.owner.post(&format!("/members/{}/merge", kept.id), json!({ "duplicate_id": duplicate.id })).await.assert_ok()
}

async fn get_record(studio: &TestStudio, member: &TestClient) -> Value {
    studio.owner.get(&format!("/members/{}/record", member.id)).await.assert_ok()
}

fn list_cancellation_causes(merged: &Value) -> Value {
    collect_field(merged["cancelled_bookings"].as_array().unwrap(), "cause")
}

#[tokio::test]
async fn discarded_phone_is_shown_before_and_after_merge() {
    let studio = TestStudio::create().await;
    let (owner, [kept, duplicate]) = (&studio.owner, studio.create_members(["Mina", "Mina K"]).await);
    let path = format!("/members/{}/merge", kept.id);
    let before = studio.dump_rows().await;

    let dry_run =
        owner.post(&format!("{path}?dry_run=true"), json!({ "duplicate_id": duplicate.id })).await.assert_ok();
    let page = owner.get_page(&format!("/owner{path}")).await;
    let preview = page.submit("/merge", &[("duplicate_id", &duplicate.id)]).await;

    assert_eq!([&dry_run["phone"], &dry_run["discarded_phone"]], ["010-****-1001", "010-****-1002"]);
    preview.assert_contains("010-****-1002 번호는 지워지고").assert_contains("Group 10");
    assert!(studio.dump_rows().await == before, "the preview modified the database");

    preview.submit("/merge", &[]).await.assert_contains("Mina K 님의 기록을 Mina 님에게 합쳤어요");

    let event = owner.list_items(&format!("/members/{}/timeline", kept.id)).await.remove(0);
    assert_eq!([&event["event"], &event["note"]], ["number_discarded", "010-****-1002"]);
    assert_eq!(kept.count_remaining_uses().await, 20);
    duplicate.get("/me").await.assert_error(401, "signed_out");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn duplicate_phone_can_replace_member_phone_but_not_another_owners() {
    let studio = TestStudio::create().await;
    let (owner, [kept, co_owner, duplicate]) =
        (&studio.owner, studio.create_members(["Mina", "Partner", "Mina K"]).await);
    owner.post("/owners", json!({ "name": "Partner", "phone": co_owner.phone })).await.assert_ok();
    let request = json!({ "duplicate_id": duplicate.id, "use_duplicate_phone": true });

    owner.post(&format!("/members/{}/merge", co_owner.id), request.clone()).await.assert_violation("is_an_owner");
    let merged = owner.post(&format!("/members/{}/merge", kept.id), request).await.assert_ok();

    assert_eq!(merged["discarded_phone"], "010-****-1001");
    assert_eq!(studio.sign_in(&duplicate.phone).await.id, kept.id);
    kept.get("/me").await.assert_error(401, "signed_out");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn confirmed_seat_replaces_an_acceptance_of_the_same_class() {
    let studio = TestStudio::create().await;
    let [kept, next] = studio.create_members(["Mina", "Next"]).await;
    let (class, acceptance) = studio.create_accepted_offer("09-02 19:00", &[&kept, &next]).await;

    let merged = merge_records(&studio, &kept, &class.booked[0].0).await;

    assert_eq!(list_cancellation_causes(&merged), json!(["acceptance_replaced"]));
    assert_eq!(kept.get_class(&class.id).await["my_status"], "confirmed");
    assert_eq!(
        (&kept.get_booking(&acceptance).await["status"], kept.count_remaining_uses().await),
        (&json!("cancelled"), 19)
    );
    assert_eq!(
        (studio.get_seat_counts(&class.id).await, &next.get_latest_offer().await["status"]),
        ([4, 0, 1, 0], &json!("open"))
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn confirmed_seat_replaces_an_acceptance_of_an_overlapping_class() {
    let studio = TestStudio::create().await;
    let [kept, duplicate] = studio.create_members(["Mina", "Mina K"]).await;
    let (accepted_class, _) = studio.create_accepted_offer("09-02 19:00", &[&kept]).await;
    let class = studio.create_class("09-02 19:30").await;
    duplicate.book_class(&class).await.assert_ok();

    merge_records(&studio, &kept, &duplicate).await;

    assert_eq!(kept.get_class(&class).await["my_status"], "confirmed");
    assert_eq!(studio.get_seat_counts(&accepted_class.id).await, [4, 0, 0, 1]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn started_class_on_both_records_is_charged_once() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    let [kept, duplicate] = studio.create_members(["Mina", "Mina K"]).await;
    let mut bookings = Vec::new();
    for time in ["09-01 10:00", "09-01 12:00"] {
        let class = studio.create_class(time).await;
        bookings.push([kept.book_class(&class).await.assert_ok(), duplicate.book_class(&class).await.assert_ok()]);
    }
    studio.advance_clock_to("09-01 12:10").await;
    owner.mark_attendance(&bookings[0][0], "no_show").await.assert_ok();
    owner.mark_attendance(&bookings[0][1], "attended").await.assert_ok();

    let merged = merge_records(&studio, &kept, &duplicate).await;

    assert_eq!(
        (kept.count_remaining_uses().await, list_cancellation_causes(&merged)),
        (18, json!(["charged_twice", "charged_twice"]))
    );
    let stored = join_all(bookings.iter().flatten().map(|booking| owner.get_booking(booking))).await;
    assert_eq!(collect_field(&stored, "status"), json!(["cancelled", "confirmed", "confirmed", "cancelled"]));
    assert_eq!(get_record(&studio, &kept).await["no_shows"], 0);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn past_booking_of_a_duplicate_can_be_waived_or_corrected() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    let [kept, duplicate] = studio.create_members(["Mina", "Mina K"]).await;
    let missed = duplicate.book_class(&studio.create_class("09-01 10:00").await).await.assert_ok();
    let mistaken = duplicate.book_class(&studio.create_class("09-01 12:00").await).await.assert_ok();
    studio.advance_clock_to("09-01 13:00").await;
    owner.mark_attendance(&missed, "no_show").await.assert_ok();
    merge_records(&studio, &kept, &duplicate).await;
    assert_eq!(kept.count_remaining_uses().await, 18);

    owner.decide_charge(&missed, "waive").await.assert_ok();
    let correction = json!({ "before": "confirmed", "reason": "Sample" });
    owner.post(&format!("/bookings/{}/corrections/duplicate-booking", get_id(&mistaken)), correction).await.assert_ok();

    assert_eq!(kept.count_remaining_uses().await, 20);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn visits_and_no_shows_count_through_two_merges() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    let [kept, second, first] = studio.create_members(["Mina", "Mina K", "Mina Kim"]).await;
    let mut bookings = Vec::new();
    for (member, time) in [(&first, "09-01 10:00"), (&second, "09-02 10:00"), (&first, "09-25 10:00")] {
        bookings.push(member.book_class(&studio.create_class(time).await).await.assert_ok());
    }
    studio.advance_clock_to("09-25 12:00").await;
    for (booking, mark) in bookings.iter().zip(["no_show", "no_show", "attended"]) {
        owner.mark_attendance(booking, mark).await.assert_ok();
    }

    merge_records(&studio, &second, &first).await;
    merge_records(&studio, &kept, &second).await;

    studio.advance_clock_to("10-10 09:00").await;
    let unreliable = owner.list_items("/lists/unreliable").await;
    assert_eq!(
        (collect_field(&unreliable, "member_id"), collect_field(&unreliable, "count")),
        (json!([kept.id]), json!([2]))
    );
    assert_eq!(get_record(&studio, &kept).await["no_shows"], 2);
    assert_eq!(owner.list_items("/lists/absent").await, Vec::<Value>::new());
    let class = studio.create_class("10-11 10:00").await;
    kept.book_class(&class).await.assert_ok();
    assert_eq!(
        owner.get(&format!("/classes/{class}/roster")).await.assert_ok()["bookings"][0]["is_first_visit"],
        false
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn merge_does_not_restart_a_bookings_grace_period() {
    let studio = TestStudio::with_settings(json!({ "cancel_grace_minutes": 10 })).await;
    let [kept, duplicate] = studio.create_members(["Mina", "Mina K"]).await;
    duplicate.book_class(&studio.create_class("08-31 12:00").await).await.assert_ok();
    studio.advance_clock_to("08-31 10:00").await;

    merge_records(&studio, &kept, &duplicate).await;

    assert_eq!(kept.list_items("/me/bookings").await[0]["free_cancel_until"], to_json_instant("08-31 09:10"));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn merge_moves_passes_and_seats_by_appending_entries_and_creates_no_offer() {
    let studio = TestStudio::create().await;
    let (owner, jisoo) = (&studio.owner, studio.create_member("Jisoo").await);
    let kept = owner.post("/members", json!({ "name": "Mina" })).await.assert_ok();
    let class = studio.create_full_class("09-02 19:00", &[&jisoo]).await;
    let (duplicate, old_booking) = &class.booked[0];
    let (old_pass, entries) =
        (duplicate.list_passes().await.remove(0), studio.query_column("select e::text from ledger_entry e").await);

    let page = owner.get_page(&format!("/owner/members/{}/merge?q=Seated", get_id(&kept))).await;
    page.preview_and_confirm("/merge", &[("duplicate_id", &duplicate.id)]).await.assert_contains("합쳤어요");

    let mina = studio.sign_in(&duplicate.phone).await;
    assert_eq!((mina.id.as_str(), mina.count_remaining_uses().await), (get_id(&kept), 9));
    assert_eq!(
        (&mina.get_class(&class.id).await["my_status"], jisoo.get_latest_offer().await),
        (&json!("confirmed"), Value::Null)
    );
    assert_eq!(mina.list_items("/me/bookings").await[0]["free_cancel_until"], old_booking["free_cancel_until"]);
    assert_eq!(owner.get(&format!("/passes/{}", get_id(&old_pass))).await.assert_ok()["state"], "closed");
    let after = studio.query_column("select e::text from ledger_entry e").await;
    assert!(entries.iter().all(|entry| after.contains(entry)));
    assert_eq!(owner.get("/reports/2026-08-01").await.assert_ok()["sales"]["passes"], 6);
    owner
        .post(&format!("/members/{}/merge", mina.id), json!({ "duplicate_id": jisoo.id }))
        .await
        .assert_violation("has_upcoming_places");
    studio.audit_and_close().await;
}
