//! Standing bookings: a member's weekly reservation, booked automatically as each class opens.

use entity::standing::{Column, Entity};

use super::{
    generation::extend_series,
    standing_seats::{calculate_quota, select_active},
    violations::{ALREADY_STANDING, STANDING_FULL},
};
use crate::{
    identity::members::{NameLookup, load_member},
    kernel::{Job, List, count_rows},
    prelude::*,
    schedule::{ClassBrief, LessonLookup},
};

#[derive(Clone, Copy, Debug, Deserialize, Object)]
pub struct NewStanding {
    pub member_id: PersonId,
    /// A slot of the weekly template.
    pub slot_id: SlotId,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct StandingBooking {
    pub id: StandingId,
    pub member_id: PersonId,
    pub member_name: String,
    pub slot_id: SlotId,
}

#[derive(Clone, Debug, Serialize, Object)]
pub struct StandingFailure {
    pub member_id: PersonId,
    pub member_name: String,
    pub class: ClassBrief,
    /// The error code with which the booking failed.
    pub refusal: String,
}

/// Lists the standing bookings, the oldest first, which is the order in which they are booked.
pub async fn list_standing_bookings(tx: &mut StudioTx, _: Authorized<ViewBookings>) -> Result<List<StandingBooking>> {
    let standing_bookings = tx.fetch_all(select_active()).await?;
    Ok(List { items: load_standing_views(tx, standing_bookings).await?, next: None })
}

/// Lists the failed attempts in upcoming classes that the member has not booked since, by class start, ascending.
pub async fn list_standing_failures(tx: &mut StudioTx, _: Authorized<ViewBookings>) -> Result<List<StandingFailure>> {
    let query = sql!(
        "select {columns} from lesson l join standing_try t on t.studio_id = $1 and t.lesson_id = l.id
        where l.studio_id = $1 and l.starts_at > $2 and l.cancelled_at is null and t.refusal is not null
          and exists (select from standing s where s.studio_id = $1 and s.slot_id = l.slot_id
            and s.member_id = t.member_id and s.ended_at is null)
          and not exists (select from booking b where b.studio_id = $1 and b.lesson_id = l.id
            and b.member_id = t.member_id and b.confirmed_at is not null)
        order by l.starts_at, t.member_id",
        standing_try::Entity as "t"
    );
    let attempts: Vec<standing_try::Model> = tx.query(query.bind([tx.studio_id().into(), tx.now().into()])).await?;
    let names = NameLookup::load(tx, attempts.iter().map(|attempt| attempt.member_id).collect()).await?;
    let lessons = LessonLookup::load(tx, attempts.iter().map(|attempt| attempt.lesson_id).collect()).await?;
    let build_view = |attempt: standing_try::Model| StandingFailure {
        member_id: attempt.member_id,
        member_name: names.get(attempt.member_id),
        class: lessons.get_brief(attempt.lesson_id),
        refusal: attempt.refusal.unwrap_or_default(),
    };
    Ok(List { items: attempts.into_iter().map(build_view).collect(), next: None })
}

/// Creates a standing booking, and immediately books the classes that are already open.
pub async fn add_standing_booking(
    tx: &mut StudioTx,
    staff: Authorized<ManageBookings>,
    request: &NewStanding,
) -> Result<StandingBooking> {
    let (slot, NewStanding { member_id, slot_id }) = (lock::slot(tx, request.slot_id).await?, *request);
    load_member(tx, member_id).await?;
    let others = tx.fetch_all(select_active().filter(Column::SlotId.eq(slot_id))).await?;
    if others.iter().any(|other| other.member_id == member_id) {
        return Err(ALREADY_STANDING.into());
    }
    if count_rows(&others) >= calculate_quota(tx, slot.capacity) {
        return Err(STANDING_FULL.into());
    }
    let standing_booking = entity::standing::Model {
        studio_id: tx.studio_id(),
        id: StandingId::generate(),
        slot_id,
        member_id,
        ended_at: None,
    };
    let standing_booking = tx.insert(standing_booking);
    audit_log::record_event(tx, Event::StandingAdded, member_id, staff.actor().at(tx.now()));
    extend_series(tx, slot_id).await?;
    // Lock order puts the member after the lessons. Without this lock, a concurrent deactivation would miss the row.
    lock::active_member(tx, member_id).await?;
    load_standing_view(tx, standing_booking.into_inner()).await
}

/// Ends a standing booking. The bookings that it created are kept.
pub async fn end_standing_booking(
    tx: &mut StudioTx,
    staff: Authorized<ManageBookings>,
    id: StandingId,
) -> Result<StandingBooking> {
    let mut standing_booking = Some(lock::row(tx, Entity, id).await?)
        .filter(|standing_booking| standing_booking.ended_at.is_none())
        .ok_or(Error::NotFound)?;
    mark_ended(tx, &mut standing_booking, staff.actor().at(tx.now()));
    load_standing_view(tx, standing_booking.into_inner()).await
}

pub(crate) async fn end_member_standing_bookings(
    tx: &mut StudioTx,
    member_id: PersonId,
    audit: AuditContext,
) -> Result<()> {
    for mut standing_booking in lock::rows(tx, select_active().filter(Column::MemberId.eq(member_id))).await? {
        mark_ended(tx, &mut standing_booking, audit);
    }
    Ok(())
}

/// Transfers standing bookings in a merge, which holds the slot locks. Each keeps its priority.
pub(crate) async fn transfer_standing_bookings(
    tx: &mut StudioTx,
    duplicate_id: PersonId,
    kept_id: PersonId,
    audit: AuditContext,
) -> Result<()> {
    let kept_bookings = tx.fetch_all(select_active().filter(Column::MemberId.eq(kept_id))).await?;
    for mut standing_booking in lock::rows(tx, select_active().filter(Column::MemberId.eq(duplicate_id))).await? {
        if kept_bookings.iter().any(|other| other.slot_id == standing_booking.slot_id) {
            mark_ended(tx, &mut standing_booking, audit);
            continue;
        }
        tx.update(&mut standing_booking, |standing_booking| standing_booking.member_id = kept_id);
        audit_log::record_event(tx, Event::StandingAdded, kept_id, audit);
    }
    // Including those of an ended standing booking, or adding it again would rebook a class that the member cancelled.
    let move_attempts = sql!(
        "update standing_try t set member_id = $3 from lesson l
         where l.studio_id = $1 and l.starts_at > $4 and t.studio_id = $1 and t.lesson_id = l.id and t.member_id = $2
           and not exists (select from standing_try existing
             where existing.studio_id = $1 and existing.lesson_id = l.id and existing.member_id = $3)"
    );
    tx.execute(move_attempts.bind([tx.studio_id().into(), duplicate_id.into(), kept_id.into(), audit.at.into()]))
        .await?;
    schedule_standing_retry(tx, kept_id).await
}

/// Retries the attempts that failed with `no_usable_pass`, after `member_id` receives a pass.
pub(crate) async fn schedule_standing_retry(tx: &mut StudioTx, member_id: PersonId) -> Result<()> {
    let standing_bookings = tx.fetch_all(select_active().filter(Column::MemberId.eq(member_id))).await?;
    // Even with no standing booking, since the member may get one again for the same classes.
    let statement =
        sql!("delete from standing_try where studio_id = $1 and member_id = $2 and refusal = 'no_usable_pass'");
    tx.execute(statement.bind([tx.studio_id().into(), member_id.into()])).await?;
    for standing_booking in standing_bookings {
        tx.enqueue_job(Job::ExtendSeries(standing_booking.slot_id).schedule_at(tx.now()));
    }
    Ok(())
}

fn mark_ended(tx: &mut StudioTx, standing_booking: &mut Locked<entity::standing::Model>, audit: AuditContext) {
    tx.update(standing_booking, |standing_booking| standing_booking.ended_at = Some(audit.at));
    audit_log::record_event(tx, Event::StandingEnded, standing_booking.member_id, audit);
}

async fn load_standing_view(tx: &mut StudioTx, standing_booking: entity::standing::Model) -> Result<StandingBooking> {
    load_standing_views(tx, vec![standing_booking]).await?.into_single("standing views")
}

async fn load_standing_views(
    tx: &mut StudioTx,
    standing_bookings: Vec<entity::standing::Model>,
) -> Result<Vec<StandingBooking>> {
    let names =
        NameLookup::load(tx, standing_bookings.iter().map(|standing_booking| standing_booking.member_id).collect())
            .await?;
    let build_view = |entity::standing::Model { id, member_id, slot_id, .. }| StandingBooking {
        id,
        member_id,
        member_name: names.get(member_id),
        slot_id,
    };
    Ok(standing_bookings.into_iter().map(build_view).collect())
}
