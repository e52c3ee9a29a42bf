//! The delivery status of a text message: first the provider's response, and later its delivery report.

use super::{
    attribution::{is_recipient_failure, schedule_attribution},
    deadline::{lock_with_lesson, pause_deadline, propagate_delivery},
    provider_result::{DeliveryFailure, DeliveryReport, DeliveryStatus, FailureCause, SendOutcome},
    quota::{count_delivery_result, release_quota},
    retry_policy::{
        FailureAction, calculate_lookup_at, calculate_retry_at, decide_after_rejection, decide_after_report,
    },
};
use crate::{
    kernel::{
        Database,
        outbox::{TextMessage, finish_attempts, schedule_attempt},
    },
    prelude::*,
};

const FIRST_CHECK_DELAY: TimeDelta = TimeDelta::seconds(5);

/// A message that a provider has accepted and not yet reported on.
#[derive(Clone, Debug, FromRow)]
pub struct PendingDelivery {
    pub studio_id: StudioId,
    pub id: TextId,
    pub provider_id: String,
    pub taken_at: Instant,
}

/// Stores the result of the attempt that began at `tried_at`. An offer's deadline takes effect here, and is the one
/// stated in that attempt's message.
pub async fn record_send_outcome(
    tx: &mut StudioTx,
    id: TextId,
    tried_at: Instant,
    outcome: &SendOutcome,
) -> Result<()> {
    let Some(mut text) = lock_with_lesson(tx, id).await?.filter(|text| text.unanswered_at == Some(tried_at)) else {
        return Ok(());
    };
    let now = tx.now();
    match outcome {
        // Found after the stated deadline. It may not have reached the member in time, so a new message is sent.
        SendOutcome::Accepted { .. } if text.kind == TextKind::Offer && text.named_deadline <= Some(now) => {
            let retry_at = calculate_retry_at(&text, now);
            tx.update(&mut text, |text| text.unanswered_at = None);
            schedule_attempt(tx, &mut text, retry_at);
            Ok(())
        }
        SendOutcome::Accepted { provider, provider_id } => {
            finish_attempts(tx, &mut text, TextStatus::Taken);
            tx.update(&mut text, |text| {
                (text.provider, text.provider_id) = (Some((*provider).into()), Some(provider_id.clone()));
                (text.taken_at, text.check_at) = (Some(tried_at), Some(now + FIRST_CHECK_DELAY));
                text.failure_code = None;
            });
            propagate_delivery(tx, &text, Delivery::Sent).await
        }
        SendOutcome::NoResponse { code } => {
            tx.update(&mut text, |text| text.failure_code = Some(code.clone()));
            schedule_attempt(tx, &mut text, calculate_lookup_at(tried_at, now));
            pause_deadline(tx, &text).await
        }
        SendOutcome::NotFound => {
            tx.update(&mut text, |text| text.unanswered_at = None);
            schedule_attempt(tx, &mut text, now);
            release_quota(tx, text.kind, tried_at).await
        }
        SendOutcome::Rejected(DeliveryFailure { cause, code }) => {
            let action = decide_after_rejection(&text, *cause, tx.settings(), now);
            tx.update(&mut text, |text| (text.failure_code, text.unanswered_at) = (Some(code.clone()), None));
            apply_failure_action(tx, &mut text, action).await?;
            // The provider may charge for a filtered message, so every such attempt counts against the quota.
            if *cause == FailureCause::Content { Ok(()) } else { release_quota(tx, text.kind, tried_at).await }
        }
    }
}

/// Claims up to `limit` messages of `provider` that are due for a status check, and schedules the next check of each.
pub async fn claim_delivery_checks(db: &Database, provider: &str, limit: i32) -> Result<Vec<PendingDelivery>> {
    let query = sql!("select studio_id, id, provider_id, taken_at from claim_checks($1, $2, $3)").bind([
        provider.into(),
        db.clock().now().into(),
        limit.into(),
    ]);
    db.query_cross_tenant(query).await
}

/// Stores a provider's delivery report for a message that it had accepted.
pub async fn record_delivery_report(tx: &mut StudioTx, id: TextId, report: &DeliveryReport) -> Result<()> {
    let is_pending = |text: &Locked<TextMessage>| {
        text.status == TextStatus::Taken && text.provider_id.as_ref() == Some(&report.provider_id)
    };
    let Some(mut text) = lock_with_lesson(tx, id).await?.filter(is_pending) else { return Ok(()) };
    let now = tx.now();
    match &report.status {
        DeliveryStatus::Pending => return Ok(()),
        DeliveryStatus::Delivered => finish_attempts(tx, &mut text, TextStatus::Delivered),
        DeliveryStatus::Failed(DeliveryFailure { cause, code }) => {
            let action = decide_after_report(&text, *cause, tx.settings(), now);
            tx.update(&mut text, |text| text.failure_code = Some(code.clone()));
            apply_failure_action(tx, &mut text, action).await?;
            if *cause == FailureCause::Sender {
                release_quota(tx, text.kind, text.taken_at.unwrap_or(now)).await?;
            }
        }
    }
    count_delivery_result(tx, report.status == DeliveryStatus::Delivered).await
}

/// Marks a `Failed` message unreachable, which resumes its deadline, if other recipients' messages were delivered.
pub(super) async fn attribute_failure(tx: &mut StudioTx, text: &mut Locked<TextMessage>) -> Result<()> {
    if is_recipient_failure(tx, text).await? {
        apply_failure_action(tx, text, FailureAction::FailPermanently(TextStatus::Unreachable)).await?;
    }
    Ok(())
}

async fn apply_failure_action(tx: &mut StudioTx, text: &mut Locked<TextMessage>, action: FailureAction) -> Result<()> {
    let delivery = match action {
        FailureAction::Retry { at, pauses_deadline } => {
            schedule_attempt(tx, text, at);
            pauses_deadline.then_some(Delivery::Unsent)
        }
        FailureAction::Resend { at, due_at, pauses_deadline } => {
            tx.update(text, |text| (text.resends, text.due_at) = (text.resends + 1, due_at));
            schedule_attempt(tx, text, at);
            pauses_deadline.then_some(Delivery::Unsent)
        }
        FailureAction::FailPermanently(status) => {
            finish_attempts(tx, text, status);
            Some(Delivery::Unreachable)
        }
        FailureAction::AwaitAttribution => {
            schedule_attribution(tx, text);
            finish_attempts(tx, text, TextStatus::Failed);
            Some(Delivery::Unsent)
        }
    };
    let Some(delivery) = delivery else { return Ok(()) };
    propagate_delivery(tx, text, delivery).await
}
