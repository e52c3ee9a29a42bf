//! Confirming, extending, refunding and undoing a rental, and per-date overrides of stock and price.

use crate::{
    prelude::*,
    rentals::lifecycle::{get_available_stock, post_rental_action},
};

#[tokio::test]
async fn overdue_rental_extends_over_another_members_past_day() {
    let studio = TestStudio::create().await;
    let (owner, lockers) = (&studio.owner, studio.create_locker_type(1).await);
    let [mina, jisoo] = studio.create_members(["Mina", "Jisoo"]).await;
    let overdue = mina.request_rental(&lockers, "08-31", "09-01").await.assert_ok();
    let unused = jisoo.request_rental(&lockers, "09-01", "09-02").await.assert_ok();
    let upcoming = jisoo.request_rental(&lockers, "09-05", "09-06").await.assert_ok();
    for (rental, action) in
        [(&overdue, "confirmation"), (&overdue, "check-in"), (&unused, "confirmation"), (&upcoming, "confirmation")]
    {
        post_rental_action(owner, rental, action).await.assert_ok();
    }
    studio.advance_clock_to("09-03 10:00").await;
    let path = format!("/rentals/{}/extension", get_id(&overdue));

    owner.post(&path, json!({ "to": "2026-09-06" })).await.assert_violation("sold_out");
    let extended = owner.post(&path, json!({ "to": "2026-09-05" })).await.assert_ok();

    assert_eq!(json!([extended["added_price"], extended["price"], extended["is_overdue"]]), json!([4000, 5000, false]));
    assert_eq!(post_rental_action(owner, &unused, "cancellation").await.assert_ok()["refund_due"], 1000);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn request_cannot_be_confirmed_from_its_return_day() {
    let studio = TestStudio::create().await;
    let (owner, lockers, mina) =
        (&studio.owner, studio.create_locker_type(2).await, studio.create_member("Mina").await);
    let [in_time, late] = [(); 2].map(|()| mina.request_rental(&lockers, "08-31", "09-01"));
    let [in_time, late] = [in_time.await.assert_ok(), late.await.assert_ok()];

    studio.advance_clock_to("08-31 23:59:59").await;
    post_rental_action(owner, &in_time, "confirmation").await.assert_ok();
    studio.advance_clock_to("09-01 00:00").await;

    post_rental_action(owner, &late, "confirmation").await.assert_violation("rental_days_over");
    let page = owner.get_page("/owner/rentals").await;
    assert!(page.assert_contains("대여 기간이 지나").select_texts("[action$=confirmation]").is_empty());
    studio.audit_and_close().await;
}

#[tokio::test]
async fn confirmation_saves_only_displayed_price() {
    let studio = TestStudio::create().await;
    let (owner, lockers, mina) =
        (&studio.owner, studio.create_locker_type(1).await, studio.create_member("Mina").await);
    let rental = mina.request_rental(&lockers, "09-01", "09-03").await.assert_ok();
    let (path, stale_page) = (format!("/rentals/{}", get_id(&rental)), owner.get_page("/owner/rentals").await);
    mina.post(&format!("{path}/extension"), json!({ "to": "2026-10-04" })).await.assert_ok();

    let error_page = stale_page.assert_contains("2,000원").submit("/confirmation", &[]).await;
    owner
        .post(&format!("{path}/confirmation"), json!({ "expected_price": 2000 }))
        .await
        .assert_violation("price_changed");

    assert_eq!((error_page.response.status, &owner.get(&path).await.assert_ok()["status"]), (409, &json!("pending")));
    assert!(error_page.select_texts("details[open] p")[0].contains("33,000원"));
    error_page.submit("/confirmation", &[]).await;
    assert_eq!(owner.get(&path).await.assert_ok()["status"], "confirmed");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn extension_shows_its_price_before_it_saves() {
    let studio = TestStudio::create().await;
    let (owner, lockers, mina) =
        (&studio.owner, studio.create_locker_type(1).await, studio.create_member("Mina").await);
    let path = format!("/rentals/{}", get_id(&mina.request_rental(&lockers, "09-01", "09-03").await.assert_ok()));

    let preview = mina.get_page("/rentals").await.submit("/extension", &[("to", "2026-09-06")]).await;
    preview.assert_contains("추가 요금 3,000원, 합계 5,000원");
    owner.patch(&format!("/rental-types/{lockers}"), json!({ "price": 2000 })).await.assert_ok();
    let repriced = preview.submit("/extension", &[]).await;
    repriced.assert_contains("추가 요금 6,000원, 합계 8,000원");
    let stale = json!({ "to": "2026-09-06", "expected_added_price": 3000 });
    mina.post(&format!("{path}/extension"), stale).await.assert_violation("price_changed");
    assert_eq!(mina.get(&path).await.assert_ok()["price"], 2000);

    repriced.submit("/extension", &[]).await.assert_contains("Mina 님의 Locker 대여 기간을 연장했어요");
    assert_eq!(mina.get(&path).await.assert_ok()["price"], 8000);
    owner.get_page("/owner/rentals").await.preview_and_confirm("/extension", &[("to", "2027-09-02")]).await;
    assert_eq!(mina.get(&path).await.assert_ok()["to"], "2027-09-02");
    owner.post(&format!("{path}/extension"), json!({ "to": "2027-09-03" })).await.assert_invalid_field("to");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn cancelled_paid_rental_is_listed_until_its_refund_is_recorded() {
    let studio = TestStudio::create().await;
    let (owner, lockers, mina) =
        (&studio.owner, studio.create_locker_type(2).await, studio.create_member("Mina").await);
    let unpaid = mina.request_rental(&lockers, "09-02", "09-04").await.assert_ok();
    let paid = mina.request_rental(&lockers, "09-02", "09-04").await.assert_ok();
    post_rental_action(owner, &paid, "confirmation").await.assert_ok();
    assert_eq!(post_rental_action(&mina, &unpaid, "cancellation").await.assert_ok()["refund_due"], 0);

    mina.get_page("/rentals").await.submit("/cancellation", &[]).await.assert_contains("2,000원을 환불할 예정이에요");

    studio.advance_clock_to("09-20 09:00").await;
    assert_eq!(collect_field(&owner.list_items("/rentals?filter=refund_due").await, "refund_due"), json!([2000]));
    let page = owner.get_page("/owner/rentals").await;
    assert_eq!(page.select_texts("#refunds + .list summary b"), ["Mina · Locker"]);
    assert!(page.select_texts(".side a[href='/owner/rentals']")[0].contains('1'));
    post_rental_action(owner, &unpaid, "refund").await.assert_violation("wrong_rental_state");
    owner
        .post(&format!("/rentals/{}/refund", get_id(&paid)), json!({ "amount": 2001 }))
        .await
        .assert_invalid_field("amount");

    let recorded = page.submit("/refund", &[("amount", "1500")]).await;

    assert!(recorded.select_texts("#refunds").is_empty());
    mina.get_page("/rentals").await.assert_contains("1,500원이 환불되었어요");
    post_rental_action(owner, &paid, "refund").await.assert_violation("wrong_rental_state");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn check_out_can_be_undone_for_seven_days_while_its_days_are_free() {
    let studio = TestStudio::create().await;
    let (owner, lockers) = (&studio.owner, studio.create_locker_type(1).await);
    let [mina, jisoo] = studio.create_members(["Mina", "Jisoo"]).await;
    let rental = mina.request_rental(&lockers, "08-31", "09-04").await.assert_ok();
    post_rental_action(owner, &rental, "confirmation").await.assert_ok();
    post_rental_action(owner, &rental, "check-in").await.assert_ok();
    studio.advance_clock_to("09-02 10:00").await;

    let checked_out = owner.get_page("/owner/rentals").await.submit("/check-out", &[]).await;
    assert_eq!(
        checked_out.select_texts("[action$=check-out-reversal]").len(),
        2,
        "in the flash message and in the list"
    );
    let conflicting_rental = jisoo.request_rental(&lockers, "09-03", "09-04").await.assert_ok();
    post_rental_action(owner, &rental, "check-out-reversal").await.assert_violation("sold_out");
    post_rental_action(&jisoo, &conflicting_rental, "cancellation").await.assert_ok();
    checked_out.submit("/check-out-reversal", &[]).await.assert_contains("Mina 님의 Locker 반납을 되돌렸어요");

    assert_eq!(collect_field(&owner.list_items("/rentals").await, "status"), json!(["checked_in"]));
    assert_eq!(get_available_stock(&studio, &lockers).await, json!([0, 0, 0, 1, 1]));
    post_rental_action(owner, &rental, "check-out").await.assert_ok();
    owner.patch(&format!("/members/{}", mina.id), json!({ "is_active": false })).await.assert_ok();
    studio.advance_clock_to("09-09 09:59").await;
    post_rental_action(owner, &rental, "check-out-reversal").await.assert_violation("member_inactive");
    assert_eq!(collect_field(&owner.list_items("/rentals?filter=returned").await, "id"), json!([rental["id"]]));
    studio.advance_clock_to("09-09 10:00").await;
    assert!(owner.list_items("/rentals?filter=returned").await.is_empty());
    post_rental_action(owner, &rental, "check-out-reversal").await.assert_violation("wrong_rental_state");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn returned_rentals_are_paginated_newest_first() {
    let studio = TestStudio::create().await;
    let (owner, lockers, mina) =
        (&studio.owner, studio.create_locker_type(2).await, studio.create_member("Mina").await);
    let mut rentals = Vec::new();
    for time in ["08-31 10:00", "08-31 11:00"] {
        studio.advance_clock_to(time).await;
        let rental = mina.request_rental(&lockers, "08-31", "09-01").await.assert_ok();
        for action in ["confirmation", "check-in", "check-out"] {
            post_rental_action(owner, &rental, action).await.assert_ok();
        }
        rentals.push(rental);
    }

    let first_page = owner.get("/rentals?filter=returned&limit=1").await.assert_ok();
    let second_page =
        owner.list_items(&format!("/rentals?filter=returned&after={}", first_page["next"].as_str().unwrap())).await;

    assert_eq!(first_page["items"][0]["id"], rentals[1]["id"]);
    assert_eq!(collect_field(&second_page, "id"), json!([rentals[0]["id"]]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn reset_date_uses_default_stock_and_price() {
    let studio = TestStudio::create().await;
    let (owner, lockers, mina) =
        (&studio.owner, studio.create_locker_type(1).await, studio.create_member("Mina").await);
    let (type_path, dates_path) = (format!("/rental-types/{lockers}"), format!("/rental-types/{lockers}/dates"));
    let overrides = json!({ "from": "2026-09-01", "through": "2026-09-03", "stock": 3, "price": 1500 });
    owner.patch(&dates_path, overrides).await.assert_ok();
    for _ in 0..2 {
        mina.request_rental(&lockers, "09-03", "09-04").await.assert_ok();
    }
    let mut reset = json!({ "from": "2026-09-02", "through": "2026-09-03", "resets_stock": true });
    owner.patch(&dates_path, reset.clone()).await.assert_violation("stock_below_reserved");
    reset["stock"] = 5.into();
    owner.patch(&dates_path, reset).await.assert_invalid_field("stock");

    let fields =
        [("from", "2026-09-02"), ("through", "2026-09-02"), ("resets_stock", "true"), ("resets_price", "true")];
    let calendar = owner.get_page(&format!("/owner/rentals/types/{lockers}")).await.submit("/dates", &fields).await;
    owner.patch(&type_path, json!({ "stock": 5, "price": 1200 })).await.assert_ok();

    assert_eq!(calendar.select_texts(".month b")[..4], ["1*", "2", "3*", "4"]);
    assert_eq!(get_available_stock(&studio, &lockers).await, json!([3, 5, 1, 5, 5]));
    let availability = owner.get(&format!("{type_path}/availability?from=2026-09-01&to=2026-09-04")).await.assert_ok();
    assert_eq!(collect_field(availability["days"].as_array().unwrap(), "price"), json!([1500, 1200, 1500]));
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn long_prices_stay_inside_their_calendar_cells_at_360_px() {
    let (studio, browser) = tokio::join!(TestStudio::create(), Browser::launch());
    let (lockers, mina) = (studio.create_locker_type(1).await, studio.create_member("Mina").await);
    for (from, through, price) in [("01", "10", 888_000), ("11", "20", 100_000_000)] {
        let dates =
            json!({ "from": format!("2026-09-{from}"), "through": format!("2026-09-{through}"), "price": price });
        studio.owner.patch(&format!("/rental-types/{lockers}/dates"), dates).await.assert_ok();
    }
    browser.emulate_screen(360, "light").await;

    browser.open_as(&mina, "ko", &format!("/rentals/types/{lockers}?month=2026-09-01")).await;

    let script =
        "return [...document.querySelectorAll('.month .price')].map(price => price.scrollWidth <= price.clientWidth)";
    assert_eq!(browser.execute_script(script).await, json!(vec![true; 20]));
    let script = "return document.querySelector('.month .price').clientHeight";
    assert!(browser.execute_script(script).await.as_i64().unwrap() < 20, "a six-digit price is on one line");
    studio.audit_and_close().await;
}
