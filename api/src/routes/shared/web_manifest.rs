//! The web app manifest, which lets a phone add the studio to its home screen.

use serde_json::json;

use crate::routes::page_prelude::*;

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/manifest.json", get(render_manifest))
}

#[handler]
fn render_manifest(page: Page<()>) -> Response {
    let manifest = json!({
        "name": page.context.studio.name,
        "start_url": "/",
        "display": "minimal-ui",
        "background_color": "#f5f6f7",
        "theme_color": "#2f6252",
        "icons": [{ "src": "/assets/icon.png", "sizes": "512x512", "type": "image/png" }],
    });
    Response::builder().content_type("application/manifest+json").body(manifest.to_string())
}
