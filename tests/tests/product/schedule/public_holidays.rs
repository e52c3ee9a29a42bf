use crate::prelude::*;

const WARNING: &str = "공휴일이 2026년까지만";

#[tokio::test]
async fn public_holidays_continue_after_2028() {
    let studio = TestStudio::create().await;

    let holidays = studio.owner.list_items("/holidays?from=2029-01-01").await;

    let seollal: Vec<_> = holidays.into_iter().filter(|holiday| holiday["name"] == "설날").collect();
    assert_eq!(collect_field(&seollal, "day"), json!(["2029-02-12", "2029-02-13", "2029-02-14"]));
    assert_eq!(
        studio.owner.get("/holiday-coverage").await.assert_ok(),
        json!({ "last_year": 2035, "is_running_out": false })
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owner_and_operator_are_warned_before_public_holidays_run_out() {
    let studio = TestStudio::create().await;
    let (owner, admin) = (&studio.owner, studio.sign_in_admin().await);
    assert!(!owner.get_page("/owner").await.response.text.contains("년까지만"));
    // The clock is 122 days before the end of 2026. One temporary holiday does not cover 2027.
    studio.query_column("delete from public_holiday where day > '2027-01-01'").await;
    studio
        .query_column(
            "insert into public_holiday select date '2026-01-01' + n, 'Day', 'Day' from generate_series(1, 15) n",
        )
        .await;

    owner.get_page("/owner").await.assert_contains(WARNING);
    admin.get_page("/health").await.assert_contains(WARNING);
    let expected = json!({ "last_year": 2026, "is_running_out": true });
    assert_eq!(admin.get("/health").await.assert_ok()["holiday_coverage"], expected);
    assert_eq!(owner.get("/holiday-coverage").await.assert_ok(), expected);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn public_holiday_applies_to_every_studio_and_keeps_booked_classes() {
    let moon = TestStudio::create().await;
    let river = moon.create_other_studio().await;
    let slot = json!({ "name": "Mat", "days": ["mon"], "time": "07:00", "minutes": 50, "capacity": 5, "skips_holidays": true });
    let list_holiday_classes =
        async |studio: &TestStudio| studio.owner.list_items("/classes?from=2026-09-07&to=2026-09-07").await;
    for studio in [&moon, &river] {
        studio.owner.post("/weekly-slots", slot.clone()).await.assert_ok();
    }
    moon.create_member("Mina").await.book_class(get_id(&list_holiday_classes(&moon).await[0])).await.assert_ok();
    let admin = moon.sign_in_admin().await;

    admin.get_page("/holidays").await.submit("/holidays", &[("day", "2026-09-07"), ("name", "임시공휴일")]).await;
    moon.run_due_jobs().await;

    assert_eq!((list_holiday_classes(&moon).await.len(), list_holiday_classes(&river).await.len()), (1, 0));
    river.owner.get_page("/owner/closures").await.assert_contains("임시공휴일");
    admin.post("/holidays", json!({ "day": "2026-09-07", "name": "Again" })).await.assert_violation("holiday_exists");
    moon.advance_clock_to("08-31 09:01").await;
    admin.post("/holidays/2026-09-07/removal", json!({})).await.assert_ok();
    moon.run_due_jobs().await;
    assert_eq!(list_holiday_classes(&river).await.len(), 1);
    moon.audit_and_close().await;
}
