use super::{
    entries::WaitlistPosition,
    offers::find_open_offer,
    response::{Acceptance, accept_offer},
};
use crate::{
    booking::{
        lesson_state::state::LockedLessonState,
        member_context::MemberBookingContext,
        violations::{NOT_OFFERED, NOT_WAITING},
    },
    kernel::Span,
    prelude::*,
};

#[derive(Clone, Debug, Deserialize, Object)]
pub struct AcceptForMe {
    #[serde(default)]
    #[oai(default)]
    pub accept_for_me: bool,
}

/// Enables or disables automatic acceptance. The waitlist position is unchanged.
pub async fn set_auto_accept(
    tx: &mut StudioTx,
    principal: MemberScope,
    id: ClassId,
    request: &AcceptForMe,
) -> Result<WaitlistPosition> {
    if request.accept_for_me && !tx.settings().offers_accept_for_me {
        return Err(NOT_OFFERED.into());
    }
    let lesson = lock::lesson(tx, id).await?;
    let mut class = LockedLessonState::load_and_reconcile(tx, lesson, tx.now()).await?;
    let entry = class.waitlist.iter_mut().find(|entry| entry.member_id == principal.member_id).ok_or(NOT_WAITING)?;
    tx.update(entry, |entry| entry.is_auto_accepted = request.accept_for_me);
    Ok(WaitlistPosition::new(&entry.clone(), &class))
}

/// Accepts an offer if cancellation is still free and no booking overlaps it. Otherwise the member must respond.
pub async fn auto_accept_offer(tx: &mut StudioTx, id: OfferId) -> Result<()> {
    let offer = tx.get(offer::Entity, id).await?;
    let (lesson, _) = lock::lesson_then_member(tx, offer.lesson_id, offer.member_id).await?;
    let member_context = MemberBookingContext::load_for_lesson(tx, offer.member_id, &lesson).await?;
    let is_safe = tx.now() < tx.settings().get_free_cancel_deadline(lesson.starts_at)
        && !member_context
            .bookings
            .iter()
            .any(|booking| booking.ended_at.is_none() && Span::from(booking).overlaps((&*lesson).into()));
    let is_enabled = tx.get(waitlist_entry::Entity, offer.entry_id).await?.is_auto_accepted
        && tx.settings().offers_accept_for_me
        && tx.studio().suspension.suspended_at.is_none();
    if is_safe && is_enabled && find_open_offer(tx, id).await?.is_some() {
        accept_offer(tx, MemberScope::by_system(offer.member_id), id, &Acceptance::default()).await?;
    }
    Ok(())
}
