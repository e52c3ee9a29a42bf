//! The charges that await the owner's ruling, with the data that the owner needs to decide each.

use std::collections::{HashMap, HashSet};

use binjari_entity::booking::{Column, Entity, Model as Booking};
use sea_orm::{Order, sea_query::Expr};

use super::{
    member_stats::{MemberStatsLookup, Record},
    view::{BookingView, load_booking_views},
};
use crate::{
    identity::members::NameLookup,
    kernel::{List, PageRequest, group_by_lesson},
    passes::{PassView, list_selectable_passes, load_member_passes},
    prelude::*,
};

pub struct PassCandidates {
    pub paid_with: Option<PassView>,
    /// The member's other passes that could pay, the best candidate first.
    pub others: Vec<PassView>,
}

pub async fn list_pass_candidates(
    tx: &mut StudioTx,
    _: Authorized<ViewBookings>,
    booking: &BookingView,
) -> Result<PassCandidates> {
    let lesson = tx.get(lesson::Entity, booking.class_id).await?;
    let member_passes = load_member_passes(tx, vec![booking.member_id]).await?;
    let (paid_with, others): (Vec<_>, Vec<_>) =
        member_passes.into_iter().partition(|pass| Some(pass.id) == booking.pass_id);
    Ok(PassCandidates {
        paid_with: paid_with.first().map(|pass| PassView::from_model_on(tx.today(), pass)),
        others: list_selectable_passes(tx, &others, booking.member_id, &lesson),
    })
}

/// A booking whose charge awaits the owner's ruling.
#[derive(Clone, Debug, Serialize, Object)]
#[oai(rename = "Unsettled")]
pub struct UndecidedCharge {
    pub booking: BookingView,
    pub member_name: String,
    pub record: Record,
    /// For a late cancellation, whether another member has booked the seat.
    pub seat_refilled: bool,
    /// For an owed use, the member's passes that it can be deducted from, the best candidate first. Their `state` is
    /// evaluated on the date of the class.
    pub passes: Vec<PassView>,
}

/// Lists the late cancellations that are not yet charged or waived, by class start, ascending.
pub async fn list_late_cancellations(
    tx: &mut StudioTx,
    _: Authorized<DecideCharges>,
    paging: PageRequest,
) -> Result<List<UndecidedCharge>> {
    list_unsettled(tx, "ruling = 'pending'", paging).await
}

/// Lists the owed uses that are not yet deducted or waived, the oldest first.
pub async fn list_owed_uses(
    tx: &mut StudioTx,
    _: Authorized<DecideCharges>,
    paging: PageRequest,
) -> Result<List<UndecidedCharge>> {
    list_unsettled(tx, "charge = 'owed'", paging).await
}

/// `condition` is a SQL literal, not a bind parameter, so that the planner can use its partial index.
async fn list_unsettled(
    tx: &mut StudioTx,
    condition: &'static str,
    paging: PageRequest,
) -> Result<List<UndecidedCharge>> {
    let page =
        paging.fetch_page(tx, Entity::find().filter(Expr::cust(condition)), Column::StartsAt, Order::Asc).await?;
    let member_ids: Vec<_> = page.rows.iter().map(|booking| booking.member_id).collect();
    let (names, records) =
        (NameLookup::load(tx, member_ids.clone()).await?, MemberStatsLookup::load(tx, member_ids).await?);
    let debtors = page.rows.iter().filter(|booking| booking.charge == Charge::Owed).map(|booking| booking.member_id);
    let passes = load_member_passes(tx, debtors.collect()).await?;
    let lesson_ids: Vec<_> = page.rows.iter().map(|booking| booking.lesson_id).collect();
    let lesson_bookings = Entity::find().filter(Column::ConfirmedAt.is_not_null());
    let lesson_bookings = tx.select_by_ids(lesson_bookings, Column::LessonId, lesson_ids.clone());
    let lessons = tx.select_by_ids(lesson::Entity::find(), lesson::Column::Id, lesson_ids);
    let (lesson_bookings, lessons) = tx.fetch((lesson_bookings, lessons)).await?;
    let mut lesson_bookings = group_by_lesson(lesson_bookings, |booking| booking.lesson_id);
    let find_refilled =
        |lesson: &lesson::Model| find_refilled_bookings(lesson, lesson_bookings.remove(&lesson.id).unwrap_or_default());
    let mut refilled_ids: HashSet<_> = lessons.iter().flat_map(find_refilled).collect();
    refilled_ids.extend(find_refilled_appointments(tx, &page.rows).await?);

    let bookings = load_booking_views(tx, &page.rows).await?;
    let lessons: HashMap<_, _> = lessons.iter().map(|lesson| (lesson.id, lesson)).collect();
    let build_item = |booking: BookingView| UndecidedCharge {
        member_name: names.get(booking.member_id),
        record: records.get(booking.member_id),
        seat_refilled: refilled_ids.contains(&booking.id),
        passes: list_selectable_passes(tx, &passes, booking.member_id, lessons[&booking.class_id]),
        booking,
    };
    Ok(List { items: bookings.into_iter().map(build_item).collect(), next: page.next })
}

/// Returns the ended bookings of `lesson` whose seats were booked again. Each later booking is matched to the seat
/// that has been free longest, and seats that were never booked are matched first.
fn find_refilled_bookings(lesson: &lesson::Model, bookings: Vec<Booking>) -> Vec<BookingId> {
    let (mut active_bookings, mut freed): (Vec<_>, Vec<_>) =
        bookings.into_iter().partition(|booking| booking.ended_at.is_none());
    active_bookings.sort_by_key(|booking| booking.confirmed_at);
    freed.sort_by_key(|booking| booking.ended_at);
    freed.truncate((active_bookings.len() + freed.len()).saturating_sub(lesson.capacity.unsigned_abs() as usize));
    let mut replacements = active_bookings.iter();
    freed.retain(|freed| replacements.any(|replacement| replacement.confirmed_at > freed.ended_at));
    freed.into_iter().map(|booking| booking.id).collect()
}

/// Returns the appointments in `ended` whose time has been booked again.
async fn find_refilled_appointments(tx: &mut StudioTx, ended: &[Booking]) -> Result<Vec<BookingId>> {
    #[derive(FromRow)]
    struct BookingIdRow {
        id: BookingId,
    }
    let ids: Vec<uuid::Uuid> = ended.iter().map(|booking| booking.id.into()).collect();
    let statement = sql!(
        "select b.id from booking b join lesson l on l.studio_id = $1 and l.id = b.lesson_id
         where b.studio_id = $1 and b.id = any($2) and l.service_id is not null and exists (
           select from lesson other join booking new on new.studio_id = $1 and new.lesson_id = other.id
           where other.studio_id = $1 and other.starts_at > l.starts_at - interval '1 day' and other.starts_at < l.ends_at
             and other.ends_at > l.starts_at and (other.instructor_id = l.instructor_id or other.room_id = l.room_id)
             and new.ended_at is null and new.confirmed_at >= b.ended_at)"
    )
    .bind([tx.studio_id().into(), ids.into()]);
    Ok(tx.query::<BookingIdRow>(statement).await?.into_iter().map(|booking| booking.id).collect())
}
