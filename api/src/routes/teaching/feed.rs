//! An instructor's calendar feed, and the form that creates its URL.

use binjari_domain::teaching::{self, TeachingEvent};
use binjari_entity::Instant;
use icalendar::{Component, Event, EventLike};

use crate::routes::{page_prelude::*, shared::icalendar_feed::build_calendar_response};

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/teaching-calendar/:link", get(render_feed)).at("/owner/teaching/calendar/reset", post(reset_feed))
}

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "snake_case")]
enum TeachingFeedFlash {
    TeachingFeedReset,
}

impl FlashMessage for TeachingFeedFlash {}

#[handler]
async fn render_feed(page: Page<()>, Path(link): Path<String>) -> Result<Response> {
    let (events, now) =
        page.context.read(async |tx| Ok((teaching::list_teaching_events(tx, &link).await?, tx.now()))).await?;
    let studio_name = &page.context.studio.name;
    Ok(build_calendar_response(studio_name, events.iter().map(|event| build_event(event, studio_name, now)).collect()))
}

fn build_event(lesson: &TeachingEvent, studio_name: &str, now: Instant) -> Event {
    let summary = match lesson.member_names.as_slice() {
        [] => lesson.name.clone(),
        names => format!("{} · {}", lesson.name, names.join(", ")),
    };
    let location = lesson.room_name.as_ref().map_or(studio_name.to_owned(), |room| format!("{studio_name} · {room}"));
    Event::new()
        .uid(&lesson.id.to_string())
        .sequence(lesson.revision_count.cast_unsigned())
        .timestamp(now)
        .summary(&summary)
        .location(&location)
        .starts(lesson.starts_at)
        .ends(lesson.ends_at)
        .done()
}

#[handler]
async fn reset_feed(form: Form<Staff, NoFields>) -> Result<Response> {
    form.run_and_redirect_back(TeachingFeedFlash::TeachingFeedReset, async |tx| {
        teaching::reset_teaching_feed(tx, form.principal.authorize_scoped()?).await
    })
    .await
}
