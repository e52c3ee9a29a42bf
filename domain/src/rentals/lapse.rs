//! The deadline by which the owner must confirm a pending rental.

use rental::{Column, Entity};

use super::{context::RentalContext, rules::get_effective_status};
use crate::{
    kernel::{Job, round_up_to_minute},
    prelude::*,
};

/// Releases the stock of a pending rental whose `lapses_at` has passed. Does nothing for any other rental.
pub async fn lapse_rental(tx: &mut StudioTx, id: RentalId) -> Result<()> {
    RentalContext::lock(tx, id, Actor::System).await.map(drop)
}

/// Pauses or restarts the deadline of every pending rental, when the studio is suspended or resumed.
pub(crate) async fn set_rental_deadlines_running(tx: &mut StudioTx, is_running: bool) -> Result<()> {
    let pending = Entity::find().filter(Column::EndedAt.is_null()).filter(Column::Status.eq(RentalStatus::Pending));
    for unlocked_rental in tx.fetch_all(pending.order_by_asc(Column::Id)).await? {
        let (mut rental, now) = (lock::row(tx, Entity, unlocked_rental.id).await?, tx.now());
        match get_effective_status(&rental, now) {
            RentalStatus::Pending if is_running => schedule_lapse(tx, &mut rental, now),
            RentalStatus::Pending => tx.update(&mut rental, |rental| rental.lapses_at = None),
            _ => {}
        }
    }
    Ok(())
}

pub(super) fn schedule_lapse(tx: &mut StudioTx, rental: &mut Locked<rental::Model>, now: Instant) {
    let lapses_at = round_up_to_minute(now + TimeDelta::hours(tx.settings().rental_pending_hours.into()));
    tx.update(rental, |rental| rental.lapses_at = Some(lapses_at));
    tx.enqueue_job(Job::LapseRental(rental.id).schedule_at(lapses_at));
}
