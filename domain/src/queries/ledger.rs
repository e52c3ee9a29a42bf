//! A pass's ledger. A late cancellation changes no balance and has no entry, so it is read from its booking.

use std::collections::HashMap;

use binjari_entity::booking::{Column, Entity};
use sea_orm::Order;

use crate::{
    booking::{BookingView, load_booking_views},
    identity::members::NameLookup,
    kernel::{List, NoteLookup, PageRequest},
    prelude::*,
    schedule::{ClassBrief, LessonLookup},
};

/// A page of a pass's ledger. The entries are immutable; `bookings` shows the current state.
#[derive(Serialize, Object)]
pub struct LedgerPage {
    #[serde(flatten)]
    #[oai(flatten)]
    pub entries: List<LedgerEntryView>,
    /// The entries' bookings that were cancelled late, marked as a no-show, or charged or waived by the owner.
    pub bookings: Vec<BookingView>,
}

/// The caller has been authorized to read `entries`.
pub async fn load_ledger_bookings(tx: &mut StudioTx, entries: List<LedgerEntryView>) -> Result<LedgerPage> {
    let ids = entries.items.iter().filter_map(|entry| entry.booking_id).collect();
    let mut bookings = tx.fetch_by_ids(Entity::find().order_by_asc(Column::Id), Column::Id, ids).await?;
    bookings.retain(|booking| {
        booking.status == BookingStatus::LateCancelled
            || booking.attendance == Some(Attendance::NoShow)
            || booking.ruling.is_some()
    });
    Ok(LedgerPage { entries, bookings: load_booking_views(tx, &bookings).await? })
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct LedgerEntryView {
    pub id: LedgerId,
    pub kind: LedgerKind,
    pub change: i32,
    pub balance_before: i32,
    pub balance_after: i32,
    /// The number of days that a hold or an extension added. Negative for days removed.
    pub days: Option<i32>,
    /// A hold's dates. For a hold that was ended early, the dates that remain held.
    pub dates: Option<DateRange>,
    /// The entry that this one reverses.
    pub reverses: Option<LedgerId>,
    pub booking_id: Option<BookingId>,
    pub class: Option<ClassBrief>,
    pub reason: Option<String>,
    pub actor: Role,
    /// The actor's name, if the actor was staff.
    pub actor_name: Option<String>,
    pub at: Instant,
}

pub async fn list_ledger_oldest_first(
    tx: &mut StudioTx,
    caller: &Caller,
    id: PassId,
    paging: PageRequest,
) -> Result<List<LedgerEntryView>> {
    list_ledger_entries(tx, caller, id, (paging, Order::Asc)).await
}

pub async fn list_ledger_newest_first(
    tx: &mut StudioTx,
    caller: &Caller,
    id: PassId,
    paging: PageRequest,
) -> Result<List<LedgerEntryView>> {
    list_ledger_entries(tx, caller, id, (paging, Order::Desc)).await
}

async fn list_ledger_entries(
    tx: &mut StudioTx,
    caller: &Caller,
    pass_id: PassId,
    (paging, order): (PageRequest, Order),
) -> Result<List<LedgerEntryView>> {
    caller.authorize_read(tx.get(pass::Entity, pass_id).await?.member_id)?;
    let query = ledger_entry::Entity::find().filter(ledger_entry::Column::PassId.eq(pass_id));
    let entries = paging.fetch_page(tx, query, ledger_entry::Column::Position, order).await?;

    let booking_ids: Vec<_> = entries.rows.iter().filter_map(|entry| entry.booking_id).collect();
    let bookings = tx.fetch_by_ids(entity::booking::Entity::find(), entity::booking::Column::Id, booking_ids).await?;
    let lesson_id_by_booking: HashMap<_, _> = bookings.iter().map(|booking| (booking.id, booking.lesson_id)).collect();
    let lessons = LessonLookup::load(tx, lesson_id_by_booking.values().copied().collect()).await?;
    let notes = NoteLookup::load(tx, entries.rows.iter().filter_map(|entry| entry.note_id).collect()).await?;
    let actors = NameLookup::load(tx, entries.rows.iter().filter_map(|entry| entry.actor_id).collect()).await?;

    let entry_ids = entries.rows.iter().filter(|entry| entry.booking_id.is_none()).map(|entry| entry.id).collect();
    let adjustments =
        tx.fetch_by_ids(pass_adjustment::Entity::find(), pass_adjustment::Column::LedgerId, entry_ids).await?;
    let find_adjustment = |id| adjustments.iter().find(|adjustment| adjustment.ledger_id == Some(id));

    Ok(entries.map(|entry| LedgerEntryView {
        id: entry.id,
        kind: entry.kind,
        change: entry.change,
        balance_before: entry.balance_before,
        balance_after: entry.balance_after,
        days: find_adjustment(entry.id).map(|adjustment| adjustment.days).filter(|days| *days != 0),
        dates: find_adjustment(entry.id).and_then(pass_adjustment::Model::dates),
        reverses: entry.reverses_id,
        booking_id: entry.booking_id,
        class: entry.booking_id.map(|id| lessons.get_brief(lesson_id_by_booking[&id])),
        reason: notes.get(entry.note_id),
        actor: entry.actor_role,
        actor_name: entry.actor_id.filter(|_| entry.actor_role.is_staff()).map(|id| actors.get(id)),
        at: entry.at,
    }))
}
