//! Routes for which the fuzzer cannot generate a valid request. Each feature's module builds their preconditions.

use binjari_tests::TestClient;
use chrono::{TimeDelta, Utc};
use reqwest::Method;
use serde_json::json;

use super::BenchStudio;

pub const REASON: (&str, &str) = ("reason", "Benchmark");

impl BenchStudio {
    pub async fn time_manual_routes(&self, iteration: i64) {
        let rules = json!({ "offers_accept_for_me": true, "standing_percent": 100 });
        self.scenario
            .time_request(self.scenario.owner.build_api_request(Method::PATCH, "/settings").json(&rules))
            .await;
        self.time_sign_in_routes().await;
        self.time_booking_routes().await;
        self.time_correction_routes().await;
        self.time_resend_routes().await;
        self.time_pass_routes(iteration).await;
        self.time_recurrence_routes(iteration).await;
        self.time_member_admin_routes(iteration).await;
        self.time_console_routes(iteration).await;
    }

    pub fn format_date_in_days(&self, day_offset: i64) -> String {
        self.seeded.studio.settings.calendar().to_local_date(Utc::now() + TimeDelta::days(day_offset)).to_string()
    }

    pub async fn get_booking_id(&self, member: &TestClient) -> String {
        self.stack
            .database
            .query_column(&format!("{} and member_id = '{}'", self.build_id_query("booking"), member.id))
            .await
            .remove(0)
    }

    pub async fn get_newest_id(&self, table: &str) -> String {
        self.stack
            .database
            .query_column(&format!("{} order by id desc limit 1", self.build_id_query(table)))
            .await
            .remove(0)
    }

    pub fn build_id_query(&self, table: &str) -> String {
        format!("select id::text from {table} where studio_id = '{}'", self.seeded.studio.id)
    }
}
