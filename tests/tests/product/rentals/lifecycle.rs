use crate::prelude::*;

pub async fn post_rental_action(client: &TestClient, rental: &Value, action: &str) -> TestResponse {
    client.post(&format!("/rentals/{}/{action}", get_id(rental)), json!({})).await
}

/// Returns the available stock on each day from 1 to 5 September.
pub async fn get_available_stock(studio: &TestStudio, lockers: &str) -> Value {
    let path = format!("/rental-types/{lockers}/availability?from=2026-09-01&to=2026-09-06");
    collect_field(studio.owner.get(&path).await.assert_ok()["days"].as_array().unwrap(), "left")
}

#[tokio::test]
async fn rental_reserves_all_days_atomically_excluding_return_day() {
    let studio = TestStudio::create().await;
    let (lockers, [mina, jisoo]) = (studio.create_locker_type(1).await, studio.create_members(["Mina", "Jisoo"]).await);
    let price_override = json!({ "from": "2026-09-03", "through": "2026-09-04", "price": 1500 });
    studio.owner.patch(&format!("/rental-types/{lockers}/dates"), price_override).await.assert_ok();

    let rental = mina.request_rental(&lockers, "09-02", "09-04").await.assert_ok();
    jisoo.request_rental(&lockers, "09-01", "09-03").await.assert_violation("sold_out");

    assert_eq!((&rental["status"], &rental["price"]), (&json!("pending"), &json!(2500)));
    assert_eq!(get_available_stock(&studio, &lockers).await, json!([1, 0, 0, 1, 1]));
    jisoo.request_rental(&lockers, "09-04", "09-05").await.assert_ok();
    jisoo.get(&format!("/rentals/{}", get_id(&rental))).await.assert_not_found();
    post_rental_action(&jisoo, &rental, "cancellation").await.assert_not_found();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn rental_state_transitions_are_ordered() {
    let studio = TestStudio::create().await;
    let (owner, lockers, mina) =
        (&studio.owner, studio.create_locker_type(1).await, studio.create_member("Mina").await);
    let rental = mina.request_rental(&lockers, "09-01", "09-03").await.assert_ok();
    let extension = format!("/rentals/{}/extension", get_id(&rental));

    post_rental_action(owner, &rental, "check-in").await.assert_violation("wrong_rental_state");
    post_rental_action(owner, &rental, "confirmation").await.assert_ok();
    post_rental_action(owner, &rental, "check-in").await.assert_violation("outside_rental_dates");
    post_rental_action(owner, &rental, "check-out").await.assert_violation("wrong_rental_state");
    assert_eq!(studio.list_texts_to(&mina).await.len(), 1);
    studio.advance_clock_to("09-01 10:00").await;
    post_rental_action(&mina, &rental, "cancellation").await.assert_violation("wrong_rental_state");
    post_rental_action(owner, &rental, "check-in").await.assert_ok();
    post_rental_action(owner, &rental, "cancellation").await.assert_violation("wrong_rental_state");
    mina.post(&extension, json!({ "to": "2026-09-05" })).await.assert_violation("wrong_rental_state");
    assert_eq!(owner.post(&extension, json!({ "to": "2026-09-05" })).await.assert_ok()["price"], 4000);
    assert_eq!(get_available_stock(&studio, &lockers).await, json!([0, 0, 0, 0, 1]));

    studio.advance_clock_to("09-03 10:00").await;
    assert_eq!(post_rental_action(owner, &rental, "check-out").await.assert_ok()["status"], "checked_out");
    assert_eq!(get_available_stock(&studio, &lockers).await, json!([0, 0, 1, 1, 1]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn cancellation_or_lapse_releases_stock() {
    let studio = TestStudio::create().await;
    let (lockers, mina) = (studio.create_locker_type(3).await, studio.create_member("Mina").await);
    let [pending, confirmed, unconfirmed] = [(); 3].map(|()| mina.request_rental(&lockers, "09-03", "09-05"));
    let [pending, confirmed, unconfirmed] =
        [pending.await.assert_ok(), confirmed.await.assert_ok(), unconfirmed.await.assert_ok()];
    post_rental_action(&studio.owner, &confirmed, "confirmation").await.assert_ok();
    post_rental_action(&mina, &pending, "cancellation").await.assert_ok();
    post_rental_action(&mina, &confirmed, "cancellation").await.assert_ok();

    studio.advance_clock_to("09-01 08:59").await;
    studio.run_due_jobs().await;
    assert_eq!(get_available_stock(&studio, &lockers).await, json!([3, 3, 2, 2, 3]));
    studio.advance_clock_to("09-01 09:00").await;
    studio.run_due_jobs().await;

    assert_eq!(get_available_stock(&studio, &lockers).await, json!([3, 3, 3, 3, 3]));
    post_rental_action(&studio.owner, &unconfirmed, "confirmation").await.assert_violation("wrong_rental_state");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn duplicate_submission_creates_one_rental_and_stale_form_changes_nothing() {
    let studio = TestStudio::create().await;
    let (lockers, mina) = (studio.create_locker_type(1).await, studio.create_member("Mina").await);
    let path = format!("/rentals/types/{lockers}?from=2026-09-03&to=2026-09-05");
    let (form, stale) = (mina.get_page(&path).await, mina.get_page(&path).await);

    form.assert_contains("2,000").submit("/rentals", &[]).await;
    form.submit("/rentals", &[]).await.assert_contains("Locker");
    studio.owner.get_page("/owner/rentals").await.submit("/confirmation", &[]).await;
    assert_eq!(stale.submit("/rentals", &[]).await.response.status, 409);
    studio.advance_clock_to("09-01 10:00").await;
    studio.run_due_jobs().await;

    assert_eq!(collect_field(&mina.list_items("/me/rentals").await, "status"), json!(["confirmed"]));
    assert_eq!(get_available_stock(&studio, &lockers).await, json!([1, 1, 0, 0, 1]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn stock_below_reserved_and_stale_price_are_rejected() {
    let studio = TestStudio::create().await;
    let (owner, lockers, mina) =
        (&studio.owner, studio.create_locker_type(2).await, studio.create_member("Mina").await);
    mina.request_rental(&lockers, "09-02", "09-03").await.assert_ok();
    let (type_path, dates_path) = (format!("/rental-types/{lockers}"), format!("/rental-types/{lockers}/dates"));
    let build_stock_change = |from, stock| json!({ "from": from, "through": "2026-09-04", "stock": stock });

    owner.patch(&type_path, json!({ "stock": 0 })).await.assert_violation("stock_below_reserved");
    owner.patch(&dates_path, build_stock_change("2026-09-01", 0)).await.assert_violation("stock_below_reserved");
    owner.patch(&dates_path, build_stock_change("2026-09-03", 0)).await.assert_ok();
    owner.patch(&type_path, json!({ "stock": 5, "price": 1200 })).await.assert_ok();

    assert_eq!(get_available_stock(&studio, &lockers).await, json!([5, 4, 0, 0, 5]));
    let stale_request =
        json!({ "rental_type_id": lockers, "from": "2026-09-01", "to": "2026-09-02", "expect_price": 1000 });
    mina.post("/rentals", stale_request).await.assert_violation("price_changed");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn empty_reversed_overlong_or_past_range_is_rejected_with_field_name() {
    let studio = TestStudio::create().await;
    let (lockers, mina) = (studio.create_locker_type(1).await, studio.create_member("Mina").await);

    mina.request_rental(&lockers, "09-02", "09-02").await.assert_invalid_field("to");
    mina.request_rental(&lockers, "09-02", "09-01").await.assert_invalid_field("to");
    mina.request_rental(&lockers, "08-30", "09-01").await.assert_invalid_field("from");
    let overlong = json!({ "rental_type_id": lockers, "from": "2026-09-01", "to": "2027-09-03" });
    mina.post("/rentals", overlong).await.assert_invalid_field("to");
    assert_eq!(studio.count_rows("rental_day").await, 0);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_page_lists_arriving_due_and_overdue_rentals() {
    let studio = TestStudio::create().await;
    let (owner, lockers) = (&studio.owner, studio.create_locker_type(3).await);
    for (name, from, to) in [("Arrives", "09-02", "09-04"), ("Due", "08-31", "09-02"), ("Late", "08-31", "09-01")] {
        let member = studio.create_member(name).await;
        let form =
            owner.get_page(&format!("/owner/rentals/types/{lockers}?from=2026-{from}&to=2026-{to}&q={name}")).await;
        form.submit("/rentals", &[]).await;
        if from == "08-31" {
            post_rental_action(owner, &member.list_items("/me/rentals").await[0], "check-in").await.assert_ok();
        }
    }

    studio.advance_clock_to("09-02 09:00").await;

    let page = owner.get_page("/owner/rentals").await;
    assert_eq!(page.select_texts("h2 + .list summary b"), ["Late · Locker", "Arrives · Locker", "Due · Locker"]);
    assert_eq!(collect_field(&owner.list_items("/rentals").await, "is_overdue"), json!([false, true, false]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn overdue_item_cannot_be_rented_or_checked_in_by_another_member() {
    let studio = TestStudio::create().await;
    let (owner, lockers) = (&studio.owner, studio.create_locker_type(1).await);
    let [mina, next, jisoo] = studio.create_members(["Mina", "Next", "Jisoo"]).await;
    let (late, booked) = (
        mina.request_rental(&lockers, "08-31", "09-01").await.assert_ok(),
        next.request_rental(&lockers, "09-04", "09-05").await.assert_ok(),
    );
    for (rental, action) in [(&late, "confirmation"), (&late, "check-in"), (&booked, "confirmation")] {
        post_rental_action(owner, rental, action).await.assert_ok();
    }

    studio.advance_clock_without_jobs("09-02 00:00");

    assert_eq!(get_available_stock(&studio, &lockers).await, json!([1, 0, 0, 0, 0]));
    jisoo.request_rental(&lockers, "09-02", "09-03").await.assert_violation("sold_out");
    owner.post(&format!("/rentals/{}/extension", get_id(&late)), json!({ "to": "2026-09-03" })).await.assert_ok();
    assert_eq!(get_available_stock(&studio, &lockers).await, json!([0, 0, 1, 0, 1]));

    studio.advance_clock_to("09-04 10:00").await;
    post_rental_action(owner, &booked, "check-in").await.assert_violation("not_back_yet");
    post_rental_action(owner, &late, "check-out").await.assert_ok();
    post_rental_action(owner, &booked, "check-in").await.assert_ok();
    jisoo.request_rental(&lockers, "09-05", "09-06").await.assert_ok();
    studio.audit_and_close().await;
}

#[tokio::test]
async fn long_rental_group_is_truncated_until_expanded() {
    let studio = TestStudio::create().await;
    let (lockers, mina) = (studio.create_locker_type(30).await, studio.create_member("Mina").await);
    for _ in 0..22 {
        mina.request_rental(&lockers, "09-02", "09-04").await.assert_ok();
    }

    let truncated_page = studio.owner.get_page("/owner/rentals").await;
    let expanded_page = studio.owner.get_page(&truncated_page.select_attributes("[href*=whole]", "href")[0]).await;

    assert_eq!(
        [&truncated_page, &expanded_page].map(|page| page.select_texts("[action$=confirmation]").len()),
        [20, 22]
    );
    assert_eq!(expanded_page.select_texts("[href*=whole]"), [""; 0]);
    studio.audit_and_close().await;
}
