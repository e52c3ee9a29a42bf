//! The server-sent event stream that tells an open page to refresh. It has no data and holds no database connection.

use std::time::Duration;

use binjari_domain::Error;
use futures_util::{StreamExt, stream};
use poem::web::sse::{Event, SSE};
use prometheus_client::metrics::gauge::Gauge;
use tokio::time::sleep;

use crate::routes::page_prelude::*;

const MAX_LIVE_PAGES: i64 = 10_000;
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(25);
/// The browser then reconnects, which authenticates its session again.
const STREAM_TIMEOUT: Duration = Duration::from_mins(10);

/// Throttles events, because a busy studio changes more often than a page needs to be rendered.
const MIN_EVENT_INTERVAL: Duration = Duration::from_millis(500);

pub(crate) fn add_routes(routes: Routes) -> Routes {
    routes.at("/live", get(stream_changes))
}

#[handler]
async fn stream_changes(page: Page<Caller>) -> Result<SSE> {
    let app = &page.context.app;
    let guard = LivePageGuard::try_acquire(&app.metrics.live_pages).ok_or(Error::Unavailable)?;
    let receiver = app.db.notifier().watch(page.context.studio.id);
    let changes = stream::unfold((receiver, guard, Duration::ZERO), async |(mut receiver, guard, delay)| {
        sleep(delay).await;
        receiver.changed().await.ok()?;
        Some((Event::message("changed"), (receiver, guard, MIN_EVENT_INTERVAL)))
    });
    let end = tokio::time::timeout(STREAM_TIMEOUT, app.shutdown_token.clone().cancelled_owned());
    // Send an initial event, because a proxy may buffer the headers until there is one.
    Ok(SSE::new(stream::iter([Event::retry(3000)]).chain(changes).take_until(end)).keep_alive(KEEP_ALIVE_INTERVAL))
}

struct LivePageGuard(Gauge);

impl LivePageGuard {
    fn try_acquire(gauge: &Gauge) -> Option<Self> {
        let (previous_count, guard) = (gauge.inc(), Self(gauge.clone()));
        (previous_count < MAX_LIVE_PAGES).then_some(guard)
    }
}

impl Drop for LivePageGuard {
    fn drop(&mut self) {
        self.0.dec();
    }
}
