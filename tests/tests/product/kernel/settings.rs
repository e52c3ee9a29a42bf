//! The settings page.

use crate::prelude::*;

async fn list_section_paths(owner: &TestClient) -> Vec<String> {
    owner.get_page("/owner/settings").await.select_attributes("main nav a", "href")
}

#[tokio::test]
async fn each_setting_is_in_exactly_one_section_and_survives_saving_every_section() {
    let settings = json!({
        "uses_appointments": true, "uses_rentals": true, "sends_reminders": true, "max_waits": 3, "opens_weekly_on": 5,
        "night_pause": { "from": "23:00", "to": "06:00" }, "privacy_contact": "Sample",
    });
    let studio = TestStudio::with_settings(settings).await;
    let (owner, mut fields) = (&studio.owner, Vec::new());
    let expected = owner.get("/settings").await.assert_ok();

    for path in list_section_paths(owner).await {
        let section = owner.get_page(&path).await;
        fields.extend(section.select_attributes("main input, main select", "name"));
        let message = format!("‘{}’ 설정을 저장했어요.", section.select_texts("main h2")[0]);
        assert_eq!(section.submit(&path, &[]).await.select_texts(".flash"), [message]);
        assert_eq!(owner.get("/settings").await.assert_ok(), expected, "{path}");
    }

    let has_its_own_page = |setting: &&String| ["is_live", "notice"].contains(&setting.as_str());
    for setting in expected.as_object().unwrap().keys().filter(|setting| !has_its_own_page(setting)) {
        let name = if setting == "night_pause" { "pauses_at_night" } else { setting };
        assert_eq!(fields.iter().filter(|field| *field == name).count(), 1, "{setting}");
    }
    studio.audit_and_close().await;
}

#[tokio::test]
async fn stale_section_changes_no_setting_of_another_section() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    let texts = owner.get_page("/owner/settings/texts").await;
    let mut expected = owner.patch("/settings", json!({ "weeks_ahead": 2, "uses_rentals": true })).await.assert_ok();

    texts.submit("/texts", &[("pauses_at_night", "true"), ("weeks_ahead", "9"), ("timezone", "Asia/Tokyo")]).await;

    expected["night_pause"] = json!({ "from": "22:00", "to": "07:00" });
    assert_eq!(owner.get("/settings").await.assert_ok(), expected);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn rejected_section_names_the_field_and_keeps_its_inputs() {
    let studio = TestStudio::create().await;
    let owner = &studio.owner;
    let mut page = owner.get_page("/owner/settings/waitlist").await;
    page = page.submit("/waitlist", &[("auto_approve_minutes", "0"), ("offer_minutes", "0")]).await;

    for invalid in ["", "soon", "9999", "99999999999"] {
        page = page.submit("/waitlist", &[("offer_minutes", invalid)]).await;
        assert_eq!(page.response.status, 422, "{invalid}");
        assert_eq!(page.select_attributes("[aria-invalid]", "name"), ["offer_minutes"], "{invalid}");
    }
    let saved = page.submit("/waitlist", &[("offer_minutes", "30")]).await;

    assert_eq!(owner.get("/settings").await.assert_ok()["auto_approve_minutes"], 0);
    saved.submit("/waitlist", &[("auto_approve_minutes", "")]).await;
    assert_eq!(owner.get("/settings").await.assert_ok()["auto_approve_minutes"], Value::Null);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn section_of_an_unused_feature_is_not_listed() {
    let studio = TestStudio::create().await;
    let expected = ["booking", "waitlist", "classes", "texts", "general"].map(|name| format!("/owner/settings/{name}"));
    assert_eq!(list_section_paths(&studio.owner).await, expected);
    assert!((400..500).contains(&studio.owner.get_page("/owner/settings/nowhere").await.response.status));
    studio.audit_and_close().await;
}
