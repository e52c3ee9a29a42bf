use crate::{
    prelude::*,
    rentals::lifecycle::{get_available_stock, post_rental_action},
};

#[tokio::test]
async fn confirmed_renewal_continues_the_same_rental() {
    let studio = TestStudio::create().await;
    let (owner, lockers, mina) =
        (&studio.owner, studio.create_locker_type(1).await, studio.create_member("Mina").await);
    let rental = mina.request_rental(&lockers, "08-31", "09-02").await.assert_ok();
    post_rental_action(owner, &rental, "confirmation").await.assert_ok();
    post_rental_action(owner, &rental, "check-in").await.assert_ok();
    let calendar_path = mina.get_page("/rentals").await.select_attributes("a[href*='?from=']", "href").remove(0);
    let requested = mina.get_page(&format!("{calendar_path}&to=2026-09-05")).await.submit("/rentals", &[]).await;
    requested.assert_contains("지금의 대여에 이어져요");
    let renewal = mina.list_items("/me/rentals").await.remove(0);

    owner
        .get_page("/owner/rentals")
        .await
        .submit("/confirmation", &[])
        .await
        .assert_contains("Mina 님의 Locker 대여를 확정했어요");

    assert!(studio.list_texts_to(&mina).await.last().unwrap().contains("추가 요금은 3,000원"));
    studio.advance_clock_to("09-03 10:00").await;
    let rentals = mina.list_items("/me/rentals").await;
    let fields = ["id", "status", "from", "to", "price", "is_overdue"].map(|field| collect_field(&rentals, field));
    assert_eq!(json!(fields), json!([[rental["id"]], ["checked_in"], ["2026-08-31"], ["2026-09-05"], [5000], [false]]));
    assert_eq!(get_available_stock(&studio, &lockers).await, json!([0, 0, 0, 0, 1]));
    let merged = mina.get(&format!("/rentals/{}", get_id(&renewal))).await.assert_ok();
    assert_eq!((&merged["status"], &merged["merged_into"]), (&json!("merged"), &rental["id"]));
    post_rental_action(owner, &renewal, "cancellation").await.assert_violation("wrong_rental_state");
    assert_eq!(String::from_utf8(owner.export_data("rentals", "csv").await).unwrap().lines().count(), 2);

    studio.advance_clock_to("09-05 10:00").await;
    assert_eq!(owner.get_page("/owner/rentals").await.select_attributes("h2[id]", "id"), ["due"]);
    post_rental_action(owner, &rental, "check-out").await.assert_ok();
    assert!(owner.list_items("/rentals").await.is_empty());
    studio.audit_and_close().await;
}

#[tokio::test]
async fn renewals_merge_in_any_order_of_confirmation_and_past_366_days() {
    let studio = TestStudio::create().await;
    let (owner, lockers, mina) =
        (&studio.owner, studio.create_locker_type(1).await, studio.create_member("Mina").await);
    let first = mina.request_rental(&lockers, "09-01", "09-02").await.assert_ok();
    let second = mina.request_rental(&lockers, "09-02", "09-04").await.assert_ok();
    let year = json!({ "rental_type_id": lockers, "from": "2026-09-04", "to": "2027-09-05" });
    let third = mina.post("/rentals", year).await.assert_ok();

    for reply in
        join_all([&third, &first, &second].map(|rental| post_rental_action(owner, rental, "confirmation"))).await
    {
        reply.assert_ok();
    }

    let rentals = owner.list_items("/rentals").await;
    let fields = ["id", "to", "price"].map(|field| collect_field(&rentals, field));
    assert_eq!(json!(fields), json!([[first["id"]], ["2027-09-05"], [369_000]]));
    studio.audit_and_close().await;
}
