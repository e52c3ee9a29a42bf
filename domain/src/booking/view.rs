use std::{borrow::Borrow, slice};

use binjari_entity::booking::{Column, Entity, Model as Booking};
use sea_orm::{Order, Select};

use super::{
    cancellation_outcome::{CancellationOutcome, calculate_replacement},
    cost::Cost,
    status::{get_effective_status, is_undecided},
};
use crate::{
    identity::members::ensure_member_exists,
    kernel::{List, NoteLookup, PageRequest},
    passes::find_pass,
    prelude::*,
    schedule::{ClassBrief, LessonLookup, ResourceView, list_resource_ids},
};

/// A booking, as returned to its member and to the owner.
#[derive(Clone, Debug, Serialize, Object)]
pub struct BookingView {
    pub id: BookingId,
    pub class_id: ClassId,
    pub class: ClassBrief,
    /// The instructor or room of a private lesson, or the substitute in a class. Null once the booking has ended.
    pub resource: Option<ResourceView>,
    /// The room of a private lesson whose `resource` is an instructor.
    pub room: Option<ResourceView>,
    pub member_id: PersonId,
    pub status: BookingStatus,
    /// Cancelling before this is free.
    pub free_cancel_until: Instant,
    /// Whether `free_cancel_until` is in the future.
    pub can_cancel_free: bool,
    pub charge: Charge,
    pub cost: Cost,
    /// The pass that is paying for it.
    pub pass_id: Option<PassId>,
    pub pass_name: Option<String>,
    /// The booking that is cancelled if this one is approved.
    pub in_place_of: Option<BookingId>,
    /// While it can be approved, the cancellation of `in_place_of` that approval applies.
    pub gives_up: Option<CancellationOutcome>,
    /// When it lapses if the owner has not decided.
    pub held_until: Option<Instant>,
    /// The owner's ruling on the charge, after a late cancellation, a no-show or an owed use.
    pub ruling: Option<Ruling>,
    /// The owner's reason for charging or waiving it.
    pub ruling_reason: Option<String>,
    pub attendance: Option<Attendance>,
    pub cancel_reason: Option<CancelReason>,
    /// The member's cancellation note, or the owner's reason for ending the booking.
    pub note: Option<String>,
    /// Whether the class is cancelled because it had too few members.
    pub has_missed_minimum: bool,
    pub created_at: Instant,
    pub confirmed_at: Option<Instant>,
    pub ended_at: Option<Instant>,
}

pub async fn get_booking(tx: &mut StudioTx, caller: &Caller, id: BookingId) -> Result<BookingView> {
    let booking = tx.get(Entity, id).await?;
    if let Err(error) = caller.authorize_read(booking.member_id) {
        let instructor = caller.authorize_scoped::<ViewMembers>().map_err(|_| error)?;
        instructor.ensure_lesson(&tx.get(lesson::Entity, booking.lesson_id).await?)?;
    }
    load_booking_view(tx, &booking).await
}

/// Lists the member's bookings, including ended ones, in classes that have not started, by start time, ascending.
pub async fn list_upcoming_bookings(
    tx: &mut StudioTx,
    member: MemberScope,
    paging: PageRequest,
) -> Result<List<BookingView>> {
    list_member_bookings(tx, Entity::find().filter(Column::StartsAt.gt(tx.now())), member, paging, Order::Asc).await
}

/// Lists the member's bookings in classes that have started, by start time, descending.
pub async fn list_past_bookings(
    tx: &mut StudioTx,
    member: MemberScope,
    paging: PageRequest,
) -> Result<List<BookingView>> {
    list_member_bookings(tx, Entity::find().filter(Column::StartsAt.lte(tx.now())), member, paging, Order::Desc).await
}

/// Selects the member's confirmed bookings that start after `instant`, by start time, ascending.
pub(crate) fn select_confirmed_after(member_id: PersonId, instant: Instant) -> Select<Entity> {
    let member_bookings = Entity::find().filter(Column::MemberId.eq(member_id)).filter(Column::StartsAt.gt(instant));
    member_bookings.filter(Column::Status.eq(BookingStatus::Confirmed)).order_by_asc(Column::StartsAt)
}

async fn list_member_bookings(
    tx: &mut StudioTx,
    bookings: Select<Entity>,
    member: MemberScope,
    paging: PageRequest,
    order: Order,
) -> Result<List<BookingView>> {
    ensure_member_exists(tx, member).await?;
    let page =
        paging.fetch_page(tx, bookings.filter(Column::MemberId.eq(member.member_id)), Column::StartsAt, order).await?;
    Ok(List { items: load_booking_views(tx, &page.rows).await?, next: page.next })
}

pub(super) async fn load_booking_view(tx: &mut StudioTx, booking: &Booking) -> Result<BookingView> {
    load_booking_views(tx, slice::from_ref(booking)).await?.into_single("booking view")
}

pub(crate) async fn load_booking_views<B: Borrow<Booking>>(
    tx: &mut StudioTx,
    bookings: &[B],
) -> Result<Vec<BookingView>> {
    let iter_bookings = || bookings.iter().map(B::borrow);
    let replaced_ids =
        iter_bookings().filter(|booking| is_undecided(booking)).filter_map(|booking| booking.in_place_of);
    let replaced = tx.fetch_by_ids(Entity::find(), Column::Id, replaced_ids.collect()).await?;
    let lessons =
        LessonLookup::load(tx, iter_bookings().chain(&replaced).map(|booking| booking.lesson_id).collect()).await?;
    let pass_ids = iter_bookings().chain(&replaced).filter_map(|booking| booking.pass_id).collect();
    let passes = tx.fetch_by_ids(pass::Entity::find(), pass::Column::Id, pass_ids).await?;
    let note_ids = iter_bookings().flat_map(|booking| [booking.note_id, booking.ruling_note_id]).flatten().collect();
    let notes = NoteLookup::load(tx, note_ids).await?;
    let list_shown_resource_ids = |booking: &Booking| {
        let lesson = lessons.get(booking.lesson_id);
        let is_shown =
            (lesson.service_id.is_some() || lesson.regular_instructor_id.is_some()) && booking.ended_at.is_none();
        list_resource_ids(lesson).filter(move |_| is_shown)
    };
    let resource_ids = iter_bookings().flat_map(list_shown_resource_ids).collect();
    let resources = tx.fetch_by_ids(resource::Entity::find(), resource::Column::Id, resource_ids).await?;

    let now = tx.now();
    let build_view = |booking: &Booking| {
        let replaced = replaced.iter().find(|other| Some(other.id) == booking.in_place_of && now < booking.ends_at);
        let is_ruled = matches!(booking.ruling, Some(Ruling::Charged | Ruling::Waived));
        let mut lesson_resources = list_shown_resource_ids(booking)
            .filter_map(|id| resources.iter().find(|resource| resource.id == id).cloned().map(ResourceView::from));
        BookingView {
            resource: lesson_resources.next(),
            room: lesson_resources.next(),
            gives_up: replaced.and_then(|replaced| {
                calculate_replacement(booking, replaced, &lessons.get(replaced.lesson_id).name, &passes)
            }),
            ruling_reason: notes.get(booking.ruling_note_id.filter(|_| is_ruled)),
            note: notes.get(booking.note_id),
            has_missed_minimum: lessons.get(booking.lesson_id).is_cancelled_below_minimum(now),
            ..BookingView::new(booking, lessons.get_brief(booking.lesson_id), &passes, now)
        }
    };
    Ok(iter_bookings().map(build_view).collect())
}

impl BookingView {
    /// Leaves `resource`, `room`, `gives_up`, `ruling_reason` and `note` empty. `passes` includes the pass that paid.
    pub(crate) fn new(booking: &Booking, class: ClassBrief, passes: &[impl Borrow<pass::Model>], now: Instant) -> Self {
        let pass = find_pass(passes, booking.pass_id);
        Self {
            id: booking.id,
            class_id: booking.lesson_id,
            class,
            resource: None,
            room: None,
            member_id: booking.member_id,
            status: get_effective_status(booking, now),
            free_cancel_until: booking.free_cancel_until,
            can_cancel_free: now < booking.free_cancel_until,
            charge: booking.charge,
            cost: Cost::from_booking(booking, pass),
            pass_id: booking.pass_id,
            pass_name: pass.map(|pass| pass.name.clone()),
            gives_up: None,
            ruling_reason: None,
            in_place_of: booking.in_place_of,
            held_until: booking.held_until,
            ruling: booking.ruling,
            attendance: booking.attendance,
            cancel_reason: booking.cancel_reason,
            note: None,
            has_missed_minimum: false,
            created_at: booking.created_at,
            confirmed_at: booking.confirmed_at,
            ended_at: booking.ended_at.or(booking.held_until.filter(|held_until| *held_until <= now)),
        }
    }
}
