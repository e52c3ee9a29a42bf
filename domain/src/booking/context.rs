use binjari_entity::booking::{Entity, Model as Booking};

use super::{
    lesson_state::state::LockedLessonState,
    member_context::LockedMemberContext,
    view::{BookingView, load_booking_view},
};
use crate::prelude::*;

/// An existing booking and its reconciled lesson, loaded under the lesson and member locks.
pub(crate) struct BookingContext {
    pub class: LockedLessonState,
    pub member: Locked<MemberStatus>,
    pub booking: Locked<Booking>,
    pub member_context: LockedMemberContext,
}

impl BookingContext {
    /// If `required_scope` is set, the booking must belong to that member.
    pub async fn lock_and_load(tx: &mut StudioTx, id: BookingId, required_scope: Option<MemberScope>) -> Result<Self> {
        let Booking { lesson_id, member_id, .. } = tx.get(Entity, id).await?;
        required_scope.map(|principal| principal.ensure_owned(member_id, |id| *id)).transpose()?;
        let (lesson, member) = lock::lesson_then_member(tx, lesson_id, member_id).await?;
        let class = LockedLessonState::load_and_reconcile(tx, lesson, tx.now()).await?;
        let member_context = LockedMemberContext::load_without_rebooking(tx, &member, &class.lesson).await?;
        let booking =
            member_context.bookings.iter().find(|booking| booking.id == id).ok_or_else(|| {
                Error::Internal(format!("booking {id} is outside the time range of lesson {lesson_id}"))
            })?;
        let booking = class.lesson.cover(booking.clone())?;
        Ok(Self { class, member, booking, member_context })
    }

    pub async fn reconcile_into_view(mut self, tx: &mut StudioTx) -> Result<BookingView> {
        self.class.reconcile(tx);
        load_booking_view(tx, &self.booking).await
    }
}
