//! Searches every response that a staff role can obtain for data that the role must not see.

use std::collections::BTreeMap;

use super::{crawl::crawl_links, requests::build_request};
use crate::prelude::*;

// The prices have 8 digits, so that no random id contains one.
const PASS_PRICE: &str = "98765432";
const CATALOG_PRICE: &str = "87654321";
const RENTAL_PRICE: &str = "76543219";
/// Every phone number in the studio starts with these digits, of which a masked number keeps only the first three.
const FULL_NUMBER: &str = "010000010";
const MEMO: &str = "Confidential memo";

/// The texts that identify one instructor's member.
struct MemberTexts {
    name: &'static str,
    caution: &'static str,
    note: &'static str,
}

const OWN: MemberTexts = MemberTexts { name: "Quince", caution: "Left knee", note: "Lighter springs" };
const OTHER: MemberTexts = MemberTexts { name: "Zelkova", caution: "Right wrist", note: "Slower tempo" };
/// Matches `OTHER.name` without containing it, since a page repeats its search.
const SEARCH_QUERY: &str = "Zelk";

const MARKERS: [&str; 11] = [
    PASS_PRICE,
    CATALOG_PRICE,
    RENTAL_PRICE,
    FULL_NUMBER,
    MEMO,
    OWN.name,
    OWN.caution,
    OWN.note,
    OTHER.name,
    OTHER.caution,
    OTHER.note,
];

/// A studio with two instructors, each with one member who has a class, a private lesson and a rental today.
struct LeakFixture {
    studio: TestStudio,
    instructor: TestClient,
    other_member: TestClient,
    fuzzer: RequestFuzzer,
}

impl LeakFixture {
    async fn new() -> Self {
        let studio = TestStudio::create().await;
        let pass_type = json!({ "name": "Private 10", "total": 10, "days": 30, "price": parse_price(CATALOG_PRICE) });
        studio.owner.post("/pass-types", pass_type).await.assert_ok();
        let rental_type = json!({ "name": "Locker", "stock": 2, "price": parse_price(RENTAL_PRICE) });
        let rental_type = studio.owner.post("/rental-types", rental_type).await.assert_ok();
        let service = studio.create_service(50).await;

        let (instructor, member) = create_instructor_with_member(&studio, "Willow", &OWN, &service).await;
        let (_, other_member) = create_instructor_with_member(&studio, "Pine", &OTHER, &service).await;
        for member in [&member, &other_member] {
            member.request_rental(get_id(&rental_type), "08-31", "09-01").await.assert_ok();
        }
        let fuzzer = RequestFuzzer::new(&studio, 0).await.with_target_member(&other_member).await;
        Self { studio, instructor, other_member, fuzzer }
    }

    /// Follows `client`'s links, and calls each of `routes` with every id in the studio. Returns each marker that a
    /// response contained, with the first such request.
    async fn find_markers(&mut self, client: &TestClient, routes: Vec<&Route>) -> BTreeMap<&'static str, String> {
        let mut found = BTreeMap::new();
        let mut record_markers = |request: String, response: &TestResponse| {
            assert!(response.status < 500, "{request} returned {}", response.status);
            let text = response.text.replace([',', '-'], "");
            for marker in MARKERS.into_iter().filter(|marker| text.contains(marker)) {
                found.entry(marker).or_insert_with(|| request.clone());
            }
        };
        for crawled in crawl_links(client, SEARCH_QUERY).await {
            record_markers(crawled.page.path, &crawled.page.response);
        }
        for route in routes {
            for path in self.fuzzer.list_paths(route) {
                let request = match route.method {
                    // Without parameters, a page shows today.
                    Method::GET if !route.is_json() => client.build_page_request(Method::GET, &path),
                    _ => build_request(&mut self.fuzzer, route, &path, client),
                };
                let is_searchable = route.method == Method::GET && !route.path.contains(':');
                let search = is_searchable.then(|| request.try_clone().unwrap().query(&[("q", SEARCH_QUERY)]));
                for request in [request].into_iter().chain(search) {
                    record_markers(format!("{} {path}", route.method), &TestResponse::send(request).await);
                }
            }
        }
        found
    }
}

fn parse_price(digits: &str) -> i64 {
    digits.parse().unwrap()
}

async fn create_instructor_with_member(
    studio: &TestStudio,
    name: &str,
    texts: &MemberTexts,
    service: &str,
) -> (TestClient, TestClient) {
    let (owner, member) = (&studio.owner, studio.create_member_without_pass(texts.name).await);
    let ((instructor, resource), path) = (studio.create_instructor(name).await, format!("/members/{}", member.id));
    studio.issue_pass(&member, json!({ "price": parse_price(PASS_PRICE) })).await;
    owner.patch(&path, json!({ "memo": MEMO })).await.assert_ok();

    let hours = json!({ "version": 0, "bands": build_daily_bands("15:00", "20:00", &[service], 1) });
    owner.put(&format!("/resources/{resource}/template"), hours).await.assert_ok();
    member.book_appointment(&Lesson { service: service.into(), resource }, "08-31 15:00").await.assert_ok();
    let class = studio.create_class("08-31 12:00").await;
    owner.patch(&format!("/classes/{class}"), json!({ "instructor": name })).await.assert_ok();
    member.book_class(&class).await.assert_ok();

    member.put("/me/consents/health", json!({ "is_granted": true })).await.assert_ok();
    owner.post(&format!("{path}/cautions"), json!({ "text": texts.caution })).await.assert_ok();
    instructor.post(&format!("{path}/lesson-notes"), json!({ "text": texts.note })).await.assert_ok();
    (instructor, member)
}

/// Lists every route that returns data without changing it, whatever its role. The live stream has its own test.
fn list_read_routes() -> Vec<&'static Route> {
    let is_logged_read = |route: &Route| route.path.ends_with("/phone-reveal") || route.path.contains("/exports/");
    let is_read = |route: &&Route| route.method.is_safe() && route.path != "/live" || is_logged_read(route);
    Route::all().filter(|route| route.site == Site::Studio).filter(is_read).collect()
}

#[track_caller]
fn assert_markers(found: &BTreeMap<&str, String>, expected: &[&str]) {
    let leaks: Vec<_> = found.iter().filter(|(marker, _)| !expected.contains(marker)).collect();
    let missing: Vec<_> = expected.iter().filter(|marker| !found.contains_key(*marker)).collect();
    assert!(leaks.is_empty() && missing.is_empty(), "leaked {leaks:?}, and did not find {missing:?}");
}

#[tokio::test]
async fn instructor_sees_no_price_full_number_or_other_instructors_member() {
    let mut fixture = LeakFixture::new().await;
    let instructor = fixture.instructor.clone();
    let feed = instructor.post("/teaching/calendar/reset", json!({})).await.assert_ok();
    fixture.fuzzer.link_token = feed["path"].as_str().unwrap().rsplit('/').next().unwrap().into();
    // A write responds with a record, a preview or an error, so the instructor's writes are searched too.
    let writes = Route::all()
        .filter(|route| !route.method.is_safe() && route.role.is_staff_only() && route.role.allows_instructor());

    let found = fixture.find_markers(&instructor, list_read_routes().into_iter().chain(writes).collect()).await;

    assert_markers(&found, &[OWN.name, OWN.caution, OWN.note]);
    fixture.studio.audit_and_close().await;
}

/// It also is the control of the other tests: the owner's responses contain every marker.
#[tokio::test]
async fn front_desk_sees_what_the_owner_does_except_lesson_notes() {
    let mut fixture = LeakFixture::new().await;
    let (owner, front_desk) = (fixture.studio.owner.clone(), fixture.studio.create_front_desk("Desk").await);
    let without_notes: Vec<_> = MARKERS.into_iter().filter(|marker| ![OWN.note, OTHER.note].contains(marker)).collect();

    assert_markers(&fixture.find_markers(&owner, list_read_routes()).await, &MARKERS);
    assert_markers(&fixture.find_markers(&front_desk, list_read_routes()).await, &without_notes);

    fixture.studio.audit_and_close().await;
}

#[tokio::test]
async fn instructor_who_may_see_every_roster_sees_no_price_number_or_other_members_care() {
    let mut fixture = LeakFixture::new().await;
    let grants = json!({ "grants": ["view_schedule", "mark_attendance", "manage_schedule"] });
    fixture.studio.owner.patch(&format!("/staff/{}", fixture.instructor.id), grants).await.assert_ok();
    let instructor = fixture.studio.sign_in(&fixture.instructor.phone).await;

    let found = fixture.find_markers(&instructor, list_read_routes()).await;

    assert_markers(&found, &[OWN.name, OWN.caution, OWN.note, OTHER.name]);
    fixture.studio.audit_and_close().await;
}

#[tokio::test]
async fn live_stream_carries_no_data() {
    let LeakFixture { studio, instructor, other_member, .. } = LeakFixture::new().await;
    let mut stream = instructor.build_page_request(Method::GET, "/live").send().await.unwrap();

    other_member.cancel_booking(&other_member.list_items("/me/bookings").await[0]).await.assert_ok();
    let mut events = String::new();
    while !(events.contains("data:") && events.ends_with("\n\n")) {
        events += str::from_utf8(&stream.chunk().await.unwrap().unwrap()).unwrap();
    }

    assert_eq!(events.split_whitespace().collect::<Vec<_>>(), ["retry:", "3000", "data:", "changed"]);
    drop(stream);
    studio.audit_and_close().await;
}
