//! The staff's home page, and `GET /dashboard`.

use crate::prelude::*;

async fn get_dashboard(client: &TestClient) -> Value {
    client.get("/dashboard").await.assert_ok()
}

fn summarize_takings(dashboard: &Value) -> Value {
    let takings = &dashboard["takings"];
    json!([takings["received"], takings["refunded"], takings["net"], takings["items"].as_array().unwrap().len()])
}

#[tokio::test]
async fn takings_are_todays_sales_and_refunds_of_passes_and_rentals() {
    let studio = TestStudio::create().await;
    let (owner, mina) = (&studio.owner, studio.create_member_without_pass("Mina").await);
    let yesterdays_pass = studio.issue_pass(&mina, json!({ "price": 500_000 })).await;
    studio.advance_clock_to("09-01 00:00").await;
    assert_eq!(summarize_takings(&get_dashboard(owner).await), json!([0, 0, 0, 0]));

    studio.issue_pass(&mina, json!({ "price": 300_000 })).await;
    studio.issue_pass(&mina, json!({})).await;
    let mistake = studio.issue_pass(&mina, json!({ "price": 70_000 })).await;
    owner.post(&format!("/passes/{}/void", get_id(&mistake)), json!({ "reason": "Typo" })).await.assert_ok();
    let refund = json!({ "amount": 450_000, "reason": "Moving" });
    owner.post(&format!("/passes/{}/refund", get_id(&yesterdays_pass)), refund).await.assert_ok();
    let locker = studio.create_locker_type(1).await;
    let mut rental_ids = Vec::new();
    // The second rental is merged into the first, and the third is not paid for.
    for (from, to) in [("09-02", "09-04"), ("09-04", "09-07"), ("09-20", "09-21")] {
        rental_ids.push(get_id(&mina.request_rental(&locker, from, to).await.assert_ok()).to_owned());
    }
    for id in &rental_ids[..2] {
        owner.post(&format!("/rentals/{id}/confirmation"), json!({})).await.assert_ok();
    }
    owner.post(&format!("/rentals/{}/cancellation", rental_ids[0]), json!({})).await.assert_ok();
    owner.post(&format!("/rentals/{}/refund", rental_ids[0]), json!({ "amount": 4000 })).await.assert_ok();

    let desk = studio.create_front_desk("Dana").await;
    for client in [owner, &desk] {
        assert_eq!(summarize_takings(&get_dashboard(client).await), json!([305_000, 454_000, -149_000, 6]));
        let home = client.get_page("/owner").await;
        assert_eq!(home.select_texts("a[href='#takings'] strong"), ["−149,000원"]);
        assert_eq!(home.select_texts("#takings a.row").len(), 6);
    }
    assert!(!desk.get_page("/owner?day=2026-08-31").await.response.text.contains("500,000"));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn home_lists_both_kinds_of_lesson_and_follows_the_clock() {
    let studio = TestStudio::create().await;
    let (owner, [mina, jisoo]) = (&studio.owner, studio.create_members(["Mina", "Jisoo"]).await);
    let class = studio.create_class("08-31 10:00").await;
    mina.book_class(&class).await.assert_ok();
    let [lesson] = studio.create_lessons([60], ("09:00", "17:00"), 1).await;
    let private = jisoo.book_appointment(&lesson, "08-31 12:00").await.assert_ok()["class_id"].clone();
    mina.cancel_booking(&mina.book_appointment(&lesson, "08-31 15:00").await.assert_ok()).await.assert_ok();
    let get_progress = async || {
        let dashboard = get_dashboard(owner).await;
        let unmarked = collect_field(dashboard["unmarked_lessons"].as_array().unwrap(), "id");
        json!([dashboard["current_lesson_id"], dashboard["next_lesson_id"], unmarked])
    };

    assert_eq!(owner.get_page("/owner").await.select_texts("#lessons .names"), ["Mina", "Jisoo"]);
    assert_eq!(get_progress().await, json!([null, class, []]));
    studio.advance_clock_to("08-31 11:00").await;
    assert_eq!(get_progress().await, json!([class, private, [class]]));
    owner.get_page("/owner").await.submit("/attendance", &[]).await.assert_contains("출결 완료");
    assert_eq!(get_progress().await, json!([null, private, []]));

    studio.advance_clock_to("09-07 11:00").await;
    assert_eq!(get_progress().await, json!([null, null, [private]]));
    assert_eq!(owner.get_page("/owner?day=2026-08-31").await.select_texts("#lessons .names"), ["Mina", "Jisoo"]);
    studio.advance_clock_to("09-07 13:00").await;
    assert_eq!(get_progress().await, json!([null, null, []]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn each_role_sees_and_makes_only_its_own_decisions_on_the_home_page() {
    let studio = TestStudio::create().await;
    let (owner, desk) = (&studio.owner, studio.create_front_desk("Dana").await);
    let jisoo = studio.create_member("Jisoo").await;
    studio.create_accepted_offer("08-31 19:00", &[&jisoo]).await;
    let get_decision_count = async |client| get_dashboard(client).await["decision_count"].clone();
    assert_eq!([get_decision_count(owner).await, get_decision_count(&desk).await], [2, 1]);

    let home = desk.get_page("/owner").await;
    assert_eq!(home.select_texts(".decision > summary b"), ["Jisoo"]);
    let home = home.submit("/approval", &[("decision", "approve")]).await;
    assert_eq!(home.path, "/owner");
    home.assert_contains("승인했어요").assert_contains("처리할 일이 없어요");

    let home = owner.get_page("/owner").await.submit("/charge", &[("reason", "Policy")]).await;
    assert_eq!((home.path.as_str(), get_decision_count(owner).await), ("/owner", json!(0)));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn ending_passes_and_owed_uses_match_the_lists_that_they_open() {
    let studio = TestStudio::create().await;
    let (owner, class) = (&studio.owner, studio.create_class("08-31 19:00").await);
    for day in 1..=6 {
        let member = studio.create_member_without_pass(&format!("Ending {day}")).await;
        studio.issue_pass(&member, json!({ "ends_on": format!("2026-09-0{day}") })).await;
    }
    let debtor = studio.create_member_without_pass("Debtor").await;
    owner.book_for_member(&debtor, &class, json!({ "reason": "Renewing" })).await.assert_ok();

    let (dashboard, ending) = (get_dashboard(owner).await, owner.list_items("/lists/ending").await);

    assert_eq!(dashboard["ending_passes"], json!({ "member_count": 6, "members": ending[..5] }));
    assert_eq!(dashboard["owed_uses"], json!({ "use_count": 1, "member_count": 1 }));
    for client in [owner, &studio.create_front_desk("Dana").await] {
        let links = client.get_page("/owner").await.select_attributes("a.stat[href^='/']", "href");
        client.get_page(&links[0]).await.assert_contains("Ending 6");
        client.get_page(&links[1]).await.assert_contains("Debtor");
    }
    studio.audit_and_close().await;
}
