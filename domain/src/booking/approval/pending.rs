//! The bookings that await approval, with the data that the owner needs to decide each.

use std::collections::HashMap;

use binjari_entity::booking::{Column, Entity};
use sea_orm::{Order, Select};

use crate::{
    booking::{
        cost::PassLimit,
        lesson_state::state::LessonState,
        member_context::MemberBookingContext,
        member_stats::{MemberStatsLookup, Record},
        outcome::{BookingOutcome, Payer, SeatRequest, calculate_booking},
        status::get_effective_status,
        view::{BookingView, load_booking_views},
    },
    identity::members::NameLookup,
    kernel::{List, PageRequest},
    passes::{PassView, has_remaining_uses, list_selectable_passes},
    prelude::*,
};

#[derive(Clone, Debug, Serialize, Object)]
pub struct PendingApproval {
    /// Awaiting approval, or lapsed with its seat still free. `created_at` is when the member accepted the offer.
    pub booking: BookingView,
    pub member_name: String,
    /// The pass that would pay. Null if none is usable.
    pub pass: Option<PassView>,
    /// If none is usable: the passes with remaining uses, or else the one that expires last. Their `state`
    /// is evaluated on the date of the class.
    pub other_passes: Vec<PassView>,
    /// The subset of `other_passes` that an exception can deduct a use from.
    pub payers: Vec<PassView>,
    /// The outcome of an approval without `pass_id`.
    pub outcome: BookingOutcome,
    /// The outcome of an approval with each of `payers`, in the same order.
    pub payer_outcomes: Vec<BookingOutcome>,
    /// The booking that approval would cancel.
    pub gives_up: Option<BookingView>,
    /// Whether a confirmed booking overlaps it, for example after either class is moved. An overlap blocks approval.
    pub has_clash: bool,
    /// The limit of `pass` that approval would exceed. It does not block approval.
    pub breaks_limit: Option<PassLimit>,
    pub record: Record,
}

/// Lists the pending approvals by class start, ascending.
pub async fn list_pending_approvals(
    tx: &mut StudioTx,
    _: Authorized<ViewBookings>,
    paging: PageRequest,
) -> Result<List<PendingApproval>> {
    let now = tx.now();
    let page = paging.fetch_page(tx, select_undecided(now), Column::StartsAt, Order::Asc).await?;
    let pending_bookings = page.rows;
    let member_ids: Vec<_> = pending_bookings.iter().map(|pending_booking| pending_booking.member_id).collect();

    let lesson_ids = pending_bookings.iter().map(|pending_booking| pending_booking.lesson_id).collect();
    let lessons = tx.fetch_by_ids(lesson::Entity::find(), lesson::Column::Id, lesson_ids).await?;
    let classes = LessonState::load_snapshots(tx, lessons, now).await?;
    let classes: HashMap<_, _> = classes.iter().map(|class| (class.lesson.id, class)).collect();
    let from = pending_bookings.first().map_or(now, |pending_booking| pending_booking.starts_at);
    let to = pending_bookings.iter().map(|pending_booking| pending_booking.ends_at).max().unwrap_or(now);
    let member_contexts = MemberBookingContext::load_for_members(tx, member_ids.clone(), from, to).await?;
    let views = load_booking_views(tx, &pending_bookings).await?;
    let replaced_ids = views.iter().filter_map(|view| Some(view.gives_up.as_ref()?.booking_id)).collect();
    let replaced = tx.fetch_by_ids(Entity::find(), Column::Id, replaced_ids).await?;
    let replaced_views = load_booking_views(tx, &replaced).await?;
    let names = NameLookup::load(tx, member_ids.clone()).await?;
    let records = MemberStatsLookup::load(tx, member_ids).await?;

    let mut items = Vec::new();
    for (pending_booking, view) in pending_bookings.iter().zip(views) {
        let (class, member_context) =
            (classes[&pending_booking.lesson_id], &member_contexts[&pending_booking.member_id]);
        let has_no_seat = class.lesson.cancelled_at.is_some() || class.count_free_seats(tx.settings()) == 0;
        if get_effective_status(pending_booking, now) == BookingStatus::Lapsed && has_no_seat {
            continue;
        }
        let calculate_outcome = |payer| {
            let request =
                SeatRequest { payer, replaced_cancellation: view.gives_up.clone(), acceptance: Some(pending_booking) };
            calculate_booking(tx.settings(), class, member_context, request)
        };
        let outcome = calculate_outcome(Payer::UsablePass)?;
        let to_pass_view =
            |pass: &pass::Model| PassView::from_model_on(tx.calendar().to_local_date(pending_booking.starts_at), pass);
        let projected = member_context.project_passes(&class.lesson, view.gives_up.as_ref());
        let pass = projected.iter().find(|pass| Some(pass.id) == outcome.pass_id).map(to_pass_view);
        let fallback_passes = if pass.is_some() { Vec::new() } else { filter_fallback_passes(projected) };
        let payers = list_selectable_passes(tx, &fallback_passes, pending_booking.member_id, &class.lesson);
        let replaced_id = view.gives_up.as_ref().map(|cancellation| cancellation.booking_id);
        items.push(PendingApproval {
            member_name: names.get(pending_booking.member_id),
            pass,
            other_passes: fallback_passes.iter().map(to_pass_view).collect(),
            payer_outcomes: payers
                .iter()
                .map(|pass| calculate_outcome(Payer::NamedPass(pass.id)))
                .collect::<Result<_>>()?,
            payers,
            gives_up: replaced_views.iter().find(|replaced| Some(replaced.id) == replaced_id).cloned(),
            has_clash: member_context.find_confirmed_overlap(&class.lesson, replaced_id).is_some(),
            breaks_limit: outcome.breaks_limit,
            record: records.get(pending_booking.member_id),
            outcome,
            booking: view,
        });
    }
    Ok(List { items, next: page.next })
}

/// Counts the approvals, late cancellations, owed uses and erasure requests that `staff` may decide.
pub async fn count_pending_decisions(tx: &mut StudioTx, staff: Authorized<ViewBookings>) -> Result<i64> {
    #[derive(FromRow)]
    struct CountRow {
        count: i64,
    }
    let statement = sql!(
        "select (select count(*) from booking where studio_id = $1 and ends_at > $2 and held_until > $2)
           + (select count(*) from booking where studio_id = $1 and ruling = 'pending' and $3)
           + (select count(*) from booking where studio_id = $1 and charge = 'owed' and $3)
           + (select count(*) from person where studio_id = $1 and erasure_asked_at is not null and $4) as count"
    )
    .bind([
        tx.studio_id().into(),
        tx.now().into(),
        staff.can::<DecideCharges>().into(),
        staff.can::<EraseMembers>().into(),
    ]);
    Ok(tx.query::<CountRow>(statement).await?.iter().map(|row| row.count).sum())
}

fn select_undecided(now: Instant) -> Select<Entity> {
    Entity::find().filter(Column::HeldUntil.is_not_null()).filter(Column::EndsAt.gt(now))
}

fn filter_fallback_passes(mut member_passes: Vec<pass::Model>) -> Vec<pass::Model> {
    let last = member_passes.last().cloned();
    member_passes.retain(has_remaining_uses);
    if member_passes.is_empty() { last.into_iter().collect() } else { member_passes }
}
