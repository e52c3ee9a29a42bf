//! A new studio's first month, and its monthly report.

use crate::prelude::*;

const ROSTER: &str = "name,phone,pass,total,remaining,starts_on,ends_on,price
Ara,010-0000-2001,Ten,10,10,2026-08-01,2026-12-31,200000
Bom,010-0000-2002,Ten,10,10,2026-08-01,2026-12-31,200000
Chae,010-0000-2003,Ten,10,10,2026-08-01,2026-12-31,200000
Dasomi,010-0000-2004,Ten,10,10,2026-08-01,2026-12-31,200000";

/// September has a 2-seat class each Wednesday (Pine) and Friday (Maple). Booking opens on the preceding Sunday.
#[tokio::test]
async fn monthly_report_matches_a_month_of_activity() {
    let studio = TestStudio::create().await.create_via_console("sun").await;
    let owner = &studio.owner;
    let get_class_id = async |day: &str| {
        get_id(&owner.list_items(&format!("/classes?from=2026-{day}&to=2026-{day}")).await[0]).to_owned()
    };
    let mark_all_attended = async |day: &str| {
        studio.advance_clock_to(&format!("{day} 20:00")).await;
        let class = get_class_id(day).await;
        owner.get_page(&format!("/owner/classes/{class}")).await.submit(&format!("{class}/attendance"), &[]).await;
    };

    // Setup.
    owner.get_page("/owner").await.assert_contains("시작 준비를");
    owner.get_page("/owner/setup").await.submit("/rules", &[]).await.submit("/trial", &[]).await;
    let rules = json!({ "min_capacity": 2, "opens_weekly_on": 7, "opens_at": "12:00" });
    owner.patch("/settings", rules).await.assert_ok();
    let mut slots = Vec::new();
    for (day, instructor) in [("wed", "Pine"), ("fri", "Maple")] {
        let slot = json!({
            "name": "Duet", "days": [day], "time": "19:00", "minutes": 50, "capacity": 2, "instructor": instructor,
            "skips_holidays": false,
        });
        slots.push(owner.post("/weekly-slots", slot).await.assert_ok()["items"][0]["id"].take());
    }
    owner.import_roster("", ROSTER).await.assert_ok();
    let sign_ins = (1..=4).map(async |number| studio.sign_in(&format!("010-0000-200{number}")).await);
    let [ara, bom, chae, dasomi] = &join_all(sign_ins).await[..] else { unreachable!() };
    owner.post("/standing-bookings", json!({ "member_id": ara.id, "slot_id": slots[0] })).await.assert_ok();
    owner.book_for_member(bom, &get_class_id("09-02").await, json!({})).await.assert_ok();
    assert_eq!((studio.list_texts_to(owner).await.len(), studio.list_texts_to(bom).await.len()), (1, 0));
    let setup = owner.get_page("/owner/setup").await;
    assert_eq!(setup.select_texts(".tag.confirmed").len(), 4);
    assert_eq!(
        setup.submit("/live", &[]).await.assert_contains("http://sun.localhost").select_texts(".poster svg").len(),
        1
    );
    let preview = studio
        .create_anonymous_client()
        .get_page("/sign-in")
        .await
        .select_attributes("meta[property='og:image']", "content")
        .remove(0);
    let image = &preview[preview.find("/assets").unwrap()..];
    assert_eq!(studio.create_anonymous_client().get_page(image).await.response.header("content-type"), "image/png");

    // Week 1: Bom's seat is refilled by Chae after 15 minutes, and Dasomi stays on the waitlist.
    studio.advance_clock_to("09-01 10:00").await;
    let eun = studio.create_member_without_pass("Eun").await;
    let sold = studio.issue_pass(&eun, json!({ "price": 1_000_000 })).await;
    for member in [chae, dasomi] {
        member.join_waitlist(&get_class_id("09-02").await).await.assert_ok();
    }
    bom.cancel_booking(&bom.list_items("/me/bookings").await[0]).await.assert_ok();
    studio.advance_clock_to("09-01 10:05").await;
    chae.accept_offer().await.assert_ok();
    studio.advance_clock_to("09-01 10:15").await;
    eun.book_class(&get_class_id("09-09").await).await.assert_violation("not_open_yet");
    let (missed, _) = (
        bom.book_class(&get_class_id("09-04").await).await.assert_ok(),
        eun.book_class(&get_class_id("09-04").await).await.assert_ok(),
    );
    mark_all_attended("09-02").await;
    studio.advance_clock_to("09-04 19:30").await;
    owner.mark_attendance(&missed, "no_show").await.assert_ok();
    mark_all_attended("09-04").await;

    // Week 2: Ara's pass is on hold, and Dasomi swaps Wednesday for Friday.
    studio.advance_clock_to("09-06 12:00").await;
    let hold = json!({ "from": "2026-09-07", "through": "2026-09-13", "reason": "Trip", "cancel_bookings": true });
    owner.post(&format!("/passes/{}/holds", get_id(&ara.list_passes().await[0])), hold).await.assert_ok();
    let wednesday = dasomi.book_class(&get_class_id("09-09").await).await.assert_ok();
    dasomi
        .post(&format!("/bookings/{}/swap", get_id(&wednesday)), json!({ "class_id": get_class_id("09-11").await }))
        .await
        .assert_ok();
    eun.book_class(&get_class_id("09-09").await).await.assert_ok();
    mark_all_attended("09-09").await;
    mark_all_attended("09-11").await;

    // Week 3: the studio is closed.
    studio.advance_clock_to("09-13 12:00").await;
    for day in ["09-16", "09-18"] {
        chae.book_class(&get_class_id(day).await).await.assert_ok();
    }
    let sms_count = studio.list_texts_to(chae).await.len();
    owner
        .post("/closures", json!({ "from": "2026-09-14", "through": "2026-09-20", "reason": "Repairs" }))
        .await
        .assert_ok();
    assert_eq!(studio.list_texts_to(chae).await.len(), sms_count + 1);

    // Weeks 4 and 5: Eun is refunded, Dasomi is erased, and Ara attends the standing booking.
    studio.advance_clock_to("09-20 12:00").await;
    eun.book_class(&get_class_id("09-25").await).await.assert_ok();
    owner.post(&format!("/passes/{}/refund", get_id(&sold)), json!({ "reason": "Moving" })).await.assert_ok();
    owner.post(&format!("/members/{}/erasure", dasomi.id), json!({})).await.assert_ok();
    mark_all_attended("09-23").await;
    studio.advance_clock_to("09-27 12:00").await;
    mark_all_attended("09-30").await;
    studio.advance_clock_to("10-01 09:00").await;

    // Held: the 2nd (Ara, Chae), 4th (Bom absent, Eun), 9th (Eun), 11th (Dasomi), 23rd (Ara), 25th (nobody), 30th (Ara).
    let report = owner.get("/reports/2026-09-01").await.assert_ok();
    let build_totals = |lessons: i64, booked, attended, no_shows, left_waiting| json!({ "lessons": lessons, "seats": 2 * lessons, "booked": booked, "attended": attended, "no_shows": no_shows, "left_waiting": left_waiting });
    let (wednesdays, fridays) = (build_totals(4, 5, 5, 0, 1), build_totals(3, 3, 2, 1, 0));
    assert_eq!(report["classes"], build_totals(7, 8, 7, 1, 1));
    for (metric, key, names) in [("hours", "weekday", json!([3, 5])), ("instructors", "name", json!(["Pine", "Maple"]))]
    {
        let rows = report[metric].as_array().unwrap();
        assert_eq!((collect_field(rows, key), collect_field(rows, "tally")), (names, json!([wednesdays, fridays])));
    }
    assert_eq!((&report["refills"], &report["median_minutes_to_refill"]), (&json!(1), &json!(15)));
    // Eun used 2 of 10. Ara has 7 uses left and the other three 9 each, at 20,000 won.
    let sums =
        ["sales", "refunds", "unused"].map(|metric| ["uses", "won"].map(|sum| report[metric][sum].as_i64().unwrap()));
    assert_eq!(sums, [[10, 1_000_000], [8, 700_000], [34, 680_000]]);

    let page = owner.get_page("/owner/report?month=2026-09-01").await;
    assert_eq!(page.assert_contains("57%").select_texts(".heat a"), ["62", "50"]);
    for (link, rows) in
        page.select_attributes("main a[href^='/owner/report/']", "href").iter().zip([7, 1, 1, 4, 1, 4, 3, 4, 3])
    {
        let table = owner.get_page(link).await;
        let file = TestResponse::send(table.build_form_request(link.split('?').next().unwrap(), &[("format", "csv")]))
            .await
            .text;
        assert_eq!((table.select_texts("tr").len() - 1, file.lines().count() - 1), (rows, rows), "{link}");
    }
    assert!(!studio.dump_rows().await.contains("Dasomi"));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn setup_checklist_ignores_settings_differences_from_an_upgrade() {
    let studio = TestStudio::create().await.create_via_console("sun").await;
    let owner = &studio.owner;
    assert_eq!(owner.get("/setup").await.assert_ok()["has_rules"], false);

    // A studio that predates a setting lacks its key, and migration 0010 stored `sends_lesson_texts: false`.
    for settings in ["settings - 'standing_percent'", r#"settings || '{"sends_lesson_texts": false}'"#] {
        studio.query_column(&format!("update studio set settings = {settings} where slug = 'sun'")).await;
        assert_eq!(owner.get("/setup").await.assert_ok()["has_rules"], false, "{settings}");
    }

    owner.patch("/settings", json!({ "offer_minutes": 30 })).await.assert_ok();
    assert_eq!(owner.get("/setup").await.assert_ok()["has_rules"], true);
    // This response reads the settings that its own transaction updated.
    assert_eq!(owner.post("/setup/going-live", json!({})).await.assert_ok()["is_live"], true);
    studio.audit_and_close().await;
}
