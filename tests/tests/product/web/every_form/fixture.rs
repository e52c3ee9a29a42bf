//! A fixture in which every form appears on at least one page.

use crate::{prelude::*, web::forms::crawl_from};

/// Returns the studio, and every page that its users can reach.
pub async fn build_fixture() -> (TestStudio, Vec<(TestClient, Page)>) {
    let studio = TestStudio::with_settings(json!({ "min_capacity": 1, "offers_accept_for_me": true })).await;
    let (member, owner, admin) = (seed_fixtures(&studio).await, &studio.owner, studio.sign_in_admin().await);
    let [waiting, leaving] =
        [studio.create_member("Waiting").await, studio.create_member_without_pass("Leaving").await];
    leaving.post("/me/erasure", json!({ "is_wanted": true })).await.assert_ok();

    let mut owner_paths = add_classes(&studio, &member, &waiting).await;
    let rental_type = add_rentals(&studio, &waiting).await;
    add_displaced_and_holiday_classes(&studio, &waiting).await;
    let pass = format!("/passes/{}", get_id(&studio.create_member("Paused").await.list_passes().await[0]));
    owner
        .post(&format!("{pass}/holds"), json!({ "from": "2026-08-30", "through": "2026-09-02", "reason": "Trip" }))
        .await
        .assert_ok();
    let import = owner.upload_roster(b"Name,Phone\nImported,010-0000-3000").await;
    let service = owner.list_items("/services").await.remove(0);
    let unopened = studio.create_via_console("river").await;
    add_console_records(&studio, &admin).await;

    let range = "from=2026-10-05&to=2026-10-07";
    owner_paths.extend([
        import.path,
        format!("/owner/members/{}/merge?q=Leaving", waiting.id),
        format!("/owner/rentals/types/{rental_type}?month=2026-10-01&{range}&q=Waiting"),
        "/owner/lessons/new?day=2026-09-14".into(),
        "/owner/standing?q=Waiting".into(),
        "/owner/classes/new".into(),
        "/owner/report/2026-08-01/sales".into(),
    ]);
    let resources = owner.list_items("/resources").await;
    owner_paths.extend(resources.iter().map(|resource| format!("/owner/lessons/hours/{}?on=mon", get_id(resource))));
    let member_paths = vec![
        format!("/rentals/types/{rental_type}?month=2026-10-01&{range}"),
        format!("/lessons/new?service_id={}&starts_at=2026-09-04T01:00:00Z", get_id(&service)),
    ];
    let starts = [
        (owner.clone(), owner_paths),
        (member, member_paths),
        (studio.sign_in(INSTRUCTOR_PHONE).await, vec!["/owner/teaching/week".into()]),
        (waiting, Vec::new()),
        (leaving, Vec::new()),
        (unopened.owner.clone(), vec!["/owner/setup".into()]),
        (studio.create_anonymous_client(), Vec::new()),
        (TestClient::anonymous("localhost", studio.port), Vec::new()),
        (admin, Vec::new()),
        (TestClient::anonymous("admin.localhost", studio.port), Vec::new()),
    ];
    // Members that only fill classes would add hundreds of pages and no new form.
    let filler_ids = "with filler as (select id from person where name like 'Seated%')
        select id::text from filler union all select id::text from booking where member_id in (table filler)
        union all select id::text from pass where member_id in (table filler)";
    let (filler_ids, mut pages) = (studio.query_column(filler_ids).await, Vec::new());
    for (client, paths) in starts {
        pages.extend(crawl_from(&client, paths, &filler_ids).await);
    }
    (studio, pages)
}

/// Adds a class in each state, and returns the owner's pages that are reachable only through a search.
async fn add_classes(studio: &TestStudio, member: &TestClient, waiting: &TestClient) -> Vec<String> {
    let owner = &studio.owner;
    studio.issue_pass(member, json!({ "name": "Second" })).await;
    let started = studio.create_class("08-31 08:30").await;
    owner
        .mark_attendance(&owner.book_for_member(member, &started, json!({})).await.assert_ok(), "no_show")
        .await
        .assert_ok();
    owner.book_for_member(waiting, &started, json!({})).await.assert_ok();
    member
        .cancel_booking(&member.book_class(&studio.create_class("08-31 12:00").await).await.assert_ok())
        .await
        .assert_ok();
    let (full, _) = studio.create_accepted_offer("09-02 19:00", &[member]).await;
    let queued = studio.create_full_class("09-03 19:00", &[waiting]).await.id;

    studio.run_due_jobs().await;
    let open = studio.create_class("09-06 19:00").await;
    // This class is empty, and its head count check is within a day.
    owner.patch("/settings", json!({ "min_head_count": 1 })).await.assert_ok();
    studio.create_class("09-01 15:00").await;
    studio.set_provider_behavior(ProviderBehavior::Rejecting("9876"));
    owner.book_for_member(&full.booked[0].0, &open, json!({})).await.assert_ok();
    studio.run_due_jobs().await;
    studio.set_provider_behavior(ProviderBehavior::Up);
    [open, full.id, queued].map(|class| format!("/owner/classes/{class}?q=Waiting")).into()
}

/// Adds a rental in each state, and returns their type.
async fn add_rentals(studio: &TestStudio, member: &TestClient) -> String {
    let new_type = json!({ "name": "Reformer", "stock": 9, "price": 1000 });
    let rental_type = get_id(&studio.owner.post("/rental-types", new_type).await.assert_ok()).to_owned();
    for steps in [
        &["confirmation"][..],
        &["confirmation", "check-in"],
        &["confirmation", "check-in", "check-out"],
        &["confirmation", "cancellation"],
    ] {
        let rental = member.request_rental(&rental_type, "08-31", "09-03").await.assert_ok();
        for step in steps {
            studio.owner.post(&format!("/rentals/{}/{step}", get_id(&rental)), json!({})).await.assert_ok();
        }
    }
    rental_type
}

async fn add_displaced_and_holiday_classes(studio: &TestStudio, member: &TestClient) {
    let owner = &studio.owner;
    let rule = json!({
        "name": "Barre", "days": ["thu"], "time": "15:00", "minutes": 50, "capacity": 5, "instructor": "Maple",
        "skips_holidays": true,
    });
    owner.post("/weekly-slots", rule).await.assert_ok();
    let booked = owner.list_items("/classes?from=2026-09-17&to=2026-09-17").await.remove(0);
    member.book_class(get_id(&booked)).await.assert_ok();
    for day in ["2026-09-10", "2026-09-17"] {
        owner.post("/holidays", json!({ "day": day, "name": "Off" })).await.assert_ok();
    }
    let (starts_at, ends_at) = (to_json_instant("09-10 15:00"), to_json_instant("09-10 16:00"));
    let other =
        json!({ "name": "Other", "starts_at": starts_at, "ends_at": ends_at, "capacity": 5, "instructor": "Maple" });
    owner.post("/classes", other).await.assert_ok();
    owner
        .post(&format!("/holidays/{}/removal", get_id(&owner.list_items("/holidays").await[0])), json!({}))
        .await
        .assert_ok();
}

/// Adds a suspended studio, an unpaid statement and a failed job.
async fn add_console_records(studio: &TestStudio, admin: &TestClient) {
    let suspended = studio.create_via_console("lake").await.record.id;
    admin.post(&format!("/studios/{suspended}/suspension"), json!({})).await.assert_ok();
    studio.assign_new_plan(json!({})).await;
    let statement = "insert into statement (studio_id, id, month, studio_name, plan_name, members, bookings, texts,
        extra_texts, fee, text_fee) select studio_id, studio_id, '2026-07-01', name, 'Plan', 1, 1, 1, 0, 1000, 0 from studio";
    studio.query_column(statement).await;
    let fail = "update fang_tasks set state = 'failed', error_message = 'Sample' where studio_id = '{id}'";
    studio.query_column(&fail.replace("{id}", &suspended.to_string())).await;
}
