//! The monthly report's figures, and the detail rows that they aggregate.

use crate::prelude::*;

const REPORT_PATH: &str = "/reports/2026-09-01";

/// September has two classes and a private lesson in one weekday's hour, a class on another day, two refills that took
/// 2 and 50 minutes, a waitlisted member who gets no seat, a no-show, and passes sold, refunded and unpriced.
async fn create_studio_with_a_month() -> TestStudio {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    studio.advance_clock_to("09-01 09:00").await;
    let [first, second, third] = studio.create_members(["First", "Second", "Third"]).await;
    let mut class = studio.create_full_class("09-02 19:00", &[&first, &second, &third]).await;
    for (member, approved_at) in [(&first, "09-01 09:02"), (&second, "09-01 09:52")] {
        class.cancel_one_booking().await;
        let hold = member.accept_offer().await.assert_ok();
        studio.advance_clock_to(approved_at).await;
        owner.approve_booking(&hold).await.assert_ok();
    }
    let [lesson] = studio.create_lessons([60], ("18:00", "21:00"), 1).await;
    owner.patch(&format!("/classes/{}", class.id), json!({ "instructor": "Willow" })).await.assert_ok();
    third.book_appointment(&lesson, "09-09 19:00").await.assert_ok();
    for time in ["09-09 19:00", "09-04 10:00"] {
        first.book_class(&studio.create_class(time).await).await.assert_ok();
    }
    let buyer = studio.create_member_without_pass("A Member With A Rather Long Name").await;
    studio.issue_pass(&buyer, json!({ "price": 1_050_000, "ends_on": "2027-03-31" })).await;
    let refunded = studio.issue_pass(&buyer, json!({ "price": 300_000 })).await;
    owner.post(&format!("/passes/{}/refund", get_id(&refunded)), json!({ "reason": "Moving" })).await.assert_ok();
    studio.advance_clock_to("09-02 20:00").await;
    for ((_, booking), status) in class.booked.iter().zip(["attended", "late", "no_show"]) {
        owner.mark_attendance(booking, status).await.assert_ok();
    }
    studio.advance_clock_to("10-01 09:00").await;
    studio
}

/// Returns the cells of one column of `table`.
fn get_column(table: &Value, name: &str) -> Vec<Option<i64>> {
    let index = table["columns"].as_array().unwrap().iter().position(|column| column == name).unwrap();
    table["rows"].as_array().unwrap().iter().map(|row| row[index].as_i64()).collect()
}

fn sum_column(table: &Value, name: &str) -> i64 {
    get_column(table, name).into_iter().flatten().sum()
}

fn calculate_totals(table: &Value) -> Value {
    json!({
        "lessons": get_column(table, "capacity").len(),
        "seats": sum_column(table, "capacity"),
        "booked": sum_column(table, "booked"),
        "attended": sum_column(table, "attended"),
        "no_shows": sum_column(table, "no_shows"),
        "left_waiting": sum_column(table, "left_waiting"),
    })
}

#[tokio::test]
async fn every_figure_equals_its_rows() {
    let studio = create_studio_with_a_month().await;
    let get_rows = async |rows: &str| studio.owner.get(&format!("{REPORT_PATH}/{rows}")).await.assert_ok();
    let report = studio.owner.get(REPORT_PATH).await.assert_ok();

    // The entire report is rebuilt, so a new figure fails here until it is also derived from rows.
    let mut expected = json!({
        "month": "2026-09-01", "classes": calculate_totals(&get_rows("lessons").await),
        "hours": report["hours"], "instructors": report["instructors"],
    });
    for hour in expected["hours"].as_array_mut().unwrap() {
        let rows = get_rows(&format!("lessons?weekday={}&hour={}", hour["weekday"], hour["hour"])).await;
        hour["tally"] = calculate_totals(&rows);
    }
    for instructor in expected["instructors"].as_array_mut().unwrap() {
        let rows = get_rows(&format!("lessons?instructor_id={}", get_id(instructor))).await;
        instructor["tally"] = calculate_totals(&rows);
    }
    assert_eq!(get_column(&get_rows("refills").await, "minutes_to_refill"), [Some(2), Some(50)]);
    (expected["refills"], expected["median_minutes_to_refill"]) = (json!(2), json!(26));
    for (figure, uses_column, amount_column) in
        [("sales", "total", "price"), ("refunds", "remaining", "refund"), ("unused", "remaining", "value")]
    {
        let rows = get_rows(figure).await;
        let amounts = get_column(&rows, amount_column);
        assert!(sum_column(&rows, amount_column) > 0, "{figure} has no priced row");
        expected[figure] = json!({
            "passes": amounts.len(), "uses": sum_column(&rows, uses_column), "won": sum_column(&rows, amount_column),
            "unpriced": amounts.iter().filter(|amount| amount.is_none()).count(),
        });
    }

    assert_eq!(report, expected);
    let classes = json!({ "lessons": 3, "seats": 15, "booked": 7, "attended": 2, "no_shows": 1, "left_waiting": 1 });
    assert_eq!(report["classes"], classes);
    assert_eq!(
        json!([report["hours"][0]["tally"]["lessons"], report["instructors"][0]["tally"]["seats"]]),
        json!([2, 6])
    );
    assert_eq!(calculate_totals(&get_rows("lessons?includes_private=true").await)["seats"], 16);

    let page = studio.owner.get_page("/owner/report?month=2026-09-01").await;
    let seats_path = page.assert_contains("15석 중 7석").select_attributes(".stats a", "href").remove(0);
    assert_eq!(studio.owner.get_page(&seats_path).await.select_texts("td:nth-child(4)"), ["5", "5", "5"]);
    studio.audit_and_close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn rows_show_their_year_and_every_column_at_360_px() {
    let (studio, browser) = tokio::join!(create_studio_with_a_month(), Browser::launch());
    browser.emulate_screen(360, "light").await;

    for rows in ["lessons", "refills", "sales", "refunds", "unused"] {
        browser.open_as(&studio.owner, "en", &format!("/owner/report/2026-09-01/{rows}")).await;

        let script = "const rows = document.querySelector('.rows'); return rows.scrollWidth - rows.clientWidth";
        assert_eq!(browser.execute_script(script).await, 0, "{rows}");
        assert!(browser.get_text().await.contains(" 2026 ("), "{rows}");
    }
    browser.assert_contains("31 Mar 2027").await;
    browser.assert_contains("1,050,000").await;
    studio.audit_and_close().await;
}
