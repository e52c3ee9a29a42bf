//! The page for browsing the OpenAPI document.

use base64::{Engine, prelude::BASE64_STANDARD};
use poem::{IntoResponse, Response, http::header, web::Html};
use serde_json::Value;
use sha2::{Digest, Sha256};

/// Swagger UI nests a link in each operation's button, which keyboards and screen readers cannot distinguish.
const SWAGGER_UI_OPTIONS: &str =
    "deepLinking: true, plugins: [() => ({ components: { DeepLink: ({ text }) => text } })],";

/// The elements that Swagger UI renders later include unlabelled buttons, and code blocks that cannot take focus.
const ACCESSIBILITY_SCRIPT: &str = r#"new MutationObserver(() => {
  const each = (selector, repair) => document.querySelectorAll(selector).forEach(repair);
  each(".close-modal", (button) => button.setAttribute("aria-label", "Close"));
  each(".copy-to-clipboard button", (button) => button.setAttribute("aria-label", "Copy"));
  each(".modal-btn.auth", (button) => button.removeAttribute("aria-label"));
  each("pre.microlight", (code) => (code.tabIndex = 0));
}).observe(document.body, { childList: true, subtree: true });"#;

pub(super) struct SwaggerPage {
    html: String,
    content_security_policy: String,
}

impl SwaggerPage {
    /// `generated_html` is poem-openapi's page, which embeds `generated_spec`. `document` replaces that.
    pub fn new(generated_html: &str, generated_spec: &str, document: &Value) -> Self {
        let html = customize_swagger_page(&generated_html.replace(generated_spec, &document.to_string()), document);
        Self { content_security_policy: build_content_security_policy(&html), html }
    }

    pub fn to_response(&self) -> Response {
        Html(self.html.clone())
            .with_header(header::CONTENT_SECURITY_POLICY, &self.content_security_policy)
            .into_response()
    }
}

/// Adds a `lang` attribute, the product's stylesheet and a `<noscript>` fallback to Swagger UI's page.
fn customize_swagger_page(page: &str, document: &Value) -> String {
    let styles = &binjari_templates::get_asset("api.css").expect("the stylesheet is embedded").bytes;
    let head = format!(
        r#"<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<style>{}</style><title>binjari API"#,
        String::from_utf8_lossy(styles)
    );
    let body = format!(
        r#"<main><label class="unseen" for="servers">Server</label><div id="ui"></div><script>{ACCESSIBILITY_SCRIPT}</script>
<noscript><h1>binjari API</h1><p>These routes are under <code>/api/v1</code>. Their fields and responses are in
<a href="/api/openapi.json">the OpenAPI document</a>. Trying them here takes JavaScript.</p><dl>{}</dl></noscript></main>"#,
        render_operation_list(document)
    );
    page.replacen(r#"<html charset="UTF-8">"#, r#"<!doctype html><html lang="en">"#, 1)
        .replacen("<title>Swagger UI", &head, 1)
        .replace(r#"<div id="ui"></div>"#, &body)
        .replace("deepLinking: true,", SWAGGER_UI_OPTIONS)
}

fn render_operation_list(document: &Value) -> String {
    let mut list = String::new();
    for (path, operations) in document["paths"].as_object().into_iter().flatten() {
        for (method, operation) in operations.as_object().into_iter().flatten() {
            let summary = operation["summary"].as_str().unwrap_or_default().replace('&', "&amp;").replace('<', "&lt;");
            list += &format!("<dt><code>{} {path}</code></dt><dd>{summary}</dd>", method.to_uppercase());
        }
    }
    list
}

/// Returns the page's Content-Security-Policy, which allows only its own inline scripts, by hash.
fn build_content_security_policy(page: &str) -> String {
    let scripts = page.split("</script>").filter_map(|part| part.split_once("<script")?.1.split_once('>'));
    let hashes: String =
        scripts.map(|(_, script)| format!(" 'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(script)))).collect();
    format!(
        "default-src 'self'; script-src{hashes}; style-src 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
    )
}
