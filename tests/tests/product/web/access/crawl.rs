use std::collections::BTreeSet;

use crate::prelude::*;

pub struct CrawledPage {
    pub page: Page,
    /// The URL of the page that links to `page`.
    pub referrer: String,
}

/// Follows the links and redirects that `client` gets from `/`, and submits each search form with `query`.
pub async fn crawl_links(client: &TestClient, query: &str) -> Vec<CrawledPage> {
    let (mut pending, mut seen, mut pages) = (vec![("/".to_owned(), String::new())], BTreeSet::new(), Vec::new());
    while let Some((url, referrer)) = pending.pop() {
        let page = client.get_page(&url).await;
        let search_paths = page.select_attributes("form[role=search][action]", "action");
        let searches = search_paths.iter().map(|path| format!("{path}?q={query}"));
        let redirect = (page.response.status == 303).then(|| page.response.header("location").to_owned());
        let links = page.select_attributes("a[href^='/']", "href").into_iter().chain(searches).chain(redirect);
        pending.extend(links.filter(|link| mark_as_seen(&mut seen, link)).map(|link| (link, url.clone())));
        pages.push(CrawledPage { page, referrer });
    }
    assert!(pages.len() > 5, "the crawl reached only {seen:?}");
    pages
}

/// Returns true if `link` has a new path, or a query parameter that is new for its path. Values are ignored, because
/// dates and filters are unbounded.
fn mark_as_seen(seen: &mut BTreeSet<String>, link: &str) -> bool {
    let url = url::Url::parse(&format!("http://localhost{link}")).unwrap();
    let previous_count = seen.len();
    seen.insert(url.path().into());
    seen.extend(url.query_pairs().map(|(name, _)| format!("{}?{name}", url.path())));
    seen.len() > previous_count
}
