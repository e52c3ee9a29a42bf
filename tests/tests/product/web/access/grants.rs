//! Checks exactly which JSON routes each grant adds to a role, and which each token scope keeps.
//!
//! A handler authorizes before it looks up a record, so the studio needs none: any status but 403 means "permitted".

use std::collections::BTreeSet;

use crate::prelude::*;

/// Has a line for each route that some caller below may call, with all of those callers.
const EXPECTED: &str = include_str!("grants.txt");

const FRONT_DESK_GRANTS: [&str; 11] = [
    "adjust_passes",
    "correct_records",
    "decide_charges",
    "export_data",
    "import_roster",
    "manage_catalog",
    "manage_schedule",
    "merge_members",
    "refund",
    "view_lesson_notes",
    "view_reports",
];
const INSTRUCTOR_GRANTS: [&str; 3] = ["manage_schedule", "mark_attendance", "view_schedule"];
const TOKEN_SCOPES: [&str; 7] = ["bookings", "exports", "members", "passes", "read", "rentals", "schedule"];

type RolePredicate = fn(Role) -> bool;

struct LimitedCaller {
    label: String,
    client: TestClient,
    /// Selects the routes that the caller's role allows without a grant, which the matrix covers.
    is_allowed_by_role: RolePredicate,
}

async fn create_limited_callers(studio: &TestStudio) -> Vec<LimitedCaller> {
    let roles: [(&str, &[&str], RolePredicate); 2] = [
        ("front_desk", &FRONT_DESK_GRANTS, Role::allows_front_desk),
        ("instructor", &INSTRUCTOR_GRANTS, Role::allows_instructor),
    ];
    let mut callers = Vec::new();
    for (role, grants, is_allowed_by_role) in roles {
        for grant in grants {
            let (label, phone) = (format!("{role}+{grant}"), format!("010-0000-{}", 4000 + callers.len()));
            let staff = json!({ "name": label, "phone": phone, "role": role, "grants": [grant] });
            studio.owner.post("/staff", staff).await.assert_ok();
            callers.push(LimitedCaller { label, client: studio.sign_in(&phone).await, is_allowed_by_role });
        }
    }
    for scope in TOKEN_SCOPES {
        let issued = studio.owner.post("/api-tokens", json!({ "name": scope, "scopes": [scope] })).await.assert_ok();
        let mut client = studio.create_anonymous_client();
        client.token = issued["token"].as_str().map(Into::into);
        callers.push(LimitedCaller { label: format!("token:{scope}"), client, is_allowed_by_role: |_| false });
    }
    callers
}

#[tokio::test]
async fn grants_and_token_scopes_permit_exactly_the_listed_routes() {
    let studio = TestStudio::create().await;
    // The fuzzer is not reloaded, so every id that it generates is nil.
    let (callers, mut fuzzer) = (create_limited_callers(&studio).await, RequestFuzzer::new(&studio, 0).await);
    fuzzer.omit_optional_fields();

    let mut actual = BTreeSet::new();
    for route in Route::all().filter(|route| route.is_json() && route.role.is_staff_only()) {
        let (request, mut labels) = (fuzzer.generate_request(route), Vec::new());
        for caller in callers.iter().filter(|caller| !(caller.is_allowed_by_role)(route.role)) {
            let TestResponse { status, text, .. } = TestResponse::send(request.build_request(&caller.client)).await;
            assert!(status != 401 && status < 500, "{route} returned {status} to {}", caller.label);
            // A token has no instructor resource, so it is also refused what belongs to one.
            let is_rejected = status == 403 || text.contains("not_teaching");
            labels.extend((!is_rejected).then_some(caller.label.as_str()));
        }
        assert!(route.method.is_safe() || !labels.contains(&"token:read"), "a read-only token can call {route}");
        if !labels.is_empty() {
            actual.insert(format!("{} = {}", route.to_operation_name(), labels.join(" ")));
        }
    }

    let expected: BTreeSet<_> =
        EXPECTED.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(String::from).collect();
    let missing = expected.difference(&actual).map(|line| format!("expected: {line}"));
    let differences: Vec<_> =
        missing.chain(actual.difference(&expected).map(|line| format!("actual: {line}"))).collect();
    assert!(differences.is_empty(), "grants.txt differs:\n{}", differences.join("\n"));
    studio.audit_and_close().await;
}
