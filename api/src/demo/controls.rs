//! The demo's JSON control routes, for scripts and tests.

use std::sync::Arc;

use binjari_domain::{
    kernel::validation,
    workflows::{studio_creation, studio_creation::NewStudio},
};
use binjari_entity::{Instant, StudioId};
use binjari_worker::providers::OutboxMessage;
use poem::{
    Body, IntoResponse, Request, Response, handler,
    http::StatusCode,
    web::{Data, Json},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::state::Demo;
use crate::web::{App, Result, get_request_data, parse_fields, parse_json_fields, read_body};

#[derive(Serialize, Deserialize)]
struct ClockTime {
    now: Instant,
}

#[derive(Serialize)]
struct CreatedStudio {
    id: StudioId,
    name: String,
    slug: String,
    url: String,
}

#[handler]
pub(super) async fn create_studio(request: &Request, body: Body) -> Result<Response> {
    let app: Arc<App> = get_request_data(request)?;
    let (studio, _) =
        studio_creation::create_unmetered_studio(&app.db, &read_json::<NewStudio>(request, body).await?).await?;
    let body = CreatedStudio {
        id: studio.id,
        name: studio.name.clone(),
        slug: studio.slug.clone(),
        url: app.site.studio_origin(&studio.slug),
    };
    Ok(Json(body).with_status(StatusCode::CREATED).into_response())
}

#[handler]
pub(super) async fn list_messages(Data(demo): Data<&Arc<Demo>>, request: &Request) -> Result<Json<Vec<OutboxMessage>>> {
    #[derive(Deserialize)]
    struct MessageFilter {
        to: Option<String>,
    }
    let filter: MessageFilter = parse_fields(request.uri().query().unwrap_or_default().as_bytes())?;
    let to = filter
        .to
        .map(|raw_input| validation::parse_phone("to", &raw_input))
        .transpose()?
        .map(|phone| phone.to_dial_string());
    let mut messages = demo.sms_provider.read_outbox().await.map_err(anyhow::Error::from)?;
    messages.retain(|message| to.as_ref().is_none_or(|to| *to == message.to));
    Ok(Json(messages))
}

#[handler]
pub(super) fn get_clock(Data(demo): Data<&Arc<Demo>>) -> Json<ClockTime> {
    Json(ClockTime { now: demo.db.clock().now() })
}

/// A `now` in the past leaves the clock unchanged, but the request still waits for the jobs that are due.
#[handler]
pub(super) async fn set_clock(Data(demo): Data<&Arc<Demo>>, request: &Request, body: Body) -> Result<Json<ClockTime>> {
    demo.advance_to(validation::check_instant("now", read_json::<ClockTime>(request, body).await?.now)?).await?;
    Ok(Json(ClockTime { now: demo.db.clock().now() }))
}

async fn read_json<T: DeserializeOwned>(request: &Request, body: Body) -> Result<T> {
    Ok(validation::parse_fields(&parse_json_fields(&read_body(request, body).await?)?)?)
}
