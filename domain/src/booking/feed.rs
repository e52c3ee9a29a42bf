//! A member's bookings as a feed for calendar clients, which cannot sign in. The signed URL is the credential.

use std::collections::HashMap;

use binjari_entity::booking::{Column, Entity, Model as Booking};
use uuid::Uuid;

use super::view::{BookingView, load_booking_views};
use crate::{kernel::signed_id, prelude::*};

const SIGNATURE_PURPOSE: &str = "calendar feed";
const LOOKBACK_WINDOW: TimeDelta = TimeDelta::days(60);
const MAX_FEED_EVENTS: u64 = 1000;

#[derive(Clone, Debug, Serialize, Object)]
pub struct Feed {
    /// Relative to the studio's host. It grants read access to the member's bookings without authentication.
    pub path: String,
}

#[derive(Clone, Debug)]
pub struct FeedEvent {
    pub booking: BookingView,
    /// RFC 5545's SEQUENCE: starts at 0, and increments for each edit of the lesson and for the approval.
    pub sequence: u32,
    pub revised_at: Instant,
}

/// The edits of a booking's lesson since it was booked.
#[derive(FromRow)]
struct Revisions {
    booking_id: BookingId,
    revision_count: i32,
    revised_at: Instant,
}

pub async fn get_calendar_feed(tx: &mut StudioTx, member: Member) -> Result<Feed> {
    let member = tx.get(person::Entity, member.id()).await?;
    Ok(Feed { path: format!("/calendar/{}", build_feed_token(tx, &member)) })
}

/// Invalidates the current feed URL. A change of phone number also invalidates it.
pub async fn reset_calendar_feed(tx: &mut StudioTx, member: Member) -> Result<Feed> {
    let mut person = lock::member(tx, member.id()).await?;
    tx.update(&mut person, |person| person.feed_resets += 1);
    get_calendar_feed(tx, member).await
}

/// Lists the active bookings of the member that `token` identifies, starting `LOOKBACK_WINDOW` ago.
pub async fn list_feed_events(tx: &mut StudioTx, token: &str) -> Result<Vec<FeedEvent>> {
    let member = tx.get(person::Entity, signed_id::parse_unverified_id(token).ok_or(Error::NotFound)?).await?;
    if !signed_id::is_equal_constant_time(&build_feed_token(tx, &member), token) || !member.is_active_member() {
        return Err(Error::NotFound);
    }
    let member_bookings = Entity::find().filter(Column::MemberId.eq(member.id)).filter(Column::EndedAt.is_null());
    let recent_bookings =
        member_bookings.filter(Column::StartsAt.gt(tx.now() - LOOKBACK_WINDOW)).order_by_desc(Column::StartsAt);
    let bookings = tx.fetch_all(recent_bookings.limit(MAX_FEED_EVENTS)).await?;
    let revisions = load_revisions(tx, &bookings).await?;
    let build_event = |(row, booking): (&Booking, BookingView)| {
        let revisions = revisions.get(&row.id);
        let is_approved = row.offer_id.and(row.confirmed_at).is_some();
        let booked_at = row.confirmed_at.unwrap_or(row.created_at);
        FeedEvent {
            booking,
            sequence: revisions.map_or(0, |edits| edits.revision_count.cast_unsigned()) + u32::from(is_approved),
            revised_at: revisions.map_or(booked_at, |edits| edits.revised_at.max(booked_at)),
        }
    };
    let events = bookings.iter().zip(load_booking_views(tx, &bookings).await?).map(build_event);
    Ok(events.filter(|event| event.booking.ended_at.is_none()).collect())
}

async fn load_revisions(tx: &mut StudioTx, bookings: &[Booking]) -> Result<HashMap<BookingId, Revisions>> {
    let booking_ids: Vec<Uuid> = bookings.iter().map(|booking| booking.id.0).collect();
    // Ids are UUIDv7, so they order two rows that have the same timestamp.
    let statement = sql!(
        "select b.id as booking_id, count(*)::int as revision_count, max(h.at) as revised_at
         from booking b join history h on h.studio_id = $1 and h.lesson_id = b.lesson_id and h.id > b.id
         where b.studio_id = $1 and b.id = any($2) and h.event in ('class_moved', 'class_edited') group by b.id"
    )
    .bind([tx.studio_id().into(), booking_ids.into()]);
    Ok(tx.query::<Revisions>(statement).await?.into_iter().map(|row| (row.booking_id, row)).collect())
}

fn build_feed_token(tx: &StudioTx, member: &person::Model) -> String {
    let version = format!("{}{}", member.feed_resets, member.phone.as_ref().map_or("", Phone::e164));
    signed_id::sign_id(tx, SIGNATURE_PURPOSE, member.id.0, version.as_bytes())
}
