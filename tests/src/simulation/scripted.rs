//! Scenarios that random generation rarely reaches: operations that need a secret or a long setup, and limits in the
//! hundreds.

use binjari_domain::{platform, platform::admins};
use serde_json::{Value, json};

use super::Coverage;
use crate::{
    ProviderBehavior, SECRET, TestClient, TestStudio, extract_sign_in_code, fill_path, generate_totp_code, get_id,
};

struct Script<'a> {
    studio: TestStudio,
    coverage: &'a mut Coverage,
}

pub async fn run_scripted_scenarios(coverage: &mut Coverage) {
    let mut script = Script { studio: TestStudio::create().await, coverage };
    script.sign_in().await;
    script.retry_failed_text_and_job().await;
    script.add_and_remove_public_holiday().await;
    script.change_timezone_past_class_start().await;
    script.hold_over_late_booking().await;
    script.reach_count_limits().await;
    script.studio.audit_and_close().await;
}

impl Script<'_> {
    async fn post(&mut self, client: &TestClient, path: &str, ids: &[&str], body: Value) -> Value {
        let (site, mut ids) = (if client.host.starts_with("admin.") { "console " } else { "" }, ids.iter());
        let response = client.post(&fill_path(path, |_, _| ids.next().unwrap().to_string()), body).await;
        self.coverage.record_response(&format!("{site}POST {path}"), &response);
        response.json()
    }

    async fn sign_in(&mut self) {
        let (owner, db) = (self.studio.owner.clone(), self.studio.db.clone());
        owner.post("/auth/code", json!({ "phone": owner.phone })).await.assert_ok();
        let code = extract_sign_in_code(&self.studio.list_texts_to(&owner).await[0]);
        self.post(&owner, "/auth/token", &[], json!({ "phone": owner.phone, "code": code })).await;

        let key =
            db.transact(platform::get_platform_studio(), async |tx| admins::add_admin(tx, "ops", &SECRET.into()).await);
        let code = generate_totp_code(&key.await.unwrap(), db.clock().now());
        let anonymous = TestClient::anonymous("admin.localhost", self.studio.port);
        self.post(&anonymous, "/auth/token", &[], json!({ "name": "ops", "password": SECRET, "code": code })).await;
    }

    async fn retry_failed_text_and_job(&mut self) {
        let (owner, admin, mina) =
            (self.studio.owner.clone(), self.studio.sign_in_admin().await, self.studio.create_member("Mina").await);
        self.studio.set_provider_behavior(ProviderBehavior::Rejecting("9876"));
        owner.book_for_member(&mina, &self.studio.create_class("09-20 19:00").await, json!({})).await.assert_ok();
        self.studio.run_due_jobs().await;
        self.studio.set_provider_behavior(ProviderBehavior::Up);
        self.post(&owner, "/texts/:id/resending", &[get_id(&owner.list_items("/texts").await[0])], json!({})).await;

        let mark_failed = "update fang_tasks set state = 'failed' where task_type = 'notices' returning id::text";
        let (studio, job) = (self.studio.record.id.to_string(), self.studio.query_column(mark_failed).await.remove(0));
        self.post(&admin, "/studios/:id/jobs/:job_id/retry", &[&studio, &job], json!({})).await;
    }

    async fn add_and_remove_public_holiday(&mut self) {
        let admin = self.studio.sign_in_admin().await;
        let holiday = json!({ "day": "2026-09-08", "name": "Temporary holiday" });
        self.post(&admin, "/holidays", &[], holiday).await;
        self.post(&admin, "/holidays/:day/removal", &["2026-09-08"], json!({})).await;
    }

    async fn change_timezone_past_class_start(&mut self) {
        self.studio.create_class("08-31 10:00").await;
        let response = self.studio.owner.patch("/settings", json!({ "timezone": "Pacific/Auckland" })).await;
        self.coverage.record_response("PATCH /settings", &response);
    }

    async fn hold_over_late_booking(&mut self) {
        let (desk, member) = (self.studio.create_front_desk("Desk").await, self.studio.create_member("Late").await);
        member.book_class(&self.studio.create_class("08-31 12:00").await).await.assert_ok();
        let hold = json!({ "from": "2026-08-31", "through": "2026-09-02", "reason": "Ill", "cancel_bookings": true });
        self.post(&desk, "/passes/:id/holds", &[get_id(&member.list_passes().await[0])], hold).await;
    }

    async fn reach_count_limits(&mut self) {
        let (owner, admin) = (self.studio.owner.clone(), self.studio.sign_in_admin().await);
        owner.patch("/settings", json!({ "weeks_ahead": 1 })).await.assert_ok();
        let every_day = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
        let slots = json!({ "name": "Mat", "days": every_day, "time": "07:00", "minutes": 50, "capacity": 5 });
        while self.post(&owner, "/weekly-slots", &[], slots.clone()).await["code"].is_null() {}

        for plan in admin.list_items("/plans").await {
            self.post(&admin, "/plans/:id/retirement", &[get_id(&plan)], json!({})).await;
        }
        let studio_without_plan =
            json!({ "slug": "sun", "name": "Sun", "owner_name": "Sunny", "owner_phone": "010-0000-7000" });
        self.post(&admin, "/studios", &[], studio_without_plan).await;

        let plan = || {
            json!({
                "name": uuid::Uuid::new_v4(), "monthly_fee": 0, "included_texts": 0, "text_price": 0,
                "texts_a_day": 1, "texts_a_month": 1, "codes_a_day": 1,
            })
        };
        while self.post(&admin, "/plans", &[], plan()).await["code"].is_null() {}
    }
}
