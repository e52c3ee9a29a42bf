//! The transaction that precedes a provider call. It decides whether to send, and loads the template data.

use super::{
    deadline::{lock_with_lesson, pause_deadline},
    delivery_status::{attribute_failure, record_send_outcome},
    message_data::{MessageData, load_message_data},
    provider_result::{DeliveryFailure, FailureCause, SendOutcome},
    quota::{HoldReason, consume_quota, release_quota},
};
use crate::{
    kernel::{
        load_studio_row,
        outbox::{TextMessage, calculate_due_at, defer_past_night, finish_attempts, schedule_attempt},
    },
    prelude::*,
};

/// Other workers skip a message this long after an attempt starts. Longer than an attempt, shorter than a job lease.
const ATTEMPT_LEASE: TimeDelta = TimeDelta::seconds(40);
const HOLD_RETRY_INTERVAL: TimeDelta = TimeDelta::minutes(1);

/// A message that is ready to send and not stale.
pub struct OutgoingSms {
    pub id: TextId,
    pub kind: TextKind,
    pub to: Phone,
    pub language: Language,
    pub data: MessageData,
    /// When this attempt began. It identifies the attempt.
    pub attempted_at: Instant,
    /// The provider's id for an earlier attempt that was not delivered.
    pub earlier_provider_id: Option<String>,
}

pub enum SendAction {
    Send(OutgoingSms),
    /// An earlier attempt got no response, so a provider may have the message. Holds the data of that attempt.
    Lookup(OutgoingSms),
}

/// Returns `None` if the message is already sent, is stale, or is deferred.
pub async fn prepare_send(tx: &mut StudioTx, id: TextId) -> Result<Option<SendAction>> {
    let Some(mut text) = lock_with_lesson(tx, id).await? else { return Ok(None) };
    let now = tx.now();
    if text.status == TextStatus::Failed {
        return attribute_failure(tx, &mut text).await.map(|()| None);
    }
    if text.try_at.is_none_or(|try_at| now < try_at) {
        return Ok(None);
    }
    let lesson = tx.get_optional(lesson::Entity, text.lesson_id).await?;
    let Some(data) = load_message_data(tx, &text, lesson.as_ref(), now).await? else {
        // The result of the unacknowledged attempt will never be known, so it is not charged.
        if let Some(tried_at) = text.unanswered_at {
            release_quota(tx, text.kind, tried_at).await?;
        }
        finish_attempts(tx, &mut text, TextStatus::Dropped);
        return Ok(None);
    };
    let person = tx.get(person::Entity, text.person_id).await?;
    let (kind, earlier_provider_id) = (text.kind, text.provider_id.clone());
    let outgoing = |to, data, tried_at| OutgoingSms {
        id,
        kind,
        to,
        language: person.language,
        data,
        attempted_at: tried_at,
        earlier_provider_id,
    };

    if let (Some(tried_at), Some(to)) = (text.unanswered_at, person.phone.clone()) {
        tx.update(&mut text, |text| text.try_at = Some(now + ATTEMPT_LEASE));
        let data = MessageData { deadline: text.named_deadline, ..data };
        return Ok(Some(SendAction::Lookup(outgoing(to, data, tried_at))));
    }

    if let Some(morning) = find_night_deferral(&text, lesson.as_ref(), tx.settings(), now) {
        tx.update(&mut text, |text| text.due_at = morning);
        schedule_attempt(tx, &mut text, morning);
        return Ok(None);
    }

    if let Some(hold_reason) = reserve_send(tx, &text, &person, now).await? {
        return hold_message(tx, &mut text, hold_reason, now).await.map(|()| None);
    }

    // Stored before the call, so that a worker crash during the call leaves the same state as a lost response.
    tx.update(&mut text, |text| {
        (text.try_at, text.unanswered_at, text.named_deadline) = (Some(now + ATTEMPT_LEASE), Some(now), data.deadline);
        (text.tries, text.tried_at) = (text.tries + 1, Some(now));
    });
    let Some(to) = person.phone.clone() else {
        let outcome = SendOutcome::Rejected(DeliveryFailure::new(FailureCause::InvalidNumber, "no_phone"));
        return record_send_outcome(tx, id, now, &outcome).await.map(|()| None);
    };
    Ok(Some(SendAction::Send(outgoing(to, data, now))))
}

/// Returns the time to which `text` is deferred, if an outage has delayed it from the evening into the night pause.
fn find_night_deferral(
    text: &TextMessage,
    lesson: Option<&lesson::Model>,
    settings: &Settings,
    now: Instant,
) -> Option<Instant> {
    let is_delayed_into_night = settings.find_night_at(now).is_some_and(|night| text.due_at < night.starts_at);
    if !is_delayed_into_night || text.kind == TextKind::SignInCode {
        return None;
    }
    let due_at = match lesson {
        Some(lesson) => calculate_due_at(settings, text.kind, lesson, now),
        None => defer_past_night(settings, now),
    };
    (now < due_at).then_some(due_at)
}

/// Counts `text` against the quota, or returns why it cannot be sent yet.
async fn reserve_send(
    tx: &mut StudioTx,
    text: &TextMessage,
    recipient: &person::Model,
    now: Instant,
) -> Result<Option<HoldReason>> {
    let studio = load_studio_row(tx).await?;
    // The owner of a suspended studio can still sign in, to export it.
    if studio.suspended_at.is_some() && !(text.kind == TextKind::SignInCode && recipient.is_owner) {
        Ok(Some(HoldReason::Suspended))
    } else if !tx.settings().is_live && !recipient.is_staff() {
        Ok(Some(HoldReason::NotLive))
    } else {
        consume_quota(tx, &serde_json::from_value(studio.plan)?, text, now).await
    }
}

async fn hold_message(
    tx: &mut StudioTx,
    text: &mut Locked<TextMessage>,
    reason: HoldReason,
    now: Instant,
) -> Result<()> {
    tx.update(text, |text| text.failure_code = Some(<&str>::from(reason).into()));
    // Notifications from before the studio goes live would be stale afterwards. An offer is kept for later.
    if matches!(reason, HoldReason::NotLive) && text.kind != TextKind::Offer {
        finish_attempts(tx, text, TextStatus::Dropped);
        return Ok(());
    }
    schedule_attempt(tx, text, now + HOLD_RETRY_INTERVAL);
    pause_deadline(tx, text).await
}
