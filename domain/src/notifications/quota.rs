//! The SMS quotas that limit a studio's bill. Sign-in codes and other messages have independent quotas.

use strum::IntoStaticStr;
use text_usage::{Column, Entity};

use crate::{
    billing::Plan,
    kernel::{get_month_start, outbox::TextMessage},
    prelude::*,
};

/// Why a message is not sent yet. Stored as its `failure_code`.
#[derive(Clone, Copy, Debug, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(super) enum HoldReason {
    DailyCap,
    MonthlyCap,
    CodeCap,
    Suspended,
    NotLive,
}

/// Counts `text` against the quota before it is sent. Returns the reason instead if a cap has been reached.
pub(super) async fn consume_quota(
    tx: &mut StudioTx,
    plan: &Plan,
    text: &TextMessage,
    now: Instant,
) -> Result<Option<HoldReason>> {
    let (mut today, kind) = (lock_daily_usage(tx, now).await?, text.kind);
    let hold_reason = if kind == TextKind::SignInCode {
        (today.codes >= plan.codes_a_day && !has_open_offer(tx, text.person_id).await?).then_some(HoldReason::CodeCap)
    } else if count_month_to_date(tx, today.day).await? >= plan.texts_a_month {
        Some(HoldReason::MonthlyCap)
    } else {
        (today.texts >= plan.texts_a_day).then_some(HoldReason::DailyCap)
    };

    let was_capped = if kind == TextKind::SignInCode { today.codes_were_capped } else { today.texts_were_capped };
    if let Some(cap) = hold_reason.filter(|_| !was_capped) {
        tracing::error!(tags.studio = tx.studio().slug, cap = <&str>::from(cap), "studio has reached an SMS cap");
    }
    tx.update(&mut today, |today| match hold_reason {
        Some(HoldReason::CodeCap) => today.codes_were_capped = true,
        Some(_) => today.texts_were_capped = true,
        None => *get_counter_mut(today, kind) += 1,
    });
    Ok(hold_reason)
}

/// Releases the quota of a message that was counted at `taken_at` but not sent.
pub(super) async fn release_quota(tx: &mut StudioTx, kind: TextKind, taken_at: Instant) -> Result<()> {
    let mut day = lock_daily_usage(tx, taken_at).await?;
    tx.update(&mut day, |day| *get_counter_mut(day, kind) = (*get_counter_mut(day, kind) - 1).max(0));
    Ok(())
}

pub(super) async fn count_delivery_result(tx: &mut StudioTx, was_delivered: bool) -> Result<()> {
    let mut today = lock_daily_usage(tx, tx.now()).await?;
    tx.update(&mut today, |today| if was_delivered { today.delivered += 1 } else { today.undelivered += 1 });
    Ok(())
}

fn get_counter_mut(day: &mut text_usage::Model, kind: TextKind) -> &mut i32 {
    if kind == TextKind::SignInCode { &mut day.codes } else { &mut day.texts }
}

/// A member with an open offer must sign in before its deadline, and so is exempt from the code cap.
async fn has_open_offer(tx: &mut StudioTx, member_id: PersonId) -> Result<bool> {
    let member_offers = offer::Entity::find().filter(offer::Column::MemberId.eq(member_id));
    Ok(tx.fetch_optional(member_offers.filter(offer::Column::EndedAt.is_null()).limit(1)).await?.is_some())
}

async fn count_month_to_date(tx: &mut StudioTx, day: NaiveDate) -> Result<i32> {
    let month = tx.fetch_all(Entity::find().filter(Column::Day.between(get_month_start(day), day))).await?;
    Ok(month.iter().map(|day| day.texts).sum())
}

async fn lock_daily_usage(tx: &mut StudioTx, instant: Instant) -> Result<Locked<text_usage::Model>> {
    lock::daily_text_usage(tx, tx.calendar().to_local_date(instant)).await
}
