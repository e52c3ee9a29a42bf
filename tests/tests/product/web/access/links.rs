//! No page offers a link or a form that its viewer may not use.

use std::collections::BTreeSet;

use super::{
    crawl::{CrawledPage, crawl_links},
    fixture::AccessFixture,
};
use crate::prelude::*;

/// Adds the records whose pages have actions that only the owner may take.
async fn add_pending_decisions(fixture: &AccessFixture) {
    let (studio, owner, member) = (&fixture.studio, &fixture.studio.owner, &fixture.member);
    let late_booking = member.book_class(&studio.create_class("08-31 12:00").await).await.assert_ok();
    member.cancel_booking(&late_booking).await.assert_ok();
    let started_class = studio.create_class("08-31 08:30").await;
    let absence = owner.book_for_member(member, &started_class, json!({})).await.assert_ok();
    owner.mark_attendance(&absence, "no_show").await.assert_ok();

    let rental = member.request_rental(&studio.create_locker_type(1).await, "09-10", "09-12").await.assert_ok();
    for step in ["confirmation", "cancellation"] {
        owner.post(&format!("/rentals/{}/{step}", get_id(&rental)), json!({})).await.assert_ok();
    }
    let hold = json!({ "from": "2026-10-01", "through": "2026-10-03", "reason": "Travel" });
    owner.post(&format!("/passes/{}/holds", get_id(&member.list_passes().await[0])), hold).await.assert_ok();
    member.post("/me/erasure", json!({ "is_wanted": true })).await.assert_ok();
}

/// Returns a failure for each link that `client` is refused, and for each form that `allows_role` excludes.
async fn list_unusable_actions(client: &TestClient, allows_role: fn(Role) -> bool) -> BTreeSet<String> {
    let is_allowed = |path: &str| {
        let mut routes = Route::all().filter(|route| route.site == Site::Studio && allows_role(route.role));
        routes.any(|route| route.matches_request(&Method::POST, path.split(['?', '#']).next().unwrap()))
    };
    let mut failures = BTreeSet::new();
    for CrawledPage { page, referrer } in crawl_links(client, "Seat").await {
        let (name, url, status) = (&client.name, &page.path, page.response.status);
        if ![200, 303].contains(&status) {
            failures.insert(format!("{name}: {referrer} links to {url}, which returned {status}"));
        }
        let mut actions = page.select_attributes("form[method=post]", "action");
        actions.extend(page.select_attributes("[formaction]:not([formmethod=get])", "formaction"));
        actions.retain(|action| !is_allowed(action));
        failures.extend(actions.iter().map(|action| format!("{name}: {url} has a form for {action}")));
    }
    failures
}

#[tokio::test]
async fn pages_offer_only_what_the_role_may_use() {
    let mut fixture = AccessFixture::new().await;
    add_pending_decisions(&fixture).await;
    let instructor = fixture.create_busy_instructor().await;

    let mut failures = list_unusable_actions(&fixture.front_desk, Role::allows_front_desk).await;
    failures.extend(list_unusable_actions(&instructor, Role::allows_instructor).await);
    // This grant opens the desk's schedule pages to an instructor, but none of their actions.
    let grant = json!({ "grants": ["view_schedule"] });
    fixture.studio.owner.patch(&format!("/staff/{}", instructor.id), grant).await.assert_ok();
    let instructor = fixture.studio.sign_in(&instructor.phone).await;
    failures.extend(list_unusable_actions(&instructor, Role::allows_instructor).await);

    assert!(failures.is_empty(), "{}", Vec::from_iter(failures).join("\n"));
    fixture.studio.audit_and_close().await;
}
