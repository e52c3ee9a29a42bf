//! Calls every route with every role.

use std::collections::BTreeSet;

use super::fixture::AccessFixture;
use crate::prelude::*;

/// A path parameter after one of these segments identifies a resource that one member owns.
const MEMBER_OWNED_SEGMENTS: [&str; 8] =
    ["bookings", "members", "o", "offers", "passes", "rentals", "waits", "calendar"];
/// The routes whose path parameter has no record in the fixture, so that an authorized caller gets 404.
const ROUTES_WITHOUT_FIXTURE: [&str; 6] =
    ["/displaced-classes/:id", "/:job_id", "/:statement_id", "/holidays/:day", "/holds/:from", "/texts/:id"];

#[tokio::test]
async fn access_matrix_lists_exactly_the_served_routes() {
    let studio = TestStudio::create().await;
    let mut served = BTreeSet::new();
    for (site, document) in RequestFuzzer::new(&studio, 0).await.documents {
        for (path, methods) in document["paths"].as_object().unwrap() {
            let path = format!("/api/v1{}", path.replace('{', ":").replace('}', ""));
            served
                .extend(methods.as_object().unwrap().keys().map(|method| (site, method.to_uppercase(), path.clone())));
        }
    }
    let hosts = [(Site::Studio, "moon.localhost"), (Site::Console, "admin.localhost"), (Site::Front, "localhost")];
    for ((site, host), paths) in hosts.into_iter().zip(binjari::list_page_paths()) {
        let visitor = TestClient::anonymous(host, studio.port);
        for path in paths {
            for method in [Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE] {
                if TestResponse::send(visitor.build_request(method.clone(), path)).await.status != 405 {
                    served.insert((site, method.to_string(), path.to_owned()));
                }
            }
        }
    }

    let listed: BTreeSet<_> =
        Route::all().map(|route| (route.site, route.method.to_string(), route.path.to_owned())).collect();
    assert_eq!(served.symmetric_difference(&listed).collect::<Vec<_>>(), Vec::<&(Site, String, String)>::new());
    studio.audit_and_close().await;
}

/// A caller whom some routes must reject.
struct Denial {
    caller_name: &'static str,
    caller: TestClient,
    /// Returns `None` for a route that accepts the caller.
    get_expected_status: fn(&Route) -> Option<u16>,
}

impl Denial {
    fn new(caller_name: &'static str, caller: TestClient, get_expected_status: fn(&Route) -> Option<u16>) -> Self {
        Self { caller_name, caller, get_expected_status }
    }
}

fn has_record_id(route: &Route) -> bool {
    route.path.contains("/:id") || route.path.contains("/:link")
}

fn is_member_owned(route: &Route) -> bool {
    MEMBER_OWNED_SEGMENTS.iter().any(|segment| route.path.contains(&format!("/{segment}/:")))
}

fn get_idle_instructor_status(route: &Route) -> Option<u16> {
    match route.role {
        // A route that members share treats an instructor like another member.
        Role::MemberOrFrontDesk if is_member_owned(route) => Some(404),
        role if !role.allows_instructor() => Some(403),
        // A service belongs to no instructor.
        _ => (has_record_id(route) && !route.path.contains("/services/:id")).then_some(404),
    }
}

async fn list_studio_denials(fixture: &AccessFixture, other_studio: &TestStudio) -> Vec<Denial> {
    let (studio, owner) = (&fixture.studio, &fixture.studio.owner);
    let other_studio_member = other_studio.create_member("Other studio's member").await;
    vec![
        Denial::new("signed out", studio.create_anonymous_client(), |_| Some(401)),
        Denial::new("an admin", studio.sign_in_admin().await.with_host_of(owner), |_| Some(401)),
        Denial::new("another studio's owner", other_studio.owner.with_host_of(owner), |_| Some(401)),
        Denial::new("another studio's member", other_studio_member.with_host_of(owner), |_| Some(401)),
        Denial::new("another studio's owner, on that studio's host", other_studio.owner.clone(), |route| {
            (has_record_id(route) && route.role.is_staff_only()).then_some(404)
        }),
        Denial::new("another studio's member, on that studio's host", other_studio_member, |route| {
            (has_record_id(route) && !route.role.is_staff_only()).then_some(404)
        }),
        Denial::new("the owner", owner.clone(), |route| (route.role == Role::Member).then_some(403)),
        Denial::new("the front desk", fixture.front_desk.clone(), |route| {
            (!route.role.allows_front_desk()).then_some(403)
        }),
        Denial::new("another instructor", fixture.idle_instructor.clone(), get_idle_instructor_status),
        Denial::new("the member", fixture.member.clone(), |route| route.role.is_staff_only().then_some(403)),
        Denial::new("another member", studio.create_member("Other member").await, |route| {
            (is_member_owned(route) && !route.role.is_staff_only()).then_some(404)
        }),
    ]
}

async fn list_console_denials(fixture: &AccessFixture) -> Vec<Denial> {
    let admin = fixture.studio.sign_in_admin().await;
    let callers = [
        ("signed out", &fixture.studio.create_anonymous_client()),
        ("the owner", &fixture.studio.owner),
        ("the front desk", &fixture.front_desk),
        ("an instructor", &fixture.idle_instructor),
        ("a member", &fixture.member),
    ];
    callers.map(|(name, caller)| Denial::new(name, caller.with_host_of(&admin), |_| Some(401))).into()
}

#[tokio::test]
async fn every_route_rejects_unauthorized_callers_without_side_effects() {
    let mut fixture = AccessFixture::new().await;
    let other_studio = fixture.studio.create_other_studio().await;
    let (studio_denials, console_denials) =
        (list_studio_denials(&fixture, &other_studio).await, list_console_denials(&fixture).await);
    let before = fixture.studio.dump_rows().await;

    let mut failures = Vec::new();
    for route in Route::all().filter(|route| route.role != Role::Anyone) {
        let denials = if route.site == Site::Console { &console_denials } else { &studio_denials };
        for Denial { caller_name, caller, get_expected_status } in denials {
            let Some(expected) = get_expected_status(route) else { continue };
            let actual = fixture.get_status(route, caller).await;
            if actual != expected {
                failures.push(format!("{route} returned {actual} to {caller_name}, expected {expected}"));
            }
        }
    }

    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(fixture.studio.dump_rows().await == before, "a rejected request modified the database");
    fixture.studio.audit_and_close().await;
}

/// Calls the routes that `is_allowed` selects, as `staff` or else as each route's intended caller.
///
/// This is the control for the previous test, in which a 404 could otherwise be caused by a nonexistent id.
async fn assert_routes_accept(mut fixture: AccessFixture, staff: Option<TestClient>, is_allowed: fn(Role) -> bool) {
    let is_selected = |route: &&Route| {
        is_allowed(route.role) && (staff.is_none() || route.site == Site::Studio && route.role != Role::Anyone)
    };
    let mut routes: Vec<_> = Route::all().filter(is_selected).collect();
    // Safe methods run first. A removal runs after the writes that need its record, and the console runs last, because
    // it can suspend or delete the studio.
    let is_removal = |route: &Route| ["/removal", "/deletion", "/token"].iter().any(|end| route.path.ends_with(end));
    routes.sort_by_key(|route| (!route.method.is_safe(), route.site, is_removal(route)));

    let mut failures = Vec::new();
    for route in routes {
        let caller = match &staff {
            Some(staff) => fixture.studio.sign_in(&staff.phone).await,
            None => fixture.studio.create_client_for_route(route, &fixture.member).await,
        };
        let status = fixture.get_status(route, &caller).await;
        let is_accepted = match status {
            401 => route.role == Role::Anyone && route.method == Method::POST,
            // An offer's link opens only for its member.
            404 if route.path == "/o/:link" => staff.is_some(),
            404 => ROUTES_WITHOUT_FIXTURE.iter().any(|part| route.path.contains(part)),
            _ => status != 403 && status < 500,
        };
        failures.extend((!is_accepted).then(|| format!("{route} returned {status}")));
        if !route.method.is_safe() {
            fixture.fuzzer.reload_entities().await;
        }
    }

    assert!(failures.is_empty(), "{}", failures.join("\n"));
    fixture.studio.audit_and_close().await;
}

#[tokio::test]
async fn every_route_accepts_its_intended_caller() {
    assert_routes_accept(AccessFixture::new().await, None, |_| true).await;
}

#[tokio::test]
async fn front_desk_routes_accept_the_front_desk() {
    let fixture = AccessFixture::new().await;
    let front_desk = fixture.front_desk.clone();
    assert_routes_accept(fixture, Some(front_desk), Role::allows_front_desk).await;
}

#[tokio::test]
async fn instructor_routes_accept_the_instructor_of_the_lesson() {
    let mut fixture = AccessFixture::new().await;
    let instructor = fixture.create_busy_instructor().await;
    assert_routes_accept(fixture, Some(instructor), Role::allows_instructor).await;
}
