//! An instructor's lessons as a feed for calendar clients, which cannot sign in. The signed URL is the credential.

use teaching_feed::{Column, Entity};
use uuid::Uuid;

use super::{lessons::select_taught_lessons, violations::NOT_TEACHING};
use crate::{booking::timetable::DateFilter, kernel::signed_id, prelude::*};

const SIGNATURE_PURPOSE: &str = "teaching feed";
const LOOKBACK_WINDOW: TimeDelta = TimeDelta::days(30);
const MAX_FEED_EVENTS: u64 = 2000;

#[derive(Clone, Debug, Serialize, Object)]
pub struct TeachingFeed {
    /// Relative to the studio's host. It grants read access to the caller's lessons without authentication. Null until
    /// the first reset.
    pub path: Option<String>,
}

/// A lesson in the feed. It has no caution, note or phone number, since another company's servers store it.
#[derive(Clone, Debug, FromRow)]
pub struct TeachingEvent {
    pub id: ClassId,
    pub name: String,
    pub starts_at: Instant,
    pub ends_at: Instant,
    pub room_name: Option<String>,
    /// Empty for a class.
    pub member_names: Vec<String>,
    /// RFC 5545's SEQUENCE: the number of edits of the lesson.
    pub revision_count: i32,
}

pub async fn get_teaching_feed(tx: &mut StudioTx, staff: Scoped<ViewSchedule>) -> Result<TeachingFeed> {
    let feed = if staff.staff().resource_id().is_some() { find_feed(tx, staff.id()).await? } else { None };
    Ok(TeachingFeed { path: feed.map(|feed| format!("/teaching-calendar/{}", build_token(tx, feed.id))) })
}

/// Creates a URL, and revokes the previous one. Whatever revokes the caller's sessions also revokes it.
pub async fn reset_teaching_feed(tx: &mut StudioTx, staff: Scoped<ViewSchedule>) -> Result<TeachingFeed> {
    // A removal takes the same lock, so it cannot leave a feed behind.
    let person = lock::row(tx, person::Entity, staff.id()).await?;
    if staff.staff().resource_id().is_none() || !person.is_staff() {
        return Err(NOT_TEACHING.into());
    }
    if let Some(previous) = find_feed(tx, person.id).await? {
        tx.delete(Entity, previous.id).await?;
    }
    tx.insert(teaching_feed::Model { studio_id: tx.studio_id(), id: FeedId::generate(), person_id: person.id });
    let subject = audit_log::EventSubject::from_id(person.id);
    audit_log::record_event(tx, Event::TeachingFeedReset, subject, staff.actor().at(tx.now()));
    get_teaching_feed(tx, staff).await
}

/// Lists the lessons of the instructor that `token` identifies, starting `LOOKBACK_WINDOW` ago.
pub async fn list_teaching_events(tx: &mut StudioTx, token: &str) -> Result<Vec<TeachingEvent>> {
    let id = FeedId(signed_id::parse_unverified_id(token).ok_or(Error::NotFound)?);
    if !signed_id::is_equal_constant_time(&build_token(tx, id), token) {
        return Err(Error::NotFound);
    }
    let person_id = tx.get(Entity, id).await?.person_id;
    let instructor_id = tx.get(person::Entity, person_id).await?.resource_id.ok_or(Error::NotFound)?;

    let days = DateFilter { from: Some(tx.today() - LOOKBACK_WINDOW), to: None };
    let lessons = select_taught_lessons(tx, instructor_id, days)?.filter(lesson::Column::CancelledAt.is_null());
    let lessons = tx.fetch_all(lessons.order_by_asc(lesson::Column::StartsAt).limit(MAX_FEED_EVENTS)).await?;
    let lesson_ids: Vec<Uuid> = lessons.iter().map(|lesson| lesson.id.0).collect();
    tx.query(sql!(include_str!("feed_events.sql")).bind([tx.studio_id().into(), lesson_ids.into()])).await
}

async fn find_feed(tx: &mut StudioTx, person_id: PersonId) -> Result<Option<teaching_feed::Model>> {
    tx.fetch_optional(Entity::find().filter(Column::PersonId.eq(person_id))).await
}

fn build_token(tx: &StudioTx, id: FeedId) -> String {
    signed_id::sign_id(tx, SIGNATURE_PURPOSE, id.0, &[])
}
