use binjari_tests::get_id;
use chrono::{TimeDelta, Utc};
use serde_json::json;

use crate::harness::scenario::Scenario;

impl Scenario {
    pub async fn time_reports_and_lists(&self, iteration: i64) {
        let (owner, member, today) = (&self.owner, &self.members[0], Utc::now().date_naive());
        let passes =
            member.list_items(&format!("/members/{}/passes", get_id(&member.get("/me").await.assert_ok()))).await;
        let (last_month, pass) = (today - TimeDelta::days(31), format!("/passes/{}", get_id(&passes[0])));
        let feed = member.get("/me/calendar").await.assert_ok();
        self.time_named_page("report", owner, &format!("/owner/report?month={last_month}")).await;
        self.time_step("JSON: report", owner.get(&format!("/reports/{last_month}"))).await.assert_ok();
        self.time_named_page("a report's rows", owner, &format!("/owner/report/{last_month}/lessons")).await;
        for list in ["ending", "absent", "unreliable", "owing"] {
            self.time_named_page(&format!("list, {list}"), owner, &format!("/owner/lists?list={list}")).await;
            self.time_step(&format!("JSON: list, {list}"), owner.get(&format!("/lists/{list}"))).await.assert_ok();
        }
        self.time_named_page("calendar feed", member, feed["path"].as_str().unwrap()).await;
        self.time_step("JSON: my data", member.post("/me/data", json!({}))).await.assert_ok();
        self.time_named_page("refund", owner, &format!("/owner{pass}/refund")).await;
        let day = today + TimeDelta::days(400 + iteration);
        let hold = json!({ "from": day, "through": day, "reason": "Trip" });
        self.time_step("JSON: hold a pass", owner.post(&format!("{pass}/holds"), hold)).await.assert_ok();
    }
}
