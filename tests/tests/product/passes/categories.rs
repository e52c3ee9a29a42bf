//! Passes that list the categories that they pay for.

use crate::prelude::*;

/// A studio with two group categories, and a member whose only pass lists `six`.
struct Fixture {
    studio: TestStudio,
    six: String,
    eight: String,
    member: TestClient,
    pass_path: String,
}

impl Fixture {
    async fn create() -> Self {
        let studio = TestStudio::create().await;
        let (six, eight) = (studio.create_category("6:1", "group").await, studio.create_category("8:1", "group").await);
        let member = studio.create_member_without_pass("Mina").await;
        let pass = studio.issue_pass(&member, json!({ "name": "Six 10", "category_ids": [six] })).await;
        assert_eq!(pass["kind"], "group");
        Self { pass_path: format!("/passes/{}", get_id(&pass)), studio, six, eight, member }
    }

    async fn create_class(&self, time: &str, category_id: &str) -> String {
        let class = self.studio.create_class(time).await;
        self.studio.owner.patch(&format!("/classes/{class}"), json!({ "category_id": category_id })).await.assert_ok();
        class
    }
}

#[tokio::test]
async fn pass_with_a_list_pays_only_for_its_categories() {
    let fixture = Fixture::create().await;
    let Fixture { studio, six, eight, member, .. } = &fixture;
    let (listed, other) =
        (fixture.create_class("09-01 19:00", six).await, fixture.create_class("09-02 19:00", eight).await);
    let uncategorized = studio.create_class("09-03 19:00").await;

    let pass_id = member.book_class(&listed).await.assert_ok()["pass_id"].take();
    for class in [&other, &uncategorized] {
        member.book_class(class).await.assert_violation("no_usable_pass");
        let exception = json!({ "reason": "Favour", "pass_id": pass_id });
        studio.owner.book_for_member(member, class, exception).await.assert_violation("wrong_pass_kind");
    }
    member.get_page(&format!("/classes/{other}")).await.assert_contains("(Six 10)은 8:1 수업에 쓸 수 없어요");
    member.get_page("/me/passes").await.assert_contains("6:1");
    member.get_page("/").await.assert_contains("8:1");

    // It expires later, so it pays only where the first pass cannot.
    let unlisted = studio.issue_pass(member, json!({ "kind": "group", "ends_on": "2027-03-31" })).await;
    assert_eq!(member.book_class(&other).await.assert_ok()["pass_id"], unlisted["id"]);
    assert_eq!(
        member.book_class(&fixture.create_class("09-04 19:00", six).await).await.assert_ok()["pass_id"],
        pass_id
    );
    studio.audit_and_close().await;
}

#[tokio::test]
async fn owed_use_is_settled_only_by_a_pass_that_covers_the_class() {
    let fixture = Fixture::create().await;
    let Fixture { studio, eight, member, .. } = &fixture;
    let class = fixture.create_class("09-01 19:00", eight).await;
    let booking = studio.owner.book_for_member(member, &class, json!({ "reason": "Pays later" })).await.assert_ok();
    assert_eq!(booking["charge"], "owed");

    studio.owner.decide_charge(&booking, "charge").await.assert_violation("no_usable_pass");
    let pass = studio.issue_pass(member, json!({ "category_ids": [eight] })).await;
    assert_eq!(studio.owner.decide_charge(&booking, "charge").await.assert_ok()["pass_id"], pass["id"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn private_lesson_has_the_category_of_its_service() {
    let studio = TestStudio::create().await;
    let (solo, duet) =
        (studio.create_category("1:1", "private").await, studio.create_category("Duet", "private").await);
    let [lesson] = studio.create_lessons([50], ("09:00", "18:00"), 1).await;
    studio.owner.patch(&format!("/services/{}", lesson.service), json!({ "category_id": solo })).await.assert_ok();
    let member = studio.create_member_without_pass("Mina").await;

    studio.issue_pass(&member, json!({ "category_ids": [duet] })).await;
    member.book_appointment(&lesson, "09-01 09:00").await.assert_violation("no_usable_pass");
    let pass = studio.issue_pass(&member, json!({ "category_ids": [solo] })).await;
    assert_eq!(member.book_appointment(&lesson, "09-01 09:00").await.assert_ok()["pass_id"], pass["id"]);
    studio.audit_and_close().await;
}

#[tokio::test]
async fn sale_renewal_import_and_merge_keep_the_list() {
    let Fixture { studio, six, member, pass_path, .. } = &Fixture::create().await;
    let (owner, checkbox) = (&studio.owner, format!("category_ids.{six}"));
    let fields = [("name", "Six 20"), ("total", "20"), (checkbox.as_str(), "true")];
    owner.get_page("/owner/pass-types").await.submit("/owner/pass-types", &fields).await;
    let pass_type = owner.list_items("/pass-types").await.remove(0);
    owner.patch(&format!("/lesson-categories/{six}"), json!({ "is_retired": true })).await.assert_ok();

    let roster = format!("name,phone,pass,remaining,ends_on\nMina,{},six 20,3,2026-11-30", member.phone);
    assert_eq!(owner.import_roster("", roster).await.assert_ok()["passes_added"], 1);
    let sale = json!({ "pass_type_id": pass_type["id"] });
    owner.post(&format!("/members/{}/passes/from-type", member.id), sale).await.assert_ok();
    owner.post(&format!("{pass_path}/renewal"), json!({})).await.assert_ok();
    let kept = studio.create_member_without_pass("Kept").await;
    owner.post(&format!("/members/{}/merge", kept.id), json!({ "duplicate_id": member.id })).await.assert_ok();

    assert_eq!(collect_field(&kept.list_passes().await, "category_ids"), json!([[six], [six], [six], [six]]));
    let export = String::from_utf8(owner.export_data("passes", "csv").await).unwrap();
    assert!(export.lines().skip(1).all(|line| line.ends_with(",6:1")), "{export}");
    studio.audit_and_close().await;
}

#[tokio::test]
async fn hold_moves_only_a_renewal_that_shares_a_category() {
    let Fixture { studio, six, eight, member, pass_path } = &Fixture::create().await;
    for category_ids in [json!([six, eight]), json!([eight])] {
        let terms = json!({ "starts_on": "2027-01-01", "ends_on": "2027-01-31", "category_ids": category_ids });
        studio.issue_pass(member, terms).await;
    }

    let hold = json!({ "from": "2026-09-10", "through": "2026-09-14", "reason": "Trip" });
    studio.owner.post(&format!("{pass_path}/holds"), hold).await.assert_ok();

    let passes = member.list_passes().await;
    assert_eq!(collect_field(&passes, "starts_on"), json!(["2027-01-06", "2027-01-01", "2026-08-01"]));
    assert_eq!(passes[1]["category_ids"], json!([eight]));
    studio.audit_and_close().await;
}

#[tokio::test]
async fn wrong_list_is_corrected_as_a_term() {
    let fixture = Fixture::create().await;
    let Fixture { studio, six, eight, member, pass_path } = &fixture;
    let booking = member.book_class(&fixture.create_class("09-01 19:00", six).await).await.assert_ok();
    let correct_terms = async |terms| studio.owner.post(&format!("{pass_path}/corrections/wrong-terms"), terms).await;

    correct_terms(json!({ "category_ids": [eight], "reason": "Typo" })).await.assert_violation("has_bookings_beyond");
    correct_terms(json!({ "category_ids": [eight], "reason": "Typo", "cancel_bookings": true })).await.assert_ok();
    assert_eq!(member.get_booking(&booking).await["status"], "cancelled");
    assert_eq!(member.count_remaining_uses().await, 10);
    let adjustments = member.list_items(&format!("{pass_path}/adjustments")).await;
    assert_eq!(adjustments[0]["previous_terms"]["coverage"], json!({ "kind": "group", "category_ids": [six] }));

    let (form, checkbox) =
        (studio.owner.get_page(&format!("/owner{pass_path}/terms")).await, format!("category_ids.{six}"));
    let preview = form.submit("/terms", &[("kind", ""), (&checkbox, "true"), ("reason", "Both")]).await;
    preview.assert_contains("6:1, 8:1").submit("/terms", &[]).await;
    assert_eq!(member.list_passes().await[0]["category_ids"], json!([six, eight]));

    let pass = correct_terms(json!({ "kind": null, "category_ids": [], "reason": "Any" })).await.assert_ok();
    assert_eq!([&pass["kind"], &pass["category_ids"]], [&Value::Null, &json!([])]);
    studio.audit_and_close().await;
}
