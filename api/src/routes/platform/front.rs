//! The front page of the base domain.

use poem::Request;

use crate::{
    routes::{identity::session::set_front_language, page_prelude::*},
    web::{App, get_request_data, page::render_front},
};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/", get(render_front_page)).at("/language", post(set_front_language))
}

#[derive(Serialize)]
struct FrontPage {
    /// A studio's origin, with a placeholder for its slug.
    example: String,
}

impl Template for FrontPage {
    const PATH: &str = "pages/shared/front.html";
}

#[handler]
fn render_front_page(request: &Request) -> Result<Response> {
    let app = get_request_data::<App>(request)?;
    render_front(&app, request, &FrontPage { example: app.site.studio_origin("…") })
}
