//! Checks one page per route in Chromium: no serious axe-core violation, horizontal overflow or console error.

use std::{collections::BTreeSet, fs};

use crate::{prelude::*, web::forms::crawl_all_pages};

const AXE_PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/node_modules/axe-core/axe.min.js");

const LANGUAGES: [&str; 2] = ["ko", "en"];
const VIEWPORTS: [(u64, &str); 4] = [(360, "light"), (1440, "dark"), (360, "dark"), (1440, "light")];

/// Downloads, the event stream, a redirect, and URLs that only re-render another route's form.
const SKIPPED_ROUTES: [&str; 9] = [
    "/owner/lessons",
    "/calendar/:link",
    "/live",
    "/manifest.json",
    "/owner/import/template",
    "/owner/members/:id/code",
    "/owner/members/:id/number",
    "/studios/:id/code",
    "/teaching-calendar/:link",
];

/// axe-core skips collapsed content, so the script first opens every `<details>`.
const AXE_SCRIPT: &str = "
    for (const details of document.querySelectorAll('details')) details.open = true;
    return axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations
        .filter(({ impact }) => ['serious', 'critical'].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes[0].html}`))";

#[tokio::test(flavor = "multi_thread")]
async fn every_page_passes_axe_without_overflow_or_console_errors() {
    let axe = fs::read_to_string(AXE_PATH).expect("axe-core is missing: run `scripts/install-packages test`");
    // Without `Box::pin`, computing the future's layout exceeds the compiler's recursion limit.
    let ((studio, crawled), browser) = tokio::join!(Box::pin(crawl_all_pages()), Browser::launch());
    let mut pages = select_page_per_route(&crawled);
    let suspended = studio.create_other_studio().await;
    studio
        .sign_in_admin()
        .await
        .post(&format!("/studios/{}/suspension", suspended.record.id), json!({}))
        .await
        .assert_ok();
    let (visitor, root_client) = (studio.create_anonymous_client(), TestClient::anonymous("localhost", studio.port));
    pages.extend([(&root_client, "/"), (&visitor, "/nowhere"), (&suspended.owner, "/owner"), (&visitor, "/api/docs")]);

    let mut findings = Vec::new();
    for (index, (client, path)) in pages.into_iter().enumerate() {
        // The eight variants are assigned to pages round-robin. A soak run checks every variant of every page.
        let (languages, viewports) = match is_soak() {
            true => (&LANGUAGES[..], &VIEWPORTS[..]),
            false => (&LANGUAGES[index % 2..][..1], &VIEWPORTS[index / 2 % 4..][..1]),
        };
        for language in languages {
            open_page(&browser, client, language, path).await;
            browser.execute_script(&axe).await;
            for &(width, scheme) in viewports {
                let location = format!("{}{path} ({language}, {width} px, {scheme})", client.host);
                findings.extend(
                    collect_findings(&browser, width, scheme)
                        .await
                        .iter()
                        .map(|finding| format!("{location}: {finding}")),
                );
            }
        }
    }
    assert!(findings.is_empty(), "{}", findings.join("\n"));
    studio.audit_and_close().await;
}

async fn open_page(browser: &Browser, client: &TestClient, language: &str, path: &str) {
    if path == "/sign-in/code" {
        browser.open_as(client, language, "/sign-in").await;
        browser.fill_input("phone", "010-0000-2000").await;
        browser.execute_script("document.querySelector('[formaction]').click()").await;
        wait_until(async || {
            browser.execute_script("return document.readyState == 'complete' && location.pathname").await == path
        })
        .await;
    } else {
        browser.open_as(client, language, path).await;
    }
    if path == "/api/docs" {
        // The page is rendered client-side, and only in English.
        wait_until(async || browser.get_text().await.contains("Accept an offer")).await;
    } else {
        assert_eq!(browser.execute_script("return document.documentElement.lang").await, language, "{path}");
    }
}

async fn collect_findings(browser: &Browser, width: u64, scheme: &str) -> Vec<String> {
    browser.emulate_screen(width, scheme).await;
    let matches_viewport =
        format!("return matchMedia('(width: {width}px) and (prefers-color-scheme: {scheme})').matches");
    assert_eq!(browser.execute_script(&matches_viewport).await, true, "the viewport emulation was not applied");

    let mut findings: Vec<String> = serde_json::from_value(browser.execute_script(AXE_SCRIPT).await).unwrap();
    if browser.execute_script("return document.documentElement.scrollWidth").await.as_u64().unwrap() > width {
        findings.push("horizontal overflow".into());
    }
    // Chromium logs an error page's HTTP status as a console error.
    let page_status_error =
        format!("{} - Failed to load", browser.execute_script("return location.href").await.as_str().unwrap());
    findings
        .extend(browser.take_console_errors().await.into_iter().filter(|error| !error.starts_with(&page_status_error)));
    findings
}

/// Returns the largest crawled page of each route. Panics if the crawl did not reach a route.
fn select_page_per_route(crawled: &[(TestClient, Page)]) -> Vec<(&TestClient, &str)> {
    let is_page =
        |route: &&Route| !route.is_json() && route.method == Method::GET && !SKIPPED_ROUTES.contains(&route.path);
    let routes: BTreeSet<_> =
        Route::all().filter(is_page).map(|route| (route.site == Site::Console, route.path)).collect();
    let (mut pages, mut unreached) = (Vec::new(), Vec::new());
    for (is_console, route) in routes {
        let same_host = crawled.iter().filter(|(client, _)| client.host.starts_with("admin.") == is_console);
        let mut candidates = same_host.filter(|(_, page)| page.response.status == 200);
        if route == "/sign-in/code" {
            // No link points to this route, so `open_page` submits the sign-in form.
            pages.push((&candidates.find(|(client, _)| client.token.is_none()).unwrap().0, "/sign-in/code"));
            continue;
        }
        match candidates
            .filter(|(_, page)| matches_route(route, &page.path))
            .max_by_key(|(_, page)| page.response.text.len())
        {
            Some((client, page)) => pages.push((client, page.path.as_str())),
            None => unreached.push(route),
        }
    }
    assert!(unreached.is_empty(), "the crawl does not reach {unreached:?}");
    pages
}

fn matches_route(route: &str, url: &str) -> bool {
    let (expected, segments) = (route.split('/'), url.split('?').next().unwrap().split('/'));
    expected.clone().count() == segments.clone().count()
        && expected
            .zip(segments)
            .all(|(expected, segment)| expected == segment || expected.starts_with(':') && segment != "new")
}
