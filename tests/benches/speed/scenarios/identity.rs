use binjari_tests::{TestClient, get_id};
use reqwest::Method;
use serde_json::json;

use super::{BenchStudio, member_state::MemberState};
use crate::harness::scenario::Scenario;

impl Scenario {
    pub async fn time_members(&self, iteration: i64) {
        let owner = &self.owner;
        self.time_named_page("members", owner, "/owner/members").await;
        self.time_named_page("search", owner, "/owner/members?q=0001").await;
        self.time_step("JSON: members", owner.list_items("/members")).await;
        let phone = format!("010-0001-{iteration:04}");
        let member = self
            .time_step("JSON: add a member", owner.post("/members", json!({ "name": "New", "phone": phone })))
            .await
            .assert_ok();
        let page = owner.get_page(&format!("/owner/members/{}/passes", get_id(&member))).await;
        self.time_named_form("issue a pass", &page, "/passes", &[("name", "Ten"), ("total", "10")]).await;
        self.time_step("JSON: request a code", owner.post("/auth/code", json!({ "phone": phone }))).await.assert_ok();
        let member_path = format!("/members/{}", get_id(&self.members[0].get("/me").await.assert_ok()));
        self.time_named_page("member with timeline", owner, &format!("/owner{member_path}")).await;
        self.time_step("JSON: timeline", owner.list_items(&format!("{member_path}/timeline"))).await;
    }

    /// Times each export and import once, exports first.
    pub async fn time_exports_and_imports(&self) {
        let owner = &self.owner;
        for kind in ["members", "passes", "bookings", "ledger"] {
            for format in ["csv", "xlsx"] {
                self.time_step(&format!("export: {kind}, {format}"), owner.export_data(kind, format)).await;
            }
        }
        for (block, row_count) in [(2, 1000), (3, 10_000)] {
            let format_row = |number| {
                format!("회원{number},010-000{block}-{number:04},그룹 20회,20,12,2027.1.4,2027.7.3,\"400,000\"\n")
            };
            let file = "이름,연락처,회원권,총횟수,잔여횟수,시작일,만료일,금액\n".to_owned()
                + &(0..row_count).map(format_row).collect::<String>();
            self.time_step(&format!("import: preview {row_count} rows, page"), owner.upload_roster(file.as_bytes()))
                .await;
            assert_eq!(
                self.time_step(&format!("import: {row_count} rows, JSON"), owner.import_roster("", &file))
                    .await
                    .assert_ok()["passes_added"],
                row_count
            );
        }
    }
}

impl BenchStudio {
    pub async fn time_sign_in_routes(&self) {
        let (scenario, (member, _)) = (&self.scenario, self.create_member_in_state(MemberState::Free).await);
        let (anonymous, phone) =
            (TestClient::anonymous(&self.seeded.host(), self.stack.api.port()), ("phone", &*member.phone));
        let issue_code = async || {
            let issued =
                scenario.owner.post(&format!("/members/{}/sign-in-code", member.id), json!({})).await.assert_ok();
            issued["code"].as_str().unwrap().to_owned()
        };
        scenario.time_page(&anonymous, "/sign-in").await;
        scenario.time_form_post(&anonymous, "/sign-in", &[phone]).await;
        let response = scenario.time_form_post(&anonymous, "/sign-in/has-code", &[phone]).await;
        let cookie = response.header("set-cookie").split(';').next().unwrap();
        scenario
            .time_request(anonymous.build_page_request(Method::GET, "/sign-in/code").header("cookie", cookie))
            .await;
        scenario.time_form_post(&anonymous, "/sign-in/code", &[phone, ("code", &issue_code().await)]).await;
        scenario
            .time_json_post(&anonymous, "/auth/token", json!({ "phone": member.phone, "code": issue_code().await }))
            .await;

        scenario.time_page(&member, member.get("/me/calendar").await.assert_ok()["path"].as_str().unwrap()).await;
        // The event stream never ends, so only the response headers are timed.
        scenario
            .time_step("page: GET /live", member.build_page_request(Method::GET, "/live").send())
            .await
            .unwrap()
            .error_for_status()
            .unwrap();
    }

    pub async fn time_member_admin_routes(&self, iteration: i64) {
        let (scenario, owner, (member, _)) =
            (&self.scenario, &self.scenario.owner, self.create_member_in_state(MemberState::Free).await);
        scenario.time_form_post(owner, "/owner/members", &[("name", "Duplicate")]).await;
        let duplicate = self.get_newest_id("person").await;
        scenario
            .time_form_post(owner, &format!("/owner/members/{duplicate}/edit"), &[("name", "Edited duplicate")])
            .await;
        let candidates = owner.get_page(&format!("/owner/members/{}/merge?q=duplicate", member.id)).await;
        scenario
            .time_form_submission(&candidates.submit("/merge", &[("duplicate_id", &duplicate)]).await, "/merge", &[])
            .await;

        let create_owner = async |number| {
            let new_owner = json!({ "name": "Partner", "phone": format!("010-0005-{iteration:03}{number}") });
            format!("/owners/{}/removal", get_id(&owner.post("/owners", new_owner).await.assert_ok()))
        };
        scenario.time_json_post(owner, &create_owner(0).await, json!({})).await;
        let removal = create_owner(1).await.replace("/owners/", "/owner/staff/");
        scenario.time_form_post(owner, &removal, &[]).await;
        let token = owner.post("/api-tokens", json!({ "name": format!("Benchmark {iteration}") })).await.assert_ok();
        scenario.time_form_post(owner, &format!("/owner/api-tokens/{}/revocation", get_id(&token)), &[]).await;

        let roster = format!("name,phone\nImported,010-0006-{iteration:04}");
        let preview = scenario.time_step("form: POST /owner/import", owner.upload_roster(roster.as_bytes())).await;
        scenario.time_page(owner, &preview.path).await;
        scenario.time_request(preview.build_form_request(&preview.path, &[])).await;
    }
}
