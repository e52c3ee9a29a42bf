//! Submits every form in Chromium, with repeated taps: only the displayed values are saved, exactly once.

mod driver;
mod fixture;
use std::{cell::RefCell, fs};

use binjari_domain::{platform, platform::admins};
use driver::{Effect, FormDriver, FormFailure, StepCounts};

use crate::prelude::*;

/// The browsers run concurrently, because each mostly waits on latency.
const BROWSER_COUNT: usize = 3;

/// The maximum number of instances to try when the studio's state rejects a form.
const MAX_INSTANCES: usize = 8;

/// This form is only in a success message, which a page shows once. The tests of substitutes submit it.
const FLASH_ONLY_ROUTE: &str = "/owner/substitutes/:id/undo";

/// One occurrence of a form.
struct FormInstance<'a> {
    person: &'a TestClient,
    page_path: &'a str,
    action: String,
}

/// `FORM=/hold cargo test --workspace every_form` runs only the routes that contain `/hold`.
#[tokio::test(flavor = "multi_thread")]
async fn every_form_saves_the_displayed_values_exactly_once() {
    let (studio, pages) = Box::pin(fixture::build_fixture()).await;
    studio.db.close();
    let instances = list_instances(&pages);
    let filter = std::env::var("FORM").unwrap_or_default();
    let filter: Vec<_> = filter.split(',').collect();
    let is_selected =
        |route: &&Route| route.path != FLASH_ONLY_ROUTE && filter.iter().any(|part| route.path.contains(part));
    let routes = Route::all().filter(|route| !route.is_json() && route.method == Method::POST).filter(is_selected);
    let (routes, counts, failures) = (RefCell::new(routes), StepCounts::default(), RefCell::new(Vec::new()));

    join_all((0..BROWSER_COUNT).map(async |_| {
        let browser = Browser::launch().await;
        browser.pause_animations().await;
        let take_route = || routes.borrow_mut().next();
        while let Some(route) = take_route() {
            let mut result = Err(FormFailure::NotApplicable("no page has this form".into()));
            for instance in select_instances(route, &instances) {
                result = Box::pin(check_form(&browser, &studio, route, instance, &counts)).await;
                if !matches!(result, Err(FormFailure::NotApplicable(_))) {
                    break;
                }
            }
            println!("{}: {result:?}", route.to_operation_name());
            failures
                .borrow_mut()
                .extend(result.err().map(|failure| format!("{}: {failure:?}", route.to_operation_name())));
        }
    }))
    .await;

    studio.close_without_audit().await;
    println!("{counts:?}");
    assert!(failures.borrow().is_empty(), "{}", failures.borrow().join("\n"));
    let StepCounts { validation_errors: refusals, changed_inputs, outdated_outcomes, double_submits } = counts;
    let counts = [refusals, changed_inputs, outdated_outcomes, double_submits].map(|count| count.get());
    assert!(filter != [""] || counts.iter().zip([30, 15, 3, 30]).all(|(count, minimum)| *count >= minimum));
}

fn get_site(client: &TestClient) -> Site {
    match client.host.split(['.', ':']).next() {
        Some("admin") => Site::Console,
        Some("localhost") => Site::Front,
        _ => Site::Studio,
    }
}

fn list_instances(pages: &[(TestClient, Page)]) -> Vec<FormInstance<'_>> {
    let mut instances = Vec::new();
    for (person, page) in pages {
        let mut actions = page.select_attributes("form[method=post]", "action");
        if page.response.text.contains("formaction") {
            actions.extend(page.select_attributes("[formaction]", "formaction"));
        }
        // No link points to the code form, so `enter_credentials` submits the phone number form first.
        if actions.iter().any(|action| action == "/sign-in") {
            actions.push("/sign-in/code".into());
        }
        actions.dedup();
        for action in actions.iter().filter_map(|action| action.split('?').next()) {
            instances.push(FormInstance { person, page_path: &page.path, action: action.into() });
        }
    }
    instances
}

fn select_instances<'a>(route: &Route, instances: &'a [FormInstance<'a>]) -> Vec<&'a FormInstance<'a>> {
    let on_site = instances.iter().filter(|instance| get_site(instance.person) == route.site);
    on_site.filter(|instance| route.matches_request(&Method::POST, &instance.action)).take(MAX_INSTANCES).collect()
}

fn get_effect(route: &Route) -> Effect {
    match route.path {
        "/owner/bulk-exports" | "/owner/export/:kind" | "/owner/report/:day/:rows" => Effect::UnkeyedDownload,
        "/me/data" => Effect::Download,
        "/owner/import" | "/language" | "/sign-out" => Effect::Unkeyed,
        // These derive their secret from the form's key. The idempotency tests check that each is created once.
        "/owner/api-tokens" | "/owner/members/:id/code" | "/studios/:id/code" => Effect::Unkeyed,
        path if path.starts_with("/sign-in") => Effect::Unkeyed,
        _ => Effect::Write,
    }
}

/// Checks one form on its own copy of the studio.
async fn check_form(
    browser: &Browser,
    original: &TestStudio,
    route: &Route,
    instance: &FormInstance<'_>,
    counts: &StepCounts,
) -> Result<(), FormFailure> {
    let (service, directory) =
        (TestApp::with_database(original.database.copy().await).await, tempfile::tempdir().unwrap());
    let mut person = TestClient::anonymous(instance.person.host.split(':').next().unwrap(), service.port);
    person.token = instance.person.token.clone();
    let form =
        FormDriver { browser, database: &service.database, action: &instance.action, directory: directory.path() };
    browser.save_downloads_in(directory.path()).await;
    browser.open_as(&person, "en", instance.page_path).await;

    let result = async {
        match enter_credentials(&service, &form, route, &original.owner.phone).await {
            Some(credentials) => form.fill(credentials).await,
            None => {
                let values = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/product/web/every_form/values.json");
                let values: Value = fs::read_to_string(values).unwrap().parse().unwrap();
                form.fill(values[route.to_operation_name()].clone()).await;
                form.check_validation_error(counts).await?;
            }
        }
        form.check_preview(counts).await?;
        form.check_double_tap(get_effect(route), counts).await
    };
    let result = result.await;
    assert_eq!(service.list_invariant_violations().await, Vec::<String>::new(), "{}", route.to_operation_name());
    service.close_without_audit().await;
    result.map_err(|failure| failure.with_page_path(instance.page_path))
}

/// For a form that takes a one-time code, navigates to it and returns its values. Such a form never re-renders a
/// rejected code, and the sign-in tests cover its validation errors.
async fn enter_credentials(service: &TestApp, form: &FormDriver<'_>, route: &Route, phone: &str) -> Option<Value> {
    match (route.site, route.path) {
        (Site::Studio, "/sign-in/code") => {
            service.advance_clock_to("08-31 09:05").await;
            let number_form = FormDriver { action: "/sign-in", ..*form };
            number_form.fill(json!({ "phone": phone })).await;
            number_form.submit().await;
            service.run_due_jobs().await;
            Some(json!({ "code": extract_sign_in_code(service.sms_provider().list_texts_to(phone).last().unwrap()) }))
        }
        (Site::Console, "/sign-in") => {
            let add_admin = async |tx: &mut _| admins::add_admin(tx, "second", &SECRET.into()).await;
            let key = service.db.transact(platform::get_platform_studio(), add_admin).await.unwrap();
            let code = generate_totp_code(&key, service.db.clock().now());
            Some(json!({ "name": "second", "password": SECRET, "code": code }))
        }
        _ => None,
    }
}
