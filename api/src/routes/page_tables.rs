//! The pages of each kind of host.

use super::{
    appointments, billing, booking, calendar, care, identity, notifications, passes, platform, queries, recurrence,
    rentals, schedule, shared, teaching, workflows,
};
use crate::web::page::Routes;

/// Returns the page paths of a studio, the console and the base domain.
pub fn list_page_paths() -> [Vec<&'static str>; 3] {
    [build_studio_pages(), build_console_pages(), build_front_pages()].map(|table| table.paths().to_vec())
}

pub(crate) fn build_studio_pages() -> Routes {
    Routes::join(&[
        shared::live_updates::add_routes,
        shared::web_manifest::add_routes,
        identity::member_account::add_routes,
        identity::owner_api_tokens::add_routes,
        identity::owner_member_edit::add_routes,
        identity::owner_members::add_routes,
        identity::privacy_notice::add_routes,
        identity::session::add_routes,
        identity::sign_in::add_routes,
        passes::member_passes::add_routes,
        passes::owner_catalog::add_routes,
        passes::owner_pass_changes::add_routes,
        passes::owner_pass_extensions::add_routes,
        passes::owner_pass_refund::add_routes,
        passes::owner_pass_sale::add_routes,
        passes::pass::add_routes,
        schedule::owner_categories::add_routes,
        schedule::owner_class_form::add_routes,
        schedule::owner_closures::add_routes,
        schedule::owner_resources::add_routes,
        calendar::owner_calendar::add_routes,
        booking::member_bookings::add_routes,
        booking::member_calendar_feed::add_routes,
        booking::member_cancellation::add_routes,
        booking::member_class::add_routes,
        booking::member_offer::add_routes,
        booking::member_swap::add_routes,
        booking::member_timetable::add_routes,
        booking::member_waitlist::add_routes,
        booking::owner_booking::add_routes,
        booking::owner_class::add_routes,
        booking::owner_decisions::add_routes,
        booking::owner_waitlist::add_routes,
        appointments::member_appointments::add_routes,
        appointments::owner_appointment_move::add_routes,
        appointments::owner_appointments::add_routes,
        appointments::owner_hours::add_routes,
        appointments::owner_series::add_routes,
        appointments::owner_services::add_routes,
        rentals::member_rentals::add_routes,
        rentals::owner_rental_type::add_routes,
        rentals::owner_rentals::add_routes,
        rentals::rental_actions::add_routes,
        recurrence::owner_holidays::add_routes,
        recurrence::owner_standing::add_routes,
        recurrence::owner_weekly::add_routes,
        care::member_consent::add_routes,
        care::owner_cautions::add_routes,
        care::owner_lesson_notes::add_routes,
        teaching::feed::add_routes,
        teaching::owner_lessons::add_routes,
        teaching::owner_members::add_routes,
        notifications::owner_texts::add_routes,
        billing::owner_billing::add_routes,
        queries::owner_bulk_actions::add_routes,
        queries::owner_export::add_routes,
        queries::owner_member_selection::add_routes,
        queries::owner_home::add_routes,
        queries::owner_reports::add_routes,
        workflows::owner_corrections::add_routes,
        workflows::owner_erasure::add_routes,
        workflows::owner_import::add_routes,
        workflows::owner_merge::add_routes,
        workflows::owner_settings::add_routes,
        workflows::owner_setup::add_routes,
        workflows::owner_substitutes::add_routes,
        workflows::owner_staff::add_routes,
    ])
}

/// The operator's pages, at `admin.<base domain>`.
pub(crate) fn build_console_pages() -> Routes {
    Routes::join(&[
        identity::session::add_routes,
        platform::console_audit_log::add_routes,
        platform::console_billing::add_routes,
        platform::console_health::add_routes,
        platform::console_holidays::add_routes,
        platform::console_sign_in::add_routes,
        platform::console_studio::add_routes,
        platform::console_studios::add_routes,
    ])
}

/// The pages of the base domain.
pub(crate) fn build_front_pages() -> Routes {
    Routes::join(&[platform::front::add_routes])
}
