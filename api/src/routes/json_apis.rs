//! The JSON API of each kind of host, under `/api/v1`.

use poem::Route;
use poem_openapi::OpenApiService;

use super::{
    appointments, billing, booking, calendar, care, identity, notifications, passes, platform, queries, recurrence,
    rentals, schedule, teaching, workflows,
};
use crate::web::json::build_api_routes;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(crate) fn build_studio_api() -> Route {
    build_api_routes(|| {
        // `OpenApi` is implemented for tuples of up to 16 elements.
        let apis = (
            identity::json::sign_in::Api,
            (schedule::json::classes::Api, schedule::json::categories::Api),
            booking::json::bookings::Api,
            booking::json::waitlist::Api,
            booking::json::approval::Api,
            booking::json::charges::Api,
            workflows::json::corrections::Api,
            identity::json::members::Api,
            booking::json::on_behalf::Api,
            passes::json::passes::Api,
            recurrence::json::weekly::Api,
            workflows::json::files::Api,
            workflows::json::studio::Api,
            (care::json::Api, teaching::json::Api, notifications::json::Api, billing::json::Api),
            (
                appointments::json::appointments::Api,
                appointments::json::hours::Api,
                appointments::json::series::Api,
                platform::json::holiday_coverage::Api,
                rentals::json::Api,
            ),
            (
                passes::json::pass_changes::Api,
                schedule::json::closures::Api,
                calendar::json::Api,
                workflows::json::substitutions::Api,
                recurrence::json::standing::Api,
                workflows::json::privacy::Api,
                queries::json::Api,
                queries::member_table_json::Api,
                workflows::json::setup::Api,
                workflows::json::staff::Api,
            ),
        );
        OpenApiService::new(apis, "binjari", VERSION).description(include_str!("description.md"))
    })
}

/// The operator's API, at `admin.<base domain>`.
pub(crate) fn build_console_api() -> Route {
    build_api_routes(|| {
        let apis = (platform::json::sign_in::Api, platform::json::studios::Api, platform::json::service::Api);
        let description = "The operator's API. Pagination, idempotency and errors match a studio's API.";
        OpenApiService::new(apis, "binjari console", VERSION).description(description)
    })
}
