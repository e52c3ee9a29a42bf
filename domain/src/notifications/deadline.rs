//! Keeps the deadline of an offer or an approval in step with the delivery of its message.

use super::{message_data::is_superseded, retry_policy::may_have_running_deadline};
use crate::{
    booking::{approval::set_approval_delivery, waitlist::set_offer_delivery},
    kernel::outbox::{TextMessage, get_subject_id},
    prelude::*,
};

/// A message with a deadline modifies its class, so the lesson is locked first.
pub(super) async fn lock_with_lesson(tx: &mut StudioTx, id: TextId) -> Result<Option<Locked<TextMessage>>> {
    let text = tx.get_optional(text_message::Entity, Some(id)).await?;
    let has_deadline = |text: &TextMessage| matches!(text.kind, TextKind::Offer | TextKind::ApprovalRequest);
    if let Some(lesson_id) = text.filter(has_deadline).and_then(|text| text.lesson_id) {
        lock::lesson(tx, lesson_id).await?;
    }
    lock::text(tx, id).await
}

/// Propagates `delivery` to the offer or approval, whose deadline does not run while its message is unsent.
pub(super) async fn propagate_delivery(tx: &mut StudioTx, text: &TextMessage, delivery: Delivery) -> Result<()> {
    match text.kind {
        TextKind::Offer if !is_superseded(tx, text).await? => {
            set_offer_delivery(tx, OfferId(get_subject_id(text)?), delivery, text.named_deadline).await
        }
        TextKind::ApprovalRequest => set_approval_delivery(tx, BookingId(get_subject_id(text)?), delivery).await,
        _ => Ok(()),
    }
}

/// Pauses the deadline of a message that cannot be sent yet.
pub(super) async fn pause_deadline(tx: &mut StudioTx, text: &TextMessage) -> Result<()> {
    if may_have_running_deadline(text) { propagate_delivery(tx, text, Delivery::Unsent).await } else { Ok(()) }
}
