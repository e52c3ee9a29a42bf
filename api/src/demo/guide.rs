//! The demo's front page: the guided story, the simulated phone, the clock and one-click sign-in.

use std::sync::Arc;

use binjari_domain::{
    identity::sign_in,
    kernel,
    kernel::{Zone, validation},
};
use binjari_entity::{Instant, Phone, Role};
use binjari_worker::providers::OutboxMessage;
use chrono::TimeDelta;
use poem::{Body, IntoResponse, Request, Response, handler, http::header, web::Data};
use serde::{Deserialize, Serialize};

use super::{
    samples::{FOREST, MOON, RIVER, SampleStudio},
    state::Demo,
    story,
    story::Story,
};
use crate::web::{
    App, HttpError, RequestContext, Result, get_request_data,
    page::{Redirect, Template, build_session_cookie, render_front, resolve_next_url},
    parse_fields, read_body,
};

const SAMPLES: [&SampleStudio; 3] = [&MOON, &RIVER, &FOREST];
const MAX_MESSAGES_SHOWN: usize = 8;
const MAX_STEP_MINUTES: i32 = 7 * 24 * 60;

#[derive(Serialize)]
struct GuidePage {
    story: Option<Story>,
    messages: Vec<MessageView>,
    studios: [SampleStudioView; 3],
    console_origin: String,
    now: Instant,
    /// The date filters need it, and the base domain has no studio to supply it.
    zone: Zone,
}

impl Template for GuidePage {
    const PATH: &str = "pages/demo/guide.html";
}

#[derive(Serialize)]
struct SampleStudioView {
    slug: &'static str,
    name: &'static str,
    origin: String,
    people: &'static [&'static str],
    entries: Vec<RoleEntry>,
    member_phone: String,
}

/// A one-click sign-in.
#[derive(Serialize)]
struct RoleEntry {
    role: Role,
    person: usize,
}

/// An SMS on the simulated phone.
#[derive(Serialize)]
struct MessageView {
    to: String,
    body: String,
    link: Option<String>,
    sent_at: Instant,
    /// Opens `link` as the recipient, if the recipient is a sample user.
    sign_in: Option<SampleSignIn>,
}

/// The studio and the form values for [`sign_in_sample_user`].
#[derive(Serialize)]
struct SampleSignIn {
    origin: String,
    person: usize,
    next: String,
}

#[handler]
pub(super) async fn render_guide(Data(demo): Data<&Arc<Demo>>, request: &Request) -> Result<Response> {
    let app: Arc<App> = get_request_data(request)?;
    // Drain the queue, so that the page shows the SMS that the previous step triggered.
    demo.worker.drain().await?;
    let moon = MOON.load_studio(&demo.db).await?;
    let story = demo.db.read(&moon, async |tx| story::load_story(tx).await).await?;
    let delivered = demo.sms_provider.read_outbox().await.map_err(anyhow::Error::from)?;
    let newest_messages = delivered.iter().rev().take(MAX_MESSAGES_SHOWN);
    let guide_page = GuidePage {
        story,
        messages: newest_messages.map(|message| build_message_view(&app, message)).collect(),
        studios: SAMPLES.map(|sample| build_studio_view(&app, sample)),
        console_origin: app.site.studio_origin(kernel::CONSOLE_SLUG),
        now: demo.db.clock().now(),
        zone: moon.settings.timezone,
    };
    render_front(&app, request, &guide_page)
}

#[handler]
pub(super) async fn start_story(Data(demo): Data<&Arc<Demo>>) -> Result<Response> {
    let _guard = demo.control_lock.lock().await;
    demo.db.transact(&MOON.load_studio(&demo.db).await?, async |tx| story::create_story_class(tx).await).await?;
    Ok(Redirect::to("/").into_response())
}

#[handler]
pub(super) async fn advance_clock(Data(demo): Data<&Arc<Demo>>, request: &Request, body: Body) -> Result<Response> {
    #[derive(Deserialize)]
    struct AdvanceClockForm {
        minutes: i32,
    }
    let form: AdvanceClockForm = parse_fields(&read_body(request, body).await?)?;
    let minutes = validation::check_range("minutes", form.minutes, 1..=MAX_STEP_MINUTES)?;
    demo.advance_to(demo.db.clock().now() + TimeDelta::minutes(minutes.into())).await?;
    Ok(Redirect::to("/").into_response())
}

/// Signs the visitor in as a sample user. The request's `Origin` must be the guide.
#[handler]
pub(super) async fn sign_in_sample_user(request: &Request, body: Body) -> Result<Response> {
    #[derive(Deserialize)]
    struct SignInForm {
        person: usize,
        next: String,
    }
    let context: Arc<RequestContext> = get_request_data(request)?;
    let sample = SAMPLES.into_iter().find(|sample| sample.slug == context.studio.slug).ok_or(HttpError::NOT_FOUND)?;
    verify_guide_origin(&context, request)?;
    let SignInForm { person, next } = parse_fields(&read_body(request, body).await?)?;
    sample.people.get(person).ok_or(HttpError::NOT_FOUND)?;

    let token = context.transact(async |tx| {
        let caller = sample.load_caller(tx, person).await?;
        Ok(sign_in::create_session(tx, caller.id))
    });
    let cookie = build_session_cookie(&context.app, &token.await?);
    Ok(Redirect::to(resolve_next_url(Some(&next))).with_header(header::SET_COOKIE, cookie).into_response())
}

pub(super) fn verify_guide_origin(context: &RequestContext, request: &Request) -> Result<()> {
    if request.header(header::ORIGIN) == Some(&context.app.site.origin()) {
        Ok(())
    } else {
        Err(HttpError::CrossOrigin)
    }
}

fn build_studio_view(app: &App, sample: &SampleStudio) -> SampleStudioView {
    let mut entries: Vec<_> = sample.roles.iter().zip(0..).map(|(&role, person)| RoleEntry { role, person }).collect();
    entries.dedup_by_key(|entry| entry.role);
    SampleStudioView {
        slug: sample.slug,
        name: sample.name,
        origin: app.site.studio_origin(sample.slug),
        people: sample.people,
        entries,
        member_phone: sample.format_phone(sample.roles.len() - 1),
    }
}

fn build_message_view(app: &App, message: &OutboxMessage) -> MessageView {
    let to = Phone::parse(&message.to);
    let recipient = SAMPLES.into_iter().find_map(|sample| {
        Some((sample, (0..sample.people.len()).find(|person| Phone::parse(&sample.format_phone(*person)) == to)?))
    });
    let (body, link) = match message.text.rsplit_once('\n') {
        Some((body, link)) if link.starts_with("http") => (body, Some(link)),
        _ => (message.text.as_str(), None),
    };
    let sign_in = recipient.zip(link).and_then(|((sample, person), link)| {
        let (origin, next) = (app.site.studio_origin(sample.slug), url::Url::parse(link).ok()?);
        Some(SampleSignIn { origin, person, next: next.path().into() })
    });
    MessageView {
        to: recipient.map_or_else(|| message.to.clone(), |(sample, person)| sample.people[person].into()),
        body: body.into(),
        link: link.map(String::from),
        sent_at: message.sent_at,
        sign_in,
    }
}
