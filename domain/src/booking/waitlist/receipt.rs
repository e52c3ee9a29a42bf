//! The timeline of one waitlist entry, derived from the waitlist's rows. It identifies no other member.

use poem_openapi::Enum;
use sea_orm::Order;
use waitlist_entry::{Column, Entity};

use crate::{
    booking::view::{BookingView, load_booking_views},
    kernel::{List, PageRequest, count_rows},
    prelude::*,
    schedule::{ClassBrief, LessonLookup},
};

#[derive(Clone, Debug, Serialize, Object)]
#[oai(rename = "Wait")]
pub struct WaitlistEntryView {
    pub id: EntryId,
    pub class: ClassBrief,
    pub requested_at: Instant,
    pub status: EntryStatus,
    pub ended_at: Option<Instant>,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct Receipt {
    pub wait: WaitlistEntryView,
    /// In chronological order.
    pub steps: Vec<ReceiptEvent>,
    /// The booking that resulted from the accepted offer.
    pub booking: Option<BookingView>,
}

#[derive(Clone, Debug, Serialize, Object)]
#[oai(rename = "Step")]
pub struct ReceiptEvent {
    pub at: Instant,
    pub what: ReceiptEventKind,
    /// The member's position after this step.
    pub position: i32,
    /// For `ahead_left`, the final status of the entry that left.
    pub why: Option<EntryStatus>,
    /// For `offered`.
    pub deadline: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename = "Happening", rename_all = "snake_case")]
pub enum ReceiptEventKind {
    Joined,
    /// A correction inserted an entry ahead of the member's.
    CorrectedAhead,
    AheadLeft,
    Offered,
}

/// Lists the member's waitlist entries, including ended ones, the newest first.
pub async fn list_waitlist_history(
    tx: &mut StudioTx,
    principal: MemberScope,
    paging: PageRequest,
) -> Result<List<WaitlistEntryView>> {
    let member_entries = Entity::find().filter(Column::MemberId.eq(principal.member_id));
    let page = paging.fetch_page(tx, member_entries, Column::RequestedAt, Order::Desc).await?;
    let lessons = LessonLookup::load(tx, page.rows.iter().map(|entry| entry.lesson_id).collect()).await?;
    Ok(page.map(|entry| WaitlistEntryView::from_model(&entry, &lessons)))
}

pub async fn get_waitlist_receipt(tx: &mut StudioTx, caller: &Caller, id: EntryId) -> Result<Receipt> {
    let entry = tx.get(Entity, id).await?;
    caller.authorize_read(entry.member_id)?;
    let (joined_at, lesson_id) = (entry.corrected_at.unwrap_or(entry.requested_at), entry.lesson_id);
    let mut ahead = tx.fetch_all(Entity::find().filter(Column::LessonId.eq(lesson_id))).await?;
    ahead.retain(|other| {
        (other.requested_at, other.sequence) < (entry.requested_at, entry.sequence)
            && other.member_id != entry.member_id
            && other.ended_at.is_none_or(|ended_at| joined_at <= ended_at)
    });
    let offers = offer::Entity::find().filter(offer::Column::LessonId.eq(lesson_id));
    let offers = tx.fetch_all(offers.filter(offer::Column::EntryId.eq(id))).await?;

    let build_step = |at, what| ReceiptEvent { at, what, position: 0, why: None, deadline: None };
    // A row that was inserted after `entry` but sorts before it is a correction.
    let corrections: Vec<_> = ahead.iter().filter(|other| other.sequence > entry.sequence).collect();
    let mut steps = vec![build_step(joined_at, ReceiptEventKind::Joined)];
    steps.extend(
        corrections.iter().filter_map(|other| Some(build_step(other.corrected_at?, ReceiptEventKind::CorrectedAhead))),
    );
    for other in ahead.iter().filter(|other| other.status != EntryStatus::Closed) {
        steps.extend(
            other
                .ended_at
                .map(|at| ReceiptEvent { why: Some(other.status), ..build_step(at, ReceiptEventKind::AheadLeft) }),
        );
    }
    steps.extend(offers.iter().map(|offer| ReceiptEvent {
        deadline: Some(offer.deadline),
        ..build_step(offer.made_at, ReceiptEventKind::Offered)
    }));
    steps.retain(|step| entry.ended_at.is_none_or(|ended_at| step.at <= ended_at));
    steps.sort_by_key(|step| (step.at, step.what));
    let mut position = 1 + count_rows(&ahead) - count_rows(&corrections);
    for step in &mut steps {
        position += i32::from(step.what == ReceiptEventKind::CorrectedAhead)
            - i32::from(step.what == ReceiptEventKind::AheadLeft);
        step.position = position;
    }

    let lesson_bookings = booking::Entity::find().filter(booking::Column::LessonId.eq(lesson_id));
    let accepted = tx
        .fetch_by_ids(lesson_bookings, booking::Column::OfferId, offers.iter().map(|offer| offer.id).collect())
        .await?;
    let wait = WaitlistEntryView::from_model(&entry, &LessonLookup::load(tx, vec![lesson_id]).await?);
    Ok(Receipt { wait, steps, booking: load_booking_views(tx, &accepted).await?.pop() })
}

impl WaitlistEntryView {
    fn from_model(entry: &waitlist_entry::Model, lessons: &LessonLookup) -> Self {
        let waitlist_entry::Model { id, requested_at, status, ended_at, .. } = *entry;
        Self { id, class: lessons.get_brief(entry.lesson_id), requested_at, status, ended_at }
    }
}
