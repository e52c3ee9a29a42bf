//! A response with an iCalendar object (RFC 5545).

use icalendar::{Calendar, Event};
use poem::Response;

const END_OF_CALENDAR: &str = "END:VCALENDAR";

/// A calendar must have at least one component (section 3.6), and a time zone is the one that no application displays.
/// `icalendar` has no builder for it.
const UTC_COMPONENT: &str = "BEGIN:VTIMEZONE\r\nTZID:UTC\r\nBEGIN:STANDARD\r\nDTSTART:19700101T000000\r\n\
    TZOFFSETFROM:+0000\r\nTZOFFSETTO:+0000\r\nEND:STANDARD\r\nEND:VTIMEZONE\r\n";

pub(crate) fn build_calendar_response(name: &str, events: Vec<Event>) -> Response {
    let (is_empty, mut calendar) = (events.is_empty(), Calendar::new());
    calendar.name(name).extend(events);
    let mut body = calendar.to_string();
    if let Some(index) = body.rfind(END_OF_CALENDAR).filter(|_| is_empty) {
        body.insert_str(index, UTC_COMPONENT);
    }
    Response::builder().content_type("text/calendar; charset=utf-8").body(body)
}
