use crate::{booking::lesson_state::state::LockedLessonState, kernel::outbox, prelude::*};

/// Starts or pauses an offer's deadline according to `delivery`. `stated_deadline` is the deadline in its SMS.
pub(crate) async fn set_offer_delivery(
    tx: &mut StudioTx,
    id: OfferId,
    delivery: Delivery,
    stated_deadline: Option<Instant>,
) -> Result<()> {
    let lesson_id = tx.get(offer::Entity, id).await?.lesson_id;
    let lesson = lock::lesson(tx, lesson_id).await?;
    let now = tx.now();

    // Runs before reconciliation, which would withdraw an offer whose SMS was sent just before the cutoff.
    let mut offer = lesson.cover(tx.get(offer::Entity, id).await?)?;
    let has_expired = offer.delivery != Delivery::Unsent && offer.deadline <= now;
    if offer.status == OfferStatus::Open && !has_expired && offer.delivery != delivery {
        if offer.delivery == Delivery::Unsent {
            tx.update(&mut offer, |offer| offer.deadline = stated_deadline.unwrap_or(offer.deadline));
            audit_log::record_event(tx, Event::OfferSent, &offer, Actor::System.at(now));
        }
        tx.update(&mut offer, |offer| offer.delivery = delivery);
        if delivery == Delivery::Unreachable {
            outbox::enqueue_owner_sms(tx, TextKind::OfferUnreachable, &lesson, id, &[now]).await?;
        }
    }
    LockedLessonState::load_and_reconcile(tx, lesson, now).await.map(drop)
}
