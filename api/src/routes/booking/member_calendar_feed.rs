//! A member's bookings as an iCalendar object (RFC 5545).

use binjari_domain::booking::{feed, feed::FeedEvent};
use binjari_entity::BookingStatus;
use icalendar::{Component, Event, EventLike, EventStatus};

use crate::routes::{page_prelude::*, shared::icalendar_feed::build_calendar_response};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/calendar/:link", get(render_feed))
}

#[handler]
async fn render_feed(page: Page<()>, Path(link): Path<String>) -> Result<Response> {
    let events = page.context.read(async |tx| feed::list_feed_events(tx, &link).await).await?;
    let studio_name = &page.context.studio.name;
    Ok(build_calendar_response(studio_name, events.iter().map(|event| build_event(event, studio_name)).collect()))
}

fn build_event(FeedEvent { booking, sequence, revised_at }: &FeedEvent, location: &str) -> Event {
    let summary = match &booking.resource {
        Some(resource) => format!("{} · {}", booking.class.name, resource.name),
        None => booking.class.name.clone(),
    };
    let is_confirmed = booking.status == BookingStatus::Confirmed;
    Event::new()
        .uid(&booking.id.to_string())
        .sequence(*sequence)
        .timestamp(*revised_at)
        .summary(&summary)
        .location(location)
        .starts(booking.class.starts_at)
        .ends(booking.class.ends_at)
        .status(if is_confirmed { EventStatus::Confirmed } else { EventStatus::Tentative })
        .done()
}
