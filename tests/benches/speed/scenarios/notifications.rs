use serde_json::json;

use super::BenchStudio;

impl BenchStudio {
    pub async fn time_resend_routes(&self) {
        let (scenario, owner, studio) = (&self.scenario, &self.scenario.owner, self.seeded.studio.id);
        let create_failed_text = async || {
            let sent = format!("{} and taken_at is not null and try_at is null", self.build_id_query("text_message"));
            let fail = format!(
                "update text_message set status = 'failed', check_at = null
                 where studio_id = '{studio}' and id::text = ({sent} and kind <> 'sign_in_code' limit 1) returning id::text"
            );
            format!("/texts/{}/resending", self.stack.database.query_column(&fail).await[0])
        };
        scenario.time_json_post(owner, &create_failed_text().await, json!({})).await;
        scenario.time_form_post(owner, &format!("/owner{}", create_failed_text().await), &[]).await;
    }
}
