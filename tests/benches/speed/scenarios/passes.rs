use binjari_tests::get_id;
use serde_json::json;

use super::{BenchStudio, manual_routes::REASON, member_state::MemberState};

impl BenchStudio {
    pub async fn time_pass_routes(&self, iteration: i64) {
        let (scenario, owner, (member, _)) =
            (&self.scenario, &self.scenario.owner, self.create_member_in_state(MemberState::Free).await);
        let pass = format!("/passes/{}", get_id(&member.list_passes().await[0]));
        let (from, through) = (self.format_date_in_days(5), self.format_date_in_days(6));
        let confirm_form = async |action: &str, fields: &[(&str, &str)]| {
            let preview = scenario.time_page(owner, action).await.submit(action, fields).await;
            scenario.time_form_submission(&preview, action, &[]).await;
        };
        let (hold, hold_fields) = (format!("/owner{pass}/hold"), [("from", &*from), ("through", &*through), REASON]);
        confirm_form(&hold, &hold_fields).await;
        scenario.time_json_post(owner, &format!("{pass}/holds/{from}/end"), json!({})).await;
        confirm_form(&hold, &hold_fields).await;
        confirm_form(&format!("/owner{pass}/holds/{from}/end"), &[]).await;
        scenario.time_form_post(owner, &format!("/owner{pass}/extension"), &[("days", "3"), REASON]).await;
        scenario.time_form_post(owner, &format!("/owner{pass}/bonus"), &[("uses", "1"), REASON]).await;
        let adjustments = owner.list_items(&format!("{pass}/adjustments")).await;
        let [bonus, extension] = [1, 2].map(|from_end| get_id(&adjustments[adjustments.len() - from_end]).to_owned());
        confirm_form(&format!("/owner/pass-adjustments/{bonus}/reversal"), &[REASON]).await;
        scenario
            .time_json_post(owner, &format!("/pass-adjustments/{extension}/reversal"), json!({ "reason": "Benchmark" }))
            .await;

        let issue_pass = async || {
            let terms = json!({ "name": "Two", "total": 2, "price": 1000, "starts_on": from, "ends_on": through });
            format!(
                "/passes/{}",
                get_id(&owner.post(&format!("/members/{}/passes", member.id), terms).await.assert_ok())
            )
        };
        let mistyped = issue_pass().await;
        confirm_form(&format!("/owner{mistyped}/terms"), &[("total", "3"), REASON]).await;
        confirm_form(&format!("/owner{mistyped}/void"), &[REASON]).await;
        scenario.time_json_post(owner, &format!("{}/void", issue_pass().await), json!({ "reason": "Benchmark" })).await;
        confirm_form(&format!("/owner{}/refund", issue_pass().await), &[("cause", "studio"), REASON]).await;

        let pass_type = owner
            .post("/pass-types", json!({ "name": format!("Benchmark {iteration}"), "total": 5, "days": 30 }))
            .await
            .assert_ok();
        let issue = format!("/members/{}/passes/from-type", member.id);
        scenario.time_json_post(owner, &issue, json!({ "pass_type_id": get_id(&pass_type) })).await;
        scenario.time_form_post(owner, &format!("/owner{issue}"), &[("pass_type_id", get_id(&pass_type))]).await;
        scenario.time_form_post(owner, &format!("/owner/pass-types/{}/retirement", get_id(&pass_type)), &[]).await;
    }
}
