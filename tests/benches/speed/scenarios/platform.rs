use binjari_domain::{platform, platform::admins};
use binjari_entity::StudioId;
use binjari_tests::{SECRET, TestClient, create_admin_client, generate_totp_code, get_id};
use chrono::Utc;
use reqwest::Method;
use serde_json::json;

use super::BenchStudio;
use crate::harness::scenario::Scenario;

impl Scenario {
    pub async fn time_console(&self, iteration: i64, studio: StudioId) {
        let (admin, studio) = (&self.admin, format!("/studios/{studio}"));
        self.time_named_page("texts", &self.owner, "/owner/texts").await;
        self.time_step("JSON: texts", self.owner.list_items("/texts?limit=50")).await;
        self.time_named_page("usage and statements", &self.owner, "/owner/billing").await;
        self.time_named_page("console, studios", admin, "/").await;
        self.time_named_page("console, a studio", admin, &studio).await;
        self.time_named_page("console, health", admin, "/health").await;
        self.time_step("JSON: console, health", admin.get("/health")).await.assert_ok();
        self.time_step("JSON: suspend", admin.post(&format!("{studio}/suspension"), json!({}))).await.assert_ok();
        self.time_step("JSON: resume", admin.post(&format!("{studio}/resumption"), json!({}))).await.assert_ok();
        let new_studio = json!({ "slug": format!("s{iteration}"), "name": "New", "owner_name": "Owner", "owner_phone": "010-0000-1000" });
        self.time_json_post(admin, "/studios", new_studio).await.assert_ok();
        let new_studio = [
            ("slug", &*format!("f{iteration}")),
            ("name", "New"),
            ("owner_name", "O"),
            ("owner_phone", "010-0000-1000"),
        ];
        self.time_form_post(admin, "/studios/new", &new_studio).await;
    }
}

impl BenchStudio {
    /// Must run last, since it changes settings that the member states depend on.
    pub async fn time_setup_routes(&self) {
        let (scenario, owner) = (&self.scenario, &self.scenario.owner);
        scenario.time_json_post(owner, "/setup/recommended-rules", json!({})).await;
        for step in ["rules", "trial", "live"] {
            // Trial messages are limited to one per minute.
            self.stack
                .database
                .query_column("update text_message set due_at = due_at - interval '1 minute' where kind = 'trial'")
                .await;
            scenario.time_form_post(owner, &format!("/owner/setup/{step}"), &[]).await;
        }
    }

    pub async fn time_console_routes(&self, iteration: i64) {
        let (scenario, admin, seeded_studio) = (&self.scenario, &self.scenario.admin, &self.seeded.studio);
        let mut anonymous = TestClient::anonymous("admin.localhost", self.stack.api.port());
        // A TOTP code is single-use, so each sign-in uses a new admin.
        let enroll_admin = async |interface| {
            let name = format!("{interface}{iteration}");
            let key = self.db.transact(platform::get_platform_studio(), async |tx| {
                admins::add_admin(tx, &name, &SECRET.into()).await
            });
            let code = generate_totp_code(&key.await.unwrap(), Utc::now());
            (name, code)
        };
        scenario.time_page(&anonymous, "/sign-in").await;
        let (name, code) = enroll_admin("form").await;
        scenario
            .time_form_post(&anonymous, "/sign-in", &[("name", &name), ("password", SECRET), ("code", &code)])
            .await;
        let (name, code) = enroll_admin("json").await;
        let login = scenario
            .time_json_post(&anonymous, "/auth/token", json!({ "name": name, "password": SECRET, "code": code }))
            .await;
        anonymous.token = login.json()["token"].as_str().map(String::from);
        scenario.time_request(anonymous.build_api_request(Method::DELETE, "/auth/token")).await;
        scenario.time_form_post(&create_admin_client(&self.db, self.stack.api.port()).await, "/sign-out", &[]).await;

        let studio = format!("/studios/{}", seeded_studio.id);
        scenario.time_form_post(admin, &studio, &[("name", "Timed")]).await;
        scenario.time_json_post(admin, &format!("{studio}/owners/{}/sign-in-code", scenario.owner.id), json!({})).await;
        for step in ["suspension", "deletion", "resumption"] {
            let body = if step == "deletion" { json!({ "slug": seeded_studio.slug }) } else { json!({}) };
            scenario.time_json_post(admin, &format!("{studio}/{step}"), body).await;
        }
        for step in ["suspension", "deletion", "resumption"] {
            scenario.time_form_post(admin, &format!("{studio}/{step}"), &[("slug", &seeded_studio.slug)]).await;
        }
        if let Some(statement) = admin.list_items(&format!("{studio}/statements")).await.first() {
            let toggled = [("is_paid", &*statement["paid_at"].is_null().to_string())];
            scenario
                .time_form_post(admin, &format!("{studio}/statements/{}/payment", get_id(statement)), &toggled)
                .await;
        }

        let create_failed_job = async || {
            let job = format!(
                "insert into fang_tasks (studio_id, metadata, task_type, uniq_hash, state, scheduled_at, created_at, updated_at)
                 values ('{}', '{}', 'chores', '', 'failed', now(), now(), now()) returning id::text",
                seeded_studio.id,
                json!({ "job": "discard_upload", "id": seeded_studio.id }),
            );
            format!("{studio}/jobs/{}/retry", self.stack.database.query_column(&job).await[0])
        };
        scenario.time_json_post(admin, &create_failed_job().await, json!({})).await;
        scenario.time_form_post(admin, &create_failed_job().await, &[]).await;
    }
}
