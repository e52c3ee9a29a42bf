use binjari_tests::get_id;
use chrono::{TimeDelta, Utc};
use serde_json::json;

use super::{BenchStudio, manual_routes::REASON, member_state::MemberState};
use crate::harness::scenario::Scenario;

impl Scenario {
    /// Timed once each, since they irreversibly change the studio.
    pub async fn time_closure_and_extension(&self) {
        let from = Utc::now().date_naive() + TimeDelta::days(2);
        let week = json!({ "from": from, "through": from + TimeDelta::days(6), "reason": "Repairs" });
        self.time_step("JSON: close a week", self.owner.post("/closures", week)).await.assert_ok();
        let extension = json!({ "days": 7, "reason": "Repairs" });
        self.time_step("JSON: extend every pass", self.owner.post("/pass-extensions", extension)).await.assert_ok();
    }
}

impl BenchStudio {
    pub async fn time_correction_routes(&self) {
        let (scenario, owner, (member, _)) =
            (&self.scenario, &self.scenario.owner, self.create_member_in_state(MemberState::Attended).await);
        let (booking, first) = (self.get_booking_id(&member).await, get_id(&member.list_passes().await[0]).to_owned());
        let terms = json!({ "name": "Two", "total": 2, "starts_on": self.format_date_in_days(0), "ends_on": self.format_date_in_days(30) });
        let second = get_id(&owner.post(&format!("/members/{}/passes", member.id), terms).await.assert_ok()).to_owned();
        let post_correction = async |resource_path: &str, kind, before, after| {
            let change = json!({ "before": before, "after": after, "reason": "Benchmark" });
            scenario.time_json_post(owner, &format!("{resource_path}/corrections/{kind}"), change).await
        };
        let (booking, pass) = (format!("/bookings/{booking}"), format!("/passes/{second}"));
        post_correction(&booking, "wrong-pass", json!(first), json!(second)).await;
        scenario
            .time_form_post(
                owner,
                &format!("/owner{booking}/wrong-pass"),
                &[("before", &second), ("after", &first), REASON],
            )
            .await;
        post_correction(&booking, "wrong-attendance", json!("late"), json!("attended")).await;
        post_correction(&pass, "wrong-count", json!(2), json!(3)).await;
        scenario
            .time_form_post(owner, &format!("/owner{pass}/wrong-count"), &[("before", "3"), ("after", "4"), REASON])
            .await;
        let duplicate = json!({ "before": "confirmed", "reason": "Benchmark" });
        scenario.time_json_post(owner, &format!("{booking}/corrections/duplicate-booking"), duplicate).await;
    }
}
