use binjari_tests::get_id;
use reqwest::Method;
use serde_json::json;

use super::{BenchStudio, manual_routes::REASON, member_state::MemberState};

impl BenchStudio {
    pub async fn time_recurrence_routes(&self, iteration: i64) {
        let (scenario, owner, (member, _)) =
            (&self.scenario, &self.scenario.owner, self.create_member_in_state(MemberState::Free).await);
        let (name, day) = (format!("Benchmark {iteration}"), self.format_date_in_days(300 + iteration));
        let weekly = [("name", &*name), ("time", "02:00"), ("minutes", "5"), ("capacity", "5"), ("mon", "mon")];
        scenario.time_form_post(owner, "/owner/weekly", &weekly).await;
        let slot = self.get_newest_id("weekly_slot").await;
        scenario.time_form_post(owner, "/owner/standing", &[("member_id", &member.id), ("slot_id", &slot)]).await;
        scenario
            .time_form_post(owner, &format!("/owner/standing/{}/end", self.get_newest_id("standing").await), &[])
            .await;

        let closures = owner.get_page("/owner/closures").await;
        let preview = closures.submit("/owner/closures", &[("from", &day), ("through", &day), REASON]).await;
        scenario.time_form_submission(&preview, "/owner/closures", &[]).await;
        scenario
            .time_form_post(owner, &format!("/owner/closures/{}/removal", self.get_newest_id("closure").await), &[])
            .await;
        owner.post("/holidays", json!({ "name": name, "day": day })).await.assert_ok();
        scenario
            .time_form_post(owner, &format!("/owner/holidays/{}/removal", self.get_newest_id("holiday").await), &[])
            .await;

        let create_displaced_class = async || {
            let slot = json!({ "name": name, "days": ["sun"], "time": "02:00", "minutes": 5, "capacity": 5 });
            let slots = owner.post("/weekly-slots", slot).await.assert_ok();
            let class = slots["items"][0]["next_class_id"].as_str().unwrap().to_owned();
            let studio = self.seeded.studio.id;
            let unlist = format!("update lesson set is_listed = false where studio_id = '{studio}' and id = '{class}'");
            self.stack.database.query_column(&unlist).await;
            class
        };
        scenario
            .time_json_post(
                owner,
                &format!("/displaced-classes/{}/decision", create_displaced_class().await),
                json!({ "is_held": true }),
            )
            .await;
        scenario
            .time_form_post(
                owner,
                &format!("/owner/classes/{}/displacement", create_displaced_class().await),
                &[("is_held", "true")],
            )
            .await;

        // A class that is moved alone onto a holiday stays on it, and waits for the owner's decision.
        let holiday = self.format_date_in_days(330 + iteration);
        owner.post("/holidays", json!({ "name": name, "day": holiday })).await;
        let slot = json!({ "name": name, "days": ["sat"], "time": "02:00", "minutes": 5, "capacity": 5, "skips_holidays": true });
        let slots = owner.post("/weekly-slots", slot).await.assert_ok();
        let class = format!("/classes/{}", slots["items"][0]["next_class_id"].as_str().unwrap());
        let times =
            json!({ "starts_at": format!("{holiday}T03:00:00+09:00"), "ends_at": format!("{holiday}T03:05:00+09:00") });
        owner.patch(&class, times).await.assert_ok();
        scenario.time_json_post(owner, &format!("{class}/holiday-confirmation"), json!({})).await;
        scenario.time_form_post(owner, &format!("/owner{class}/holiday-confirmation"), &[]).await;

        let room = owner.post("/resources", json!({ "name": name, "kind": "room" })).await.assert_ok();
        let week = owner.build_api_request(Method::PUT, &format!("/resources/{}/weeks/{day}", get_id(&room)));
        scenario.time_request(week.json(&json!({ "version": 0, "bands": [] }))).await;
        let hours = [("version", "0"), ("seen", "[]"), ("step", "keep")];
        scenario.time_form_post(owner, &format!("/owner/lessons/hours/{}", get_id(&room)), &hours).await;
    }
}
