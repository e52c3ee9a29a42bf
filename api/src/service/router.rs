//! Routes a request to the front page, the console, a studio's pages or its JSON API, by its host and path.

use std::{
    panic::AssertUnwindSafe,
    sync::{Arc, LazyLock},
};

use binjari_domain::{Error, kernel};
use binjari_entity::Language;
use futures_util::FutureExt;
use poem::{
    Endpoint, Request, Response, Route,
    http::{Method, header},
};

use crate::{
    routes,
    web::{
        App, HttpError, RequestContext, RequestTelemetry, Result, add_security_headers, json, page, page::Routes,
        resolve_client_ip,
    },
};

/// The path prefixes that a suspended studio still serves, in addition to an owner's JSON API reads.
const PATHS_ALLOWED_WHILE_SUSPENDED: [&str; 9] = [
    "/sign-in",
    "/sign-out",
    "/language",
    "/manifest.json",
    "/owner/export",
    "/owner/billing",
    "/api/v1/auth/",
    "/api/v1/exports/",
    "/api/openapi.json",
];

// Routes hold no state, so all services of a process share them.
static STUDIO_ROUTES: LazyLock<HostRoutes> =
    LazyLock::new(|| HostRoutes { pages: routes::build_studio_pages(), json: routes::build_studio_api() });
static CONSOLE_ROUTES: LazyLock<HostRoutes> =
    LazyLock::new(|| HostRoutes { pages: routes::build_console_pages(), json: routes::build_console_api() });

/// The whole web service.
pub struct Service {
    pub(super) app: Arc<App>,
    studio: &'static HostRoutes,
    console: &'static HostRoutes,
    routes: ServiceRoutes,
}

struct HostRoutes {
    pages: Routes,
    json: Route,
}

/// The routes that each service owns, because they differ between production and the demo.
pub(crate) struct ServiceRoutes {
    /// All pages of the base domain.
    pub front: Routes,
    /// A studio's routes under `/demo/`.
    pub studio_demo: Route,
    /// The console's routes under `/demo/`.
    pub console_demo: Route,
}

impl Service {
    pub fn new(app: Arc<App>) -> Self {
        Self::with_routes(
            app,
            ServiceRoutes { front: routes::build_front_pages(), studio_demo: Route::new(), console_demo: Route::new() },
        )
    }

    pub(crate) fn with_routes(app: Arc<App>, routes: ServiceRoutes) -> Self {
        Self { app, studio: &STUDIO_ROUTES, console: &CONSOLE_ROUTES, routes }
    }

    async fn route_request(&self, mut request: Request, slug: Option<&str>, language: Language) -> Result<Response> {
        let (slug, path) = (slug.ok_or(HttpError::NOT_FOUND)?, request.uri().path());
        if let Some(name) = path.strip_prefix("/assets/") {
            return page::serve_asset(name, &request);
        }

        // The API ignores cookies, so it is not exposed to cross-site request forgery.
        let (is_api, is_demo) = (path.starts_with("/api/"), path.starts_with("/demo/"));
        let token =
            if is_api { json::parse_bearer_token(&request) } else { page::read_session_token(&self.app, &request) };
        let client_ip = resolve_client_ip(&request, &self.app.trusted_proxies);
        self.app.limiter.check_request(client_ip, token.as_ref())?;
        if slug.is_empty() {
            request.set_data(self.app.clone());
            return page::call_with_origin_check(&self.routes.front, request).await;
        }

        let context = RequestContext::resolve(&self.app, slug, client_ip, token, language).await?;
        let is_owner = context.caller.as_ref().is_some_and(|caller| caller.is_owner);
        let is_owner_read = is_api && request.method() == Method::GET && is_owner;
        let is_allowed =
            || is_owner_read || PATHS_ALLOWED_WHILE_SUSPENDED.iter().any(|prefix| path.starts_with(prefix));
        if context.studio.suspension.suspended_at.is_some() && !is_allowed() {
            return if is_api { Err(HttpError::Suspended) } else { page::render_suspended_page(&context) };
        }
        if !is_api && !is_demo && request.headers().contains_key(header::ACCEPT_LANGUAGE) {
            context.sync_sms_language().await?;
        }
        let (host, demo) = if slug == kernel::CONSOLE_SLUG {
            (self.console, &self.routes.console_demo)
        } else {
            (self.studio, &self.routes.studio_demo)
        };
        request.set_data(context.clone());
        match (is_api, is_demo) {
            (true, _) => Ok(host.json.call(request).await?),
            (_, true) => Ok(demo.call(request).await?),
            _ => Ok(page::dispatch_page(&host.pages, &context, request).await),
        }
    }

    pub(super) async fn handle_request(&self, request: Request) -> Response {
        let is_json_path = ["/api/", "/demo/"].iter().any(|prefix| request.uri().path().starts_with(prefix));
        let (language, slug) =
            (page::resolve_language(&self.app, &request), self.app.site.parse_subdomain(get_host(&request)));
        let telemetry = RequestTelemetry::from_request(&request);

        let result = AssertUnwindSafe(self.route_request(request, slug.as_deref(), language)).catch_unwind().await;
        let mut response = result
            .unwrap_or(Err(Error::Internal("the request handler panicked".into()).into()))
            .unwrap_or_else(|error| {
                if is_json_path {
                    json::build_problem_response(self.app.templates.translator(language), &error)
                } else {
                    page::render_error_page(&self.app, None, language, &error)
                }
            });
        add_security_headers(&mut response, &self.app.site);
        telemetry.finish(&self.app.metrics, slug.as_deref(), &mut response);
        response
    }
}

fn get_host(request: &Request) -> &str {
    request.header(header::HOST).or(request.uri().host()).unwrap_or_default()
}
