use binjari_tests::get_id;
use chrono::{TimeDelta, Utc};
use serde_json::json;

use crate::harness::scenario::Scenario;

impl Scenario {
    pub async fn time_timetable(&self, iteration: i64) {
        let owner = &self.owner;
        let day = self
            .time_named_page(
                "owner's day",
                owner,
                &format!("/owner?day={}", Utc::now().date_naive() + TimeDelta::days(2)),
            )
            .await;
        let class = &day.select_attributes(".class-card > a", "href")[0];
        self.time_named_page("owner's week", owner, "/owner/calendar").await;
        self.time_named_page("owner's class", owner, class).await;
        let edit = self.time_named_page("edit a class", owner, &format!("{class}/edit")).await;
        let start_time = &edit.select_attributes("[name=starts_at]", "value")[0];
        let preview = edit.submit("/edit", &[("starts_at", &format!("{}:{}", &start_time[..2], 10 + iteration))]).await;
        self.time_named_form("move a class", &preview, "/edit", &[]).await;

        let slots =
            json!({ "name": "Weekly", "days": ["mon", "wed", "fri"], "time": "03:00", "minutes": 50, "capacity": 5 });
        let slots = self.time_step("JSON: add weekly classes", owner.post("/weekly-slots", slots)).await.assert_ok();
        self.time_named_page("weekly template", owner, "/owner/weekly").await;
        let first = format!("/classes/{}", slots["items"][0]["next_class_id"].as_str().unwrap());
        self.time_step(
            "JSON: edit a class and later ones",
            owner.patch(&first, json!({ "capacity": 6, "and_later": true })),
        )
        .await
        .assert_ok();
        for slot in slots["items"].as_array().unwrap() {
            self.time_step(
                "JSON: stop a weekly class",
                owner.post(&format!("/weekly-slots/{}/ending", get_id(slot)), json!({})),
            )
            .await
            .assert_ok();
        }
        self.time_named_page("days off", owner, "/owner/closures").await;
        self.time_form_submission(
            &self.time_named_page("settings", owner, "/owner/settings/booking").await,
            "/booking",
            &[],
        )
        .await;
    }
}
